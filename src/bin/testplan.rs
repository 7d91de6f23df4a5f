//! The `testplan` command.

fn main() -> std::process::ExitCode {
    nim_testplan::main()
}

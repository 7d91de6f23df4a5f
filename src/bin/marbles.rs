//! The `marbles` command.

fn main() -> std::process::ExitCode {
    nim_testplan::games::marbles::main()
}

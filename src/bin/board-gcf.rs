//! The `board-gcf` command.

fn main() -> std::process::ExitCode {
    nim_testplan::games::gcf::main()
}

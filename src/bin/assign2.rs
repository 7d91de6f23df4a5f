//! The `assign2` command: three-pile misère Nim.

use nim_testplan::games::nim::Nim;

fn main() -> std::process::ExitCode {
    Nim::main()
}

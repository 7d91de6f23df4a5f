use nim_testplan::games::nim::Nim;

fn main() -> std::process::ExitCode {
    Nim::main()
}

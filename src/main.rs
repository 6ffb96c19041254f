fn main() -> std::process::ExitCode {
    hanoi_shell::run()
}

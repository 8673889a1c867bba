fn main() -> std::process::ExitCode {
    holotable::run(std::env::args_os())
}

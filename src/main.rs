//! The `holotable` command, which only calls the library.

fn main() -> std::process::ExitCode {
    holotable::run(std::env::args_os())
}

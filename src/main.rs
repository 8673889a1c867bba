//! The `holotable` command, which only calls the library.

/// A game makes thousands of small allocations, and the systems' own allocators are slow at those.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    holotable::run(std::env::args_os())
}

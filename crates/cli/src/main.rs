//! The `cardinal` program.

mod allocator;

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(cardinal::main(std::env::args_os()))
}

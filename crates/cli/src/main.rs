//! The `cardinal` program.

fn main() {}

//! The plain search that the tests and the benchmark hold the fast ones to: 3x3x3, 6 half turns.

mod stickers;

fn main() {
    println!("{:?}", stickers::at_distance(3, false, &[1, 2, 3], 6));
}

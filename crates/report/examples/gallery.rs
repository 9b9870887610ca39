//! Prints a page with every kind of block, for the browser test and for work on the style sheet.
//!
//! `cargo run -p cardinal-report --example gallery -- [NAME] > gallery.html` puts NAME wherever a
//! name from a user's file could appear.

#[path = "../tests/rendering/sample.rs"]
mod sample;

fn main() {
    let name = std::env::args().nth(1).unwrap_or_else(|| "Sample".to_owned());
    print!("{}", sample::every_block(&name).to_html());
}

//! Flags, job files and bad input.

use crate::sandbox::Sandbox;

#[test]
fn completions_and_man_pages_come_from_the_flags() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("completions bash").exits(0).stdout.contains("--checkpoint-every"));
    sandbox.run("man --out man1").exits(0);
    assert!(sandbox.read("man1/cardinal-resume.1").contains("audit"));
}

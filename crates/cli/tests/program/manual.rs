//! Runs the `console` blocks of the README and the docs.
//!
//! A line that begins with `$ ` is a shell command, which must exit 0 or as its `# exits N` says. The
//! lines after it must appear in its output, in order. A `…` stands for the rest of a line.

use std::env;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::sandbox::{Ran, Sandbox, repository};

#[test]
fn the_commands_in_the_manual_do_what_it_shows() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let commands: usize =
        pages.chain([repository().join("README.md")]).map(|page| run_page(&page)).sum();
    assert!(commands >= 20);
}

/// The commands of a page share a directory. Returns how many there are.
fn run_page(page: &Path) -> usize {
    let (sandbox, text) = (Sandbox::new(), fs::read_to_string(page).unwrap());
    let programs = Path::new(env!("CARGO_BIN_EXE_cardinal")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {line}")])
            .env("PATH", &path)
            .current_dir(sandbox.path(""));
        let code = line.split_once("# exits ").map_or(0, |(_, code)| code.parse().unwrap());
        let output = Ran::from(shell.output().unwrap()).exits(code).stdout;
        let mut printed = output.lines().map(str::trim_end);
        for shown in shown.lines().filter(|shown| !matches!(shown.trim(), "" | "…")) {
            let fits = |printed: &str| {
                shown.strip_suffix('…').map_or(printed == shown, |start| printed.starts_with(start))
            };
            assert!(
                printed.any(fits),
                "{}: `{line}` did not print\n{shown}\nin\n{output}",
                page.display()
            );
        }
    }
    examples.len()
}

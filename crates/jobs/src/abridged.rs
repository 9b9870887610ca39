//! Keeps a message short and printable, however much of an input it quotes.

const LONGEST_WORD: usize = 240;
const LONGEST_LINE: usize = 1000;
const MOST_LINES: usize = 60;

/// `message` without the middle of any very long word or line, and without lines past the 60th.
/// Control characters, which a terminal might obey, are shown as `\u{fffd}`.
pub fn abridged(message: &str) -> String {
    let shorten = |line: &str| {
        let words: Vec<String> = line.split(' ').map(|word| ends(word, LONGEST_WORD)).collect();
        let is_obeyed = |c: char| c.is_control() && c != '\t';
        ends(&words.join(" "), LONGEST_LINE).replace(is_obeyed, "\u{fffd}")
    };
    let mut lines = message.lines();
    let mut kept: Vec<String> = lines.by_ref().take(MOST_LINES - 1).map(shorten).collect();
    kept.extend(match (lines.next(), lines.count()) {
        (last, 0) => last.map(shorten),
        (_, more) => Some(format!("… and {} more lines", more + 1)),
    });
    kept.join("\n")
}

/// At most `most` characters. The end is kept too, since a message ends with the way out.
fn ends(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let kept_at_end = most / 3;
    let start = text.chars().take(most - kept_at_end - 1);
    start.chain(['…']).chain(text.chars().skip(length - kept_at_end)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_message_keeps_its_start_and_its_advice() {
        for quoted in ["é".repeat(1_000_000), "a b ".repeat(100_000)] {
            let short = abridged(&format!("unknown key `{quoted}`; write `policy`"));
            assert!(short.starts_with("unknown key `") && short.ends_with("; write `policy`"));
            assert!(short.chars().count() <= LONGEST_LINE);
        }
        let many = abridged(&"line\n".repeat(100));
        assert!(many.ends_with("line\n… and 41 more lines"));
        assert_eq!(abridged(&many), many);
        assert_eq!(abridged("a\n  |\tb \x1b[2J"), "a\n  |\tb \u{fffd}[2J");
    }
}

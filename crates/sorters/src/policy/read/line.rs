//! Reads a rule written as a line: `[N.] CELLS [if CONDITION] : MOVE`.

use super::error::{Parsed, fault, quoted, span_of};
use super::{Written, condition, moves, words};

/// `line` without its comment and its margins.
pub(super) fn content(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before).trim()
}

/// Reads a line that has some [`content`].
pub(super) fn read(line: &str) -> Parsed<'_, Written<'_>> {
    let (view, step) = words::split_at_arrow(line).ok_or_else(|| {
        fault(
            line,
            "this line has no `:` or arrow between a view and a move",
            "write a rule such as `2 1 - : middle to left`, start a comment with `#`, \
             or head a table with `left,middle,right,from,to`",
        )
    })?;
    let keyword = words::split(view).find(|word| {
        words::is_one_of(word.split_once('(').map_or(word, |(before, _)| before), &["if"])
    });
    let keyword = keyword.map(|word| span_of(word, view).start);
    let cells = cells(view[..keyword.unwrap_or(view.len())].trim())?;
    let pattern = super::pattern(cells)?;
    let condition =
        keyword.map(|at| condition::read(&view[at + "if".len()..], pattern)).transpose()?;
    Ok(Written { text: line, cells, pattern, condition, step: moves::read(step, pattern)? })
}

fn cells(text: &str) -> Parsed<'_, [&str; 3]> {
    // Skipping a gap between commas would shift the cells after it to the wrong stacks.
    if text.split_terminator([',', ';']).any(|between| between.trim().is_empty()) {
        return Err(fault(text, "a cell of this view is left out", "write `-` for an empty stack"));
    }
    let tokens: Vec<_> = words::split(text).collect();
    let numbered = tokens.split_first().filter(|(first, _)| is_line_number(first));
    numbered.and_then(|(_, rest)| three_cells(rest)).or_else(|| three_cells(&tokens)).ok_or_else(
        || {
            let read: Vec<_> = tokens.iter().take(6).map(|token| quoted(token)).collect();
            let label = match read.len() {
                0 => "nothing stands before the move".to_owned(),
                1 => format!(
                    "read as the one cell {}; header lines are name, sight and middle",
                    read[0]
                ),
                _ => format!("read as {} cells: {}", tokens.len(), read.join(", ")),
            };
            fault(text, "a view needs three cells, as in `2 1 -` or `21-`", label)
        },
    )
}

fn is_line_number(token: &str) -> bool {
    token.strip_suffix(['.', ')']).is_some_and(words::is_number)
}

fn three_cells<'a>(tokens: &[&'a str]) -> Option<[&'a str; 3]> {
    match tokens {
        [token] => words::characters(token).collect::<Vec<_>>().try_into().ok(),
        _ => tokens.try_into().ok(),
    }
}

//! A table as LaTeX that needs no package, and compiles both by itself and inside a paper.

use crate::numbers::superscript;
use crate::text::printable;
use crate::{Cell, Table};

/// `\begin{document}` sets `\@nodocument` to `\relax`, which tells the file where it is.
const OPENING: &str = r"% Compile this file by itself, or \input it into a paper.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\CardinalEnd{}
\else
  \documentclass{article}
  \setlength{\oddsidemargin}{-10mm}\setlength{\textwidth}{180mm}
  \def\CardinalEnd{\end{document}}
  \begin{document}
\fi
";

/// A `tabular` cannot break across pages, so a longer table is set in parts.
const ROWS_ON_A_PAGE: usize = 38;
/// A column with a cell of more characters than this wraps its lines.
const WIDEST_UNWRAPPED: usize = 36;
/// The share of the line that the wrapping columns divide among them.
const WRAPPING_SHARE: f64 = 0.45;
/// About so many digits fill a line of the `article` class in small type, and the gap between columns.
const LINE_CHARACTERS: usize = 74;
const GAP_CHARACTERS: usize = 3;
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub(super) fn table(table: &Table, title: &str, question: &str) -> String {
    let rows = rows_for_print(table);
    let wraps = |column: &usize| rows.iter().any(|row| row[*column].len() > WIDEST_UNWRAPPED);
    let wrapping: Vec<usize> = (0..table.columns.len()).filter(wraps).collect();
    let alignment = |column| match table.is_numeric(column) {
        _ if wrapping.contains(&column) => {
            format!(r"p{{{:.2}\linewidth}}", WRAPPING_SHARE / wrapping.len() as f64)
        }
        true => "r".into(),
        false => "l".into(),
    };
    let alignments: String = (0..table.columns.len().max(1)).map(alignment).collect();
    let header = if table.has_header() { row(&table.columns) + "\\hline\n" } else { String::new() };
    let notes = [question].into_iter().chain(table.note.as_deref()).filter(|note| !note.is_empty());
    let note = notes.map(|note| format!("\\par\\smallskip {}\n", escaped(note)));
    let note: String = note.collect();
    let width = |column: usize| {
        let cells = rows.iter().chain([&table.columns]).map(|row| row[column].chars().count());
        cells.max().unwrap_or(0).min(WIDEST_UNWRAPPED) + GAP_CHARACTERS
    };
    let is_wide = (0..table.columns.len()).map(width).sum::<usize>() > LINE_CHARACTERS;
    let size = if is_wide { r"\footnotesize\setlength{\tabcolsep}{3pt}" } else { r"\small" };

    let pages = rows.len().div_ceil(ROWS_ON_A_PAGE).max(1);
    let part = |page: usize| {
        let own_rows = rows.iter().skip(page * ROWS_ON_A_PAGE).take(ROWS_ON_A_PAGE);
        let body: String = own_rows.map(|cells| row(cells)).collect();
        let which = if pages > 1 { format!(" (part {} of {pages})", page + 1) } else { "".into() };
        let caption = escaped(title) + &which;
        format!(
            "\\begin{{table}}[htbp]\n\\centering{size}\n\\caption{{{caption}}}\n\
             \\begin{{tabular}}{{{alignments}}}\n\\hline\n{header}{body}\\hline\n\
             \\end{{tabular}}\n{note}\\end{{table}}\n"
        )
    };
    // Without the page breaks, LaTeX would run out of room for waiting floats.
    let parts = (0..pages).map(part).collect::<Vec<_>>().join("\\clearpage\n");
    format!("{OPENING}{parts}\\CardinalEnd\n")
}

/// As people see them, but with a power of ten for an exponent.
fn rows_for_print(table: &Table) -> Vec<Vec<String>> {
    let mut rows = table.shown_rows();
    for (shown, cells) in rows.iter_mut().zip(&table.rows) {
        for (shown, cell) in shown.iter_mut().zip(cells) {
            if let Cell::Number(number) = cell
                && let Some((figures, exponent)) = number.split_once('e')
                && let Ok(exponent) = exponent.parse::<i32>()
            {
                *shown = format!("{figures}×10{}", superscript(exponent));
            }
        }
    }
    rows
}

fn row(cells: &[String]) -> String {
    let cell = |text: &String| match text.len() > WIDEST_UNWRAPPED {
        // A long number has nowhere else to break.
        true => escaped(text).replace(',', r",\allowbreak{}"),
        false => escaped(text),
    };
    cells.iter().map(cell).collect::<Vec<_>>().join(" & ") + " \\\\\n"
}

/// Text that prints as it reads. A character that LaTeX's own fonts lack is given by its code point.
fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for c in printable(text).chars() {
        if let Some(command) = command_for(c) {
            latex += command;
        } else if let Some(digit) = RAISED_DIGITS.chars().position(|raised| raised == c) {
            latex += &format!(r"\textsuperscript{{{digit}}}");
        } else {
            match c {
                '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', c]),
                // After `\\`, these would be read as its options.
                '[' | '*' => latex.extend(['{', c, '}']),
                '-' if latex.ends_with('-') => latex += "{}-",
                ' '..='~' | 'À'..='ÿ' if !"ÐÞðþ".contains(c) => latex.push(c),
                _ => latex += &format!("{{[}}U+{:04X}]", u32::from(c)),
            }
        }
    }
    latex
}

fn command_for(c: char) -> Option<&'static str> {
    Some(match c {
        '\\' => r"\textbackslash{}",
        '^' => r"\textasciicircum{}",
        '~' => r"\textasciitilde{}",
        '`' => r"\textasciigrave{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '"' => r#"\texttt{"}"#,
        '×' => r"$\times$",
        '·' => r"$\cdot$",
        '−' => "$-$",
        '≤' => r"$\le$",
        '≥' => r"$\ge$",
        '→' => r"$\to$",
        '⟨' => r"$\langle$",
        '⟩' => r"$\rangle$",
        'ⁿ' => r"\textsuperscript{n}",
        '⁻' => r"\textsuperscript{$-$}",
        '–' => r"\textendash{}",
        '—' => r"\textemdash{}",
        '…' => r"\dots{}",
        '’' => "'",
        _ => return None,
    })
}

//! A table as LaTeX that needs no package, and compiles both by itself and inside a paper.
//!
//! TeX measures the table. If it is wider than the line, as in a paper of two columns, a narrow form
//! takes its place: smaller, with its text wrapped, and cut into groups of columns if need be.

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
/// So many characters of the narrow form fit a column of a two-column `article`, with the gaps.
const NARROW_LINE: usize = 50;
const NARROW_GAP: usize = 2;
/// There, text wraps at about this width, and a number only past twice as much.
const NARROW_TEXT: usize = 14;
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub(super) fn table(table: &Table, title: &str, question: &str) -> String {
    let rows = rows_for_print(table);
    let header = table.has_header().then_some(&table.columns);
    let notes = [question].into_iter().chain(table.note.as_deref()).filter(|note| !note.is_empty());
    let note: String = notes.map(|note| format!("\\par\\smallskip {}\n", escaped(note))).collect();
    let float = |caption: &str, tabular: &str| {
        format!(
            "\\begin{{table}}[htbp]\n\\centering\\small\n\\caption{{{caption}}}\n{tabular}\n{note}\\end{{table}}\n"
        )
    };
    let widths = narrow_widths(table, &rows);
    let pages = rows.len().div_ceil(ROWS_ON_A_PAGE).max(1);
    let part = |page: usize| {
        let own_rows = &rows[page * ROWS_ON_A_PAGE..rows.len().min((page + 1) * ROWS_ON_A_PAGE)];
        let which = if pages > 1 { format!(" (part {} of {pages})", page + 1) } else { "".into() };
        let caption = escaped(title) + &which;
        let wide = tabular(&alignments(table, &rows), header, own_rows, row);
        let narrow = (0..).zip(column_groups(&widths)).map(|(number, columns)| {
            let caption =
                if number == 0 { caption.clone() } else { format!("{caption}, continued") };
            float(&caption, &narrow_tabular(table, own_rows, &columns, &widths))
        });
        format!(
            "\\def\\CardinalTable{{{wide}}}\n\\setbox0\\hbox{{\\small\\CardinalTable}}\n\
             \\ifdim\\wd0<\\linewidth\n{}\\else\n{}\\fi\n",
            float(&caption, "\\CardinalTable"),
            String::from_iter(narrow)
        )
    };
    // Without the page breaks, LaTeX would run out of room for waiting floats.
    let parts = (0..pages).map(part).collect::<Vec<_>>().join("\\clearpage\n");
    format!("{OPENING}{parts}\\CardinalEnd\n")
}

fn tabular(
    alignments: &str,
    header: Option<&Vec<String>>,
    rows: &[Vec<String>],
    line: impl Fn(&[String]) -> String,
) -> String {
    let header = header.map(|names| line(names) + "\\hline\n").unwrap_or_default();
    let body: String = rows.iter().map(|cells| line(cells)).collect();
    format!("\\begin{{tabular}}{{{alignments}}}\n\\hline\n{header}{body}\\hline\n\\end{{tabular}}")
}

fn alignments(table: &Table, rows: &[Vec<String>]) -> String {
    let wraps = |column: &usize| rows.iter().any(|row| row[*column].len() > WIDEST_UNWRAPPED);
    let wrapping: Vec<usize> = (0..table.columns.len()).filter(wraps).collect();
    let alignment = |column| match table.is_numeric(column) {
        _ if wrapping.contains(&column) => {
            format!(r"p{{{:.2}\linewidth}}", WRAPPING_SHARE / wrapping.len() as f64)
        }
        true => "r".into(),
        false => "l".into(),
    };
    (0..table.columns.len().max(1)).map(alignment).collect()
}

/// The characters that each column needs in the narrow form.
fn narrow_widths(table: &Table, rows: &[Vec<String>]) -> Vec<usize> {
    let width = |column: usize| {
        let cells = || rows.iter().map(|row| &row[column]);
        let words = cells().chain([&table.columns[column]]).flat_map(|text| text.split(' '));
        let longest_word = words.map(|word| word.chars().count()).max().unwrap_or(0);
        let longest_cell = cells().map(|text| text.chars().count()).max().unwrap_or(0);
        longest_word.max(longest_cell.min(NARROW_TEXT)).clamp(2, 2 * NARROW_TEXT)
    };
    (0..table.columns.len()).map(width).collect()
}

/// Columns that fit side by side. Each group begins with the first column, which names the rows.
fn column_groups(widths: &[usize]) -> Vec<Vec<usize>> {
    let mut groups = Vec::from_iter(widths.first().map(|_| vec![0]));
    for column in 1..widths.len() {
        let last = groups.last_mut().expect("there is a first column");
        let need: usize = last.iter().chain([&column]).map(|&at| widths[at] + NARROW_GAP).sum();
        if need <= NARROW_LINE || last.len() == 1 {
            last.push(column)
        } else {
            groups.push(vec![0, column])
        }
    }
    groups
}

/// The columns share the line by their widths, so the table cannot be wider than it.
fn narrow_tabular(
    table: &Table,
    rows: &[Vec<String>],
    columns: &[usize],
    widths: &[usize],
) -> String {
    let total: usize = columns.iter().map(|&column| widths[column] + NARROW_GAP).sum();
    let share = |&column: &usize| {
        let share = 0.99 * (widths[column] + NARROW_GAP) as f64 / total as f64;
        format!(r"p{{\dimexpr{share:.3}\linewidth-2\tabcolsep\relax}}")
    };
    let line = |cells: &[String]| {
        let cell = |&column: &usize| {
            let side = if table.is_numeric(column) { "left" } else { "right" };
            format!(r"\ragged{side}{{}}{}", breakable(&cells[column], 2 * NARROW_TEXT))
        };
        Vec::from_iter(columns.iter().map(cell)).join(" & ") + " \\tabularnewline\n"
    };
    let header = table.has_header().then_some(&table.columns);
    let tabular = tabular(&String::from_iter(columns.iter().map(share)), header, rows, line);
    format!(r"{{\scriptsize\setlength{{\tabcolsep}}{{2pt}}{tabular}}}")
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
    Vec::from_iter(cells.iter().map(|text| breakable(text, WIDEST_UNWRAPPED))).join(" & ")
        + " \\\\\n"
}

/// A number of over `widest` characters has nowhere to break but at its commas.
fn breakable(text: &str, widest: usize) -> String {
    match text.len() > widest {
        true => escaped(text).replace(',', r",\allowbreak{}"),
        false => escaped(text),
    }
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
        '“' => "``",
        '”' => "''",
        'Θ' => r"$\Theta$",
        'Ω' => r"$\Omega$",
        _ => return None,
    })
}

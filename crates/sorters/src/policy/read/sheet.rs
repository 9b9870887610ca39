//! Reads a policy saved from a spreadsheet: CSV or TSV, under a header that names the columns.

use super::error::{Fault, Parsed, fault, quoted, span_of};
use super::words::{self, is_one_of};
use super::{Written, condition, line, moves};
use crate::policy::rule::Cell;
use crate::{Move, Stack};

/// The columns that a header must have. One named `if` may follow.
const COLUMNS: [&str; 5] = ["left", "middle", "right", "from", "to"];
const CONDITION: usize = COLUMNS.len();
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// Words in the heading of a column that is meant for people.
const NOTES: [&str; 10] = [
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "description",
    "why",
    "id",
    "label",
];

/// A text that has a header row, cut into rows.
pub(super) struct Sheet<'a> {
    /// The rows above the header: titles and settings.
    pub(super) preamble: Vec<Row<'a>>,
    header: Row<'a>,
    rows: Vec<Row<'a>>,
    /// The rows under the header that begin with `#`.
    comments: Vec<Row<'a>>,
}

/// A row and its trimmed cells, as slices of the whole text.
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    cells: Vec<&'a str>,
}

impl<'a> Sheet<'a> {
    /// The sheet in `text`, if some line of it is a header.
    pub(super) fn find(text: &'a str) -> Option<Self> {
        let mut lines = text.split(['\n', '\r']).filter(|line| could_be_header(line));
        let (line, delimiter) = lines.find_map(|line| {
            let splits =
                |&delimiter: &u8| rows(line, delimiter).first().is_some_and(Row::is_header);
            Some((line, DELIMITERS.into_iter().find(splits)?))
        })?;
        let (above, below) = text.split_at(span_of(line, text).start);
        let preamble = rows(above, delimiter);
        let mut rows = rows(below, delimiter).into_iter();
        let header = rows.next()?;
        let (comments, rows) =
            rows.filter(|row| row.cells != header.cells).partition(|row| is_comment(row.cells[0]));
        Some(Self { preamble, header, rows, comments })
    }

    /// The columns and rows that may mean something, and that no rule comes from.
    pub(super) fn passed_over(&self) -> Parsed<'a, Vec<Fault<'a>>> {
        let places = self.places()?;
        let mut parts = vec![];
        for (place, &name) in self.header.cells.iter().enumerate() {
            let is_for_people = words::split(name).any(|word| is_one_of(word, &NOTES));
            if !places.contains(&Some(place)) && !is_for_people {
                parts.extend(self.unknown_column(place, name)?);
            }
        }
        // Where the first column is no stack, a `#` may begin a label such as `#1`.
        if let [_, _, _, Some(from), ..] = places
            && !places.contains(&Some(0))
        {
            let has_move = |row: &&Row| row.cells.get(from).is_some_and(|cell| !cell.is_empty());
            parts.extend(self.comments.iter().filter(has_move).map(|row| {
                let label =
                    "a row that begins with `#` is a comment; remove the `#` if it is a rule";
                fault(row.cells[0], "this row is ignored", label)
            }));
        }
        Ok(parts)
    }

    /// Nothing, if the column is empty or only numbers the rows. Conditions in it are refused,
    /// since the rules would mean something else without them.
    fn unknown_column(&self, place: usize, name: &'a str) -> Parsed<'a, Option<Fault<'a>>> {
        let cells = self.rows.iter().filter_map(|row| row.cells.get(place).copied());
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty() && !is_comment(cell)).collect();
        let numbers: Option<Vec<u64>> =
            cells.iter().map(|cell| without_decimals(cell).parse().ok()).collect();
        let numbers_the_rows = cells.len() == self.rows.len()
            && numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b));
        let Some(&first) = cells.first().filter(|_| !numbers_the_rows) else { return Ok(None) };
        let (at, column) = match name {
            "" => (first, "this unnamed column".into()),
            _ => (name, format!("the column {}", quoted(name))),
        };
        if cells.iter().any(|cell| condition::read(cell, [Cell::Any; 3]).is_ok()) {
            let label = "name it `if` to apply them, or `notes` to leave them out";
            return Err(fault(at, format!("{column} holds conditions"), label));
        }
        let label = "only left, middle, right, from, to and if are read; name it `notes` if it is for people";
        Ok(Some(fault(at, format!("{column} is ignored"), label)))
    }

    pub(super) fn rules(&self) -> Parsed<'a, Vec<Written<'a>>> {
        let places = self.places()?;
        let records = self.rows.iter().map(|row| Ok((row.text, self.record(row, places)?)));
        let records: Vec<_> = records.collect::<Parsed<_>>()?;
        let first_stack =
            first_stack(records.iter().flat_map(|(_, record)| [record[3], record[4]]))?;
        let rule = |(text, [left, middle, right, from, to, condition]): (_, [&'a str; 6])| {
            let cells = [left, middle, right];
            let pattern = super::pattern(cells)?;
            let condition = (!condition.is_empty()).then(|| condition::read(condition, pattern));
            let step = Move { from: stack(from, first_stack)?, to: stack(to, first_stack)? };
            let step = moves::legal(step, [from, to], pattern)?;
            Ok(Written { text, cells, pattern, condition: condition.transpose()?, step })
        };
        records.into_iter().map(rule).collect()
    }

    /// Where each of the columns stands.
    fn places(&self) -> Parsed<'a, [Option<usize>; 6]> {
        let mut places = [None; 6];
        for (place, &name) in self.header.cells.iter().enumerate() {
            if is_one_of(name, &["sight"]) {
                let label = "write it in a row above the header, as in `sight: low`";
                return Err(fault(name, "the sight is not a column", label));
            }
            if column(name).is_some_and(|column| places[column].replace(place).is_some()) {
                return Err(fault(name, "this column appears twice", "remove or rename one"));
            }
        }
        match COLUMNS.iter().zip(places).find(|(_, place)| place.is_none()) {
            Some((name, _)) => Err(fault(
                self.header.text,
                format!("this header has no `{name}` column"),
                "a table needs the columns left, middle, right, from and to",
            )),
            None => Ok(places),
        }
    }

    /// The cells of `row` in the order of the columns. Editors drop empty cells from a line's end.
    fn record(&self, row: &Row<'a>, places: [Option<usize>; 6]) -> Parsed<'a, [&'a str; 6]> {
        let mut beyond = row.cells.iter().skip(self.header.cells.len());
        if let Some(extra) = beyond.find(|cell| !cell.is_empty()).filter(|cell| !is_comment(cell)) {
            let label = "this cell has no column; remove it, or name its column";
            return Err(fault(extra, "this row is longer than the header", label));
        }
        let cell = |place: Option<usize>| row.cells.get(place?).copied().map(without_decimals);
        Ok(places.map(|place| cell(place).unwrap_or(&row.text[row.text.len()..])))
    }
}

impl<'a> Row<'a> {
    /// The cells that are not empty, up to a comment.
    pub(super) fn said(&self) -> impl Iterator<Item = &'a str> {
        self.cells
            .iter()
            .copied()
            .filter(|cell| !cell.is_empty())
            .take_while(|cell| !is_comment(cell))
    }

    /// Three known names are enough, so that a header with a column missing is told so.
    fn is_header(&self) -> bool {
        self.cells.iter().filter_map(|name| column(name)).count() >= 3
    }
}

fn could_be_header(text: &str) -> bool {
    let text = line::content(text);
    let names = text.split(|c: char| !c.is_alphabetic()).filter_map(column);
    names.count() >= 3 && words::split_at_arrow(text).is_none()
}

fn column(name: &str) -> Option<usize> {
    let mut said = name.split([' ', '_', '-', '\u{a0}']);
    let mut telling =
        || said.find(|word| !is_one_of(word, &["", "stack", "pile", "card", "top", "move"]));
    let (word, None) = (telling()?, telling()) else { return None };
    let by_name = COLUMNS.iter().position(|column| column.eq_ignore_ascii_case(word));
    let condition =
        is_one_of(word, &["if", "when", "condition", "conditions"]).then_some(CONDITION);
    words::stack(word).map(|stack| stack as usize).or(by_name).or(condition)
}

/// The rows that say something. The CSV reader gives no positions of cells, so each is found again.
fn rows(text: &str, delimiter: u8) -> Vec<Row<'_>> {
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = format.from_reader(text.as_bytes());
    let (mut record, mut rows, mut start) = (csv::StringRecord::new(), vec![], 0);
    while reader.read_record(&mut record).expect("a string is valid UTF-8 and cannot fail to read")
    {
        let end = reader.position().byte() as usize;
        let line = text[start..end].trim_matches(['\r', '\n']);
        let mut rest = line;
        let cells = record.iter().map(|cell| {
            let Some(at) = rest.find(cell) else { return line };
            let (found, after) = rest[at..].split_at(cell.len());
            rest = after.split_once(char::from(delimiter)).map_or(after, |(_, next)| next);
            found.trim().trim_matches('"')
        });
        let row = Row { text: line, cells: cells.collect() };
        if row.cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(row);
        }
        start = end;
    }
    rows
}

/// A column with empty cells is often saved as decimals: `2.0`.
fn without_decimals(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if words::is_number(whole) => whole,
        _ => cell,
    }
}

/// Whether stacks are numbered from 0 or from 1, which only the `from` and `to` cells may decide.
fn first_stack<'a>(ends: impl Iterator<Item = &'a str> + Clone) -> Parsed<'a, usize> {
    let find = |number| ends.clone().find(|&end| end == number);
    let advice = "write left, middle and right in the `from` and `to` columns";
    match (find("0"), find("3"), find("1").or_else(|| find("2"))) {
        (Some(_), Some(three), _) => Err(fault(
            three,
            "the stacks are numbered with both a 0 and a 3",
            format!("number them 0 to 2 or 1 to 3, or {advice}"),
        )),
        (None, None, Some(unclear)) => Err(fault(
            unclear,
            "with no 0 and no 3, the stacks could be numbered from 0 or from 1",
            advice,
        )),
        (zero, ..) => Ok(usize::from(zero.is_none())),
    }
}

fn stack(cell: &str, first: usize) -> Parsed<'_, Stack> {
    let numbered =
        || Stack::ALL.into_iter().find(|&stack| (stack as usize + first).to_string() == cell);
    words::stack(cell).or_else(numbered).ok_or_else(|| {
        let message = match cell {
            "" => "this row lacks a stack in `from` or `to`".to_owned(),
            _ => format!("{} is not a stack", quoted(cell)),
        };
        fault(cell, message, "write left, middle or right, or number the stacks")
    })
}

/// A formula that failed also begins with `#`, and its row must not be dropped unseen.
fn is_comment(cell: &str) -> bool {
    let failures =
        ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!", "SPILL!", "ERROR!"];
    cell.strip_prefix('#').is_some_and(|rest| !failures.contains(&rest))
}

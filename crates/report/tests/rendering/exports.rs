//! The files that go into a paper, and pages of much data. `scripts/test-reports.py` opens them.

use cardinal_report::{Bars, Block, Cell, Chart, Document, Filmstrip, Frame, Table};

use crate::sample::every_block;
use crate::{holding, names_and_counts};

fn file(document: &Document, extension: &str) -> String {
    document.exports().into_iter().find(|file| file.name.ends_with(extension)).unwrap().contents
}

#[test]
fn every_table_and_figure_has_a_file_name_of_its_own() {
    let mut document = every_block("../A title");
    document.unfinished = None;
    let names: Vec<_> = document.exports().into_iter().map(|file| file.name).collect();
    let tables = ["a-title.txt", "a-title.csv", "a-title.tex", "a-title-2.csv", "a-title-2.tex"];
    assert_eq!(names[..5], tables);
    assert_eq!(
        (names[5].as_str(), names.last().unwrap().as_str()),
        ("a-title.svg", "a-title-9.svg")
    );
}

#[test]
fn the_exports_of_unfinished_work_say_so() {
    let files = every_block("x").exports();
    assert!(files.iter().all(|file| file.name.starts_with("unfinished-x")));
    assert!(files.iter().any(|file| file.contents.contains(r"\caption{unfinished: x}")));
}

#[test]
fn an_exported_table_is_a_header_and_its_rows() {
    let mut document = holding(names_and_counts(&[("a, b", 1_000)]));
    document.push(names_and_counts(&[]));
    assert_eq!(file(&document, ".csv"), "name,count\n\"a, b\",1000\n");
}

#[test]
fn a_name_is_no_command_in_latex() {
    let latex = file(&holding(names_and_counts(&[(r"[\input{x}&5%--千²", 1_000)])), ".tex");
    let cell = r"{[}\textbackslash{}input\{x\}\&5\%-{}-{[}U+5343]\textsuperscript{2}";
    assert!(latex.contains(&format!("\n{cell} & 1,000 \\\\\n")), "{latex}");
}

#[test]
fn a_name_is_no_markup_in_a_figure() {
    let files = every_block("<script>\u{1}&").exports();
    for figure in files.iter().filter(|file| file.name.ends_with(".svg")) {
        assert!(!figure.contents.contains("<script") && !figure.contents.contains('\u{1}'));
    }
}

#[test]
fn a_chart_takes_its_axes_and_colours_along() {
    let chart = Chart::bars("Ways", "queens", "ways").logarithmic().series("all", [(8.0, 92.0)]);
    let figure = file(&holding(chart), ".svg");
    for part in [">Ways<", ">queens<", ">ways, on a log scale<", ">8<", ">100<", "fill=\"#b3202f\""]
    {
        assert!(figure.contains(part), "{part} is not in {figure}");
    }
}

#[test]
fn a_named_bar_is_as_long_as_its_count() {
    let page = holding(Bars::new("").bar("a", 200).bar("b", 50)).to_html();
    assert!(page.contains("width: 100.00%") && page.contains("width: 25.00%"));
}

#[test]
fn many_bars_are_summed_in_bins() {
    let ones = (0..20_000).map(|x| (f64::from(x), 1.0));
    let page = holding(Chart::bars("", "moves", "").series("all", ones)).to_html();
    assert_eq!(page.matches("<rect").count(), 100);
    assert!(page.contains("moves, in bins of 200"));
    assert!(page.contains("all from 19,800 to under 20,000: 200<"));
}

#[test]
fn a_page_of_much_data_stays_under_a_megabyte_and_says_what_it_leaves_out() {
    let mut table = Table::new("Squares", &["n", "square"]);
    (0..60_000_u64).for_each(|n| table.row([Cell::number(n), Cell::number(n * n)]));
    let mut document = holding(table);
    let frame = Frame::new("", [(1..=20).collect::<Vec<u32>>()]);
    document.push(Filmstrip::new("Game", vec![frame; 10_000]));
    document.push(Block::Listing { title: "Scrambles".into(), text: "R U F\n".repeat(500_000) });
    let page = document.to_html();
    assert!(page.len() < 1_000_000);
    for note in ["of 60,000 rows", "of 10,000 pictures", "of 500,000 lines", "--export FOLDER"] {
        assert!(page.contains(note), "{note}");
    }
    assert_eq!(file(&document, ".csv").lines().count(), 60_001);
}

#[test]
fn a_table_and_a_figure_take_their_question_along() {
    let mut document = Document::new("How many queens?", "Eight.");
    let mut table = Table::new("Shares", &["name", "share"]);
    table.row([Cell::text("2e3"), Cell::number("1.09e-6")]);
    document.push(table);
    document.push(Chart::bars("Ways", "queens", "ways").series("all", [(8.0, 92.0)]));
    let latex = file(&document, ".tex");
    assert!(
        latex.contains("How many queens?")
            && file(&document, ".svg").contains(">How many queens?<")
    );
    assert!(
        latex.contains(r"2e3 & 1.09$\times$10\textsuperscript{$-$}\textsuperscript{6}"),
        "{latex}"
    );
}

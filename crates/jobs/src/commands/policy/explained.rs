//! A proof for a reader: what a case is, and then each step with its reason.

use cardinal_proofs::{Case, Deed, Outline, Reason};
use cardinal_report::{Block, Cell, Diagram, Document, Filmstrip, Frame, Table};
use cardinal_sorters::{Card, Policy, View};

use crate::words::{counted, listed};

/// A longer list of views is only counted, and so many rounds are drawn.
const MOST_VIEWS_LISTED: usize = 15;
const MOST_ROUNDS_DRAWN: usize = 10;

const PLAN: [&str; 3] = [
    "A deck has only finitely many states. So a policy that always has a move can fail only by a loop: moves that bring every card \
     back to where it was, and never reach the goal. Suppose that some deck has a loop. The steps show that it can contain no move at all.",
    "A case is one move, with all that decides it and what it uncovers: how the top cards and the card under the moved one compare, which \
     stacks hold more, and whether the left stack rises all the way down, which tells the goal. There are finitely many cases, for all decks \
     together. In a picture the numbers only give the order of the cards, unless the policy knows a card by its value.",
    "Two facts do most of the work. A loop returns to each of its cases. And while a card lies on a stack nothing under it changes, so \
     whatever pile a loop puts a card on, it also takes a card off just such a pile, and the reverse. Here a pile is the card and the one under it, \
     with how they compare to each other and to any card that is being followed, and whether there are more. \
     Before the first step, and after each, all cases go that break one of these facts. So a rule or a view that a step does not list is already ruled out.",
];

/// Adds the parts that are to be read in order, so it comes last. A terminal shows them only if `asked`.
pub(super) fn explain_proof(
    outline: &Outline,
    reasons: &[Reason],
    policy: Option<&Policy>,
    asked: bool,
    document: &mut Document,
) {
    let mut blocks = vec![Block::Heading("Why it sorts every deck".into())];
    blocks.extend(PLAN.map(|text| Block::Paragraph(text.into())));
    let outer = outline.steps.iter().filter(|step| !step.number.contains('.'));
    for (said, reason) in outer.zip(reasons) {
        let number = &said.number;
        blocks.push(Block::Heading(format!("Step {number}. {}", said.words)));
        blocks.push(Block::Paragraph(reason.principle.clone()));
        if !reason.role.is_empty() {
            let mut table =
                Table::new(format!("Step {number}: the cards that count"), &["in", "these cards"]);
            reason.role.iter().for_each(|row| table.row(row.iter().map(Cell::text)));
            blocks.push(table.into());
        }
        blocks.extend(deeds(number, &reason.deeds, policy));
        blocks.extend(rounds(number, reason));
        let has_inner = outline.steps.iter().any(|it| it.number.starts_with(&format!("{number}.")));
        blocks.push(Block::Paragraph(conclusion(said.cases_left, has_inner, reason)));
        if said.cases_left > 0 && !reason.ruled_out.is_empty() {
            let title = format!("Step {number}: some of the cases that it rules out");
            blocks.push(
                Filmstrip::new(title, reason.ruled_out.iter().map(|case| frame("", case))).into(),
            );
        }
    }
    for block in blocks {
        if asked { document.push(block) } else { document.push_for_reports(block) }
    }
}

fn letter(deed: usize) -> char {
    ('A'..='Z').nth(deed).unwrap_or('?')
}

fn deeds(number: &str, deeds: &[Deed], policy: Option<&Policy>) -> Vec<Block> {
    if deeds.is_empty() {
        return vec![];
    }
    let columns =
        ["move", "view", "rule", "c goes from", "its next move can be", "ruled out by round"];
    let mut table = Table::new(format!("Step {number}: what c can do"), &columns);
    for (place, Deed { view, step, next, ruled_out_in }) in deeds.iter().enumerate() {
        let rule = view.as_deref().zip(policy).and_then(|(view, policy)| rule_number(policy, view));
        let next = Vec::from_iter(next.iter().map(|&deed| letter(deed).to_string())).join(" ");
        table.row([
            Cell::text(letter(place)),
            Cell::text(view.as_deref().unwrap_or("any")),
            rule.map_or(Cell::text(""), Cell::number),
            Cell::text(step),
            Cell::text(if next.is_empty() { "none" } else { &next }),
            ruled_out_in.map_or(Cell::text("stays"), Cell::number),
        ]);
    }
    table.note = Some(
        "Only cases that are not yet ruled out count here. Between two moves of c, other cards may move as the rules and this step allow.".into(),
    );
    let label = |(place, deed): (usize, &Deed)| {
        format!("{}: {}\n{}", letter(place), deed.view.as_deref().unwrap_or("any view"), deed.step)
    };
    let arrows = deeds
        .iter()
        .enumerate()
        .flat_map(|(from, deed)| deed.next.iter().map(move |&to| (from, to)));
    let title =
        format!("Step {number}: the moves of c, each with an arrow to those that can come next");
    vec![table.into(), Diagram::new(title, deeds.iter().enumerate().map(label), arrows).into()]
}

/// Counted from 1, as the page lists the rules.
fn rule_number(policy: &Policy, view: &str) -> Option<usize> {
    let tops: Vec<Card> = view.split(' ').map(|top| top.parse().unwrap_or(0)).collect();
    let rule = policy.rule_for(View(tops.try_into().ok()?))?;
    policy.rules().iter().position(|other| std::ptr::eq(other, rule)).map(|place| place + 1)
}

fn rounds(number: &str, Reason { rounds, .. }: &Reason) -> Vec<Block> {
    if rounds.is_empty() {
        return vec![];
    }
    let intro = "Now each case also says where c lies, and how it compares with the cards shown. The two facts are \
                 used on these finer cases by turns, since each round may break the cycles that the one before left.";
    let columns = ["round", "a case goes if", "cases left", "views that are then gone"];
    let mut table = Table::new(format!("Step {number}: the rounds"), &columns);
    for (place, round) in (1..).zip(rounds) {
        let (fault, lost) = (Cell::text(&round.fault), Cell::text(views(&round.views_lost)));
        table.row([Cell::number(place), fault, Cell::number(round.cases_left), lost]);
    }
    let drawn = (1..=MOST_ROUNDS_DRAWN).zip(rounds);
    let frames = drawn.map(|(place, round)| frame(&format!("round {place}\n"), &round.example));
    let title = format!("Step {number}: a case that goes in each round, with c marked");
    let cruxes = (1..).zip(rounds).filter_map(|(place, round)| {
        Some(Block::Paragraph(format!(
            "In round {place}, by the cases that are left, {}",
            round.crux.as_ref()?
        )))
    });
    let mut blocks = vec![Block::Paragraph(intro.into()), table.into()];
    blocks.extend(cruxes);
    blocks.push(Filmstrip::new(title, frames).into());
    blocks
}

fn conclusion(cases_left: usize, has_inner: bool, reason: &Reason) -> String {
    let inner = if has_inner {
        "The inner steps, which the table of the proof lists, go on from there. "
    } else {
        ""
    };
    match cases_left {
        0 => format!(
            "{inner}No case is left in which a loop could be. So there is none, and every game reaches the goal."
        ),
        _ => format!(
            "{inner}Of the plain cases, a loop can still contain {}. It keeps to {}.",
            counted(cases_left, "case"),
            views(&reason.views_left)
        ),
    }
}

fn views(views: &[String]) -> String {
    match views.len() {
        0..=MOST_VIEWS_LISTED => {
            listed(&Vec::from_iter(views.iter().map(|view| format!("“{view}”"))))
        }
        many => counted(many, "view"),
    }
}

fn frame(heading: &str, Case { stacks, followed, caption }: &Case) -> Frame {
    let frame = Frame::new(format!("{heading}{caption}"), stacks.clone());
    followed.iter().fold(frame, |frame, &card| frame.highlight(card))
}

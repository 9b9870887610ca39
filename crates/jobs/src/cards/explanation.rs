//! The card game in a few sentences, for a reader who has only the page.

use cardinal_report::{Block, Document};
use cardinal_sorters::{Sight, Space};

const GAME: &str = "Cards 1 to n lie in a left, a middle and a right stack, and a move takes one top \
    card to another stack. The goal is every card on the left, in order, with 1 on top. A policy has \
    no memory and chooses each move from its view of the tops; it sorts if it reaches the goal from \
    every start. A start is written as its three stacks, each top first.";

const RULES: &str = "A rule such as \"2 * - : left to right\" gives a view, with * for any card and - \
    for an empty stack, and then its move. The first rule that matches is played.";

/// Says on a page what the game, the goal, the sight and a rule are. A terminal leaves this out.
pub(crate) fn explain(space: Space, document: &mut Document) {
    let sight = match space.sight {
        Sight::Exact => "the numbers of the top cards",
        Sight::Order => "only how the top cards compare, as ranks from 1 for the lowest",
        Sight::Low => {
            "the top cards as if the deck had just three: they are filled up to three with the lowest hidden cards, \
             and ranked from 1. So the tops 5 and 9 look like 2 and 3, but 1 and 9 look like 1 and 3"
        }
        Sight::High => {
            "the top cards as if the deck had just three: they are filled up to three with the highest hidden cards, \
             and ranked from 1. So of ten cards the tops 5 and 9 look like 1 and 2, but 5 and 10 look like 1 and 3"
        }
    };
    let sight = format!("Under {} sight the view shows {sight}.", space.sight);
    document.push_for_reports(Block::Paragraph(GAME.into()));
    document.push_for_reports(Block::Paragraph(format!("{sight} {RULES}")));
}

/// Says on a page where its proof is, and how to have that checked.
pub(crate) fn how_to_check(document: &mut Document) {
    document.push_for_reports(Block::Paragraph(
        "The whole proof is the file certificate.json, which a run keeps beside its page, and which the flag \
         --certificate also writes. To check it, run this in that folder: cardinal policy verify certificate.json"
            .into(),
    ));
}

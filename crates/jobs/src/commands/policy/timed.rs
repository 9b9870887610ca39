//! What `policy time` found: bounds, formulas, or a game that never ends.

use cardinal_proofs::{Formula, TimeCertificate, Times};
use cardinal_report::{Block, Cell, Document, Table};
use cardinal_sorters::Game;
use serde::{Deserialize, Serialize};

use super::Time;
use super::subject::Subject;
use crate::answer::Answer;
use crate::cards::games::GameRecord;
use crate::cards::{how_to_check, terms};
use crate::question::Findings;
use crate::words::{counted, power_of_n};
use crate::{Error, Verdict};

const WHY_UPPER: [&str; 3] = [
    "A case is one move, with what lies near the three tops: the order of those cards, and of the card \
     that the move uncovers. Every move of every game is one of finitely many cases, so it is enough to \
     bound how often each case occurs. That is done for one power of n at a time.",
    "A case that cannot come round again, but by way of cases that are already bounded, occurs no more \
     often than they do. And a potential is a sum of weights, one for each card by what it lies on, that \
     no move raises except the bounded ones. It can fall only so far, which bounds the cases that lower it.",
    "A sum over the cards is at most a constant times n. From n² on, each card also counts weights for \
     every other, as in the number of pairs that are out of order. The certificate lists the weights, \
     and the checker confirms that no case raises their sum.",
];
const WHY_EXACT: &str = "A start lists the left, middle and right stacks, each from the top; - is an empty one, and n..1 \
    runs down from n to 1. From such a start, each stack stays a few runs of evenly spaced cards. The \
    certificate writes the game as loops inside loops, whose lengths depend on n. The checker plays one \
    round of each loop with its counter as an unknown, and sees that it leads to the next round; so by \
    induction the plan is the game, for every n. Adding up its moves gives the formula.";

#[derive(Serialize, Deserialize)]
pub(crate) struct Timed {
    #[serde(flatten)]
    pub(super) times: Times,
    /// The one among `formulas` that `--start` asked for.
    formula: Option<Formula>,
    counterexample: Option<GameRecord>,
    /// By a time limit or a signal.
    stopped: bool,
    pub(super) certificate: Option<TimeCertificate>,
    rules: Option<String>,
}

impl Timed {
    pub(super) fn new(
        subject: &Subject,
        job: &Time,
        times: Times,
        certificate: Option<TimeCertificate>,
        stopped: bool,
    ) -> Self {
        let is_asked_for = |formula: &&Formula| Some(&formula.start) == job.start.as_ref();
        let formula = times.formulas.iter().find(is_asked_for).cloned();
        Self { times, formula, counterexample: None, stopped, certificate, rules: subject.rules() }
    }

    pub(super) fn fails_in(&mut self, Subject { policy, space }: &Subject, game: &Game) {
        let most = GameRecord::usual_length(game.start.cards());
        self.counterexample = Some(GameRecord::new(policy, *space, game, most));
    }
}

impl Findings<Time> for Timed {
    fn draw(&self, job: &Time, _: bool) -> Result<Answer, Error> {
        let portrait = job.subject_flags().portrait(self.rules.as_deref())?;
        let from = job.start.as_ref().map(|start| format!(" from {start}")).unwrap_or_default();
        let question = format!(
            "How many moves does {} take{from}, for every number n of cards ({})?",
            portrait.name,
            terms(portrait.space)
        );
        let is_proved = match job.start {
            Some(_) => self.formula.is_some(),
            None => self.times.upper_degree.is_some(),
        };
        let headline = match (&self.formula, &self.counterexample) {
            (Some(formula), _) => format!("Proved: exactly {}.", formula_in_words(formula)),
            (_, Some(game)) => format!("It fails on {}.", counted(game.cards, "card")),
            _ if is_proved => format!("Proved: {}.", bounds_in_words(&self.times)),
            _ if job.start.is_some() => "Open: no formula was found.".into(),
            _ => "Open: no upper bound was found.".into(),
        };
        let mut document = Document::new(question, headline);
        if self.stopped {
            document.say("The search was stopped, so better bounds may have been missed.");
        }
        if job.start.is_some() && self.times.upper_degree.is_some() {
            document.say(format!("Also proved: {}.", bounds_in_words(&self.times)));
        }
        describe_times(&self.times, job.explain, &mut document);
        if self.times.upper_degree.is_none() && job.subject_flags().is_built_in("infeld") {
            document.say(
                "Counting does not bound it, but docs/infeld.md has a written proof of O(n²).",
            );
        }
        if self.certificate.is_some() {
            document.push(Block::Confirmation("The checker accepted the certificate.".into()));
            how_to_check(&mut document);
        }
        if let Some(game) = &self.counterexample {
            document.say(format!("From {}, the policy {}.", game.start, game.outcome()));
            document.blocks.extend(game.blocks("A counterexample", portrait.policy.as_ref()));
        }
        portrait.present(&mut document);
        let fails = !is_proved && self.counterexample.is_some();
        let verdict = if fails { Verdict::No } else { Verdict::Yes };
        Ok(Answer { verdict, open: !is_proved && !fails, ..document.into() })
    }
}

/// All that the two degrees say, as a clause.
pub(super) fn bounds_in_words(times: &Times) -> String {
    let big_o = |degree| format!("every game takes O({}) moves", power_of_n(degree));
    match (times.lower_degree, times.upper_degree) {
        (Some(lower), Some(upper)) if lower == upper => {
            format!("its longest games take Θ({}) moves", power_of_n(upper))
        }
        (Some(lower), Some(upper)) => {
            format!("{}, and some take Ω({})", big_o(upper), power_of_n(lower))
        }
        (None, Some(upper)) => big_o(upper),
        (lower, None) => format!("some games take Ω({}) moves", power_of_n(lower.unwrap_or(0))),
    }
}

fn formula_in_words(Formula { from_cards, coefficients, .. }: &Formula) -> String {
    let period = coefficients.len();
    let of_remainder = |(remainder, polynomial)| match period {
        1 => format!("{polynomial} moves"),
        _ => format!("{polynomial} moves if n mod {period} = {remainder}"),
    };
    let cases: Vec<String> = coefficients.iter().enumerate().map(of_remainder).collect();
    format!("{}, for every n ≥ {from_cards}", cases.join(", and "))
}

/// The formulas and the stages of the upper bound. A terminal gives the reasons only if asked to `explain`.
pub(super) fn describe_times(times: &Times, explain: bool, document: &mut Document) {
    let mut reasons: Vec<Block> = vec![];
    for formula in &times.formulas {
        document.say(format!("From {} it takes {}.", formula.start, formula_in_words(formula)));
    }
    reasons.extend((!times.formulas.is_empty()).then(|| Block::Paragraph(WHY_EXACT.into())));
    if let Some(from_cards) = times.from_cards {
        reasons.push(Block::Paragraph(format!(
            "The upper bound also shows that every game of {} or more reaches the goal.",
            counted(from_cards, "card")
        )));
        reasons.extend(WHY_UPPER.map(|reason| Block::Paragraph(reason.into())));
        let columns = ["occur at most", "cases", "cases left"];
        let mut table = Table::new("How often the cases occur in one game", &columns);
        for (degree, pair) in (0..).zip(times.cases_left.windows(2)) {
            let often = Cell::text(format!("O({}) times", power_of_n(degree)));
            table.row([
                often,
                Cell::number(pair[0].saturating_sub(pair[1])),
                Cell::number(pair[1]),
            ]);
        }
        reasons.push(table.into());
        let mut table =
            Table::new("How often a game makes each move", &["view", "move", "at most"]);
        for (play, &degree) in &times.degree_by_view {
            let (view, step) = play.split_once(": ").unwrap_or((play, ""));
            let often = format!("O({}) times", power_of_n(degree));
            table.row([view, step, &often].map(Cell::text));
        }
        reasons.push(table.into());
    }
    for reason in reasons {
        if explain { document.push(reason) } else { document.push_for_reports(reason) }
    }
}

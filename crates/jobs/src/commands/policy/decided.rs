//! What `policy prove` found: a proof in words, a failing game, or what is left open.

use cardinal_proofs::{Certificate, Decision, Doubt, Outline, Reason, Ruling};
use cardinal_report::{Bars, Block, Cell, Document, Filmstrip, Frame, Player, Table, grouped};
use cardinal_sorters::{Card, Checker, Family, Sight};
use serde::{Deserialize, Serialize};

use super::Prove;
use super::explained::explain_proof;
use super::subject::{Portrait, Subject};
use crate::answer::Answer;
use crate::cards::games::GameRecord;
use crate::cards::{explain, how_to_check, terms};
use crate::question::Findings;
use crate::words::{counted, listed};
use crate::{Error, Verdict};

/// The decks below the claim are followed from every start up to this size.
const LARGEST_BELOW: Card = 8;
/// A terminal leaves out the inner steps of a longer proof.
const MOST_STEPS_SHOWN: usize = 40;

#[derive(Serialize, Deserialize)]
pub(crate) struct Decided {
    verdict: Ruling,
    from_cards: Card,
    sight: Sight,
    middle: Option<Card>,
    counterexample: Option<GameRecord>,
    least_failing: bool,
    /// The decks below the claim.
    below: Vec<SmallDeck>,
    proof: Option<Outline>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) explanation: Vec<Reason>,
    pub(super) certificate: Option<Certificate>,
    open: Option<Unsettled>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rules: Option<String>,
    /// The rules as they were given, if they offer several moves. Then `rules` is one member's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    family: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SmallDeck {
    cards: Card,
    sorts: bool,
}

#[derive(Serialize, Deserialize)]
struct Unsettled {
    /// By a time limit or a signal.
    stopped: bool,
    exhausted_to: Option<Card>,
    sampled_to: Option<Card>,
    steps: usize,
    cases_left: usize,
    /// Each view and its move.
    views: Vec<[String; 2]>,
    /// Each picture and its move.
    walk: Vec<[String; 2]>,
}

impl Decided {
    pub(super) fn new(subject: &Subject, decision: Decision, stopped: bool) -> Self {
        let Subject { policy, space } = subject;
        let from_cards = space.cards.smallest();
        let small_deck = |cards| {
            Some(SmallDeck {
                cards,
                sorts: Checker::new(policy, *space).every_start(cards).ok()?.failing == 0,
            })
        };
        let mut decided = Self {
            verdict: Ruling::Open,
            from_cards,
            sight: space.sight,
            middle: space.middle,
            counterexample: None,
            least_failing: false,
            below: (1..from_cards.min(LARGEST_BELOW + 1)).filter_map(small_deck).collect(),
            proof: None,
            explanation: vec![],
            certificate: None,
            open: None,
            rules: subject.rules(),
            family: None,
        };
        match decision {
            Decision::Proved(certificate, outline) => {
                decided.verdict = Ruling::Proved;
                decided.certificate = Some(certificate);
                decided.proof = Some(outline);
            }
            Decision::Refuted { game, least } => {
                let most = GameRecord::usual_length(game.start.cards());
                decided.verdict = Ruling::Refuted;
                decided.counterexample = Some(GameRecord::new(policy, *space, &game, most));
                decided.least_failing = least;
            }
            Decision::Open(doubt) => decided.open = Some(Unsettled::new(doubt, stopped)),
        }
        decided
    }

    /// The same verdict on a family. What is known of small decks is about one member alone.
    pub(super) fn for_all_of(self, family: &Family) -> Self {
        Self { family: Some(family.to_string()), below: vec![], least_failing: false, ..self }
    }

    /// The verdict for the exit code, and whether it is open.
    pub(super) fn upshot(&self) -> (Verdict, bool) {
        (
            if self.verdict == Ruling::Refuted { Verdict::No } else { Verdict::Yes },
            self.verdict == Ruling::Open,
        )
    }

    pub(super) fn headline(&self) -> String {
        match (self.verdict, &self.counterexample) {
            (Ruling::Proved, _) => format!(
                "Proved: {} sorts every deck of {} or more.",
                if self.family.is_some() { "each of its members" } else { "it" },
                counted(self.from_cards, "card")
            ),
            (Ruling::Refuted, Some(game)) if self.family.is_some() => {
                format!("Refuted: one of its members fails on {}.", counted(game.cards, "card"))
            }
            (Ruling::Refuted, Some(game)) if self.least_failing => {
                format!(
                    "Refuted: it fails on {}, and on no smaller deck of the claim.",
                    counted(game.cards, "card")
                )
            }
            (Ruling::Refuted, Some(game)) => {
                format!(
                    "Refuted: it fails on {}. That is not known to be the least size.",
                    counted(game.cards, "card")
                )
            }
            _ => "Open: neither a proof nor a failure was found.".into(),
        }
    }

    fn describe_small_decks(&self, document: &mut Document) {
        let sizes = |sorts: bool| {
            let mut sizes =
                self.below.iter().filter(|deck| deck.sorts == sorts).map(|deck| deck.cards);
            let last = counted(sizes.next_back()?, "card");
            let sizes: Vec<String> = sizes.map(|cards| cards.to_string()).chain([last]).collect();
            let outcome = if sorts { "sorts every start" } else { "fails from some start" };
            Some(format!("{outcome} of {}", listed(&sizes)))
        };
        let clauses: Vec<String> = [true, false].into_iter().filter_map(sizes).collect();
        if !clauses.is_empty() {
            let unplayed = if self.from_cards > LARGEST_BELOW + 1 {
                " The larger ones were not played."
            } else {
                ""
            };
            document.say(format!("Of the smaller decks, it {}.{unplayed}", clauses.join(", and ")));
        }
    }
}

impl Findings<Prove> for Decided {
    fn draw(&self, job: &Prove, _: bool) -> Result<Answer, Error> {
        let portrait = job.subject_flags().portrait(self.rules.as_deref())?;
        let Portrait { name, space, policy } = &portrait;
        let question = format!(
            "Does {name} sort every deck of {} or more ({})?",
            counted(self.from_cards, "card"),
            terms(*space)
        );
        let mut document = Document::new(question, self.headline());
        if let Some(outline) = &self.proof {
            describe_proof(outline, &mut document);
            document.push(Block::Confirmation(
                "The checker, which shares no logic with the finder, accepted the certificate."
                    .into(),
            ));
            how_to_check(&mut document);
        }
        if let Some(game) = &self.counterexample {
            document.say(format!("From {}, the policy {}.", game.start, game.outcome()));
            document.blocks.extend(portrait.hint(&game.end));
            document.blocks.extend(game.blocks("A counterexample", policy.as_ref()));
            document.push(Player::new(
                "The counterexample, move by move",
                [game.trace("Counterexample")],
            ));
        }
        self.open.iter().for_each(|unsettled| unsettled.describe(&mut document));
        self.describe_small_decks(&mut document);
        let listing =
            |title: &str, text: &String| Block::Listing { title: title.into(), text: text.clone() };
        match &self.family {
            None => portrait.present(&mut document),
            Some(family) => {
                let failing = self.rules.iter().filter(|_| self.verdict == Ruling::Refuted);
                failing.for_each(|rules| document.push(listing("The member that fails", rules)));
                explain(*space, &mut document);
                document.push_for_reports(listing("The family", family));
            }
        }
        if let Some(outline) = &self.proof {
            let policy = policy.as_ref().filter(|_| self.family.is_none());
            explain_proof(outline, &self.explanation, policy, job.explain, &mut document);
        }
        let (verdict, open) = self.upshot();
        Ok(Answer { verdict, open, ..document.into() })
    }
}

/// The numbered steps, with the cases left after each.
pub(super) fn describe_proof(outline: &Outline, document: &mut Document) {
    let played = match outline.from_cards < outline.large_from {
        _ if outline.given_small_decks => {
            "A loop that moves only the two cards known by value would show with 3 to 5 cards, so it is left aside. \
             On a large deck the policy".into()
        }
        true => format!(
            "The decks of under {} cards were played from every start. On a larger one it",
            outline.large_from
        ),
        false => "It".into(),
    };
    let inner = match outline.steps.iter().any(|step| step.number.contains('.')) {
        true => {
            " An inner step, such as 1.1, splits the cases into finer ones, so its count can be higher."
        }
        false => "",
    };
    document.say(format!(
        "{played} always has a move, so it could only fail by a loop. By the cards near the tops, a move is one of {}. \
         Each step rules out cases that no loop can contain.{inner}",
        counted(outline.cases, "case")
    ));
    let mut whole = Table::new("The proof", &["step", "cases left", "argument"]);
    let mut outer =
        Table::new("The proof, without its inner steps", &["step", "cases left", "argument"]);
    let mut bars = Bars::new("Cases left after each step").bar("at first", outline.cases);
    for step in &outline.steps {
        let row =
            || [Cell::text(&step.number), Cell::number(step.cases_left), Cell::text(&step.words)];
        whole.row(row());
        if !step.number.contains('.') {
            outer.row(row());
            bars = bars.bar(format!("step {}", step.number), step.cases_left);
        }
    }
    if outline.steps.is_empty() {
        document
            .say("None is left once each card that is taken off a stack must also be put on it.");
    } else if outline.steps.len() <= MOST_STEPS_SHOWN {
        document.push(whole);
    } else {
        document.push(outer);
        document.push_for_reports(whole);
    }
    document.push_for_reports(bars);
}

impl Unsettled {
    fn new(doubt: Doubt, stopped: bool) -> Self {
        Self {
            stopped,
            exhausted_to: doubt.exhausted_to,
            sampled_to: doubt.sampled_to,
            steps: doubt.steps,
            cases_left: doubt.cases_left,
            views: doubt
                .views
                .iter()
                .map(|(view, step)| [view.to_string(), step.to_string()])
                .collect(),
            walk: doubt
                .walk
                .into_iter()
                .map(|(picture, step)| [picture, step.to_string()])
                .collect(),
        }
    }

    fn describe(&self, document: &mut Document) {
        let mut sentences =
            Vec::from_iter(self.stopped.then(|| "The search was stopped.".to_owned()));
        sentences.extend(
            self.exhausted_to
                .map(|cards| format!("It sorts every start up to {}.", counted(cards, "card"))),
        );
        sentences.extend(self.sampled_to.map(|cards| {
            format!("Random play found no failure up to {}.", counted(cards, "card"))
        }));
        sentences.push(format!(
            "After {}, {} cases are left in which it might loop.",
            counted(self.steps, "step"),
            grouped(self.cases_left)
        ));
        document.say(sentences.join(" "));
        let table = |title: &str, first, rows: &[[String; 2]]| {
            let mut table = Table::new(title, &[first, "move"]);
            rows.iter().for_each(|row| table.row(row.iter().map(Cell::text)));
            table
        };
        document.push(table("The only views that a loop can meet", "view", &self.views));
        document.say(
            "This policy belongs to the group of all that make those moves in those views. Any loop of it is a loop of each of them.",
        );
        document.push(table(
            "A shortest cycle of cases that was not excluded",
            "top cards",
            &self.walk,
        ));
        let frame = |[picture, step]: &[String; 2]| {
            let shown = |pile: &str| {
                Vec::from_iter(pile.split(' ').map_while(|card| card.parse::<u8>().ok()))
            };
            Frame::new(step, picture.split('/').map(shown))
        };
        document.push_for_reports(Filmstrip::new(
            "That cycle, by the cards near the tops",
            self.walk.iter().map(frame),
        ));
        document.say(
            "Each row gives the cards shown on the three stacks, top first and ranked afresh. After them, ? stands for \
             more cards, and < for more that rise to the bottom. No real deck need follow this cycle.",
        );
    }
}

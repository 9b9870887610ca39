//! What `sorters prove` found: an interval, and what the proved and the refuted are like.

use std::collections::BTreeMap;

use cardinal_proofs::{Census, Class, Failure, FamilyVerdicts, Racer, Verdicts};
use cardinal_report::{Bars, Block, Cell, Chart, Document, Table, grouped};
use cardinal_sorters::{Card, Policy, Space};
use serde::{Deserialize, Serialize};

use super::Prove;
use crate::Error;
use crate::answer::Answer;
use crate::cards::{Narrowing, explain, stored_policy};
use crate::decimal::Decimal;
use crate::question::Findings;
use crate::words::counted;

/// Standard deviations for a two-sided 95% interval.
const Z_95: f64 = 1.959_964;
const VERDICTS: &str = "A policy is proved if it has a checked proof that it sorts every such deck, refuted if a game is known \
    that it loses, and else open. The effort is how long the prover may try on each, in steps and not by the clock; each \
    level takes several times as long as the one before. To list the open policies, give this page's folder to: \
    cardinal sorters find --verdict open";
const STEPS: &str = "A proof supposes a loop, and rules out its moves step by step. Its dearest step is the one that takes longest to \
    find. matching uses only that a loop takes off each stack what it puts there. follow, extreme and card trace one card: any, the \
    largest or smallest that does some thing, or one that is known by its value. nesting uses that cards leave a stack in reverse \
    order, weights finds a sum that no move raises, and floor takes the moment when a stack is lowest. runs and deepen look further \
    into a stack, and a second name traces two cards at once.";
pub(super) const GROWTH_CLASSES: [&str; 4] = ["quadratic", "cubic", "quartic", "exponential"];

#[derive(Serialize, Deserialize)]
pub(crate) struct Surveyed {
    candidates: Decimal<u64>,
    proved: Decimal<u64>,
    refuted: Decimal<u64>,
    open: Decimal<u64>,
    by_failing_cards: BTreeMap<Card, Decimal<u64>>,
    by_step: BTreeMap<String, Decimal<u64>>,
    by_growth: BTreeMap<String, Class>,
    latest_failure: Option<Failure>,
    fastest: Option<Racer>,
    /// The number of starts in its mean, if it won a final.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fastest_starts: Option<u64>,
    unlisted: Decimal<u64>,
    sample: Option<Extrapolation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    constraints: Option<Narrowing>,
    /// The number of certificates, in a census by families.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    families: Option<Decimal<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proved_from_one: Option<Decimal<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    open_with_written_proof: Option<Decimal<u64>>,
}

/// What a sample says of the whole space.
#[derive(Serialize, Deserialize)]
struct Extrapolation {
    population: Decimal<u128>,
    /// The share that sorts every deck lies between these, with 95% confidence.
    share_low: f64,
    share_high: f64,
}

impl Surveyed {
    pub(super) fn new(verdicts: Verdicts, constraints: Option<Narrowing>) -> Self {
        let Verdicts { proved, refuted, open, written, population, .. } = verdicts;
        let candidates = proved + refuted + open;
        let sample = (population > 0 && candidates > 0).then(|| Extrapolation {
            population: Decimal(population),
            share_low: wilson_bound(proved, candidates, -Z_95),
            share_high: wilson_bound(proved + open, candidates, Z_95),
        });
        Self {
            candidates: Decimal(candidates),
            proved: Decimal(proved),
            refuted: Decimal(refuted),
            open: Decimal(open),
            by_failing_cards: verdicts
                .by_failing_cards
                .into_iter()
                .map(|(cards, count)| (cards, Decimal(count)))
                .collect(),
            by_step: verdicts
                .by_step
                .into_iter()
                .map(|(step, count)| (step, Decimal(count)))
                .collect(),
            by_growth: verdicts.by_growth,
            latest_failure: verdicts.latest_failure,
            fastest: verdicts.fastest,
            fastest_starts: None,
            unlisted: Decimal(verdicts.unlisted),
            sample,
            constraints,
            families: None,
            proved_from_one: None,
            open_with_written_proof: (written > 0).then_some(Decimal(written)),
        }
    }

    pub(super) fn by_families(found: FamilyVerdicts, constraints: Option<Narrowing>) -> Self {
        Self {
            fastest_starts: found.fastest_starts,
            families: Some(Decimal(found.families)),
            proved_from_one: found.proved_from_one.map(Decimal),
            ..Self::new(found.verdicts, constraints)
        }
    }

    fn headline(&self, job: &Prove, complete: bool) -> String {
        let (proved, candidates) = (grouped(self.proved), grouped(self.candidates));
        let whose = if job.sample.is_some() { "that were drawn" } else { "candidates" };
        let so_far = if complete { "" } else { " so far" };
        match self.open.0 {
            0 => format!("Exactly {proved} of the {candidates} {whose}{so_far} sort every deck."),
            open if self.open_with_written_proof.is_some_and(|written| written.0 == open) => {
                format!(
                    "Exactly {} of the {candidates} {whose}{so_far} sort every deck: {proved} by certificates, and {} by a written proof.",
                    grouped(self.proved.0.saturating_add(open)),
                    grouped(open)
                )
            }
            open => format!(
                "At least {proved} and at most {} of the {candidates} {whose}{so_far} sort every deck.",
                grouped(self.proved.0.saturating_add(open))
            ),
        }
    }

    fn describe_verdicts(&self, document: &mut Document) {
        let mut table = Table::new("Verdicts", &["verdict", "policies"]);
        let mut by_step =
            Table::new("The proved, by the dearest step of each proof", &["step", "policies"]);
        let mut bars = Bars::new("Verdicts by step").logarithmic();
        for (step, count) in
            Verdicts::STEPS.iter().filter_map(|&step| self.by_step.get_key_value(step))
        {
            by_step.row([Cell::text(step), Cell::number(count)]);
            bars = bars.bar(format!("proved by {step}"), count);
        }
        for (verdict, count) in
            [("proved", self.proved), ("refuted", self.refuted), ("open", self.open)]
        {
            table.row([Cell::text(verdict), Cell::number(count)]);
        }
        table.note = self.sample.as_ref().map(|sample| {
            format!("These were drawn at random from {} sorters.", grouped(sample.population))
        });
        document.push(table);
        document.push_for_reports(bars.bar("refuted", self.refuted).bar("open", self.open));
        if self.proved.0 > 0 {
            document.push_for_reports(by_step);
            document.push_for_reports(Block::Paragraph(STEPS.into()));
            document.push(Block::Confirmation(
                "The checker accepted the proof of each proved policy, or of its mirror image."
                    .into(),
            ));
        }
        if let Some(written) = self.open_with_written_proof {
            document.say(format!(
                "A written proof, in the manual's one-in-the-middle.md, covers {} of the open. No checker has read it, so their lines stay open.",
                grouped(written)
            ));
        }
        if let Some(families) = self.families {
            document.say(format!(
                "The proofs are of {}. A family offers several moves in some views, and its proof \
                 covers every candidate that picks among them.",
                match families.0 {
                    1 => "1 family".into(),
                    many => format!("{} families", grouped(many)),
                }
            ));
        }
        if let Some(count) = self.proved_from_one.filter(|count| count.0 > 0) {
            document
                .say(format!("Of the proved, {} sort every deck from one card.", grouped(count)));
        }
        if self.unlisted.0 > 0 {
            document.say(format!(
                "verdicts.jsonl leaves out {} of the proved.",
                grouped(self.unlisted)
            ));
        }
    }

    fn describe_failures(&self, space: Space, document: &mut Document) -> Result<(), Error> {
        let Some(latest) = &self.latest_failure else { return Ok(()) };
        let title = "The refuted, by the smallest deck on which each is known to fail";
        let mut table = Table::new(title, &["cards", "policies"]);
        self.by_failing_cards
            .iter()
            .for_each(|(cards, count)| table.row([Cell::number(cards), Cell::number(count)]));
        let points =
            self.by_failing_cards.iter().map(|(&cards, count)| (f64::from(cards), count.0 as f64));
        document.push(
            Chart::bars("First known failures", "cards", "policies")
                .logarithmic()
                .series("refuted", points),
        );
        document.push(table);
        let least = if latest.least {
            "It sorts every smaller deck."
        } else {
            "The decks just below it were only sampled, and it may fail on them too."
        };
        document.say(format!(
            "The latest first known failure is on {}, from {}. {least}",
            counted(latest.cards, "card"),
            latest.start
        ));
        document.push_for_reports(listing(
            "The policy whose first known failure comes latest",
            &latest.policy,
            space,
        )?);
        Ok(())
    }

    fn describe_growth(&self, document: &mut Document) -> Result<(), Error> {
        if self.by_growth.is_empty() {
            return Ok(());
        }
        let mut table = Table::new(
            "The proved, by how their mean grows (measured on random starts)",
            &["growth", "policies"],
        );
        let mut chart =
            Chart::lines("One policy of each class, as measured", "cards", "mean moves")
                .logarithmic()
                .logarithmic_across();
        for (name, class) in
            GROWTH_CLASSES.iter().filter_map(|&name| self.by_growth.get_key_value(name))
        {
            table.row([Cell::text(name), Cell::number(class.policies)]);
            chart = chart.series(
                name,
                class.curve.iter().map(|&(cards, moves)| (f64::from(cards), moves as f64)),
            );
        }
        document.push(table);
        document.push(chart);
        if let Some(&(cards, _)) =
            self.by_growth.get("exponential").and_then(|class| class.curve.last())
        {
            document.push_for_reports(Block::Paragraph(format!(
                "The exponential example ends at {}, since a game on the next size was given up as too long. A class \
                 tells how the moves grow, and not how many there are: on small decks, or on sizes that suit it, an exponential \
                 policy may well be quicker than a quadratic one.",
                counted(cards, "card")
            )));
        }
        document.push_for_reports(Block::Paragraph(
            "A class is measured, not proved: it is the power nearest to the growth of the mean when the deck was last doubled. \
             \"Exponential\" takes in whatever grew faster than a quartic. The worst case may grow faster than the mean: \
             the command \"sorters time\" measures that, and proves degrees."
                .into(),
        ));
        Ok(())
    }

    fn describe_fastest(&self, space: Space, document: &mut Document) -> Result<(), Error> {
        if let Some(fastest) = &self.fastest {
            document.say(format!(
                "The fastest proved policy that was measured takes a mean of {} on {} random starts of {}.",
                counted(fastest.moves, "move"),
                grouped(self.fastest_starts.unwrap_or(Census::RACE_STARTS)),
                counted(Census::RACE_CARDS, "card")
            ));
            let table = stored_policy(&fastest.policy)?.table(space);
            let is_it =
                |name: &&str| Policy::built_in(name).is_some_and(|it| it.table(space) == table);
            let name = Policy::built_in_names().find(is_it);
            name.iter().for_each(|name| document.say(format!("It is the built-in policy {name}.")));
            document.push(listing("The fastest proved policy", &fastest.policy, space)?);
        }
        Ok(())
    }
}

impl Findings<Prove> for Surveyed {
    fn draw(&self, job: &Prove, complete: bool) -> Result<Answer, Error> {
        let space = job.search.space();
        let mut document = Document::new(job.question(), self.headline(job, complete));
        if let Some(Extrapolation { population, share_low, share_high }) = &self.sample {
            document.say(format!(
                "This is a sample. With 95% confidence, between {:.1}% and {:.1}% of all {} sorters sort every deck: \
                 Wilson's lower bound for the proved, and his upper bound for the proved and the open together.",
                (1000.0 * share_low).floor() / 10.0,
                (1000.0 * share_high).ceil() / 10.0,
                grouped(population)
            ));
        }
        explain(space, &mut document);
        document.push_for_reports(Block::Paragraph(VERDICTS.into()));
        self.constraints.iter().for_each(|narrowing| narrowing.describe(&mut document));
        self.describe_verdicts(&mut document);
        self.describe_failures(space, &mut document)?;
        self.describe_growth(&mut document)?;
        self.describe_fastest(space, &mut document)?;
        if self.open.0 > 0 && complete && job.families {
            document.say(format!(
                "That was with effort {}. Many of the open were never tried, since their families \
                 were too small to pay; a greater effort takes smaller ones.",
                job.effort
            ));
        } else if self.open.0 > 0 && complete {
            document.say(format!("That was with effort {}. To try harder on the open policies, give the run's directory to --open-from.", job.effort));
        }
        Ok(document.into())
    }
}

fn listing(title: &str, policy: &str, space: Space) -> Result<Block, Error> {
    Ok(Block::Listing {
        title: title.into(),
        text: stored_policy(policy)?.table(space).short_rules().to_string(),
    })
}

/// One end of Wilson's score interval for a share: the lower if `z` is negative.
fn wilson_bound(successes: u64, trials: u64, z: f64) -> f64 {
    let trials = trials as f64;
    let share = successes as f64 / trials;
    let spread = (share * (1.0 - share) / trials + (z / (2.0 * trials)).powi(2)).sqrt();
    ((share + z * z / (2.0 * trials) + z * spread) / (1.0 + z * z / trials)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_of_wilsons_interval_lie_z_deviations_from_the_share_seen() {
        for z in [-Z_95, Z_95] {
            let end = wilson_bound(81, 263, z);
            let deviation = (end * (1.0 - end) / 263.0).sqrt();
            assert!((end - 81.0 / 263.0 - z * deviation).abs() < 1e-12);
        }
    }
}

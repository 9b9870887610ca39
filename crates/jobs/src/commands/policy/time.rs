//! `policy time`: how many moves does it take, on decks of every size?

use cardinal_core::{Session, Stop, Stopped};
use cardinal_proofs::{Decision, Prover, Starts, Timer};
use cardinal_sorters::{Card, Sight};
use clap::{Args, value_parser};
use serde::Serialize;

use super::prove::save_certificate;
use super::subject::{Subject, SubjectFlags};
use super::timed::Timed;
use crate::Error;
use crate::cards::SpaceFlags;
use crate::inputs::Inputs;
use crate::outputs::OutputFile;
use crate::question::{Context, Effort, Question, Reply};

/// How hard a failing game is looked for, where no bound shows that there is none.
const REFUTING_EFFORT: u32 = 2;

/// Prove how many moves a policy takes, for every size of deck
#[derive(Args, Serialize)]
pub(crate) struct Time {
    /// A policy file, - for standard input, an id, or the name of a built-in policy, such as chiba
    policy: String,
    /// What the policy sees [default: its file's own, or else exact]
    #[arg(long, value_name = "exact|order|low|high")]
    sight: Option<Sight>,
    /// Let the middle stack hold at most N cards
    #[arg(long, value_name = "N")]
    middle: Option<Card>,
    /// Find the exact number of moves from this start: reversed, or such as "- / n..1 / -"
    #[arg(long, allow_hyphen_values = true)]
    pub(super) start: Option<String>,
    /// Write the proof to FILE, for `policy verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<OutputFile>,
    /// How hard to try, from 1 to 7
    #[arg(long, value_name = "E", default_value_t = 4, value_parser = value_parser!(u32).range(1..=Timer::MAX_EFFORT.into()))]
    effort: u32,
    /// Say why the bounds hold
    #[arg(long)]
    pub(super) explain: bool,
}

impl Question for Time {
    const COMMAND: &str = "policy time";
    const EXAMPLES: &[&str] = &[
        "cardinal policy time shuttle --certificate shuttle-time.json",
        "cardinal policy time chiba --middle 1 --start reversed",
    ];
    const EFFORT: Effort = Effort::Stoppable;

    type Found = Timed;

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        let mut flags = self.subject_flags();
        flags.settle(inputs)?;
        (self.policy, self.sight, self.middle) =
            (flags.policy, flags.space.sight, flags.space.middle);
        self.start = self.starts()?.map(|starts| starts.to_string());
        Ok(())
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Timed>, Error> {
        let subject = self.subject_flags().subject(context.inputs, context.runner)?;
        let timed = context.runner.run_unsaved(0, |session| self.time(&subject, session))?;
        save_certificate(timed.certificate.as_ref(), self.certificate.as_ref(), context)?;
        Ok(Reply::Found(timed))
    }
}

impl Time {
    pub(super) fn subject_flags(&self) -> SubjectFlags {
        let space = SpaceFlags { cards: None, sight: self.sight, middle: self.middle };
        SubjectFlags { policy: self.policy.clone(), space }
    }

    fn starts(&self) -> Result<Option<Starts>, Error> {
        let starts = self.start.as_deref().map(str::parse::<Starts>);
        match starts.transpose().map_err(Error::refused)? {
            Some(starts) if !starts.fit(self.middle) => {
                Err(Error::Refused(format!("{starts} has more cards in the middle than it holds")))
            }
            starts => Ok(starts),
        }
    }

    fn time(&self, subject: &Subject, session: &Session) -> Result<Timed, Error> {
        session.progress("looking for bounds", 0.0);
        let starts = self.starts()?;
        let mut timer = Timer::new(&subject.policy, self.effort, session.stop());
        let mut search = || -> Result<(), Stopped> {
            starts.iter().try_for_each(|starts| timer.add_formula(starts).map(drop))?;
            timer.add_lower_bound()?;
            timer.add_upper_bound(Timer::MAX_DEGREE)
        };
        let stopped = search().is_err();
        let certificate = timer.certificate();
        // What was found before a stop is still checked, which takes a moment.
        let times = certificate.as_ref().map(|certificate| certificate.verify(&Stop::default()));
        let times = times.transpose().map_err(|rejection| {
            Error::Inconsistent(format!("the checker did not accept the bounds: {rejection}"))
        })?;
        let mut timed = Timed::new(subject, self, times.unwrap_or_default(), certificate, stopped);
        if timed.times.upper_degree.is_none() {
            let prover = Prover::new(subject.space.cards).with_effort(REFUTING_EFFORT);
            let decision = prover.within(session.memory(), session.stop()).decide(&subject.policy);
            if let Decision::Refuted { game, .. } = decision.map_err(Error::refused)? {
                timed.fails_in(subject, &game);
            }
        }
        Ok(timed)
    }
}

//! The flags that set a search's space and narrow it, shared by the `sorters` commands.

use std::fmt;
use std::str::FromStr;

use bytesize::ByteSize;
use cardinal_core::Runner;
use cardinal_report::{Block, Document};
use cardinal_sorters::search::MAX_CARDS;
use cardinal_sorters::{Constraints, Move, Policy, Sight, Space};
use clap::Args;
use serde::{Deserialize, Serialize, Serializer};

use super::space::{SpaceFlags, terms};
use crate::Error;
use crate::error::Source;
use crate::inputs::Inputs;

const MOST_WARNINGS: usize = 10;

#[derive(Args, Clone, Debug, Default, Serialize)]
#[command(about = None, long_about = None)]
pub(crate) struct SearchFlags {
    #[command(flatten)]
    #[serde(flatten)]
    pub space: SpaceFlags,
    /// Allow only these moves, in any view. LM is left to middle
    #[arg(long, value_name = "LM,MR,RL")]
    moves: Option<MoveList>,
    /// A policy file whose rules may offer several moves, joined by `or`. The first rule that
    /// matches a view limits its moves, and a view that none matches is free
    #[arg(long, value_name = "FILE")]
    rules: Option<String>,
}

/// Some moves, each once and in a fixed order, so that any way to write them is the same job.
#[derive(Clone, Debug)]
struct MoveList(Vec<Move>);

/// What a result keeps of its constraints, since a stored result has no input files.
#[derive(Serialize, Deserialize)]
pub(crate) struct Narrowing {
    /// The text of the `--rules` file.
    rules: Option<String>,
    /// A view that is allowed no move, so that there is no policy.
    view_without_moves: Option<String>,
}

impl SearchFlags {
    /// Loads the rules, whose header lines stand in for missing flags, and writes the defaults in.
    pub fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        self.settle_under(None, inputs)
    }

    /// Like [`SearchFlags::settle`], for a command with a default `sight` of its own.
    pub fn settle_under(&mut self, sight: Option<Sight>, inputs: &mut Inputs) -> Result<(), Error> {
        if let Some(path) = &mut self.rules {
            let rules = read(inputs.load(path, ByteSize(Policy::MAX_BYTES as u64))?)?;
            self.space.sight = self.space.sight.or(rules.sight());
            self.space.middle = self.space.middle.or(rules.middle());
        }
        self.space.sight = self.space.sight.or(sight);
        self.space.settle();
        Ok(())
    }

    pub fn space(&self) -> Space {
        self.space.space()
    }

    pub fn are_narrowed(&self) -> bool {
        self.moves.is_some() || self.rules.is_some()
    }

    /// Reads the constraints, and warns of rules that limit nothing.
    pub fn constraints(&self, inputs: &Inputs, runner: &Runner) -> Result<Constraints, Error> {
        let mut constraints = Constraints::default();
        if let Some(source) = self.source(inputs) {
            constraints = read(source)?;
            if self.is_searchable() && !runner.only_reads() {
                self.warn_of_what_is_ignored(&constraints, source, runner);
            }
        }
        Ok(match &self.moves {
            Some(MoveList(moves)) => constraints.only_moves(moves),
            None => constraints,
        })
    }

    /// For the result of a narrowed search.
    pub fn narrowing(&self, constraints: &Constraints, inputs: &Inputs) -> Option<Narrowing> {
        (self.are_narrowed() && self.is_searchable()).then(|| Narrowing {
            rules: self.source(inputs).map(|source| source.text.clone()),
            view_without_moves: constraints.view_without_moves(self.space()).map(|v| v.to_string()),
        })
    }

    /// Such as `order sight, only the moves LM,MR,RL`.
    pub fn terms(&self) -> String {
        let mut all = vec![terms(self.space())];
        all.extend(self.moves.iter().map(|moves| format!("only the moves {moves}")));
        let file = self.rules.as_deref().map(|path| path.rsplit('/').next().unwrap_or(path));
        all.extend(file.map(|name| format!("within the rules of {name}")));
        all.join(", ")
    }

    /// A larger space is refused, and may have too many views to list.
    fn is_searchable(&self) -> bool {
        self.space().cards.largest() <= MAX_CARDS
    }

    fn source<'a>(&self, inputs: &'a Inputs) -> Option<&'a Source> {
        inputs.get(self.rules.as_ref()?)
    }

    fn warn_of_what_is_ignored(&self, constraints: &Constraints, source: &Source, runner: &Runner) {
        let space = self.space();
        let label = format!(
            "no view of this space ({}) gets as far as this rule and fits it",
            terms(space)
        );
        let unread = (constraints.unread().iter())
            .map(|part| source.point_at(part.span.clone(), &part.message, &part.label));
        let idle = constraints.idle_rules(space);
        let all = unread.len() + idle.len();
        let idle =
            idle.into_iter().map(|at| source.point_at(at, "this rule limits nothing", &label));
        unread.chain(idle).take(MOST_WARNINGS).for_each(|warning| runner.warn(warning));
        if all > MOST_WARNINGS {
            runner.warn(format!("in all, {all} parts of {} have no effect", source.name));
        }
    }
}

fn read(source: &Source) -> Result<Constraints, Error> {
    Constraints::read(&source.text).map_err(|error| source.unreadable(error))
}

impl Narrowing {
    /// The constraints of a stored search, from its result and from its job's `moves`.
    pub fn constraints(
        narrowing: Option<&Self>,
        moves: Option<&str>,
    ) -> Result<Constraints, String> {
        let rules = narrowing.and_then(|narrowing| narrowing.rules.as_deref());
        let constraints = rules.map(Constraints::read).transpose().map_err(|it| it.to_string())?;
        let constraints = constraints.unwrap_or_default();
        Ok(match moves.map(MoveList::from_str).transpose()? {
            Some(MoveList(moves)) => constraints.only_moves(&moves),
            None => constraints,
        })
    }

    /// Why there is no policy at all, if there is none.
    pub fn reason(&self) -> Option<String> {
        let view = self.view_without_moves.as_ref()?;
        Some(format!("the constraints leave no move for the view `{view}`"))
    }

    pub fn describe(&self, document: &mut Document) {
        if let Some(reason) = self.reason() {
            document.say(format!("There is no policy to try, because {reason}."));
        }
        if let Some(rules) = &self.rules {
            let title = "The rules that narrow the search".into();
            document.push_for_reports(Block::Listing { title, text: rules.clone() });
        }
    }
}

impl FromStr for MoveList {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |name: &str| {
            name.parse().map_err(|_| {
                let name = name.trim();
                format!("`{name}` is not a move; choose from LM, LR, ML, MR, RL and RM, with commas between them")
            })
        };
        let mut moves = text.split(',').map(read).collect::<Result<Vec<Move>, _>>()?;
        moves.sort_unstable();
        moves.dedup();
        Ok(Self(moves))
    }
}

impl fmt::Display for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let initial = |stack| ['L', 'M', 'R'][stack as usize];
        let name = |step: &Move| String::from_iter([initial(step.from), initial(step.to)]);
        f.write_str(&self.0.iter().map(name).collect::<Vec<_>>().join(","))
    }
}

impl Serialize for MoveList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

//! The policy that a command is about, and the space that it plays in.

use bytesize::ByteSize;
use cardinal_core::Runner;
use cardinal_report::{Block, Document};
use cardinal_sorters::{Card, Family, Policy, Sight, Space, Table};
use clap::Args;
use serde::Serialize;

use crate::Error;
use crate::cards::games::End;
use crate::cards::verdict_files::policy_in;
use crate::cards::{SpaceFlags, explain, stored_policy};
use crate::error::Source;
use crate::inputs::{self, Inputs};
use crate::words::listed;

/// One game may outlast any patience, so it is given up after about a minute.
pub(super) const USUAL_MAX_MOVES: u64 = 10_000_000_000;
const MOST_WARNINGS: usize = 10;
/// A sentence has room for this many characters of a policy's name.
const LONGEST_NAME: usize = 200;

#[derive(Args, Serialize)]
#[command(about = None, long_about = None)]
pub(crate) struct SubjectFlags {
    /// A policy file, - for standard input, an id, or a built-in name: infeld, chiba, winkler, register, shuttle
    pub policy: String,
    #[command(flatten)]
    #[serde(flatten)]
    pub space: SpaceFlags,
}

/// A policy to play. Its own `sight` and `middle` are those of the space.
pub(crate) struct Subject {
    pub policy: Policy,
    pub space: Space,
}

/// A file whose rules may offer several moves, which only `policy prove` takes.
pub(crate) struct Members {
    pub family: Family,
    pub space: Space,
}

/// The policy of a result, for its page.
pub(crate) struct Portrait {
    pub name: String,
    pub space: Space,
    /// Nothing, if a result of the first release names a file.
    pub policy: Option<Policy>,
}

impl SubjectFlags {
    /// Loads the file, whose header lines stand in for missing flags.
    pub fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        let path = inputs.locate(&self.policy);
        if path.is_file() || text_of(&self.policy).is_none() {
            if self.policy != "-" && !path.exists() {
                let names = listed(&Policy::built_in_names().collect::<Vec<_>>());
                return Err(Error::Refused(format!(
                    "there is no file `{}`, and no policy has that id; the built-in policies are {names}",
                    self.policy
                )));
            }
            inputs.load(&mut self.policy, ByteSize(Policy::MAX_BYTES as u64))?;
        }
        self.space = completed(self.space, read(&policy_in(&self.source(inputs))?)?.first());
        Ok(())
    }

    /// Reads the policy, and warns of what in it has no effect.
    pub fn subject(&self, inputs: &Inputs, runner: &Runner) -> Result<Subject, Error> {
        Subject::read(&self.source(inputs), self.space, runner)
    }

    /// The same, where the rules may offer several moves.
    pub fn members(&self, inputs: &Inputs, runner: &Runner) -> Result<Members, Error> {
        Members::read(&self.source(inputs), self.space, runner)
    }

    /// The policy whose text a result holds as `rules`, or else the built-in one that its job names.
    pub fn portrait(&self, rules: Option<&str>) -> Result<Portrait, Error> {
        let space = self.space.space();
        let policy = rules.map(stored_policy).transpose()?.or(Policy::built_in(&self.policy));
        let own_name = policy.as_ref().and_then(|policy| policy.name.as_deref());
        let name = own_name.unwrap_or(inputs::file_name(&self.policy));
        let name = name.chars().take(LONGEST_NAME).collect();
        Ok(Portrait { name, space, policy: policy.map(|policy| under(space, policy)) })
    }

    pub fn is_built_in(&self, name: &str) -> bool {
        self.policy.eq_ignore_ascii_case(name)
    }

    fn source(&self, inputs: &Inputs) -> Source {
        let built_in = || Source {
            name: self.policy.clone(),
            text: text_of(&self.policy).unwrap_or_default(),
        };
        inputs.get(&self.policy).cloned().unwrap_or_else(built_in)
    }
}

/// The rules that a built-in name or an id stands for.
fn text_of(word: &str) -> Option<String> {
    let built_in = Policy::built_in_text(word).map(String::from);
    built_in.or_else(|| Some(Table::from_id(word)?.to_string()))
}

fn read(source: &Source) -> Result<Family, Error> {
    Family::read(&source.text).map_err(|error| source.unreadable(error))
}

/// The flags, with their gaps filled by the policy's header lines and then by the defaults.
fn completed(mut flags: SpaceFlags, policy: &Policy) -> SpaceFlags {
    flags.sight = flags.sight.or(policy.sight).or(Some(Sight::Exact));
    flags.middle = flags.middle.or(policy.middle);
    flags.settle();
    flags
}

/// The policy with the header lines that make a copy of it play as it does in `space`.
fn under(space: Space, mut policy: Policy) -> Policy {
    policy.sight = Some(space.sight);
    policy.middle = space.middle;
    policy
}

impl Members {
    /// Reads the policy, and warns of cells that were passed over and of rules that can never match.
    pub fn read(source: &Source, flags: SpaceFlags, runner: &Runner) -> Result<Self, Error> {
        let source = &policy_in(source)?;
        let family = read(source)?;
        let policy = family.first();
        let space = completed(flags, policy).space();
        for unread in policy.unread().iter().take(MOST_WARNINGS) {
            runner.warn(source.point_at(unread.span.clone(), &unread.message, &unread.label));
        }
        if policy.unread().len() > MOST_WARNINGS {
            runner
                .warn(format!("in all, {} parts of the sheet are ignored", policy.unread().len()));
        }
        let unreachable = policy.unreachable_rules(space.sight);
        let label =
            format!("under {} sight, no view gets as far as this rule and fits it", space.sight);
        for rule in unreachable.iter().take(MOST_WARNINGS) {
            runner.warn(source.point_at(rule.span(), "this rule can never match", &label));
        }
        if unreachable.len() > MOST_WARNINGS {
            runner.warn(format!("in all, {} rules can never match", unreachable.len()));
        }
        Ok(Self { family: family.under(space.sight, space.middle), space })
    }
}

impl Subject {
    /// Like [`Members::read`], for one policy.
    pub fn read(source: &Source, flags: SpaceFlags, runner: &Runner) -> Result<Self, Error> {
        let source = &policy_in(source)?;
        let policy = Policy::read(&source.text).map_err(|error| source.unreadable(error))?;
        let space = Members::read(source, flags, runner)?.space;
        Ok(Self { policy: under(space, policy), space })
    }

    /// The text that a result keeps, so that its page needs no input file. Nothing, if the rules
    /// are too long to be read back once they are spelled out.
    pub fn rules(&self) -> Option<String> {
        Some(self.policy.to_string()).filter(|text| text.len() <= Policy::MAX_BYTES)
    }
}

impl Portrait {
    /// The way out for a three-card table that has met a fourth card.
    pub fn hint(&self, end: &End) -> Option<Block> {
        let End::NoRule { view } = end else { return None };
        let knows_three = *self.policy.as_ref()?.named_cards().last()? <= 3;
        let sees_more = view.split(' ').any(|top| top.parse().is_ok_and(|top: Card| top > 3));
        let hint = "The rules name only the cards 1 to 3. Try --sight low, which shows any deck as three cards.";
        (knows_three && sees_more).then(|| Block::Paragraph(hint.into()))
    }

    /// Adds to a page what the game is, and the numbered rules as a policy file to copy.
    pub fn present(&self, document: &mut Document) {
        explain(self.space, document);
        let Some(policy) = &self.policy else { return };
        let file = policy.to_string();
        let header = file.lines().take(file.lines().count() - policy.rules().len());
        let digits = policy.rules().len().to_string().len();
        let numbered = |(number, rule)| format!("{number:>digits$}.  {rule}");
        let rules = (1..).zip(policy.rules()).map(numbered);
        let text = header.map(String::from).chain(rules).map(|line| line + "\n").collect();
        document.push_for_reports(Block::Listing { title: "The policy".into(), text });
    }
}

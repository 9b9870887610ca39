//! `policy show`: a policy in another form, which reads back as the same policy.

use cardinal_report::{Block, Document};
use cardinal_sorters::{Space, Table};
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};

use super::subject::{Portrait, Subject, SubjectFlags};
use crate::Error;
use crate::answer::Answer;
use crate::cards::{decks, explain, terms};
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::counted;

/// Write a policy as short rules, as a table or as CSV
#[derive(Args, Serialize)]
pub(crate) struct Show {
    #[command(flatten)]
    #[serde(flatten)]
    subject: SubjectFlags,
    /// Few rules with wildcards, a line for each view, or a sheet
    #[arg(long, default_value = "rules")]
    format: Format,
}

#[derive(Clone, Copy, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Format {
    Rules,
    Table,
    Csv,
}

impl Question for Show {
    const COMMAND: &str = "policy show";
    const EXAMPLES: &[&str] =
        &["cardinal policy show winkler", "cardinal policy show infeld --format csv"];
    const EFFORT: Effort = Effort::Instant;

    type Found = Shown;

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        self.subject.settle(inputs)
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Self::Found>, Error> {
        let Subject { policy, space } = self.subject.subject(context.inputs, context.runner)?;
        let table = space.has_table().then(|| policy.table(space));
        let text = match (self.format, &table) {
            (Format::Rules, _) => policy.short_rules(space).to_string(),
            (Format::Table, Some(table)) => table.to_string(),
            (Format::Csv, Some(table)) => table.to_csv(),
            (_, None) => {
                let limit = Space::MAX_TABLE_CARDS;
                return Err(Error::Refused(format!(
                    "under exact sight a table has at most {limit} cards; use --format rules"
                )));
            }
        };
        if let Some(table) = &table {
            let missing: Vec<_> =
                space.views().into_iter().filter(|view| !table.moves.contains_key(view)).collect();
            if let Some(first) = missing.first() {
                context.runner.warn(format!(
                    "there is no rule for {}, such as {first}",
                    counted(missing.len(), "view")
                ));
            }
        }
        Ok(Reply::Found(Shown {
            id: table.as_ref().and_then(Table::id),
            policy: table.map(|table| table.to_string()),
            format: self.format,
            text,
            name: policy.name,
        }))
    }
}

/// A policy as a table, if it has one, and in the form that was asked for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Shown {
    policy: Option<String>,
    #[serde(default)]
    id: Option<String>,
    format: Format,
    text: String,
    name: Option<String>,
}

impl Findings<Show> for Shown {
    fn draw(&self, job: &Show, _complete: bool) -> Result<Answer, Error> {
        let Portrait { name, space, .. } = job.subject.portrait(None)?;
        let name = self.name.as_ref().unwrap_or(&name);
        let mut document = Document::new(
            format!("What does {name} do with {} ({})?", decks(space.cards), terms(space)),
            "It plays the first rule that matches.",
        );
        document.push(Block::Listing { title: "The policy".into(), text: self.text.clone() });
        self.id.iter().for_each(|id| document.say(format!("Its table has the id {id}.")));
        explain(space, &mut document);
        Ok(Answer { plain: Some(self.text.clone()), ..document.into() })
    }
}

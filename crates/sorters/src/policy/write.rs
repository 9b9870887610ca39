//! Writes policies in forms that the reader takes back.

use std::fmt;

use super::Policy;
use crate::{Sight, Stack, Table};

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_settings(f)?;
        self.rules.iter().try_for_each(|rule| writeln!(f, "{rule}"))
    }
}

impl Policy {
    /// The lines above the rules.
    pub(super) fn write_settings(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = &self.name {
            writeln!(f, "name: {name}")?;
        }
        if let Some(sight) = self.sight {
            writeln!(f, "sight: {sight}")?;
        }
        if let Some(limit) = self.middle {
            writeln!(f, "middle: {limit}")?;
        }
        Ok(())
    }
}

impl Table {
    /// The table for a spreadsheet. Settings that are not the default stand above the header.
    pub fn to_csv(&self) -> String {
        let sight = (self.sight != Sight::Exact).then(|| format!("sight: {},,,,\n", self.sight));
        let middle = self.middle.map(|limit| format!("middle: {limit},,,,\n"));
        let header = "left,middle,right,from,to\n".to_owned();
        let rows = self.moves.iter().map(|(view, step)| {
            let cell = |stack| view.top(stack).map(|card| card.to_string()).unwrap_or_default();
            format!("{},{},{}\n", Stack::ALL.map(cell).join(","), step.from, step.to)
        });
        sight.into_iter().chain(middle).chain([header]).chain(rows).collect()
    }
}

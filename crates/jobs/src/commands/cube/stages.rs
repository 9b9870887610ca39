//! The chains of subgroups that bound the 3x3x3 from above, as findings and as tables.

use cardinal_cube::bounds::Phase;
use cardinal_cube::{Metric, solver};
use cardinal_report::{Cell, Chart, Document, Table};
use serde::{Deserialize, Serialize};

use super::comparison::compare_table;
use crate::answer::Answer;
use crate::decimal::Decimal;
use crate::published;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Chain {
    Thistlethwaite,
    Kociemba,
}

/// One step down a chain.
#[derive(Serialize, Deserialize)]
pub(super) struct Stage {
    goal: String,
    moves: String,
    cosets: Decimal<u128>,
    depth: usize,
    /// The cosets that need each number of moves. Version 0.1.0 did not say.
    #[serde(default)]
    at_distance: Vec<Decimal<u128>>,
    /// Whether its search was stopped, so that more cosets lie further out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unfinished: bool,
}

impl Stage {
    fn new(goal: &str, moves: &str, at_distance: &[u128], whole: bool) -> Self {
        Self {
            goal: goal.into(),
            moves: moves.into(),
            cosets: Decimal(at_distance.iter().sum()),
            depth: at_distance.len().saturating_sub(1),
            at_distance: at_distance.iter().copied().map(Decimal).collect(),
            unfinished: !whole,
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn is_whole(&self) -> bool {
        !self.unfinished
    }

    fn counts(&self) -> Vec<u128> {
        self.at_distance.iter().map(|count| count.0).collect()
    }
}

impl From<&solver::Stage> for Stage {
    fn from(stage: &solver::Stage) -> Self {
        let counts: Vec<u128> = stage.at_distance().iter().map(|&count| count.into()).collect();
        Self::new(stage.goal(), &stage.generators(), &counts, true)
    }
}

impl From<&Phase> for Stage {
    fn from(Phase { goal, generators, cosets, .. }: &Phase) -> Self {
        Self::new(goal, generators, &cosets.at_distance, cosets.whole)
    }
}

impl Chain {
    pub fn describe(self, stages: &[Stage], metric: Metric, document: &mut Document) {
        match self {
            Self::Thistlethwaite => {
                document.push(summary("Thistlethwaite's stages, each searched whole", stages));
                document.say("--stages kociemba gives a better bound, by a longer search.");
            }
            Self::Kociemba => {
                document.push(summary("Kociemba's phases", stages));
                document.push(by_distance(stages));
                document.push(chart(stages, metric));
            }
        }
    }

    pub fn compare(self, stages: &[Stage], metric: Metric, answer: &mut Answer) {
        if self == Self::Kociemba {
            for (stage, table) in stages.iter().zip(published::kociemba_phases(metric)) {
                compare_table(table.source, &stage.counts(), table.at_distance, answer);
            }
        }
    }
}

fn summary(title: &str, stages: &[Stage]) -> Table {
    let mut table = Table::new(title, &["stage", "moves", "cosets", "depth"]);
    for Stage { goal, moves, cosets, depth, unfinished, .. } in stages {
        let goal = if *unfinished {
            format!("{goal} (unfinished: the figures are those so far)")
        } else {
            goal.clone()
        };
        table.row([Cell::text(goal), Cell::text(moves), Cell::number(cosets), Cell::number(depth)]);
    }
    table
}

fn by_distance(phases: &[Stage]) -> Table {
    let mut table = Table::new("Cosets by distance", &["distance", "phase 1", "phase 2"]);
    for distance in 0..phases.iter().map(|phase| phase.at_distance.len()).max().unwrap_or(0) {
        let count = |phase: usize| {
            let count = phases.get(phase).and_then(|phase| phase.at_distance.get(distance));
            count.map_or(Cell::text(""), Cell::number)
        };
        table.row([Cell::number(distance), count(0), count(1)]);
    }
    table
}

fn chart(phases: &[Stage], metric: Metric) -> Chart {
    let empty = Chart::lines("Cosets by distance", &format!("{}s", metric.unit()), "cosets");
    (1..).zip(phases).fold(empty.logarithmic(), |chart, (number, phase)| {
        let points = (0..).zip(phase.counts()).map(|(at, count)| (f64::from(at), count as f64));
        chart.series(&format!("phase {number}"), points)
    })
}

//! `cube count` over a range of a family, such as `lrx:4..10`: a table of diameters.

use cardinal_report::{Block, Cell, Chart, Document, Table, grouped};
use serde::{Deserialize, Serialize};

use super::Count;
use super::choice::{PuzzleChoice, family_of};
use super::comparison::compare;
use crate::Error;
use crate::answer::Answer;
use crate::decimal::Decimal;
use crate::question::Context;

const MOST_SIZES: usize = 1000;

/// The sizes that are finished, from the smallest.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sweep {
    by_size: Vec<Size>,
}

#[derive(Serialize, Deserialize)]
struct Size {
    size: usize,
    positions: Decimal<u128>,
    diameter: usize,
    at_distance: Vec<Decimal<u128>>,
}

/// Each size of the range with its puzzle. There are none if the choice is no range.
pub(super) fn members(choice: &PuzzleChoice) -> Result<Vec<(usize, PuzzleChoice)>, Error> {
    let range = family_of(&choice.puzzle).and_then(|it| Some((it.0, it.2.split_once("..")?)));
    let Some((family, (first, last))) = range else { return Ok(vec![]) };
    let ends = first.parse::<usize>().ok().zip(last.parse::<usize>().ok());
    let (first, last) = ends
        .filter(|(first, last)| first <= last && last - first < MOST_SIZES)
        .ok_or_else(|| {
            Error::Refused(format!(
                "a range runs upwards over at most {MOST_SIZES} sizes, as in {family}:4..9"
            ))
        })?;
    let member = |size| {
        let mut member = choice.clone();
        member.puzzle = format!("{family}:{size}");
        (size, member)
    };
    Ok((first..=last).map(member).collect())
}

/// Refuses what a range cannot go with.
pub(super) fn settle(job: &Count) -> Result<(), Error> {
    let is_for_one = job.depth.is_some()
        || job.antipodes.is_some()
        || job.method.is_some()
        || job.classes
        || !job.choice.solved.is_empty();
    match members(&job.choice)?.is_empty() || !is_for_one {
        true => Ok(()),
        false => Err(Error::refused(
            "--depth, --antipodes, --method, --classes and --solved take one size, and not a range",
        )),
    }
}

impl Sweep {
    /// Nothing, if the job is about one puzzle.
    pub(super) fn run(job: &Count, context: &mut Context) -> Result<Option<Self>, Error> {
        let members = members(&job.choice)?;
        let Some((_, largest)) = members.last() else { return Ok(None) };
        // A range that ends too high is refused before the smaller sizes take their time.
        job.count(largest, context)?.0.least_seconds()?;
        let mut by_size = vec![];
        for (size, choice) in &members {
            let found =
                job.count(choice, context)?.0.run_in_series(&choice.puzzle, context.runner)?;
            if !found.whole {
                break;
            }
            by_size.push(Size {
                size: *size,
                positions: Decimal(found.at_distance.iter().sum()),
                diameter: found.at_distance.len() - 1,
                at_distance: found.at_distance.into_iter().map(Decimal).collect(),
            });
        }
        Ok(Some(Self { by_size }))
    }

    pub(super) fn draw(&self, job: &Count) -> Answer {
        let Count { choice, .. } = job;
        let unit = choice.metric.unit();
        let question = format!(
            "How many {unit}s do the farthest positions of {} need{}?",
            choice.subject(),
            choice.restriction()
        );
        let headline = self.by_size.last().map_or("No size is finished yet.".into(), |last| {
            let (positions, farthest) =
                (grouped(last.positions), choice.metric.turns(last.diameter));
            format!(
                "Size {} has {positions} positions, and the farthest need {farthest}.",
                last.size
            )
        });
        let mut document = Document::new(question, headline);
        let mut table =
            Table::new("Diameters", &["size", "positions", "diameter", "farthest positions"]);
        for Size { size, positions, diameter, at_distance } in &self.by_size {
            let known = [Cell::number(size), Cell::number(positions), Cell::number(diameter)];
            table.row(known.into_iter().chain(at_distance.last().map(Cell::number)));
        }
        document.push(table);
        let points = self.by_size.iter().map(|it| (it.size as f64, it.diameter as f64));
        document.push(
            Chart::lines("Diameter by size", "size", &format!("{unit}s"))
                .series("diameter", points),
        );
        document.push_for_reports(Block::Paragraph(
            "The distance of a position is the fewest moves between it and solved. The diameter is the greatest distance.".into(),
        ));
        choice.explain(&[], &mut document);

        let mut answer = Answer::from(document);
        answer.sequence("diameter", self.by_size.iter().map(|it| (it.size as u64, it.diameter)));
        answer.index_note = Some("The index is the number of pieces.".into());
        for ((_, member), size) in members(choice).unwrap_or_default().iter().zip(&self.by_size) {
            compare(
                member,
                &Vec::from_iter(size.at_distance.iter().map(|it| it.0)),
                &[],
                &mut answer,
            );
        }
        answer
    }
}

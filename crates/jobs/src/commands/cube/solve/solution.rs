//! What `cube solve` found, as an answer.

use cardinal_cube::solver::{self, Proof, Puzzle};
use cardinal_report::{Block, Document, Net, Nets};
use serde::{Deserialize, Serialize};

use super::Solve;
use super::method::Position;
use crate::Error;
use crate::answer::Answer;
use crate::question::Findings;
use crate::words::counted;

/// Moves that solve a position, and what is known of their quality.
#[derive(Serialize, Deserialize)]
pub(crate) struct Solution {
    /// These are null only if a search was stopped before it knew any solution.
    solution: Option<String>,
    length: Option<usize>,
    /// The most moves that the method ever gives, or for a search the length of its best solution.
    upper_bound: Option<usize>,
    #[serde(default)]
    pub(super) optimal: bool,
    #[serde(default)]
    lower_bound: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left_out_moves: Vec<String>,
    /// Every shortest solution, if they were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<String>>,
    #[serde(skip)]
    was_stopped: bool,
}

impl Solution {
    /// By a method that never needs more than `upper_bound` moves.
    pub(super) fn within(upper_bound: usize, found: solver::Solution) -> Self {
        Self {
            solution: Some(found.moves),
            length: Some(found.length),
            upper_bound: Some(upper_bound),
            optimal: found.length == found.lower_bound,
            lower_bound: found.lower_bound,
            left_out_moves: vec![],
            solutions: None,
            was_stopped: false,
        }
    }

    pub(super) fn searched(
        proof: Proof,
        solutions: Option<Vec<String>>,
        left_out_moves: &[String],
        was_stopped: bool,
    ) -> Self {
        let length = proof.best.as_ref().map(|best| best.length);
        Self {
            solution: proof.best.map(|best| best.moves),
            length,
            upper_bound: length,
            optimal: length == Some(proof.lower_bound),
            lower_bound: proof.lower_bound,
            left_out_moves: left_out_moves.to_vec(),
            solutions,
            was_stopped,
        }
    }

    /// The moves, with a comment if they were meant to be proven shortest and are not.
    pub(super) fn on_one_line(&self, wanted_optimal: bool) -> String {
        let moves = self.solution.as_deref().unwrap_or_default();
        match wanted_optimal && !self.optimal {
            true => format!("{moves} // stopped: at least {} are needed", self.lower_bound),
            false => moves.into(),
        }
    }

    fn quality(&self, job: &Solve, is_small_cube: bool) -> String {
        let at_least = format!("It needs at least {}", job.choice.metric.turns(self.lower_bound));
        let Some(length) = self.length else { return format!("{at_least}.") };
        let replayed = if is_small_cube { "replayed on stickers" } else { "replayed move by move" };
        let verdict = match self.upper_bound {
            _ if self.optimal => "No solution is shorter".into(),
            Some(most) if !job.optimal && self.lower_bound == 0 => {
                format!("This method never needs more than {most}")
            }
            _ if job.optimal => format!("{at_least}, and this is the best solution known"),
            _ => format!("{at_least}; --optimal finds the fewest"),
        };
        format!("That is {}, {replayed}. {verdict}.", job.choice.metric.turns(length))
    }
}

impl Findings<Solve> for Solution {
    fn draw(&self, job: &Solve, _complete: bool) -> Result<Answer, Error> {
        let (_, position) = job.position();
        let how = match position {
            Position::Scramble(_) => "after",
            Position::Facelets(_) => "with the facelets",
            Position::Words(..) => "from",
        };
        let (subject, start) = (job.choice.subject(), position.text().trim());
        let question = match &job.target {
            None => format!("What solves {subject} {how} \"{start}\""),
            Some(target) => {
                format!("What takes {subject} from \"{start}\" to \"{}\"", target.trim())
            }
        } + &job.choice.restriction()
            + "?";
        let headline = match self.solution.as_deref() {
            None => "No solution is known yet.",
            Some("") => "It is solved already.",
            Some(moves) => moves,
        };
        let mut document = Document::new(question, headline);
        let small_cube = job.choice.plain_cube().and_then(|cube| Puzzle::of_size(cube.size));
        document.say(
            self.quality(job, small_cube.is_some_and(|cube| cube == Puzzle::Rubik || !job.optimal)),
        );
        if let Some(solutions) = &self.solutions {
            let title = format!("All {}", counted(solutions.len(), "shortest solution"));
            document.push(Block::Listing { title, text: solutions.join("\n") });
        }
        match small_cube.and_then(|cube| position.on(cube).ok()) {
            Some(scramble) => {
                let net = Net::new(position.text(), &scramble.facelets());
                document.push_for_reports(Nets::new("The scrambled cube", [net]));
            }
            None => job.choice.explain(&self.left_out_moves, &mut document),
        }
        let mut answer = Answer::from(document);
        answer.cut_short = self.was_stopped && !self.optimal;
        Ok(answer)
    }
}

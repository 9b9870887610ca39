//! `cube solve`: its settings, and the way from them to one solution or to a stream of them.

mod doubts;
mod method;
mod solution;

use bytesize::ByteSize;
use cardinal_core::{Runner, Settings, Storage};
use clap::{ArgGroup, Args};
use serde::Serialize;
use serde_json::json;

use super::choice::{POSITIONS_NOT_FOR_CUBES, PuzzleChoice};
use crate::Error;
use crate::answer::{Answer, Verdict};
use crate::error::Source;
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Question, Reply};
use crate::words::counted;
use method::{Method, Position};
use solution::Solution;

const BATCH_LIMIT: ByteSize = ByteSize::mib(16);

/// Solve a position: a cube in about 20 moves, or any puzzle in the fewest with --optimal
#[derive(Args, Serialize)]
#[command(group(ArgGroup::new("start").required(true).args(["scramble", "facelets", "position", "batch"])))]
pub(crate) struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    choice: PuzzleChoice,
    /// Moves in standard notation, with wide moves, slices, rotations and brackets
    #[arg(long, value_name = "MOVES")]
    scramble: Option<String>,
    /// The colours of a 3x3x3's 54 stickers, or a 2x2x2's 24: the faces U, R, F, D, L and B, each row by row
    #[arg(long, value_name = "LETTERS")]
    facelets: Option<String>,
    /// A word for each place, such as "3 1 5 2 4". Its solution is always a shortest one
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// Go to this position, and not to solved. A ? matches any piece
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, requires = "position", conflicts_with_all = ["scramble", "facelets", "batch", "solved"])]
    target: Option<String>,
    /// Solve each scramble or facelet string of a file, one a line, or twsearch's file of positions; - is standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<String>,
    /// Prove that no solution is shorter. This is a search, which can be stopped, resumed and sharded
    #[arg(long)]
    optimal: bool,
    /// List every shortest solution. It implies --optimal
    #[arg(long, conflicts_with = "batch")]
    all: bool,
}

impl Question for Solve {
    const COMMAND: &str = "cube solve";
    const EXAMPLES: &[&str] = &[
        "cardinal cube solve 3x3x3 --metric ht --scramble \"R U2 F' M x Lw\"",
        "cardinal cube solve 3x3x3 --metric qt --facelets UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB",
        "cardinal cube solve megaminx --metric ht --optimal --scramble \"[R U2, F']2\"",
        "cardinal cube solve pancake:5 --metric qt --position \"3 1 5 2 4\" --all",
    ];
    const EFFORT: Effort = Effort::Search;

    type Found = Solution;

    fn is_search(&self) -> bool {
        (self.optimal || self.all) && self.batch.is_none()
    }

    fn streams(&self) -> bool {
        self.batch.is_some()
    }

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        if self.choice.puzzle == "-" && self.batch.as_deref() == Some("-") {
            return Err(Error::refused("the puzzle and the batch cannot both be standard input"));
        }
        self.choice.settle(inputs)?;
        if self.position.is_some() && self.choice.cube().is_some() {
            return Err(Error::refused(POSITIONS_NOT_FOR_CUBES));
        }
        self.batch.iter_mut().try_for_each(|batch| inputs.load(batch, BATCH_LIMIT).map(drop))
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Solution>, Error> {
        let method = Method::new(
            &self.choice,
            self.optimal || self.all || self.position.is_some(),
            context,
        )?;
        if let Some(batch) = self.batch.as_ref().and_then(|batch| context.inputs.get(batch)) {
            return self.answer_each(&method, batch, context);
        }
        let (flag, position) = self.position();
        if let Some(doubt) = self.scramble.as_deref().and_then(|text| self.doubt(text, &method)) {
            context.runner.warn(doubt);
        }
        let found = match self.is_search() {
            true => method.solve(position, self.all, context.runner),
            false => context
                .runner
                .run_unsaved(0, |_| method.solve(position, false, &mut unsaved(context.runner)?)),
        };
        let source = Source { name: flag.into(), text: position.text().into() };
        Ok(Reply::Found(found.map_err(|failure| failure.explained(&source))?))
    }
}

impl Solve {
    /// The one position, and the flag that gives it.
    fn position(&self) -> (&'static str, Position<'_>) {
        match (&self.facelets, &self.position) {
            (Some(facelets), _) => ("--facelets", Position::Facelets(facelets)),
            (_, Some(words)) => ("--position", Position::Words(words, self.target.as_deref())),
            _ => ("--scramble", Position::Scramble(self.scramble.as_deref().unwrap_or_default())),
        }
    }

    fn doubt(&self, scramble: &str, method: &Method) -> Option<String> {
        match self.choice.cube() {
            Some(cube) => doubts::warning(scramble, cube.size),
            None => method.doubt(scramble),
        }
    }

    /// Answers each line in turn. A bad one is answered with its fault, so that the lines stay in step.
    fn answer_each(
        &self,
        method: &Method,
        batch: &Source,
        context: &mut Context,
    ) -> Result<Reply<Solution>, Error> {
        let Context { runner, sink, .. } = context;
        let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
        let blocks = method.positions_in(&batch.text).transpose();
        let blocks = blocks.map_err(|error| batch.unreadable(error))?;
        let lines: Vec<(usize, Position)> = match &blocks {
            Some(blocks) => blocks.iter().map(|block| (block.line, block.into())).collect(),
            None => ((1..).zip(batch.text.lines().map(str::trim)))
                .filter(|(_, line)| !line.is_empty() && !is_comment(line))
                .map(|(number, line)| (number, Position::Scramble(line)))
                .collect(),
        };
        if lines.is_empty() {
            return Err(Error::Refused(format!("{} holds no scramble or facelets", batch.name)));
        }
        let mut faults = 0;
        let mut first_fault = None;
        runner.run_unsaved(0, |session| -> Result<(), Error> {
            let mut is_unproven = false;
            for (number, position) in lines {
                session.stop().check().inspect_err(|_| {
                    runner.warn(format!("stopped: the lines from {number} on are not answered"));
                })?;
                if let Position::Scramble(line) = position
                    && let Some(doubt) = self.doubt(line, method)
                {
                    runner.warn(format!("line {number}: {doubt}"));
                }
                match method.solve(position, false, &mut unsaved(runner)?) {
                    Ok(solution) => {
                        let mut keys = json!(solution);
                        keys["line"] = json!(number);
                        sink.emit(keys, solution.on_one_line(method.proves()))?;
                        is_unproven = method.proves() && !solution.optimal;
                    }
                    Err(failure) => {
                        let cause = failure.fault_of_input()?;
                        sink.emit(
                            json!({"line": number, "error": cause}),
                            format!("error: {cause}"),
                        )?;
                        first_fault.get_or_insert(format!("line {number}: {cause}"));
                        faults += 1;
                    }
                }
            }
            if is_unproven {
                session.stop().check()?;
            }
            Ok(())
        })?;
        match first_fault {
            None => Ok(Reply::Streamed(Answer::streamed(Verdict::Yes).into())),
            Some(first) => Err(Error::Refused(format!(
                "{} of {} could not be solved; the first is {first}",
                counted(faults, "line"),
                batch.name
            ))),
        }
    }
}

/// A runner for one search that is not kept. It stops with `outer`, which watches the clock.
fn unsaved(outer: &Runner) -> Result<Runner, cardinal_core::Error> {
    let mut settings: Settings = outer.settings().clone();
    settings.storage = Storage::Memory;
    settings.time_limit = None;
    let mut inner = Runner::new(settings);
    inner.set_aside(inner.memory() - outer.memory())?;
    Ok(inner)
}

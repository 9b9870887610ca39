//! Counts the ways to place 14 queens, on every core. Given a directory, it keeps checkpoints
//! there, and given a shard too, it does only that part:
//!
//!     cargo run --release -p cardinal-core --example queens -- runs/queens-0 0/4

use cardinal_core::tree::{Openings, Tree};
use cardinal_core::{Error, Runner, Search, Settings, Stage, Stop, Stopped, Storage, Unit, Worker};

const SIZE: usize = 14;

/// The squares of the next row that are attacked along columns and along either diagonal.
#[derive(Clone, Copy, Default)]
struct Attacks([u32; 3]);

impl Attacks {
    fn with_queen(self, column: usize) -> Option<Self> {
        let (Self([down, left, right]), queen) = (self, 1 << column);
        let next = [down | queen, (left | queen) << 1, (right | queen) >> 1];
        ((down | left | right) & queen == 0).then_some(Self(next))
    }
}

struct Solutions(u128);

impl Tree for Solutions {
    type Node = Attacks;

    fn expand(&mut self, node: Attacks, children: &mut Vec<Attacks>) -> Result<(), Stopped> {
        self.0 += u128::from(node.0[0].count_ones() as usize == SIZE);
        children.extend((0..SIZE).filter_map(|column| node.with_queen(column)));
        Ok(())
    }
}

struct Queens(Openings);

impl Search for Queens {
    const VERSION: u32 = 1;
    type Tally = u128;
    type Tables = ();
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        vec![Stage::new("queens", self.0.count())]
    }

    fn prepare(&self, _: usize, _: &Stop) -> Result<(), Stopped> {
        Ok(())
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<u128, Stopped> {
        let mut solutions = Solutions(0);
        let opening = self.0.choices(unit.index).try_fold(Attacks::default(), Attacks::with_queen);
        opening.map_or(Ok(()), |root| solutions.walk(root, worker.stop))?;
        Ok(solutions.0)
    }
}

fn main() -> Result<(), Error> {
    let (mut arguments, mut settings) = (std::env::args().skip(1), Settings::default());
    settings.storage =
        arguments.next().map_or(Storage::Memory, |dir| Storage::Directory(dir.into()));
    settings.shard = arguments.next().map(|shard| shard.parse()).transpose()?;
    let outcome = &Runner::new(settings).run(&Queens(Openings::new([SIZE; SIZE], 1000)))?[0];
    println!("{}{}", outcome.found, if outcome.complete { "" } else { " in this part" });
    Ok(())
}

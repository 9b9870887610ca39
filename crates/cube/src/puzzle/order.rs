//! The size of a puzzle, known before any search: the order of its group, by Schreier and Sims.
//!
//! This follows Knuth's "Efficient representation of perm groups" (1991). Level k holds one member
//! for each way to fill slot k while the slots before it stay as they are.

use std::rc::Rc;

use cardinal_core::{Stop, Stopped};
use rustc_hash::FxHashMap;

use super::model::Puzzle;
use super::transformation::{Arrival, Transformation};

/// The time grows as the fifth power of the slots, so a larger puzzle is measured only for a whole
/// search, and only for so many steps: about a second.
const MOST_SLOTS: usize = 100;
const MOST_STEPS: usize = 1 << 26;
/// No puzzle with more than two to this power of positions is measured exactly.
const MOST_BITS: f64 = 70.0;

/// How many positions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Size {
    Exactly(u128),
    /// Identical pieces make one position of several members of the group.
    Between(f64, f64),
}

impl Size {
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Exactly(positions) => (positions as f64, positions as f64),
            Self::Between(least, most) => (least, most),
        }
    }
}

#[derive(Clone, Default)]
struct Level {
    generators: Vec<Transformation>,
    members: FxHashMap<Arrival, Rc<Transformation>>,
}

enum Task {
    /// Make it a generator of the level, unless the level already yields it.
    Generate(usize, Transformation),
    /// Make it a member of the level, or pass what is left of it to the next.
    Enter(usize, Transformation),
}

impl Puzzle {
    pub(crate) fn size(&self, stop: &Stop) -> Result<Size, Stopped> {
        Ok(self.under_its_rules(self.size_of_orbit(stop)?))
    }

    /// Like [`Puzzle::size`], but it also says what it can of a puzzle with very many slots.
    pub(crate) fn size_for_whole_search(&self, stop: &Stop) -> Result<Size, Stopped> {
        if self.solved().len() <= MOST_SLOTS || self.steps.is_empty() {
            return self.size(stop);
        }
        let of_part = self.size_of_first_sets(stop)?;
        // These numbers are far beyond a float, so they are held as logarithms.
        let alike: f64 = self.look_alikes().map(f64::log2).sum();
        let arrangements = self.arrangements().map(f64::log2).sum::<f64>() - alike;
        let bits = |levels: &[Level]| sizes(levels).map(|size| (size as f64).log2()).sum::<f64>();
        let (levels, is_whole) =
            self.levels(MOST_STEPS, |levels| bits(levels) - alike > MOST_BITS, stop)?;
        let most = if is_whole { bits(&levels).min(arrangements) } else { arrangements };
        Ok(self.under_its_rules(match is_whole && alike == 0.0 {
            true => Size::Exactly(sizes(&levels).product()),
            false => Size::Between((bits(&levels) - alike).exp2().max(of_part), most.exp2()),
        }))
    }

    /// The puzzle has at least as many positions as some of its sets have by themselves.
    fn size_of_first_sets(&self, stop: &Stop) -> Result<f64, Stopped> {
        let (mut part, mut kept, mut room) = (self.clone(), vec![], MOST_SLOTS);
        part.sets.retain(|set| {
            let fits = set.solved.len() <= room;
            room -= if fits { set.solved.len() } else { 0 };
            kept.extend(set.solved.iter().map(|_| fits));
            fits
        });
        part.steps.iter_mut().for_each(|step| step.effect = step.effect.restricted(&kept));
        Ok(part.size_of_orbit(stop)?.bounds().0)
    }

    fn under_its_rules(&self, size: Size) -> Size {
        let (least, most) = size.bounds();
        let goals = (1 + self.other_goals.len()) as f64;
        if self.is_bandaged() {
            // Bandaging may leave few positions of a huge group, so a whole search is worth trying.
            Size::Between(1.0, (goals * most).min(f64::MAX))
        } else if !self.alike_under.is_empty() {
            Size::Between(least / (1 + self.alike_under.len()) as f64, most)
        } else if goals > 1.0 {
            Size::Between(least, goals * most)
        } else {
            size
        }
    }

    /// How many patterns the moves can make, if all are legal and none are taken as the same.
    fn size_of_orbit(&self, stop: &Stop) -> Result<Size, Stopped> {
        if self.steps.is_empty() {
            return Ok(Size::Exactly(1));
        }
        if self.solved().len() > MOST_SLOTS {
            return Ok(Size::Between(1.0, f64::INFINITY));
        }
        let alike: f64 = self.look_alikes().product();
        let order = |levels: &[Level]| sizes(levels).map(|size| size as f64).product::<f64>();
        let is_enough = |levels: &[Level]| (order(levels) / alike).log2() > MOST_BITS;
        let (levels, is_whole) = self.levels(usize::MAX, is_enough, stop)?;
        let arrangements = self.arrangements().product::<f64>() / alike;
        Ok(match alike {
            _ if !is_whole => Size::Between(order(&levels) / alike, f64::INFINITY),
            1.0 => Size::Exactly(sizes(&levels).product()),
            _ => Size::Between(order(&levels) / alike, order(&levels).min(arrangements)),
        })
    }

    /// The levels of the group, and whether they are whole. Those that are not give too small an order.
    fn levels(
        &self,
        most_steps: usize,
        is_enough: impl Fn(&[Level]) -> bool,
        stop: &Stop,
    ) -> Result<(Vec<Level>, bool), Stopped> {
        let identity = Rc::new(self.steps[0].effect.power(0));
        let level = |&stay| Level {
            members: [(stay, Rc::clone(&identity))].into_iter().collect(),
            generators: vec![],
        };
        let mut levels: Vec<Level> = identity.0.iter().map(level).collect();
        let mut tasks: Vec<_> =
            self.steps.iter().map(|step| Task::Generate(0, step.effect.clone())).collect();
        let mut done = 0;
        while let Some(task) = tasks.pop() {
            stop.check()?;
            done += 1;
            let is_spent = (done + tasks.len()) * levels.len() > most_steps;
            if is_spent || task.perform(&mut levels, &mut tasks) && is_enough(&levels) {
                return Ok((levels, false));
            }
        }
        Ok((levels, true))
    }

    /// The factors of the ways to rearrange the solved state unseen, whether or not moves can.
    fn look_alikes(&self) -> impl Iterator<Item = f64> {
        self.sets.iter().flat_map(|set| {
            let mut twins = FxHashMap::<u16, f64>::default();
            set.solved.iter().map(move |piece| {
                let twins = twins.entry(piece.kind).or_default();
                *twins += 1.0;
                *twins * f64::from(set.orientations / piece.ways)
            })
        })
    }

    /// The factors of the ways to put the puzzle together.
    fn arrangements(&self) -> impl Iterator<Item = f64> {
        self.sets.iter().flat_map(|set| {
            (1..=set.solved.len()).map(|n| (n * usize::from(set.orientations)) as f64)
        })
    }
}

fn sizes(levels: &[Level]) -> impl Iterator<Item = u128> {
    levels.iter().map(|level| level.members.len() as u128)
}

impl Task {
    /// Says whether a level gained a member.
    fn perform(self, levels: &mut [Level], tasks: &mut Vec<Task>) -> bool {
        match self {
            Self::Generate(depth, new) if !yields(levels, depth, new.clone()) => {
                tasks.extend(
                    levels[depth]
                        .members
                        .values()
                        .map(|member| Self::Enter(depth, new.then(member))),
                );
                levels[depth].generators.push(new);
            }
            Self::Generate(..) => {}
            Self::Enter(depth, new) => {
                let level = &mut levels[depth];
                let Some(known) = level.members.get(&new.0[depth]) else {
                    tasks.extend(
                        level
                            .generators
                            .iter()
                            .map(|generator| Self::Enter(depth, generator.then(&new))),
                    );
                    return level.members.insert(new.0[depth], new.into()).is_none();
                };
                tasks.push(Self::Generate(depth + 1, known.inverse().then(&new)));
            }
        }
        false
    }
}

/// Whether `rest` is a product of one member of each level from `depth` on.
fn yields(levels: &[Level], depth: usize, mut rest: Transformation) -> bool {
    for (slot, level) in levels.iter().enumerate().skip(depth) {
        match level.members.get(&rest.0[slot]) {
            Some(member) if rest.changes(slot) => rest = member.inverse().then(&rest),
            Some(_) => {}
            None => return false,
        }
    }
    true
}

//! The one place that chooses how to count.
//!
//! A run stores its plan, and keeps it to the end. So [`Plan::fastest`] may be retuned at will, and
//! [`of_first_release`], which stands in for the plan of a run that names none, never may.

use cardinal_core::{Error, Runner, Stage, Stop, StoredMethod};

use super::error::CountError;
use super::layers::Layers;
use super::products::Multiplier;
use super::products::any::Products;
use super::products::cube::{self, CubeProducts};
use super::products::hashed::Hashed;
use super::question::{Count, LARGEST_GRID, LARGEST_WHOLE, Method};
use crate::puzzle::Size;
use crate::symmetry::Finder;

/// A grid costs a pass over its bits for each layer, so it loses where the sequences within the
/// depth are fewer than its cells by this factor.
const SPARSEST_GRID: f64 = 100.0;
/// The time to make and sift a product, and to find a position on a grid and on sorted layers.
const PRODUCT_SECONDS: f64 = 100e-9;
const CELL_SECONDS: f64 = 12.5e-9;
const SORTED_POSITION_SECONDS: f64 = 800e-9;
/// With fewer sequences within the depth, hashed layers save nothing that anyone would notice.
const FEW_SEQUENCES: f64 = 1e6;
/// Hashed layers are saved only at each depth. Unless they are as brief as this, they must be so many
/// times as fast as products.
const BRIEF_SECONDS: f64 = 10.0;
const WORTH_OF_UNITS: f64 = 1.5;
/// Products make about this many for each that is the least of its images.
const MADE_PER_LEAST: f64 = 3.0;

/// Setting up products multiplies each pair of moves. With up to so many moves, that takes well under
/// a second.
const QUICK_SET_UP: usize = 200;

const CUBE_PRODUCTS: StoredMethod = StoredMethod::new("cube products", 1);
const PRODUCTS: StoredMethod = StoredMethod::new("products", 3);
const LISTED_PRODUCTS: StoredMethod = StoredMethod::new("products", 2);
const HASHED: StoredMethod = StoredMethod::new("hashed", 1);
const GRID: StoredMethod = StoredMethod::new("grid", 2);
const GRID_OR_SORTED: StoredMethod = StoredMethod::new("grid or sorted", 2);
const LEAN_GRID: StoredMethod = StoredMethod::new("lean grid", 1);
const LEAN_GRID_OR_SORTED: StoredMethod = StoredMethod::new("lean grid or sorted", 1);
const PLAIN_GRID_OR_SORTED: StoredMethod = StoredMethod::new("grid or sorted", 1);
const SORTED: StoredMethod = StoredMethod::new("sorted", 1);

pub(super) enum Plan {
    /// Products, by the 3x3x3's own kernel.
    CubeProducts(CubeProducts),
    Products(Box<Products>, Finder),
    Hashed(Box<Hashed>),
    Layers(Layers),
}

impl Plan {
    fn stored(&self) -> StoredMethod {
        match self {
            Self::CubeProducts(_) => CUBE_PRODUCTS,
            Self::Products(_, Finder::Generating) => PRODUCTS,
            Self::Products(_, Finder::Listing) => LISTED_PRODUCTS,
            Self::Hashed(_) => HASHED,
            Self::Layers(Layers::Grid) => GRID,
            Self::Layers(Layers::GridOrSorted) => GRID_OR_SORTED,
            Self::Layers(Layers::LeanGrid) => LEAN_GRID,
            Self::Layers(Layers::LeanGridOrSorted) => LEAN_GRID_OR_SORTED,
            Self::Layers(Layers::PlainGridOrSorted) => PLAIN_GRID_OR_SORTED,
            Self::Layers(Layers::Sorted) => SORTED,
        }
    }

    pub fn has_units(&self) -> bool {
        !matches!(self, Self::Layers(_))
    }

    /// One for each depth, if it has units.
    pub fn stages(&self) -> Option<Vec<Stage>> {
        match self {
            Self::CubeProducts(products) => Some(products.stages()),
            Self::Products(products, _) => Some(products.stages()),
            Self::Hashed(hashed) => Some(hashed.stages()),
            Self::Layers(_) => None,
        }
    }

    /// The plan that the run began with, or for a new run the fastest.
    pub fn of_run(count: &Count, size: Size, runner: &mut Runner) -> Result<Self, CountError> {
        // A stored run goes on, even if the same job would now be refused.
        const REFUSAL: StoredMethod = StoredMethod::new("refusal", 0);
        let memory = runner.memory();
        let is_shard = runner.settings().shard.is_some();
        let fastest = match set_up(count, runner, |stop| {
            Self::fastest(count, size, memory, is_shard, stop)
        }) {
            Err(stopped @ CountError::Run(Error::Stopped(_))) => return Err(stopped),
            fastest => fastest,
        };
        let fresh = fastest.as_ref().map_or(REFUSAL, Self::stored);
        let known = [
            CUBE_PRODUCTS,
            PRODUCTS,
            LISTED_PRODUCTS,
            HASHED,
            GRID,
            GRID_OR_SORTED,
            LEAN_GRID,
            LEAN_GRID_OR_SORTED,
            PLAIN_GRID_OR_SORTED,
            SORTED,
        ];
        Ok(match runner.choose_method(fresh, of_first_release(count, size), &known)? {
            chosen if chosen == fresh => fastest?,
            CUBE_PRODUCTS => Self::CubeProducts(CubeProducts::of(count, memory)?),
            PRODUCTS => {
                set_up(count, runner, |stop| Self::any(count, Finder::Generating, memory, stop))?
            }
            LISTED_PRODUCTS => {
                set_up(count, runner, |stop| Self::any(count, Finder::Listing, memory, stop))?
            }
            HASHED => Self::Hashed(
                set_up(count, runner, |stop| Hashed::of(count, size, memory, stop))?.into(),
            ),
            GRID => Self::Layers(Layers::Grid),
            GRID_OR_SORTED => Self::Layers(Layers::GridOrSorted),
            LEAN_GRID => Self::Layers(Layers::LeanGrid),
            LEAN_GRID_OR_SORTED => Self::Layers(Layers::LeanGridOrSorted),
            PLAIN_GRID_OR_SORTED => Self::Layers(Layers::PlainGridOrSorted),
            _ => Self::Layers(Layers::Sorted),
        })
    }

    /// The plan of a new run. A method that was asked for and cannot do the job is refused.
    /// `memory` only rules out hashed layers, which no shard takes unless it is told to, so all shards have one plan.
    pub fn fastest(
        count: &Count,
        size: Size,
        memory: u64,
        is_shard: bool,
        stop: &Stop,
    ) -> Result<Self, CountError> {
        if count.classes && !count.symmetry {
            let cause = "--classes counts up to symmetry, so it cannot go with --symmetry off";
            return Err(CountError::Refused(cause.into()));
        }
        if count.antipodes > 0 && !count.puzzle.alike_under.is_empty() {
            let cause = "--antipodes needs a piece to hold the cube by, and these have none";
            return Err(CountError::Refused(cause.into()));
        }
        if count.antipodes > 0 && !count.puzzle.other_goals.is_empty() {
            let cause = "--antipodes gives scrambles of one solved position, and there are several";
            return Err(CountError::Refused(cause.into()));
        }
        match count.method {
            Some(Method::Products) => Self::products(count, memory, stop),
            Some(Method::Grid) => {
                let grid = if is_lean(count) { Layers::LeanGrid } else { Layers::Grid };
                why_no_grid(count, size).map_or(Ok(Self::Layers(grid)), |cause| {
                    Err(CountError::Refused(format!(
                        "a grid cannot count {cause}; leave out --method"
                    )))
                })
            }
            Some(Method::Hashed) => Ok(Self::Hashed(Hashed::of(count, size, memory, stop)?.into())),
            Some(Method::Sorted) => Ok(Self::Layers(Layers::Sorted)),
            None if is_shard => Self::products(count, memory, stop).map_err(|cause| {
                if let CountError::Run(Error::Stopped(_)) = cause {
                    return cause;
                }
                let refusal = Error::NoUnits("split into shards");
                CountError::Refused(format!("{refusal}: only products have units, and {cause}"))
            }),
            None => Self::unforced(count, size, memory, stop),
        }
    }

    fn products(count: &Count, memory: u64, stop: &Stop) -> Result<Self, CountError> {
        match has_cube_kernel(count) {
            true => CubeProducts::of(count, memory).map(Self::CubeProducts),
            false => Self::any(count, Finder::Generating, memory, stop),
        }
    }

    fn any(count: &Count, finder: Finder, memory: u64, stop: &Stop) -> Result<Self, CountError> {
        Ok(Self::Products(Products::of(count, finder, memory, stop)?.into(), finder))
    }

    fn unforced(count: &Count, size: Size, memory: u64, stop: &Stop) -> Result<Self, CountError> {
        let (least_positions, most_positions) = size.bounds();
        if most_positions > LARGEST_GRID && has_cube_kernel(count) {
            return CubeProducts::of(count, memory).map(Self::CubeProducts);
        }
        let layers = fastest_layers(count, size);
        // Within two moves, the set-up alone is as much work as the layers.
        if has_slow_set_up(count) && count.depth.is_some_and(|depth| depth <= 2) {
            return Ok(Self::Layers(layers));
        }
        let has_grid = layers != Layers::Sorted;
        let hashed = useful_hashed(count, size, memory, stop);
        let is_beaten =
            |hashed: &Hashed| count.grid_seconds(layers, size) <= hashed.forecast.seconds;
        // Near the diameter a grid wins, and products are then slower still.
        if has_grid && hashed.as_ref().is_some_and(is_beaten) {
            return Ok(Self::Layers(layers));
        }
        stop.check()?;
        let (rival, by_rival) = match hashed {
            // A held cube has most of its symmetries only with products.
            Some(hashed)
                if hashed.forecast.seconds <= BRIEF_SECONDS
                    && count.puzzle.frame.held.is_none() =>
            {
                return Ok(Self::Hashed(hashed.into()));
            }
            Some(hashed) => {
                let seconds = hashed.forecast.seconds * WORTH_OF_UNITS;
                (Self::Hashed(hashed.into()), Some(seconds))
            }
            None => (Self::Layers(layers), has_grid.then_some(least_positions * CELL_SECONDS)),
        };

        let products = Products::of(count, Finder::Generating, memory, stop);
        stop.check()?;
        let Ok(products) = products else { return Ok(rival) };
        // Near the diameter, or with many short relations, a position has very many words, and layers win.
        let made = products.words() / (products.saving() / MADE_PER_LEAST).max(1.0);
        let by_rival = match by_rival {
            Some(seconds) => seconds,
            None => products.foretold_positions()?.min(most_positions) * SORTED_POSITION_SECONDS,
        };
        let are_faster = made * PRODUCT_SECONDS <= by_rival;
        Ok(if are_faster { Self::Products(products.into(), Finder::Generating) } else { rival })
    }
}

/// Hashed layers, if they can do a count that is not tiny, and are foretold to fit.
fn useful_hashed(count: &Count, size: Size, memory: u64, stop: &Stop) -> Option<Hashed> {
    let hashed = (count.sequences() >= FEW_SEQUENCES)
        .then(|| Hashed::of(count, size, memory, stop))?
        .ok()?;
    // Each method has a subgroup of its own, and the classes must not depend on the memory.
    let changes_classes = count.classes && hashed.group().is_subgroup;
    (hashed.forecast.ample_memory <= memory as f64 && !changes_classes).then_some(hashed)
}

/// Runs a set-up under the runner's time limit and Ctrl-C. A quick one is let finish, so that even a
/// run that is stopped at once is saved with its plan.
pub(super) fn set_up<T: Send>(
    count: &Count,
    runner: &Runner,
    work: impl FnOnce(&Stop) -> Result<T, CountError> + Send,
) -> Result<T, CountError> {
    match has_slow_set_up(count) && !runner.only_reads() {
        true => runner.run_unsaved(0, |session| work(session.stop())),
        false => work(&Stop::default()),
    }
}

pub(super) fn has_slow_set_up(count: &Count) -> bool {
    count.puzzle.moves() > QUICK_SET_UP
}

pub(super) fn fastest_layers(count: &Count, size: Size) -> Layers {
    match why_no_grid(count, size).is_none() && is_dense(count, size) {
        true if is_lean(count) => Layers::LeanGridOrSorted,
        true => Layers::GridOrSorted,
        false => Layers::Sorted,
    }
}

/// Whether no path is asked for. A cube's page draws its farthest positions, where a grid can trace them.
fn is_lean(count: &Count) -> bool {
    let is_cube = !count.puzzle.frame.rotations.is_empty();
    count.antipodes == 0 && (!is_cube || count.puzzle.is_one_way())
}

fn has_cube_kernel(count: &Count) -> bool {
    let is_plain = count.antipodes == 0 && count.symmetry && !count.classes;
    is_plain && count.depth.is_some() && cube::face_turns(&count.puzzle).is_some()
}

/// What version 0.1.0 does, whose runs store no plan.
fn of_first_release(count: &Count, size: Size) -> StoredMethod {
    let (_, most_positions) = size.bounds();
    let is_small = most_positions <= LARGEST_GRID;
    let is_cube =
        count.puzzle.face_turns.is_some() && count.depth.is_some() && count.antipodes == 0;
    match count.method {
        Some(Method::Products) if is_cube => CUBE_PRODUCTS,
        None if is_cube && !is_small => CUBE_PRODUCTS,
        Some(Method::Grid) if is_small => PLAIN_GRID_OR_SORTED,
        None if is_small && is_dense(count, size) => PLAIN_GRID_OR_SORTED,
        _ => SORTED,
    }
}

/// The first release's rule rests on this, so it must not change.
fn is_dense(count: &Count, size: Size) -> bool {
    let (_, most_positions) = size.bounds();
    let moves = count.puzzle.moves() as f64;
    let sequences = count.depth.map_or(f64::INFINITY, |depth| moves.powf(depth as f64));
    sequences * SPARSEST_GRID > most_positions
}

/// What the puzzle is, if it is something that no grid can count.
fn why_no_grid(count: &Count, size: Size) -> Option<&'static str> {
    let (_, most_positions) = size.bounds();
    let is_large =
        most_positions > if count.depth.is_some() { LARGEST_GRID } else { LARGEST_WHOLE };
    let traces_one_way = count.puzzle.is_one_way() && !is_lean(count);
    (count.puzzle.why_no_orbit())
        .or(traces_one_way.then_some("the antipodes of moves without their inverses"))
        .or(is_large.then_some("a puzzle that may have so many positions"))
}

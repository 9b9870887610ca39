//! The loop that both kinds of layer share: grow, report, and save when that pays.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use bytemuck::Pod;
use serde::{Deserialize, Serialize};

use crate::{Error, Session, Stop, Stopped};

/// A cautious guess at the speed of a synced write.
const SAVED_BYTES_PER_SECOND: f64 = 200e6;
const SAVING_OVERHEAD: Duration = Duration::from_millis(50);
/// Snapshots are copied in pieces of this size, so that a stop need not wait for the end.
const PIECE_BYTES: usize = 1 << 22;

/// How many states lie at each distance from the start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Census {
    /// The counts, from distance 0.
    pub at_distance: Vec<u64>,
    /// Whether the search showed that nothing lies farther out.
    pub exhausted: bool,
}

/// A way to hold the layers found so far.
pub(super) trait Layers {
    /// Finds the layer at `distance`, and returns its size.
    fn grow<F: Serialize>(&mut self, distance: usize, session: &Session<F>) -> Result<u64, Error>;

    /// How many states lie at distance 0.
    fn starts(&self) -> u64 {
        1
    }

    /// About how long a snapshot is.
    fn bytes(&self) -> u64;

    fn write(&self, to: &mut Writer) -> io::Result<()>;

    fn read(&mut self, from: &mut Reader) -> io::Result<()>;
}

/// Grows `layers`, which hold only the start, to `depth` or until nothing new appears.
pub(super) fn drive<F: Serialize>(
    layers: &mut impl Layers,
    costs: &[u8],
    depth: Option<usize>,
    session: &Session<F>,
    mut on_layer: impl FnMut(&Census),
) -> Result<Census, Error> {
    let at_distance = restore(layers, session)?.unwrap_or_else(|| vec![layers.starts()]);
    let mut census = Census { at_distance, exhausted: false };
    let mut unsaved_since = Instant::now();
    let is_last = |distance| depth.is_some_and(|depth| distance >= depth);
    while !is_last(census.at_distance.len() - 1) {
        let distance = census.at_distance.len();
        census.at_distance.push(layers.grow(distance, session)?);
        let empty = census.at_distance.iter().rev().take_while(|&&count| count == 0).count();
        if empty == longest_step(costs) {
            census.at_distance.truncate(distance + 1 - empty);
            census.exhausted = true;
            break;
        }
        on_layer(&census);
        let writing = Duration::from_secs_f64(layers.bytes() as f64 / SAVED_BYTES_PER_SECOND);
        if !is_last(distance) && unsaved_since.elapsed() > SAVING_OVERHEAD + writing {
            save(layers, &census.at_distance, session)?;
            unsaved_since = Instant::now();
        }
    }
    Ok(census)
}

/// Reports the progress of a layer whose rows are grown in any order.
pub(super) struct RowGauge {
    stage: String,
    rows: usize,
    done: AtomicUsize,
}

impl RowGauge {
    pub fn new(distance: usize, rows: usize) -> Self {
        Self { stage: format!("distance {distance}"), rows, done: AtomicUsize::new(0) }
    }

    /// To be called once for each row.
    pub fn pass<F: Serialize>(&self, row: usize, session: &Session<F>) -> Result<(), Stopped> {
        const MOST_REPORTS: usize = 50;
        const LEAST_STRIDE: usize = 256;
        let stride = self.rows.div_ceil(MOST_REPORTS).max(LEAST_STRIDE);
        if row.is_multiple_of(stride) {
            let done = self.done.fetch_add(stride, Ordering::Relaxed);
            session.progress(&self.stage, done as f64 / self.rows as f64);
        }
        session.stop().check()
    }
}

/// How many layers one move can cross.
pub(super) fn longest_step(costs: &[u8]) -> usize {
    assert!(costs.iter().all(|cost| matches!(cost, 1 | 2)), "a move costs 1 or 2");
    costs.iter().max().map_or(1, |&cost| cost.into())
}

fn save<F: Serialize>(
    layers: &impl Layers,
    at_distance: &[u64],
    session: &Session<F>,
) -> Result<(), Error> {
    let saved = session.save(|file| {
        let mut to = Writer { file, stop: session.stop() };
        to.list(at_distance)?;
        layers.write(&mut to)
    });
    session.stop().check()?;
    saved
}

fn restore<F: Serialize>(
    layers: &mut impl Layers,
    session: &Session<F>,
) -> Result<Option<Vec<u64>>, Error> {
    let restored = session.restore(|file| {
        let mut from = Reader { file, stop: session.stop(), room: session.memory(), wanted: 0 };
        let at_distance = from.list()?;
        layers.read(&mut from)?;
        Ok((at_distance, from.wanted))
    });
    session.stop().check()?;
    let Some((at_distance, wanted)) = restored? else { return Ok(None) };
    session.require_memory(wanted)?;
    Ok(Some(at_distance))
}

/// Writes lists of plain data, each after its length.
pub(super) struct Writer<'a> {
    file: &'a mut dyn Write,
    stop: &'a Stop,
}

impl Writer<'_> {
    pub(super) fn list<T: Pod>(&mut self, items: &[T]) -> io::Result<()> {
        self.file.write_all(&(items.len() as u64).to_le_bytes())?;
        bytemuck::cast_slice(items).chunks(PIECE_BYTES).try_for_each(|piece| {
            self.stop.check().map_err(io::Error::other)?;
            self.file.write_all(piece)
        })
    }
}

/// Reads what a [`Writer`] wrote.
pub(super) struct Reader<'a> {
    file: &'a mut dyn Read,
    stop: &'a Stop,
    room: u64,
    /// The bytes of all new lists so far. A snapshot may come from a run with a larger budget.
    wanted: u64,
}

impl Reader<'_> {
    /// Reads a new list. One that is beyond the budget comes back empty, and the search is refused.
    pub(super) fn list<T: Pod>(&mut self) -> io::Result<Vec<T>> {
        let length = self.length()?;
        let bytes = (length * size_of::<T>()) as u64;
        self.wanted += bytes;
        if self.wanted > self.room {
            self.stop.check().map_err(io::Error::other)?;
            io::copy(&mut self.file.take(bytes), &mut io::sink())?;
            return Ok(vec![]);
        }
        let mut items = vec![T::zeroed(); length];
        self.fill(&mut items)?;
        Ok(items)
    }

    /// Reads a list whose length is known, over `items`.
    pub(super) fn overwrite<T: Pod>(&mut self, items: &mut [T]) -> io::Result<()> {
        if self.length()? != items.len() {
            return Err(io::Error::other("the snapshot belongs to another search"));
        }
        self.fill(items)
    }

    fn length(&mut self) -> io::Result<usize> {
        let mut bytes = [0; 8];
        self.file.read_exact(&mut bytes)?;
        usize::try_from(u64::from_le_bytes(bytes)).map_err(io::Error::other)
    }

    fn fill<T: Pod>(&mut self, items: &mut [T]) -> io::Result<()> {
        bytemuck::cast_slice_mut(items).chunks_mut(PIECE_BYTES).try_for_each(|piece| {
            self.stop.check().map_err(io::Error::other)?;
            self.file.read_exact(piece)
        })
    }
}

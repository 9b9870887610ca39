//! Checks that some directories are exactly the finished shards of one job, and gathers their work.

use std::collections::{BTreeMap, HashSet};
use std::path::{self, Path, PathBuf};

use super::ledger::{Header, Ledger, Record};
use crate::{Error, Shard, Unit};

/// A longer list of missing shards would bury the other problems.
const MISSING_SHOWN: usize = 1000;

/// The records of all `shards`, or every reason why they do not make the `whole` run of `units`.
pub(super) fn gather(
    shards: &[PathBuf],
    out: &Path,
    whole: &Header,
    units: &[Unit],
) -> Result<Vec<Record>, Error> {
    let (mut problems, mut records) = (vec![], vec![]);
    let mut seats: BTreeMap<u32, &PathBuf> = BTreeMap::new();
    let mut first: Option<(Shard, &PathBuf)> = None;
    for path in shards {
        let name = path.display();
        if resolve(out).starts_with(resolve(path)) {
            problems.push(format!("--out would write into {name}, which is one of the inputs"));
        }
        let ledger = match read_shard(path, whole) {
            Ok(ledger) => ledger,
            Err(problem) => {
                problems.push(problem);
                continue;
            }
        };
        let shard = ledger.header.shard.unwrap_or(Shard { index: 0, count: 1 });
        let (model, model_path) = *first.get_or_insert((shard, path));
        if shard.count != model.count {
            let other = model_path.display();
            problems
                .push(format!("{name} is foreign: it is shard {shard}, and {other} is {model}"));
            continue;
        }
        if let Some(twin) = seats.insert(shard.index, path) {
            problems.push(format!("shard {shard} is repeated: {} and {name}", twin.display()));
        }
        let done: HashSet<Unit> =
            ledger.records.iter().flat_map(Record::entries).map(|entry| entry.unit).collect();
        let left = units.iter().filter(|unit| shard.owns(**unit) && !done.contains(unit)).count();
        if left > 0 {
            let cause = if ledger.damaged_bytes > 0 { " (its ledger is damaged)" } else { "" };
            problems.push(format!(
                "shard {shard} in {name} is unfinished{cause}: {left} units are left; resume it"
            ));
        }
        records.extend(ledger.records);
    }
    let count = first.map_or(0, |(shard, _)| shard.count);
    let missing = (0..count).filter(|index| !seats.contains_key(index)).take(MISSING_SHOWN);
    problems.extend(missing.map(|index| format!("shard {index}/{count} is missing")));
    if problems.is_empty() { Ok(records) } else { Err(Error::Merge(problems)) }
}

fn read_shard(path: &Path, whole: &Header) -> Result<Ledger, String> {
    let ledger = Ledger::read(path).map_err(|error| error.to_string())?;
    let ledger = ledger.ok_or_else(|| format!("{} has no ledger", path.display()))?;
    let differences = Header { shard: None, ..ledger.header.clone() }.differences(whole);
    if differences.is_empty() {
        Ok(ledger)
    } else {
        Err(format!("{} is foreign: {}", path.display(), differences.join("; ")))
    }
}

/// The real path, as far as it exists, so that a link cannot hide an input.
fn resolve(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = path.ancestors().find_map(|ancestor| {
        Some(ancestor.canonicalize().ok()?.join(path.strip_prefix(ancestor).ok()?))
    });
    real.unwrap_or(path)
}

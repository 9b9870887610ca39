//! Checks that some directories are exactly the finished shards of one job, and gathers their work.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::Work;
use super::files::resolve;
use super::ledger::{Header, Ledger, Record};
use crate::unit_list::Digest;
use crate::{Error, Shard, StoredMethod, Unit};

/// A longer list of missing shards would bury the other problems.
const MISSING_SHOWN: usize = 1000;

/// The ledgers of all `shards`, or every reason why they do not make the `whole` run of `work`.
/// A ledger that names no method has the `unnamed` one.
pub(super) fn gather(
    shards: &[PathBuf],
    out: &Path,
    whole: &Header,
    work: &Work,
    unnamed: Option<StoredMethod>,
) -> Result<Vec<Ledger>, Error> {
    let mut problems = vec![];
    let mut ledgers = vec![];
    let mut seats: BTreeMap<u32, &PathBuf> = BTreeMap::new();
    let mut first: Option<(Shard, &PathBuf)> = None;
    // The shards must agree with this program's outline, and with each other on every stage.
    let mut digests: Vec<Digest> = work.outline.iter().cloned().collect();
    for path in shards {
        let name = path.display();
        if resolve(out).starts_with(resolve(path)) {
            problems.push(format!("--out would write into {name}, which is one of the inputs"));
        }
        let mut ledger = match read_shard(path, whole, unnamed) {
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
        let other_units = |digest| ledger.header.other_units(&ledger.records, digest);
        if let Some(difference) = digests.iter().find_map(other_units) {
            problems.push(format!("{name} has other units than the rest: {difference}"));
            continue;
        }
        for digest in ledger.records.iter().filter_map(Record::digest) {
            if !digests.contains(&digest) {
                digests.push(digest);
            }
        }
        let mut causes = work.sift(&mut ledger, path)?;
        causes.extend((ledger.damaged_bytes > 0).then(|| "its ledger is damaged".into()));
        let done: HashSet<Unit> =
            ledger.records.iter().flat_map(Record::entries).map(|entry| entry.unit).collect();
        let left = work.units().filter(|unit| shard.owns(*unit) && !done.contains(unit)).count();
        if left > 0 {
            let cause =
                causes.iter().map(|cause| format!(" ({cause})")).collect::<Vec<_>>().concat();
            problems.push(format!(
                "shard {shard} in {name} is unfinished{cause}: {left} units are left; resume it"
            ));
        }
        ledgers.push(ledger);
    }
    let count = first.map_or(0, |(shard, _)| shard.count);
    let missing = (0..count).filter(|index| !seats.contains_key(index)).take(MISSING_SHOWN);
    problems.extend(missing.map(|index| format!("shard {index}/{count} is missing")));
    if problems.is_empty() { Ok(ledgers) } else { Err(Error::Merge(problems)) }
}

fn read_shard(
    path: &Path,
    whole: &Header,
    unnamed: Option<StoredMethod>,
) -> Result<Ledger, String> {
    let ledger = Ledger::read(path).map_err(|error| error.to_string())?;
    let ledger = ledger.ok_or_else(|| format!("{} has no ledger", path.display()))?;
    let part = Header { shard: None, ..ledger.header.clone() }.or_method(unnamed);
    let differences = part.differences(&whole.clone().or_method(unnamed));
    if differences.is_empty() {
        Ok(ledger)
    } else {
        Err(format!("{} is foreign: {}", path.display(), differences.join("; ")))
    }
}

//! No fault of the disk may change a count.

mod file_systems;
mod unit_lists;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use tempfile::tempdir;

use super::disk::OPERATIONS_LEFT;
use super::ledger::{self, HEADER_FRAMES};
use super::*;
use crate::{
    Error, Event, Runner, Search, Settings, Stage, State, Stop, Stopped, Unit, UnitList, Worker,
};

const UNITS: usize = 12;
const RIGHT_SUM: u128 = (1 << UNITS) - 1;

/// Unit i finds 2^i, so a unit that is lost or counted twice shows in the sum.
#[derive(Default)]
struct Powers {
    computed: AtomicUsize,
    stop_after: Option<usize>,
    wrong_unit: Option<usize>,
    /// What it says of its units, before and after it is prepared.
    outline: u8,
    tables: u8,
}

impl Search for Powers {
    const VERSION: u32 = 1;
    type Tally = u128;
    type Tables = ();
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        vec![Stage::new("powers", UNITS)]
    }

    fn describe_units(&self, list: &mut UnitList) {
        list.add(&self.outline);
    }

    fn describe_prepared_units(&self, _: &(), list: &mut UnitList) {
        list.add(&self.tables);
    }

    fn prepare(&self, _: usize, _: &Stop) -> Result<(), Stopped> {
        Ok(())
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<u128, Stopped> {
        if Some(self.computed.fetch_add(1, Ordering::Relaxed) + 1) == self.stop_after {
            worker.stop.request();
        }
        Ok((1 << unit.index) + u128::from(Some(unit.index) == self.wrong_unit))
    }
}

fn settings(storage: Storage) -> Settings {
    let definition = Definition {
        identity: [("base".into(), "2".into())].into(),
        files: vec![("inputs/a".into(), b"a".into()), ("job.toml".into(), b"base = 2".into())],
    };
    Settings { threads: NonZeroUsize::MIN, storage, definition, ..Settings::default() }
}

fn at(path: &Path) -> Settings {
    settings(Storage::Directory(path.to_owned()))
}

fn stopping_after(units: usize) -> Powers {
    Powers { stop_after: Some(units), ..Powers::default() }
}

/// The sum, and whether the run warned of anything.
fn run(settings: Settings, search: &Powers) -> Result<(u128, bool), Error> {
    let warned = Arc::new(Mutex::new(false));
    let flag = Arc::clone(&warned);
    let mut runner = Runner::new(settings)
        .observed_by(move |event| *flag.lock().unwrap() |= matches!(event, Event::Warning(_)));
    let sum = runner.run(search)?[0].found;
    Ok((sum, *warned.lock().unwrap()))
}

/// A ledger of three sittings with three units each.
fn three_quarters_done(path: &Path) -> Vec<u8> {
    for _ in 0..3 {
        run(at(path), &stopping_after(3)).unwrap();
    }
    fs::read(path.join(ledger::FILE_NAME)).unwrap()
}

#[test]
fn a_resumed_run_does_only_what_is_left() {
    let dir = tempdir().unwrap();
    three_quarters_done(dir.path());
    let rest = Powers::default();
    assert_eq!(run(at(dir.path()), &rest).unwrap(), (RIGHT_SUM, false));
    assert_eq!(rest.computed.into_inner(), 3);
}

#[test]
fn altering_any_byte_is_reported_and_costs_at_most_one_batch() {
    let dir = tempdir().unwrap();
    let sound = three_quarters_done(dir.path());
    for place in 0..sound.len() {
        let mut altered = sound.clone();
        altered[place] ^= 0x10;
        fs::write(dir.path().join(ledger::FILE_NAME), altered).unwrap();
        let rest = Powers::default();
        assert_eq!(run(at(dir.path()), &rest).unwrap(), (RIGHT_SUM, true), "byte {place}");
        assert!(rest.computed.into_inner() <= 6);
    }
}

#[test]
fn a_ledger_cut_anywhere_gives_the_right_sum_or_is_left_alone() {
    let dir = tempdir().unwrap();
    let (path, sound) = (dir.path().join(ledger::FILE_NAME), three_quarters_done(dir.path()));
    let one_header = HEADER_FRAMES.scan(&sound).1 / 2;
    for length in 0..sound.len() {
        fs::write(&path, &sound[..length]).unwrap();
        let result = run(at(dir.path()), &Powers::default());
        if length < one_header {
            assert!(matches!(result, Err(Error::Unrecognized { .. })));
            assert_eq!(fs::read(&path).unwrap(), sound[..length]);
        } else {
            assert_eq!(result.unwrap().0, RIGHT_SUM);
        }
    }
}

#[test]
fn a_batch_that_is_stored_twice_counts_once() {
    let dir = tempdir().unwrap();
    let sound = three_quarters_done(dir.path());
    fs::write(dir.path().join(ledger::FILE_NAME), sound.repeat(2)).unwrap();
    assert_eq!(run(at(dir.path()), &Powers::default()).unwrap().0, RIGHT_SUM);
}

#[test]
fn failing_each_file_operation_in_turn_loses_no_saved_work() {
    for saved_before in [0, 9] {
        let mut faults = 0;
        for allowed in 0.. {
            let dir = tempdir().unwrap();
            if saved_before > 0 {
                // With a torn tail, so that the repair is among the operations.
                let torn = [three_quarters_done(dir.path()), b"CDLR".into()].concat();
                fs::write(dir.path().join(ledger::FILE_NAME), torn).unwrap();
            }
            OPERATIONS_LEFT.set(allowed);
            let mut runner = Runner::new(at(dir.path()));
            let result = runner.run(&Powers::default()).and_then(|_| runner.write_file("r", b"r"));
            drop(runner);
            OPERATIONS_LEFT.set(u64::MAX);
            let Err(error) = result else { break };
            assert!(matches!(error, Error::Io { .. }), "{error}");
            faults += 1;
            let rest = Powers::default();
            assert_eq!(run(at(dir.path()), &rest).unwrap().0, RIGHT_SUM);
            assert!(rest.computed.into_inner() <= UNITS - saved_before);
        }
        assert!(faults >= 15, "only {faults} operations were reached");
    }
}

#[test]
fn failing_each_operation_of_a_snapshot_leaves_the_old_or_the_new() {
    let dir = tempdir().unwrap();
    let header = ledger::Header { identity: [].into(), shard: None, unit_list: 0 };
    let directory = directory::Directory::open(dir.path(), header, &Definition::default());
    let (directory, _) = directory.unwrap();
    let snapshot = snapshot::Snapshot::new(&directory, "layers", 1);
    let read = || snapshot.restore(|file| std::io::read_to_string(file)).unwrap();
    for allowed in 0..5 {
        snapshot.save(|file| file.write_all(b"old")).unwrap();
        OPERATIONS_LEFT.set(allowed);
        assert!(snapshot.save(|file| file.write_all(b"new")).is_err());
        OPERATIONS_LEFT.set(u64::MAX);
        let expected = if allowed < 4 { "old" } else { "new" };
        assert!(matches!(read(), Restored::Sound(text) if text == expected));
    }
    fs::write(dir.path().join("snapshot"), [0; 35]).unwrap();
    assert!(matches!(read(), Restored::Damaged));
}

#[test]
fn another_job_a_newer_format_and_a_strangers_directory_are_refused() {
    let dir = tempdir().unwrap();
    let refusal = |settings| run(settings, &Powers::default()).unwrap_err().to_string();
    fs::write(dir.path().join("thesis.tex"), "").unwrap();
    assert!(refusal(at(dir.path())).contains("files but no ledger"));
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);

    let path = dir.path().join("run");
    three_quarters_done(&path);
    let mut other = at(&path);
    other.definition.identity.insert("base".into(), "3".into());
    assert!(refusal(other).contains("base is 2 there and 3 here"));

    let future = HEADER_FRAMES.wrap(&(ledger::FORMAT + 1).to_le_bytes());
    fs::write(path.join(ledger::FILE_NAME), future).unwrap();
    assert!(refusal(at(&path)).contains("use a newer release"));
}

#[test]
fn a_directory_in_use_is_refused_but_can_be_inspected() {
    let dir = tempdir().unwrap();
    let mut first = Runner::new(at(dir.path()));
    first.run(&stopping_after(2)).unwrap();
    assert!(matches!(run(at(dir.path()), &Powers::default()), Err(Error::Locked(_))));
    let inspect = || {
        let mut runner = Runner::new(settings(Storage::Inspect(dir.path().to_owned())));
        (runner.run(&Powers::default()).unwrap()[0].found, runner.summary().state)
    };
    assert_eq!(inspect(), (3, State::Running));
    drop(first);
    assert_eq!(inspect(), (3, State::Stopped));
}

#[test]
fn each_stopped_run_gets_a_directory_of_its_own_on_demand() {
    let dir = tempdir().unwrap();
    let on_demand = || settings(Storage::OnDemand(dir.path().join("runs/powers")));
    run(on_demand(), &stopping_after(2)).unwrap();
    run(on_demand(), &stopping_after(5)).unwrap();
    let rest = Powers::default();
    assert_eq!(run(at(&dir.path().join("runs/powers-2")), &rest).unwrap().0, RIGHT_SUM);
    assert_eq!(rest.computed.into_inner(), UNITS - 5);
}

#[test]
fn an_audit_names_the_unit_that_is_wrong() {
    let dir = tempdir().unwrap();
    run(at(dir.path()), &Powers { wrong_unit: Some(7), ..Powers::default() }).unwrap();
    let audit = run(Settings { audit: UNITS, ..at(dir.path()) }, &Powers::default());
    assert!(matches!(audit, Err(Error::Audit(units)) if units == ["unit 7 of powers"]));
}

#[test]
fn a_merge_takes_exactly_the_finished_shards() {
    let dir = tempdir().unwrap();
    let shard = |name: &str, shard: &str, search: Powers| {
        let path = dir.path().join(name);
        run(Settings { shard: shard.parse().ok(), ..at(&path) }, &search).unwrap();
        path
    };
    let merge = |shards: &[&PathBuf], out: &str| {
        let shards = shards.iter().copied().cloned().collect();
        let idle = Powers::default();
        let merged = run(settings(Storage::Merge { shards, out: dir.path().join(out) }), &idle);
        assert_eq!(idle.computed.into_inner(), 0);
        merged.map_err(|error| error.to_string())
    };
    let [a, b, c] = [0, 1, 2].map(|i| shard(&i.to_string(), &format!("{i}/3"), Powers::default()));
    let unfinished = shard("unfinished", "2/3", stopping_after(1));
    let foreign = shard("foreign", "2/4", Powers::default());

    assert_eq!(merge(&[&c, &a, &b], "all").unwrap().0, RIGHT_SUM);
    assert_eq!(merge(&[&c, &a, &b], "all").unwrap().0, RIGHT_SUM);
    assert!(merge(&[&a, &c], "x").unwrap_err().contains("shard 1/3 is missing"));
    assert!(merge(&[&a, &b, &c, &b], "x").unwrap_err().contains("shard 1/3 is repeated"));
    assert!(merge(&[&a, &b, &unfinished], "x").unwrap_err().contains("is unfinished"));
    assert!(merge(&[&a, &b, &foreign], "x").unwrap_err().contains("foreign is foreign"));
    assert!(merge(&[&a, &b, &c], "1/inside").unwrap_err().contains("one of the inputs"));
    assert!(!dir.path().join("x").exists());
}

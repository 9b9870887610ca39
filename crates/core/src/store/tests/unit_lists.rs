//! Tallies of two lists of units are never added up.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use super::{Powers, RIGHT_SUM, at, run, settings, stopping_after};
use crate::store::ledger::{self, Ledger};
use crate::{Error, Settings, Storage};

/// The search after a careless tuning of its outline, and after one of its tables.
fn retuned() -> [Powers; 2] {
    [Powers { outline: 1, ..Powers::default() }, Powers { tables: 1, ..Powers::default() }]
}

#[test]
fn a_run_is_not_continued_or_audited_with_other_units() {
    let dir = tempdir().unwrap();
    run(at(dir.path()), &stopping_after(5)).unwrap();
    let parts = ["the list of units is ", "the list of units of stage 0 is "];
    for (search, part) in retuned().iter().zip(parts) {
        for audit in [0, 2] {
            let error = run(Settings { audit, ..at(dir.path()) }, search).unwrap_err();
            assert!(matches!(error, Error::DifferentUnits { .. }), "{error}");
            assert!(error.to_string().contains(part), "{error}");
        }
    }
    assert_eq!(run(at(dir.path()), &Powers::default()).unwrap(), (RIGHT_SUM, false));
}

#[test]
fn shards_with_other_units_do_not_merge() {
    for search in retuned() {
        let dir = tempdir().unwrap();
        let [first, second, out] = ["first", "second", "out"].map(|name| dir.path().join(name));
        run(Settings { shard: "0/2".parse().ok(), ..at(&first) }, &Powers::default()).unwrap();
        run(Settings { shard: "1/2".parse().ok(), ..at(&second) }, &search).unwrap();
        let merge = Storage::Merge { shards: vec![first, second], out: out.clone() };
        let refusal = run(settings(merge), &Powers::default()).unwrap_err().to_string();
        assert!(refusal.contains("second has other units"), "{refusal}");
        assert!(!out.exists());
    }
}

#[test]
fn a_run_that_has_no_digests_goes_on_and_is_held_to_its_units_from_then_on() {
    let dir = tempdir().unwrap();
    run(at(dir.path()), &stopping_after(2)).unwrap();
    remove_digests(dir.path());
    run(at(dir.path()), &stopping_after(2)).unwrap();
    assert!(retuned().iter().all(|search| run(at(dir.path()), search).is_err()));
    assert_eq!(run(at(dir.path()), &Powers::default()).unwrap(), (RIGHT_SUM, false));
}

fn remove_digests(directory: &Path) {
    let Ledger { header, mut records, .. } = Ledger::read(directory).unwrap().unwrap();
    records.retain(|record| record.digest().is_none());
    fs::write(directory.join(ledger::FILE_NAME), header.file_with(&records)).unwrap();
}

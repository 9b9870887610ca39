//! A file system that lacks something still holds a run, with a warning.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::time::SystemTime;

use tempfile::tempdir;

use super::{Powers, RIGHT_SUM, UNITS, at, run, settings, stopping_after};
use crate::store::directory::Directory;
use crate::store::disk::{self, REFUSED, Service};
use crate::store::ledger::Header;
use crate::store::{Record, Snapshot, files, lease};
use crate::{Definition, Error, Runner, State, Storage};

#[test]
fn a_run_stops_and_resumes_without_locks_or_syncs() {
    for refusal in [
        (Service::Locks, ErrorKind::Unsupported),
        (Service::Locks, ErrorKind::Other),
        (Service::FileSync, ErrorKind::InvalidInput),
        (Service::DirectorySync, ErrorKind::InvalidInput),
        (Service::DirectorySync, ErrorKind::Unsupported),
        (Service::DirectorySync, ErrorKind::PermissionDenied),
    ] {
        REFUSED.set(Some(refusal));
        let dir = tempdir().unwrap();
        let path = dir.path().join("run");
        run(at(&path), &stopping_after(5)).unwrap();
        let rest = Powers::default();
        assert_eq!(run(at(&path), &rest).unwrap(), (RIGHT_SUM, true), "{refusal:?}");
        assert_eq!(rest.computed.into_inner(), UNITS - 5);
    }
}

#[test]
fn a_sync_that_fails_for_another_reason_is_an_error() {
    REFUSED.set(Some((Service::DirectorySync, ErrorKind::StorageFull)));
    assert!(matches!(
        run(at(tempdir().unwrap().path()), &Powers::default()),
        Err(Error::Io { .. })
    ));
}

#[test]
fn a_second_process_is_kept_out_whichever_of_the_two_has_locks() {
    let mounts = [None, Some((Service::Locks, ErrorKind::Unsupported))];
    for holders_mount in mounts {
        REFUSED.set(holders_mount);
        let dir = tempdir().unwrap();
        let mut first = Runner::new(at(dir.path()));
        first.run(&stopping_after(2)).unwrap();
        let mut inspector = Runner::new(settings(Storage::Inspect(dir.path().to_owned())));
        inspector.run(&Powers::default()).unwrap();
        assert_eq!(inspector.summary().state, State::Running);
        for mount in mounts {
            REFUSED.set(mount);
            assert!(matches!(run(at(dir.path()), &Powers::default()), Err(Error::Locked(_))));
        }
    }
}

#[test]
fn a_free_lock_ends_the_lease_of_this_machine_and_not_that_of_another() {
    let dir = tempdir().unwrap();
    let path = dir.path().join(lease::FILE_NAME);
    let ours = lease::Lease::take(dir.path(), true).map(|_held| fs::read_to_string(&path));
    let ours = ours.unwrap().unwrap();

    fs::write(&path, ours.replace("locked on ", "locked on another")).unwrap();
    assert!(matches!(run(at(dir.path()), &Powers::default()), Err(Error::Locked(_))));
    for left_by_a_kill in [&ours, ""] {
        fs::write(&path, left_by_a_kill).unwrap();
        assert_eq!(run(at(dir.path()), &Powers::default()).unwrap().0, RIGHT_SUM);
    }
}

#[test]
fn a_holder_that_was_suspended_writes_no_more_and_leaves_its_successor_alone() {
    REFUSED.set(Some((Service::Locks, ErrorKind::Unsupported)));
    let dir = tempdir().unwrap();
    let path = dir.path().join(lease::FILE_NAME);
    let open = || {
        let header = Header { identity: [].into(), shard: None, unit_list: 0 };
        Directory::open(dir.path(), header, &Definition::default()).map(|(opened, _)| opened)
    };
    let sleeper = open().unwrap();
    let long_ago = SystemTime::now() - 2 * lease::TERM;
    File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
    let successor = open().unwrap();

    let sitting = [Record::Sitting { threads: 1 }];
    let snapshot = Snapshot::new(&sleeper, "layers", 1).save(|file| file.write_all(b"late"));
    for written in [sleeper.append(&sitting), sleeper.write("result", b"late"), snapshot] {
        assert!(matches!(written, Err(Error::Locked(_))));
    }
    drop(sleeper);
    assert!(matches!(open(), Err(Error::Locked(_))));
    successor.append(&sitting).unwrap();
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), ["ledger", "lock", "lease"].len());
}

#[test]
fn two_writers_of_one_file_do_not_mix_their_bytes() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("report.html");
    let interrupted = disk::replace(&path, |file| {
        file.write_all(b"first").and_then(|()| file.flush())?;
        files::replace(&path, b"the second writer").unwrap();
        file.write_all(b" writer")
    });
    interrupted.unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "first writer");
}

#[test]
fn what_a_crash_left_half_written_is_removed_and_nothing_else() {
    let dir = tempdir().unwrap();
    let leave = |name: &str| fs::write(dir.path().join(name), "").unwrap();
    let leftovers = ["ledger.partial", "job.toml.0123abcd.partial"];
    leftovers.into_iter().for_each(leave);
    run(at(dir.path()), &stopping_after(2)).unwrap();
    leave("thesis.partial");
    run(at(dir.path()), &Powers::default()).unwrap();
    assert!(leftovers.iter().all(|name| !dir.path().join(name).exists()));
    assert!(dir.path().join("thesis.partial").exists());
}

#[test]
fn the_lease_of_a_killed_process_is_taken_over() {
    REFUSED.set(Some((Service::Locks, ErrorKind::Unsupported)));
    let dir = tempdir().unwrap();
    let path = dir.path().join(lease::FILE_NAME);
    let finish = || run(at(dir.path()), &Powers::default());

    fs::write(&path, "1 another machine").unwrap();
    assert!(matches!(finish(), Err(Error::Locked(_))));
    let long_ago = SystemTime::now() - 2 * lease::TERM;
    File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
    assert_eq!(finish().unwrap().0, RIGHT_SUM);

    if cfg!(target_os = "linux") {
        let holder = lease::Lease::take(dir.path(), false).map(|_held| fs::read_to_string(&path));
        let holder = holder.unwrap().unwrap();
        let (_, this_machine) = holder.split_once(' ').unwrap();
        fs::write(&path, format!("{} {this_machine}", u32::MAX)).unwrap();
        assert_eq!(finish().unwrap().0, RIGHT_SUM);
    }
}

#[test]
fn a_run_that_asked_for_no_directory_goes_on_when_it_cannot_have_one() {
    REFUSED.set(Some((Service::NewDirectories, ErrorKind::ReadOnlyFilesystem)));
    let dir = tempdir().unwrap();
    let on_demand = settings(Storage::OnDemand(dir.path().join("runs/powers")));
    assert_eq!(run(on_demand, &stopping_after(2)).unwrap(), (3, true));
    assert!(matches!(
        run(at(&dir.path().join("asked")), &Powers::default()),
        Err(Error::Io { .. })
    ));
}

//! Signals and kills, sent to real processes.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

use crate::runs::LONG;
use crate::sandbox::{Ran, Sandbox, without_run};

const KILLS_PER_JOB: usize = 34;

fn send(signal: i32, process: &Child) {
    let send = format!("kill -{signal} {}", process.id());
    assert!(Command::new("sh").args(["-c", &send]).status().unwrap().success());
}

/// The tests themselves may run under `nohup`, and no shell can undo that.
#[allow(unsafe_code)]
fn with_default_signals(mut command: Command) -> Command {
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
    command
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let sandbox = Sandbox::new();
    let script = format!(r#"trap '' HUP USR1; exec "$0" {LONG} "$@""#);
    let search = sandbox.start(sandbox.shell(&script), "run");
    [SIGHUP, SIGUSR1, SIGTERM].into_iter().for_each(|signal| send(signal, &search));
    Ran::from(search.wait_with_output().unwrap()).exits(128 + SIGTERM);
}

#[test]
fn a_signal_stops_a_batch_before_its_next_job() {
    let sandbox = Sandbox::new();
    sandbox.write("long.toml", "command = 'sorters count'\ncards = '3..6'");
    let mut command = sandbox.command("run long.toml configs/sorters-order-5.toml --out all");
    let batch = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while sandbox.run("status all/long").code != Some(0) {}
    send(SIGTERM, &batch);
    let stopped = Ran::from(batch.wait_with_output().unwrap()).exits(128 + SIGTERM);
    assert!(stopped.stderr.contains("Stopped before configs/sorters-order-5.toml"));
    assert!(!sandbox.path("all/sorters-order-5").exists());
}

#[test]
fn a_signal_saves_the_work_and_prints_the_way_to_resume() {
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU] {
        let sandbox = Sandbox::new();
        let search = sandbox.start(with_default_signals(sandbox.command(LONG)), "run");
        send(signal, &search);
        let stopped = Ran::from(search.wait_with_output().unwrap()).exits(128 + signal);
        assert!(stopped.stderr.contains("cardinal resume run"), "{}", stopped.stderr);
        assert_eq!(
            sandbox.json("status run")["run"]["units_done"],
            stopped.json()["run"]["units_done"]
        );
    }
}

#[test]
fn killing_a_search_at_any_moment_never_changes_its_result() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    for job in [
        "sorters count --middle 1",
        "sorters count --cards 3..5 --sight order --histogram",
        "sorters best --minimize total --cards 3..5 --sight order --middle 1",
        "cube count 3x3x3 --metric ht --depth 7",
        "cube count 2x2x2 --metric qt --antipodes 3",
        "cube count 4x4x4 --metric ht --depth 4 --method products",
        "cube count megaminx --metric qt --depth 6 --method hashed",
        "cube count lx:8..10 --metric qt",
    ] {
        let (sandbox, started) = (Sandbox::new(), Instant::now());
        let expected = without_run(sandbox.json(job));
        let (lifetime, mut kills, mut run) = (started.elapsed(), 0, 0);
        while kills < KILLS_PER_JOB {
            let line = format!("{job} --out run{run} --checkpoint-every 5ms");
            for _ in 0..5 {
                let (threads, memory) = (random.random_range(1..=3), random.random_range(300..900));
                let mut command =
                    sandbox.command(&format!("{line} --threads {threads} --memory {memory}MiB"));
                let mut search =
                    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
                thread::sleep(
                    lifetime.mul_f64(random.random_range(0.0..0.6) / f64::from(1 + run / 8)),
                );
                let status = search.kill().and_then(|()| search.wait()).unwrap();
                assert!(status.success() || status.signal() == Some(9), "{line}: {status}");
                kills += usize::from(!status.success());
            }
            // A kill before the job was stored leaves nothing for `resume` to go by.
            let stored = sandbox.path(&format!("run{run}/job.toml")).exists();
            assert_eq!(
                without_run(sandbox.json(&if stored { format!("resume run{run}") } else { line })),
                expected,
                "{job}"
            );
            run += 1;
        }
    }
}

//! The Slurm scripts, against stubs that record their arguments. CI also runs them on a real Slurm.

use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use signal_hook::consts::SIGUSR1;

use crate::sandbox::{Ran, Sandbox, repository};

/// Each stub appends its arguments, and the variables that it should not see, to `calls`.
struct Cluster(Sandbox);

impl Cluster {
    fn new() -> Self {
        let cluster = Self(Sandbox::new());
        cluster.stub("sbatch", "echo '77;elsewhere'");
        ["squeue", "scancel", "scontrol", "cardinal"]
            .iter()
            .for_each(|name| cluster.stub(name, ""));
        cluster.0.write("job.toml", "");
        cluster
    }

    fn stub(&self, name: &str, body: &str) {
        let record = format!(r#"echo "{name} $* $SQUEUE_STATES$SLURM_MEM_PER_NODE" >>calls"#);
        // A file that this process wrote may still be open in a child of another test, and busy.
        let mut write = self.0.shell(r#"printf %s "$1" >"$2""#);
        write.args([&format!("#!/bin/sh\n{record}\n{body}\n"), name]).status().unwrap();
        fs::set_permissions(self.0.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn script(&self, name: &str, arguments: &str) -> Command {
        let mut script = Command::new(repository().join("scripts/slurm").join(name));
        let path = format!("{}:{}", self.0.path("").display(), env::var("PATH").unwrap());
        script.args(arguments.split(' ')).current_dir(self.0.path(""));
        script.env_clear().env("PATH", path).stdout(Stdio::piped()).stderr(Stdio::piped());
        script
    }

    fn task(&self) -> Command {
        let mut task = self.script("task.sh", "cardinal job.toml 4 20");
        task.envs([("SLURM_ARRAY_JOB_ID", "77"), ("SLURM_ARRAY_TASK_ID", "1")]);
        task.envs([("SLURM_CPUS_PER_TASK", "2"), ("SLURMD_NODENAME", "one")]);
        task
    }

    fn calls(&self, name: &str) -> Vec<String> {
        let calls = fs::read_to_string(self.0.path("calls")).unwrap_or_default();
        calls.lines().filter(|call| call.starts_with(name)).map(String::from).collect()
    }

    fn arrays(&self) -> Vec<String> {
        let calls = self.calls("sbatch").join(" ");
        calls
            .split(' ')
            .filter_map(|word| word.strip_prefix("--array="))
            .map(String::from)
            .collect()
    }
}

fn catches_the_warning(task: &Child) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", task.id())).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
    u64::from_str_radix(mask.trim(), 16).unwrap() >> (SIGUSR1 - 1) & 1 == 1
}

fn succeed(script: &mut Command) {
    Ran::from(script.output().unwrap()).exits(0);
}

#[test]
fn the_shards_that_are_not_queued_are_submitted_as_ranges() {
    let cluster = Cluster::new();
    cluster.stub("squeue", "printf '%s\\n' '3 9' '5 9'");
    succeed(&mut cluster.script("submit.sh", "job.toml run 2000"));
    assert_eq!(cluster.arrays(), ["0-2,4,6-1999"]);
}

#[test]
fn scattered_shards_are_split_among_arrays_that_slurm_takes() {
    let cluster = Cluster::new();
    cluster.stub("squeue", "seq -f '%g 9' 1 2 2400");
    succeed(&mut cluster.script("submit.sh", "job.toml run 2400"));
    let arrays = cluster.arrays();
    assert!(arrays.iter().all(|array| array.len() <= 4096));
    let even: Vec<String> = (0..2400).step_by(2).map(|shard| shard.to_string()).collect();
    assert_eq!(arrays.join(","), even.join(","));
}

#[test]
fn the_whole_queue_of_the_right_cluster_is_read() {
    for option in ["--clusters=far", "--clusters far", "-M far", "-Mfar"] {
        let cluster = Cluster::new();
        cluster.stub("squeue", "printf '%s\\n' 'CLUSTER: far' '0 9'");
        let mut submit = cluster.script("submit.sh", &format!("job.toml run 3 {option}"));
        succeed(submit.envs([("SQUEUE_STATES", "leaked"), ("SLURM_MEM_PER_NODE", "leaked")]));
        assert!(cluster.calls("squeue")[0].contains("--clusters=far --all"));
        assert!(cluster.calls("scancel")[0].contains("--clusters=far"));
        assert!(!cluster.calls("s").concat().contains("leaked"));
        assert_eq!(cluster.arrays(), ["1-2"]);
    }
}

#[test]
fn a_task_leaves_room_in_its_own_allocation() {
    for (per_cpu, per_node, budget) in
        [("", "1000", "744MiB"), ("1000", "64000", "1744MiB"), ("100", "", "50MiB")]
    {
        let cluster = Cluster::new();
        let allocation = [("SLURM_MEM_PER_CPU", per_cpu), ("SLURM_MEM_PER_NODE", per_node)];
        succeed(cluster.task().envs(allocation));
        assert!(cluster.calls("cardinal")[0].contains(&format!("--memory {budget}")));
    }
}

#[test]
fn an_early_warning_of_the_time_limit_lets_the_search_go_on() {
    for (time_left, code, requeues) in [("1:59", 0, 0), ("0:25", 143, 1)] {
        let cluster = Cluster::new();
        cluster
            .stub("squeue", &format!("case $* in *%L*) echo {time_left};; *) echo RUNNING;; esac"));
        // It ends by itself a second after the task has asked for the time left.
        cluster.stub("cardinal", "until grep -q %L calls; do sleep 0.05; done; sleep 1");
        let task = cluster.task().spawn().unwrap();
        while !catches_the_warning(&task) {
            thread::sleep(Duration::from_millis(10));
        }
        succeed(&mut cluster.0.shell(&format!("kill -USR1 {}", task.id())));
        Ran::from(task.wait_with_output().unwrap()).exits(code);
        assert_eq!(cluster.calls("scontrol requeue 77_1").len(), requeues);
    }
}

#[test]
fn a_task_that_meets_a_fresh_lease_is_requeued_and_one_with_bad_input_is_not() {
    let cluster = Cluster::new();
    cluster.stub("squeue", "echo RUNNING");
    cluster.stub("cardinal", "exit 2");
    for (lease, requeues) in [
        ("mkdir shard-1", 0),
        ("touch -d '5 minutes ago' shard-1/lease", 0),
        ("touch shard-1/lease", 1),
    ] {
        succeed(&mut cluster.0.shell(lease));
        Ran::from(cluster.task().output().unwrap()).exits(2);
        assert_eq!(cluster.calls("scontrol requeue 77_1").len(), requeues, "{lease}");
    }
}

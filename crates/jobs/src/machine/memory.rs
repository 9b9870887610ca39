//! How much memory a job may take by default.

use std::fs;
use std::path::Path;

use sysinfo::System;

/// Where the system will not say what is free.
const FALLBACK_BUDGET: u64 = 1 << 30;

/// The keys of a cgroup's `memory.stat`, in each version, for what the kernel cannot give up on
/// demand. It can give up the page cache, but not the part that is tmpfs or shared memory: `shmem`.
const KEPT_V1: &[&str] = &["total_rss", "total_shmem"];
const KEPT_V2: &[&str] = &["anon", "shmem"];

/// Four fifths of what the machine, and every cgroup that holds this process, has free.
pub(super) fn default_budget() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let free = Some(system.available_memory()).filter(|&free| free > 0);
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let free =
        free.into_iter().chain(cgroup_rooms(Path::new("/sys/fs/cgroup"), &memberships)).min();
    free.map_or(FALLBACK_BUDGET, |free| free / 5 * 4)
}

/// The room under each memory limit. Slurm sets its limit on a nested group, which sysinfo misses.
fn cgroup_rooms(root: &Path, memberships: &str) -> Vec<u64> {
    let mut rooms = vec![];
    for membership in memberships.lines() {
        let (root, path, limit_files, usage_keys) = match membership
            .splitn(3, ':')
            .collect::<Vec<_>>()[..]
        {
            [_, "", path] => (root.to_owned(), path, &["memory.max", "memory.high"][..], KEPT_V2),
            [_, "memory", path] => {
                (root.join("memory"), path, &["memory.limit_in_bytes"][..], KEPT_V1)
            }
            _ => continue,
        };
        let room = |group: &Path| {
            let read = |name: &str| fs::read_to_string(root.join(group).join(name)).ok();
            // Above `memory.high` nothing is killed, but the process all but stands still.
            let limits = limit_files.iter().filter_map(|name| read(name)?.trim().parse().ok());
            let limit: u64 = limits.min()?;
            let statistics = read("memory.stat").unwrap_or_default();
            let entries = statistics.lines().filter_map(|line| line.split_once(' '));
            let kept = entries.filter(|(key, _)| usage_keys.contains(key));
            let used: u64 = kept.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
            Some(limit.saturating_sub(used))
        };
        rooms.extend(Path::new(path.trim_start_matches('/')).ancestors().filter_map(room));
    }
    rooms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_on_an_enclosing_cgroup_counts() {
        let root = tempfile::tempdir().unwrap();
        let job = root.path().join("slurm/job_7");
        fs::create_dir_all(job.join("step_0")).unwrap();
        fs::write(job.join("step_0/memory.max"), "max\n").unwrap();
        fs::write(job.join("memory.max"), "1000\n").unwrap();
        fs::write(job.join("memory.stat"), "anon 100\nfile 800\n").unwrap();
        assert_eq!(cgroup_rooms(root.path(), "0::/slurm/job_7/step_0\n"), [900]);
        fs::write(job.join("memory.high"), "600\n").unwrap();
        assert_eq!(cgroup_rooms(root.path(), "0::/slurm/job_7/step_0\n"), [500]);
    }

    #[test]
    fn files_in_memory_take_room_and_the_rest_of_the_page_cache_does_not() {
        let root = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(root.path().join(name), text).unwrap();
        write("memory.max", "1000\n");
        write("memory.stat", "anon 100\nfile 800\nshmem 300\nanon_thp 50\nshmem_thp 70\n");
        assert_eq!(cgroup_rooms(root.path(), "0::/\n"), [600]);
        fs::create_dir(root.path().join("memory")).unwrap();
        write("memory/memory.limit_in_bytes", "1000\n");
        write("memory/memory.stat", "shmem 1\ntotal_cache 800\ntotal_rss 100\ntotal_shmem 200\n");
        assert_eq!(cgroup_rooms(root.path(), "4:memory:/\n"), [700]);
    }
}

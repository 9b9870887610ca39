//! Tests that run the real program, as one binary so that they link once.

mod census;
mod command_line;
#[cfg(unix)]
mod constraints;
#[cfg(unix)]
mod crashes;
mod cubes;
mod families;
mod groups;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
mod misleading;
#[cfg(unix)]
mod outputs;
mod policies;
mod policy_streams;
mod products;
mod proofs;
mod puzzles;
#[cfg(unix)]
mod released_interface;
mod releases;
mod reports;
mod runs;
mod sandbox;
mod several_jobs;
mod shards;
#[cfg(target_os = "linux")]
mod slurm;
mod solving;
mod sorters;
mod times;
mod tricks;

//! Answers a command line for another program, which shows the progress and the result itself.

use std::ffi::OsString;

use cardinal_jobs::{Error, Host, Job, JobResult, abridged};
use clap::FromArgMatches;

use crate::arguments::{self, Management};
use crate::output::Output;
use crate::{RUNS, job_to_resume, reading, status};

/// `arguments` follow the program's name. Of the output flags only `--report` has any effect.
/// `on_stream` is called before the work, if the results will go to the host's sink one by one.
pub fn answer(
    arguments: Vec<OsString>,
    mut host: Host,
    on_stream: impl Fn(),
) -> Result<JobResult, Error> {
    let refused = |error: clap::Error| {
        let complaint = error.to_string();
        let cause = complaint.trim_start_matches("error: ").split("\n\n").next();
        Error::Refused(abridged(cause.unwrap_or_default()))
    };
    let matches = arguments::command().no_binary_name(true).try_get_matches_from(arguments);
    let matches = matches.map_err(refused)?;
    let output = Output::from_arg_matches(&matches).map_err(refused)?;
    host.commit = option_env!("CARDINAL_COMMIT");
    host.runs = Some(RUNS.into());
    let run = |job: Job, audit: usize, host| {
        output.accepts(&job)?;
        if job.streams() {
            on_stream();
        }
        job.audit_and_run(audit, host)
    };
    let result = match Management::from_arg_matches(&matches) {
        Err(_) => {
            let (group, matches) = matches.subcommand().expect("clap requires a command");
            run(Job::from_matches(group, matches)?, 0, host)
        }
        Ok(Management::Run { jobs, settings }) if jobs.len() == 1 => {
            let mut job = Job::from_file(&jobs[0])?;
            job.run = settings.or(job.run);
            run(job, 0, host)
        }
        Ok(Management::Resume { directory, audit, settings }) => {
            run(job_to_resume(&directory, settings)?, audit.map_or(0, usize::from), host)
        }
        Ok(Management::Status { directories }) if directories.len() == 1 => {
            output.is_safe_beside(reading(&directories))?;
            status::look_at(&directories[0])
        }
        Ok(Management::Merge { directories, out }) => {
            output.is_safe_beside(reading(&directories).new_run(&out))?;
            Job::merge(&directories, &out, host)
        }
        Ok(_) => Err(Error::Refused("give one job file, or one run directory".into())),
    }?;
    output.write_report(&result).map(|()| result)
}

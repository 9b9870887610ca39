//! Cardinal's questions and their answers: flags or a job file in, JSON and a document out.
//!
//! ```
//! use cardinal_jobs::{Host, Job};
//!
//! let job = Job::from_toml("command = 'sorters count'\ncards = 2")?;
//! let result = job.run(Host::default())?;
//! assert_eq!(result.json()["sorters"], "2916");
//! # Ok::<(), cardinal_jobs::Error>(())
//! ```

mod abridged;
mod answer;
mod cards;
mod command_line;
mod commands;
mod decimal;
mod default_directory;
mod error;
mod estimate;
mod execution;
mod inputs;
mod job;
mod job_file;
mod kinds;
mod machine;
mod outputs;
mod published;
mod question;
mod result;
mod run_directory;
mod run_settings;
mod words;

pub use abridged::abridged;
pub use answer::Verdict;
pub use error::{Error, Fault};
pub use execution::{Host, Item};
pub use job::Job;
pub use kinds::commands;
pub use outputs::{OutputGuard, write_output};
pub use result::JobResult;
pub use run_directory::RunDirectory;
pub use run_settings::RunSettings;

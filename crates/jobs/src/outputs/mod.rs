//! The files that a user asks for by name: refused if they would destroy something, and written whole.
//!
//! A flag that names one has the type [`OutputFile`]. That alone puts it under the guard.

mod guard;

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};
use std::str::FromStr;

use cardinal_core::files;
use serde::Serialize;

pub use guard::OutputGuard;

use crate::Error;
use crate::inputs::Inputs;

/// The value of a flag that names a file to write.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct OutputFile(pub String);

impl FromStr for OutputFile {
    type Err = Infallible;

    fn from_str(path: &str) -> Result<Self, Infallible> {
        Ok(Self(path.into()))
    }
}

impl OutputFile {
    /// A relative path starts where those of `inputs` do.
    pub fn write(&self, inputs: &Inputs, contents: &[u8]) -> Result<(), Error> {
        write_output(&inputs.locate(&self.0), contents)
    }
}

/// Writes the file that a user named, or the one that it links to. A failure leaves it as it was.
/// Ask an [`OutputGuard`] first, before the work.
pub fn write_output(path: &Path, contents: &[u8]) -> Result<(), Error> {
    let written = if is_stream(path) {
        File::options().append(true).open(path).and_then(|mut file| file.write_all(contents))
    } else {
        replace(&files::resolve(path), contents)
    };
    written.map_err(|cause| Error::Output(io::Error::other(format!("{}: {cause}", path.display()))))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A rename would pass over the file's own protection.
    if path.exists() {
        File::options().append(true).open(path)?;
    }
    files::replace(path, contents).map_err(|error| match error {
        cardinal_core::Error::Io { source, .. } => source,
        other => io::Error::other(other),
    })
}

/// Whether it is a device, a pipe or an open descriptor, which is added to and cannot be replaced.
fn is_stream(path: &Path) -> bool {
    const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    let is_descriptor =
        path::absolute(path).is_ok_and(|path| DESCRIPTORS.iter().any(|it| path.starts_with(it)));
    is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

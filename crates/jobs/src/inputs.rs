//! Reads users' files, once, as text. A job keeps its inputs, so its run directory can too.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use lzma_rust2::XzReader;

use crate::Error;
use crate::error::Source;
use crate::run_directory::INPUTS_FOLDER as FOLDER;

/// The files that a job has read, by their path inside a run directory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    /// Where relative paths start: the job file's folder, or else the working directory.
    base: PathBuf,
    files: BTreeMap<String, Source>,
    /// Where each of them was read from.
    origins: BTreeMap<String, String>,
    /// The path of each of them, and of the job file.
    read: Vec<PathBuf>,
    /// The paths that the job's flags name, which it may read only once it is at work.
    named: Vec<PathBuf>,
}

impl Inputs {
    pub fn relative_to(base: &Path) -> Self {
        Self { base: base.to_owned(), ..Self::default() }
    }

    /// Where a path that the user wrote leads. `-`, for standard input, stays as it is.
    pub fn locate(&self, path: &str) -> PathBuf {
        if path == "-" { path.into() } else { self.base.join(path) }
    }

    /// Reads the file that `setting` names (`-` is standard input), and points the setting at the
    /// job's own copy.
    pub fn load(&mut self, setting: &mut String, limit: ByteSize) -> Result<&Source, Error> {
        let path = self.locate(setting);
        let source = read(&path, limit)?;
        let name = Path::new(&source.name).file_name().unwrap_or_default();
        // The copy holds the text, unpacked.
        *setting = format!("{FOLDER}{}", name.to_string_lossy().trim_end_matches(".xz"));
        self.origins.insert(setting.clone(), path.display().to_string());
        self.note_read(path);
        Ok(self.files.entry(setting.clone()).or_insert(source))
    }

    /// Keeps outputs off a file that was read for the job.
    pub fn note_read(&mut self, path: PathBuf) {
        self.read.push(path);
    }

    /// Keeps outputs off what `setting` names, if that turns out to be a file or a directory.
    pub fn note_named(&mut self, setting: &str) {
        let path = self.locate(setting);
        self.named.extend((setting == "-" || path.exists()).then_some(path));
    }

    pub fn read_so_far(&self) -> &[PathBuf] {
        &self.read
    }

    pub fn named(&self) -> &[PathBuf] {
        &self.named
    }

    /// The file that a loaded `setting` names.
    pub fn get(&self, setting: &str) -> Option<&Source> {
        self.files.get(setting)
    }

    /// Each file's path in a run directory, and the path that it was read from.
    pub fn origins(&self) -> &BTreeMap<String, String> {
        &self.origins
    }

    /// Each file's path in a run directory, and its text.
    pub fn files(&self) -> impl Iterator<Item = (&String, &String)> {
        self.files.iter().map(|(path, source)| (path, &source.text))
    }
}

/// The name of the file that a loaded `setting` points at.
pub(crate) fn file_name(setting: &str) -> &str {
    setting.strip_prefix(FOLDER).unwrap_or(setting)
}

/// A file, or standard input for `-`, and what messages call it. An `.xz` file is unpacked.
fn open(path: &Path) -> Result<(Box<dyn Read + Send>, String), Error> {
    if path == Path::new("-") {
        return Ok((Box::new(io::stdin()), "standard input".into()));
    }
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, error))?;
    Ok(match path.extension().is_some_and(|extension| extension == "xz") {
        true => (Box::new(XzReader::new(BufReader::new(file), true)), name),
        false => (Box::new(file), name),
    })
}

fn unreadable(name: &str, error: io::Error) -> Error {
    Error::Refused(format!("cannot read {name}: {error}"))
}

/// The lines of a file of any length that are not blank, each with its number, as they arrive.
pub(crate) struct Lines {
    reader: Box<dyn BufRead + Send>,
    name: String,
    /// For one line.
    limit: ByteSize,
    number: usize,
}

impl Lines {
    /// The text is UTF-8, unless a byte-order mark says otherwise.
    pub fn open(path: &Path, limit: ByteSize) -> Result<Self, Error> {
        let (file, name) = open(path)?;
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
        Ok(Self { reader: Box::new(BufReader::new(text)), name, limit, number: 0 })
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Iterator for Lines {
    type Item = Result<(usize, String), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.number += 1;
            let place = format!("line {} of {}", self.number, self.name);
            let mut line = String::new();
            return match self.reader.by_ref().take(self.limit.0 + 1).read_line(&mut line) {
                Ok(0) => None,
                Ok(length) if length as u64 > self.limit.0 => {
                    let cause = format!("{place} is too long: the limit is {}", self.limit);
                    Some(Err(Error::Refused(cause)))
                }
                Ok(_) if line.trim().is_empty() => continue,
                Ok(_) => Some(Ok((self.number, line))),
                Err(error) => Some(Err(unreadable(&place, error))),
            };
        }
    }
}

/// Reads at most `limit` bytes of text from a file, or from standard input for `-`.
pub(crate) fn read(path: &Path, limit: ByteSize) -> Result<Source, Error> {
    let (file, name) = open(path)?;
    let mut bytes = vec![];
    let read = file.take(limit.0 + 1).read_to_end(&mut bytes);
    let length = read.map_err(|error| unreadable(&name, error))?;
    if length as u64 > limit.0 {
        return Err(Error::Refused(format!("{name} is too large: the limit is {limit}")));
    }
    let text = decode(&bytes).ok_or_else(|| {
        Error::Refused(format!("{name} is a binary file, not text; save it as plain text or CSV"))
    })?;
    Ok(Source { name, text })
}

/// Text in any encoding that editors and spreadsheets save, with every line ending in `\n`.
fn decode(bytes: &[u8]) -> Option<String> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (None, [1..=127, 0, ..]) => UTF_16LE,
        (None, [0, 1..=127, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, malformed) = encoding.decode_with_bom_removal(bytes);
    // Old Windows programs end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    let binary = text.chars().any(|c| c.is_control() && !c.is_whitespace());
    if malformed || binary {
        return None;
    }
    let text = text.replace("\r\n", "\n");
    Some(if text.contains('\r') { text.replace('\r', "\n") } else { text })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            "2 1 –\n".into(),
            "\u{feff}2 1 –\r\n".into(),
            b"2 1 \x96\r".to_vec(),
            utf16("\u{feff}2 1 –\r\n", u16::to_le_bytes),
            utf16("\u{feff}2 1 –\n", u16::to_be_bytes),
            utf16("2 1 –\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes).as_deref(), Some("2 1 –\n"));
        }
    }

    #[test]
    fn binary_files_are_not_text() {
        for bytes in [&b"PK\x03\x04"[..], b"\x7fELF\x02\x01", &[0; 64]] {
            assert_eq!(decode(bytes), None);
        }
    }
}

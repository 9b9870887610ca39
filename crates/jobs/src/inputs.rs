//! Reads users' files, once, as text. A job keeps its inputs, so its run directory can too.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Error;
use crate::error::Source;

/// The files that a job has read, by their path inside a run directory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    /// Where relative paths start: the job file's folder, or else the working directory.
    base: PathBuf,
    files: BTreeMap<String, Source>,
}

impl Inputs {
    pub fn relative_to(base: &Path) -> Self {
        Self { base: base.to_owned(), ..Self::default() }
    }

    /// Where a path that the user wrote leads.
    pub fn locate(&self, path: &str) -> PathBuf {
        self.base.join(path)
    }

    /// Reads the file that `setting` names (`-` is standard input), and points the setting at the
    /// job's own copy.
    pub fn load(&mut self, setting: &mut String, limit: ByteSize) -> Result<&Source, Error> {
        let path = if setting == "-" { PathBuf::from("-") } else { self.locate(setting) };
        let source = read(&path, limit)?;
        let name = Path::new(&source.name).file_name().unwrap_or_default();
        *setting = format!("inputs/{}", name.to_string_lossy());
        Ok(self.files.entry(setting.clone()).or_insert(source))
    }

    /// The file that a loaded `setting` names.
    pub fn get(&self, setting: &str) -> Option<&Source> {
        self.files.get(setting)
    }

    /// Each file's path in a run directory, and its text.
    pub fn files(&self) -> impl Iterator<Item = (&String, &String)> {
        self.files.iter().map(|(path, source)| (path, &source.text))
    }
}

/// Reads at most `limit` bytes of text from a file, or from standard input for `-`.
pub(crate) fn read(path: &Path, limit: ByteSize) -> Result<Source, Error> {
    let from_stdin = path == Path::new("-");
    let name = if from_stdin { "standard input".into() } else { path.display().to_string() };
    let mut bytes = vec![];
    let mut slurp = |reader: &mut dyn Read| reader.take(limit.0 + 1).read_to_end(&mut bytes);
    let read = if from_stdin {
        slurp(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| slurp(&mut file))
    };
    let length = read.map_err(|error| Error::Refused(format!("cannot read {name}: {error}")))?;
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
    (!malformed && !binary).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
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

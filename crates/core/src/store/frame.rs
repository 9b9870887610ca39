//! Checksummed frames that can be found again after damage.
//!
//! A frame is a 4-byte mark, a 4-byte length, a 16-byte checksum and the payload. The checksum also
//! covers a salt, so a frame copied in from another run's ledger is as unsound as a torn one.

const PREFIX: usize = 24;

/// One kind of frame.
#[derive(Clone, Copy)]
pub(super) struct Framing<'a> {
    pub mark: &'a [u8; 4],
    pub salt: &'a [u8],
}

impl Framing<'_> {
    pub fn wrap(self, payload: &[u8]) -> Vec<u8> {
        let length = u32::try_from(payload.len()).expect("a record is far below 4 GiB");
        [self.mark, &length.to_le_bytes()[..], &self.checksum(payload), payload].concat()
    }

    /// The payloads of the sound frames in `bytes`, and how many bytes those frames cover.
    pub fn scan(self, bytes: &[u8]) -> (Vec<&[u8]>, usize) {
        let (mut payloads, mut covered, mut rest) = (vec![], 0, bytes);
        while !rest.is_empty() {
            let payload = self.unwrap(rest);
            let step = payload.map_or(1, |payload| PREFIX + payload.len());
            covered += payload.map_or(0, |_| step);
            payloads.extend(payload);
            rest = &rest[step..];
        }
        (payloads, covered)
    }

    fn unwrap(self, bytes: &[u8]) -> Option<&[u8]> {
        let (length, rest) = bytes.strip_prefix(self.mark)?.split_first_chunk()?;
        let (checksum, rest) = rest.split_first_chunk::<16>()?;
        let payload = rest.get(..u32::from_le_bytes(*length) as usize)?;
        (self.checksum(payload) == *checksum).then_some(payload)
    }

    fn checksum(self, payload: &[u8]) -> [u8; 16] {
        let mut checksum = [0; 16];
        blake3::Hasher::new().update(self.salt).update(payload).finalize_xof().fill(&mut checksum);
        checksum
    }
}

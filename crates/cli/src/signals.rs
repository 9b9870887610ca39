//! Turns SIGINT and SIGTERM into a stop request, so that a search saves before it exits.

use std::sync::{Arc, OnceLock};
use std::{io, thread};

use cardinal_core::Stop;
use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

/// Remembers the first signal.
#[derive(Default)]
pub struct Signals(Arc<OnceLock<i32>>);

impl Signals {
    pub fn forward_to(&self, stop: Stop) -> io::Result<()> {
        // Caught, SIGXFSZ makes a write past the file size limit an error like any other.
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
        let first = Arc::clone(&self.0);
        thread::Builder::new().spawn(move || {
            for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
                first.get_or_init(|| signal);
                stop.request();
            }
        })?;
        Ok(())
    }

    pub fn received(&self) -> Option<i32> {
        self.0.get().copied()
    }
}

//! Large tables on huge pages, and what happens when the system will not give them.
//!
//! They are read and written all over, and with small pages finding the page takes longer than
//! reading it.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use cardinal_core::Stopped;
use memmap2::MmapMut;

use super::error::CountError;

/// A slice that starts as zeros. Pages that are never touched cost nothing.
pub(super) struct Pages<T>(MmapMut, PhantomData<T>);

/// Why work on large tables ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Stopped,
    /// The system refused a table of so many bytes.
    NoMemory(usize),
    /// The work turned out to need a budget of so many bytes.
    OverBudget(u64),
}

impl<T: Pod> Pages<T> {
    pub fn new(length: usize) -> Result<Self, Halt> {
        let bytes = length.saturating_mul(size_of::<T>());
        let pages = MmapMut::map_anon(bytes).map_err(|_| Halt::NoMemory(bytes))?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages, PhantomData))
    }
}

/// Asks for `bytes` and gives them back, before work whose own allocations would abort on failure.
pub(super) fn probe(bytes: u64) -> Result<(), Halt> {
    Pages::<u8>::new(bytes as usize).map(drop)
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Halt> for CountError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Stopped.into(),
            Halt::OverBudget(bytes) => {
                Self::Refused(format!("this search needs --memory {}MiB", bytes.div_ceil(1 << 20)))
            }
            Halt::NoMemory(bytes) => Self::Refused(format!(
                "the system refused {} MiB of memory that the budget allows; raise `ulimit -v`, \
                 or give a smaller --memory",
                bytes.div_ceil(1 << 20)
            )),
        }
    }
}

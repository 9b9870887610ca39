//! Large tables on huge pages. They are read and written all over, and with small pages finding the
//! page takes longer than reading it.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A slice that starts as zeros. Pages that are never touched cost nothing.
pub(super) struct Pages<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Pages<T> {
    pub fn new(length: usize) -> Self {
        let pages =
            MmapMut::map_anon(length * size_of::<T>()).expect("the budget fits the machine");
        #[cfg(target_os = "linux")]
        let _only_a_hint = pages.advise(memmap2::Advice::HugePage);
        Self(pages, PhantomData)
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

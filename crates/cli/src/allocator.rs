//! Makes memory that cannot be had an error with advice, where Rust would abort.
//!
//! The process must still end at once. A run directory is made to survive that, as it does a kill.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

#[global_allocator]
static ALLOCATOR: Advising = Advising;

struct Advising;

// SAFETY: each method hands its arguments, and so its caller's promises, to the system's allocator.
unsafe impl GlobalAlloc for Advising {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline(always)]
fn or_exit(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() { exit_with_advice(bytes) } else { block }
}

/// Nothing here allocates, or runs a destructor that might.
#[cold]
fn exit_with_advice(bytes: usize) -> ! {
    // The lock is never given back, so of several threads that run out only one speaks.
    let mut stderr = io::stderr().lock();
    let _ = writeln!(
        stderr,
        "error: the system refused {bytes} more bytes of memory. Give a smaller --memory or fewer \
         --threads, or raise the limit (ulimit -v, or the job's allocation). A run directory keeps \
         its last checkpoint."
    );
    signal_hook::low_level::exit(cardinal::EXIT_FOR_NO_MEMORY.into())
}

//! What the slider takes from the system and the processor, and all its `unsafe` code.
//!
//! The search spends its time on scattered reads from tables far larger than any cache. Mapping
//! lets processes share those tables without copying them, and prefetching overlaps the reads.
#![allow(unsafe_code)]

pub use system::*;

#[cfg(feature = "cli")]
mod system {
    use std::fs::File;
    use std::io;

    pub use memmap2::{Mmap as Memory, MmapMut as MemoryMut};
    use rayon::prelude::*;

    pub fn map(file: &File) -> io::Result<Memory> {
        // SAFETY: tables are replaced by renaming, never changed in place, so the bytes stay as
        // they are.
        let memory = unsafe { Memory::map(file) }?;
        #[cfg(target_os = "linux")]
        let _only_advice = memory.advise(memmap2::Advice::HugePage);
        Ok(memory)
    }

    /// Zeroed memory, on huge pages where the system has them. Running out of it ends the program,
    /// as it does in any other allocation.
    pub fn zeroed(bytes: usize) -> MemoryMut {
        let memory = MemoryMut::map_anon(bytes).expect("not enough memory for a pattern table");
        #[cfg(target_os = "linux")]
        let _only_advice = memory.advise(memmap2::Advice::HugePage);
        memory
    }

    pub fn read_only(memory: MemoryMut) -> Memory {
        memory.make_read_only().expect("our own memory can be protected")
    }

    pub fn in_parallel<T: Send, E: Send>(
        tasks: Vec<T>,
        work: impl Fn(T) -> Result<(), E> + Sync + Send,
    ) -> Result<(), E> {
        tasks.into_par_iter().try_for_each(work)
    }
}

/// The same with no files and no threads.
#[cfg(not(feature = "cli"))]
mod system {
    use std::ops::{Deref, DerefMut};

    /// Bytes that are aligned as words are, like those of a mapping.
    pub struct Memory(Vec<u32>);

    impl Deref for Memory {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            bytemuck::cast_slice(&self.0)
        }
    }

    impl DerefMut for Memory {
        fn deref_mut(&mut self) -> &mut [u8] {
            bytemuck::cast_slice_mut(&mut self.0)
        }
    }

    pub fn zeroed(bytes: usize) -> Memory {
        Memory(vec![0; bytes.div_ceil(4)])
    }

    pub fn read_only(memory: Memory) -> Memory {
        memory
    }

    pub fn in_parallel<T, E>(tasks: Vec<T>, work: impl Fn(T) -> Result<(), E>) -> Result<(), E> {
        tasks.into_iter().try_for_each(work)
    }
}

/// Starts to fetch an item that will be read soon. An index out of range does no harm.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, which never faults or writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has this instruction, which never faults or writes.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

/// Runs `work`, and whatever is inlined into it, with the bit instructions of newer processors.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
        fn recent<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
        {
            // SAFETY: the processor has just been asked for each of these features.
            return unsafe { recent(work) };
        }
    }
    work()
}

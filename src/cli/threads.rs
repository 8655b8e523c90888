//! Starts the pool of threads, with as many as the system will give.

use std::num::NonZero;
use std::sync::mpsc::channel;
use std::{io, thread};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// As much as a main thread gets, so that a search that fits on one thread fits on any.
pub const STACK_BYTES: usize = 8 << 20;

/// Says how many threads to work on: `wanted`, or one a core, or fewer under a limit.
pub fn start_pool(wanted: Option<usize>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    // Rayon has no pool at all once a thread fails to start, so they are started first.
    let start = |_| {
        let (sender, receiver) = channel::<ThreadBuilder>();
        let serve = move || receiver.recv().map(ThreadBuilder::run);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).ok().map(|_| sender)
    };
    let count = wanted.unwrap_or_else(cores).min(affordable());
    let started: Vec<_> = (0..count).map_while(start).collect();
    let pool = ThreadPoolBuilder::new().num_threads(started.len().max(1));
    let pool = if started.is_empty() { pool.use_current_thread() } else { pool };
    let hand_over = |worker: ThreadBuilder| {
        started[worker.index()].send(worker).map_err(|_| io::ErrorKind::BrokenPipe.into())
    };
    // This fails only if there is a pool already.
    let _ = pool.spawn_handler(hand_over).build_global();
    started.len().max(1)
}

/// How many threads leave room for the work within the limit on memory.
fn affordable() -> usize {
    /// A thread of the pool and one of a batch, each with a stack and the allocators' reserves.
    const ADDRESS_SPACE_EACH: usize = 400 << 20;
    #[cfg(unix)]
    let limit = super::system::memory_limit();
    #[cfg(not(unix))]
    let limit = usize::MAX;
    (limit / ADDRESS_SPACE_EACH).max(1)
}

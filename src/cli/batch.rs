//! Many jobs on many threads, with their results in order and few of them held at once.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::exit::Stop;
use super::setup::Setup;
use super::threads::STACK_BYTES;

/// How far each thread may run ahead of the oldest unfinished job.
const MAX_AHEAD: usize = 64;

struct Delivery<R, D> {
    deliver: D,
    waiting: BTreeMap<usize, R>,
    next: usize,
    stop: Option<Stop>,
}

/// Runs `work` on each job, and hands the results to `deliver` in order until that fails.
pub fn in_order<J, R: Send>(
    setup: &Setup,
    mut jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), Stop> + Send,
) -> Result<(), Stop> {
    if setup.threads == 1 {
        return jobs.try_for_each(|job| deliver(work(job)));
    }
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let delivery = Mutex::new(Delivery { deliver, waiting: BTreeMap::new(), next: 0, stop: None });
    let room = Condvar::new();
    let next_job = || lock(&jobs).next();
    let worker = || {
        while let Some((number, job)) = next_job() {
            let result = work(job);
            let mut delivery = lock(&delivery);
            let was_full = delivery.waiting.len() >= MAX_AHEAD * setup.threads;
            delivery.accept(number, result);
            if was_full {
                room.notify_all();
            }
            let is_full = |it: &mut Delivery<R, _>| it.waiting.len() >= MAX_AHEAD * setup.threads;
            let delivery =
                room.wait_while(delivery, is_full).unwrap_or_else(PoisonError::into_inner);
            if delivery.stop.is_some() {
                return setup.context.deadline.cancel();
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..setup.threads {
            // With fewer threads than asked for, the work is only slower.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        }
        worker();
    });
    lock(&delivery).stop.take().map_or(Ok(()), Err)
}

impl<R, D: FnMut(R) -> Result<(), Stop>> Delivery<R, D> {
    fn accept(&mut self, number: usize, result: R) {
        self.waiting.insert(number, result);
        while self.stop.is_none()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.stop = (self.deliver)(result).err();
        }
        if self.stop.is_some() {
            self.waiting.clear();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Shares one iteration among threads, with the same result as on one.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::batch::{Iteration, Node, Searcher};
use crate::work::{Deadline, TimedOut};

/// A smaller iteration is over before other threads could help.
const WORTH_SHARING: u64 = 200_000;
const NODES_A_TASK: u64 = 20_000;
const MAX_TASKS: u64 = 1 << 13;
/// A task starts from several neighbouring subtrees, which fills its first batches.
const ROOTS_A_TASK: usize = 4;

/// How many threads of this process are searching. Only idle ones are asked to help, so that no
/// board waits in the pool's queue behind another.
static BUSY: AtomicUsize = AtomicUsize::new(0);

struct BusyThread;

impl BusyThread {
    fn begin() -> Self {
        BUSY.fetch_add(1, Relaxed);
        Self
    }

    fn if_idle() -> Option<Self> {
        let one_more = |busy| (busy < rayon::current_num_threads()).then_some(busy + 1);
        BUSY.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Self)
    }
}

impl Drop for BusyThread {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, Relaxed);
    }
}

/// The first goal within the bound, in an iteration of about `expected` nodes.
pub fn first_goal<const GROUPS: usize>(
    iteration: &Iteration<GROUPS>,
    root: Node<GROUPS>,
    expected: u64,
    deadline: &Deadline,
    nodes: &mut u64,
) -> Result<Option<Node<GROUPS>>, TimedOut> {
    let _busy = BusyThread::begin();
    if expected < WORTH_SHARING || rayon::current_num_threads() == 1 {
        return iteration.first_goal(root, deadline, nodes);
    }

    let mut searcher = Searcher::new(iteration);
    let wanted = (expected / NODES_A_TASK).min(MAX_TASKS) as usize * ROOTS_A_TASK;
    let mut roots = vec![root];
    while roots.len() < wanted && roots.first().is_some_and(|it| it.depth() < iteration.bound) {
        roots = searcher.next_level(&roots);
    }
    let tasks = Tasks {
        iteration,
        deadline,
        tasks: roots.rchunks(ROOTS_A_TASK).collect(),
        next: AtomicUsize::new(0),
        end: AtomicUsize::new(usize::MAX),
        outcome: Mutex::new(Ok(None)),
        nodes: AtomicU64::new(searcher.nodes),
    };
    rayon::in_place_scope(|scope| {
        tasks.work(|| {
            while let Some(busy) = BusyThread::if_idle() {
                scope.spawn(|_| {
                    tasks.work(|| ());
                    drop(busy);
                });
            }
        });
    });
    *nodes += tasks.nodes.into_inner();
    tasks.outcome.into_inner().expect("no search panics")
}

struct Tasks<'a, const GROUPS: usize> {
    iteration: &'a Iteration<'a, GROUPS>,
    deadline: &'a Deadline,
    /// In the order of their moves.
    tasks: Vec<&'a [Node<GROUPS>]>,
    next: AtomicUsize,
    /// The first task that found a goal or ran out of time. No later one matters.
    end: AtomicUsize,
    outcome: Mutex<Result<Option<Node<GROUPS>>, TimedOut>>,
    nodes: AtomicU64,
}

impl<const GROUPS: usize> Tasks<'_, GROUPS> {
    fn work(&self, call_helpers: impl Fn()) {
        let mut searcher = Searcher::new(self.iteration);
        loop {
            let turn = self.next.fetch_add(1, Relaxed);
            if turn >= self.tasks.len().min(self.end.load(Relaxed)) {
                break;
            }
            call_helpers();
            // A task that is overtaken stops as if its time were up; `finish` then ignores it.
            let go_on = || {
                if turn < self.end.load(Relaxed) { self.deadline.check() } else { Err(TimedOut) }
            };
            let outcome =
                go_on().and_then(|()| searcher.first_goal(self.tasks[turn].to_vec(), go_on));
            if !matches!(outcome, Ok(None)) {
                self.finish(turn, outcome);
            }
        }
        self.nodes.fetch_add(searcher.nodes, Relaxed);
    }

    fn finish(&self, turn: usize, outcome: Result<Option<Node<GROUPS>>, TimedOut>) {
        let mut first = self.outcome.lock().expect("no search panics");
        if turn < self.end.fetch_min(turn, Relaxed) {
            *first = outcome;
        }
    }
}

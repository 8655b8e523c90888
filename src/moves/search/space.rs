//! The moves from a packed state, found on bitboards as small as the level allows.

use std::cell::OnceCell;
use std::ops::Range;

use smallvec::SmallVec;

use super::bits::{Bits, Plane, count_common, flip, has, ones};
use super::corrals::Corrals;
use super::ground::Task;
use super::packing::Packing;
use crate::grid::Cell;
use crate::moves::level::Floor;
use crate::moves::rules::Reach;

/// How one state comes from another.
#[derive(Clone, Copy, Debug)]
pub enum Edge {
    Slide {
        from: u32,
        to: u32,
    },
    /// The two differ if the action repeats.
    Action {
        first: u32,
        last: u32,
    },
}

#[derive(Default)]
pub struct Successors {
    states: Vec<u64>,
    edges: Vec<(Edge, u32)>,
}

impl Successors {
    /// Each state, with its edge and that edge's cost.
    pub fn iter(&self, words: usize) -> impl Iterator<Item = (&[u64], Edge, u32)> {
        self.states
            .chunks_exact(words)
            .zip(&self.edges)
            .map(|(state, &(edge, cost))| (state, edge, cost))
    }

    fn push(&mut self, state: &[u64], edge: Edge, cost: u32) -> &mut [u64] {
        let start = self.states.len();
        match state {
            // Most boards of blocks fit one word, and a call to copy it would cost more than the move.
            &[word] => self.states.push(word),
            _ => self.states.extend_from_slice(state),
        }
        self.edges.push((edge, cost));
        &mut self.states[start..]
    }

    fn slide(&mut self, state: &[u64], from: usize, to: usize) {
        let next = self.push(state, Edge::Slide { from: from as u32, to: to as u32 }, 1);
        flip(next, from);
        flip(next, to);
    }
}

pub trait Space {
    /// Leaves out moves that lose, or that another order of moves does as well.
    fn expand(&mut self, state: &[u64], out: &mut Successors);

    fn features(&self, state: &[u64]) -> Features;
}

/// What tells the greedy search one sort of position from another.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Features {
    /// The pieces that are where they may stay, in their turn if there is an order.
    pub placed: u32,
    /// Into how many areas the pieces cut a walker's floor.
    pub areas: u32,
}

pub fn space_of(task: &Task) -> Box<dyn Space> {
    let frame = Frame::around(task);
    match frame.area.div_ceil(64) {
        ..=1 => Box::new(Bitboards::<1>::new(task, frame)),
        2 => Box::new(Bitboards::<2>::new(task, frame)),
        3..=4 => Box::new(Bitboards::<4>::new(task, frame)),
        5..=8 => Box::new(Bitboards::<8>::new(task, frame)),
        _ => Box::new(Bitboards::<40>::new(task, frame)),
    }
}

/// The smallest rectangle that holds all the floor.
#[derive(Clone, Copy)]
pub struct Frame {
    corner: Cell,
    width: usize,
    area: usize,
}

impl Frame {
    fn around(task: &Task) -> Self {
        let span = |along: fn(Cell) -> usize| {
            let places = || floor(task).map(along);
            let low = places().min().unwrap_or(0);
            (low, places().max().unwrap_or(0) + 1 - low)
        };
        let ((top, height), (left, width)) = (span(Cell::row), span(Cell::column));
        Self { corner: Cell::new(top, left), width, area: height * width }
    }

    pub fn bit(self, cell: Cell) -> usize {
        (cell.row() - self.corner.row()) * self.width + cell.column() - self.corner.column()
    }
}

fn floor<'a>(task: &'a Task) -> impl Iterator<Item = Cell> + 'a {
    task.level.floor.iter().filter(|(_, floor)| **floor != Floor::Wall).map(|(cell, _)| cell)
}

const NO_FACT: u32 = u32::MAX;

struct Placed<const W: usize> {
    cover: Bits<W>,
    slides: [u32; 4],
    reach: Option<Reach>,
}

/// An action, without the facts of a merged walker.
struct Step<const W: usize> {
    needs: SmallVec<[u32; 4]>,
    flips: SmallVec<[u32; 4]>,
    empty: Bits<W>,
    /// The cells that fill or empty.
    changed: Bits<W>,
    /// The walker's cells before and after.
    walk: (usize, usize),
    /// Where a piece arrives that may be frozen there.
    arrival: Option<usize>,
    cost: u32,
    then: Option<usize>,
}

struct Bitboards<const W: usize> {
    plane: Plane<W>,
    facts: Vec<Placed<W>>,
    steps: Vec<Step<W>>,
    /// The steps to try for each fact that holds, and at the end those to try always.
    triggers: Vec<Vec<usize>>,
    /// For a fact that may freeze, each way to move it, as the cells where its like must not be.
    exits: Vec<Vec<Bits<W>>>,
    classes: Vec<Range<usize>>,
    forbidden: Vec<u64>,
    walker: Range<usize>,
    /// The walker's fact for each cell.
    walker_facts: Vec<usize>,
    corrals: Option<Corrals<W>>,
    packing: OnceCell<Packing<W>>,
    start: Vec<u64>,
    counts_steps: bool,
    present: Vec<usize>,
    scratch: Vec<usize>,
    is_seen: Vec<bool>,
}

impl<const W: usize> Bitboards<W> {
    fn new(task: &Task, frame: Frame) -> Self {
        let bits = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.map(|it| frame.bit(it)).collect::<Bits<W>>()
        };
        let plane = Plane {
            floor: bits(&mut floor(task)),
            width: frame.width,
            joined: bits(
                &mut floor(task).filter(|&cell| task.level.floor_at(cell, (0, -1)).is_some()),
            ),
        };
        let facts: Vec<Placed<W>> = Vec::from_iter((0..task.facts.len()).map(|fact| Placed {
            cover: bits(&mut task.cells(fact)),
            slides: task.facts[fact].slides.map(|next| next.map_or(NO_FACT, |it| it as u32)),
            reach: task.reach(fact),
        }));
        let walker = task.walker.map_or(0..0, |class| task.classes[class].facts.clone());
        let mut walker_facts = vec![0; frame.area];
        walker.clone().for_each(|fact| walker_facts[frame.bit(task.facts[fact].cell)] = fact);
        let class_of = |fact: usize| &task.classes[task.facts[fact].class];
        let may_freeze = |fact: usize| {
            class_of(fact).is_tracked && Some(class_of(fact).kind) != task.level.rules.steered
        };

        let (mut steps, mut triggers) = (Vec::new(), vec![Vec::new(); facts.len() + 1]);
        let mut exits = vec![Vec::new(); facts.len()];
        for (index, action) in task.actions.iter().enumerate() {
            let own = |all: &[usize]| -> SmallVec<[u32; 4]> {
                all.iter().filter(|it| !walker.contains(it)).map(|&it| it as u32).collect()
            };
            let (needs, flips, empty) =
                (own(&action.needs), own(&action.flips), bits(&mut action.empty.iter().copied()));
            if !action.is_walk || walker.is_empty() {
                triggers[needs.first().map_or(facts.len(), |&it| it as usize)].push(index);
            }
            for &(from, _) in action.moved.iter().filter(|it| may_freeze(it.0)) {
                let others = action.needs.iter().filter(|it| !class_of(from).facts.contains(it));
                exits[from].push(others.fold(empty, |all, &other| all | facts[other].cover));
            }
            let walked = action.moved.iter().find(|it| walker.contains(&it.0));
            let walked_to = walked.map_or(action.cells.0, |it| task.facts[it.1].cell);
            steps.push(Step {
                changed: flips.iter().fold(Bits::EMPTY, |all, &it| all ^ facts[it as usize].cover),
                walk: (frame.bit(action.cells.0), frame.bit(walked_to)),
                arrival: action.moved.iter().map(|it| it.1).find(|&it| may_freeze(it)),
                cost: action.cost,
                then: action.then,
                needs,
                flips,
                empty,
            });
        }
        Self {
            corrals: Corrals::new(task, frame),
            packing: OnceCell::new(),
            start: task.start.clone(),
            classes: (0..facts.len()).map(|fact| class_of(fact).facts.clone()).collect(),
            forbidden: task.goal.forbidden.clone(),
            counts_steps: task.counts_steps,
            is_seen: vec![false; facts.len()],
            present: Vec::new(),
            scratch: Vec::new(),
            plane,
            facts,
            steps,
            triggers,
            exits,
            walker,
            walker_facts,
        }
    }

    fn occupied(&self, state: &[u64]) -> Bits<W> {
        let pieces = ones(state).filter(|fact| !self.walker.contains(fact));
        pieces.fold(Bits::EMPTY, |all, fact| all | self.facts[fact].cover)
    }

    fn slide(&mut self, state: &[u64], from: usize, others: Bits<W>, out: &mut Successors) {
        let facts = &self.facts;
        let next = |at: usize, way: usize| {
            let to = facts[at].slides[way] as usize;
            facts.get(to).is_some_and(|it| !it.cover.meets(others)).then_some(to)
        };
        let ray = |way| std::iter::successors(next(from, way), move |&at| next(at, way));
        match facts[from].reach {
            None => {}
            Some(Reach::UntilBlocked) => {
                (0..4).filter_map(|way| ray(way).last()).for_each(|to| out.slide(state, from, to))
            }
            _ if self.counts_steps => {
                (0..4).filter_map(|way| next(from, way)).for_each(|to| out.slide(state, from, to))
            }
            Some(Reach::Straight) => {
                (0..4).for_each(|way| ray(way).for_each(|to| out.slide(state, from, to)))
            }
            Some(Reach::RoundCorners) => {
                let (found, mut done) = (&mut self.scratch, 0);
                found.clear();
                found.push(from);
                self.is_seen[from] = true;
                while let Some(&at) = found.get(done) {
                    for to in (0..4).filter_map(|way| next(at, way)) {
                        if !std::mem::replace(&mut self.is_seen[to], true) {
                            found.push(to);
                            out.slide(state, from, to);
                        }
                    }
                    done += 1;
                }
                found.iter().for_each(|&at| self.is_seen[at] = false);
            }
        }
    }

    /// Whether `arrival` is among pieces that hold each other fast, with one where it may not stay.
    fn is_frozen(&self, state: &[u64], arrival: usize, occupied: Bits<W>) -> bool {
        let can_leave =
            |fact: usize, held: Bits<W>| self.exits[fact].iter().any(|it| !it.meets(held));
        if can_leave(arrival, occupied) {
            return false;
        }
        let mut frozen: SmallVec<[usize; 32]> =
            ones(state).filter(|it| self.classes[arrival].contains(it)).collect();
        let mut held = frozen.iter().fold(Bits::EMPTY, |all, &it| all | self.facts[it].cover);
        loop {
            let count = frozen.len();
            frozen.retain(|&mut fact| {
                let leaves = can_leave(fact, held);
                if leaves {
                    held = held - self.facts[fact].cover;
                }
                !leaves
            });
            if frozen.len() == count {
                return frozen.iter().any(|&fact| has(&self.forbidden, fact));
            }
        }
    }

    /// `walker` is its fact and the cells that it can walk to.
    fn act(
        &self,
        state: &[u64],
        first: usize,
        mut occupied: Bits<W>,
        walker: Option<(usize, Bits<W>)>,
        out: &mut Successors,
    ) {
        let applies = |step: &Step<W>, state: &[u64], occupied: Bits<W>| {
            !step.empty.meets(occupied) && step.needs.iter().all(|&fact| has(state, fact as usize))
        };
        let step = &self.steps[first];
        if walker.is_some_and(|(_, reach)| !reach.has(step.walk.0))
            || !applies(step, state, occupied)
        {
            return;
        }
        let edge = |last: usize| Edge::Action { first: first as u32, last: last as u32 };
        let (next, mut last) = (out.push(state, edge(first), step.cost), first);
        loop {
            self.steps[last].flips.iter().for_each(|&fact| flip(next, fact as usize));
            occupied = occupied ^ self.steps[last].changed;
            match self.steps[last].then.filter(|&it| applies(&self.steps[it], next, occupied)) {
                Some(then) => last = then,
                None => break,
            }
        }
        if step.arrival.is_some_and(|fact| self.is_frozen(next, fact, occupied)) {
            out.states.truncate(out.states.len() - state.len());
            out.edges.pop();
            return;
        }
        if let Some((fact, _)) = walker {
            // The first cell that it can walk to stands for them all.
            let reach = self.plane.flood(Bits::one(step.walk.1), self.plane.floor - occupied);
            flip(next, fact);
            flip(next, self.walker_facts[reach.first().unwrap_or(step.walk.1)]);
        }
        if let Some(entry) = out.edges.last_mut() {
            entry.0 = edge(last);
        }
    }
}

impl<const W: usize> Space for Bitboards<W> {
    fn expand(&mut self, state: &[u64], out: &mut Successors) {
        out.states.clear();
        out.edges.clear();
        let (mut present, mut occupied, mut walker) =
            (std::mem::take(&mut self.present), Bits::EMPTY, None);
        present.clear();
        for fact in ones(state) {
            if self.walker.contains(&fact) {
                walker = Some(fact);
            } else {
                occupied |= self.facts[fact].cover;
                present.push(fact);
            }
        }
        let walker = walker
            .map(|it| (it, self.plane.flood(self.facts[it].cover, self.plane.floor - occupied)));
        if let (Some(corrals), Some((_, reach))) = (&self.corrals, walker)
            && let Some(urgent) = corrals.urgent(&self.plane, occupied, reach)
        {
            present.retain(|&fact| self.facts[fact].cover.meets(urgent));
        }
        for &fact in &present {
            self.slide(state, fact, occupied - self.facts[fact].cover, out);
        }
        if !self.steps.is_empty() {
            for &fact in present.iter().chain([&self.facts.len()]) {
                self.triggers[fact]
                    .iter()
                    .for_each(|&step| self.act(state, step, occupied, walker, out));
            }
        }
        self.present = present;
    }

    fn features(&self, state: &[u64]) -> Features {
        let pieces = self.occupied(state);
        let (mut open, mut areas) = (self.plane.floor - pieces, 0);
        while let Some(cell) = open.first().filter(|_| !self.walker.is_empty()) {
            open = open - self.plane.flood(Bits::one(cell), open);
            areas += 1;
        }
        let placed = match &self.corrals {
            Some(rules) => {
                let plan = || Packing::new(&self.plane, rules, self.occupied(&self.start));
                self.packing.get_or_init(plan).progress(pieces)
            }
            None => count_common(state, state) - count_common(state, &self.forbidden),
        };
        Features { placed: placed as u32, areas }
    }
}

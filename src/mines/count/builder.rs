//! Builds the decision diagram of a component from the top down, one group of cells at a time. The
//! method is frontier-based search: Kawahara, Inoue, Iwashita and Minato, "Frontier-based search
//! for enumerating all constrained subgraphs with compressed representation", 2017.
//!
//! A state is what each half-counted number still needs, four bits apiece. Layouts that lead to
//! the same state share a node from there on, which is what makes a long component cheap.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Stop;
use super::diagram::{Diagram, Edge, Layer};
use super::groups::{Group, Grouper};
use crate::mines::clue::Clue;
use crate::mines::padded_grid::{PaddedGrid, popcount};
use crate::work::Deadline;

type State = u128;

/// With the weights that go with them, so many edges take about 250 MB.
const MAX_EDGES: usize = 6_000_000;
/// Up to so many states in a layer, a scan finds one sooner than a hash does.
const SCANNED_STATES: usize = 12;
const MAX_WATCHED: u8 = 8;
const EDGES_BETWEEN_CLOCK_CHECKS: usize = 1 << 14;

/// A clue's part in the state.
#[derive(Clone, Copy, Debug)]
struct Slot {
    /// Where its four bits are, once it is begun.
    shift: Option<u32>,
    /// How many of its cells are still to come.
    room: u8,
}

/// Working space for one board, kept so that small jobs allocate little.
#[derive(Debug)]
pub struct DiagramBuilder {
    pub grouper: Grouper,
    states: States,
}

#[derive(Debug, Default)]
struct States {
    slots: Vec<Slot>,
    free_slots: u32,
    current: Vec<State>,
    next: Vec<State>,
    places: FxHashMap<State, usize>,
    /// The node of the first current state.
    first_node: usize,
}

impl DiagramBuilder {
    pub fn new(grid: &PaddedGrid) -> Self {
        Self { grouper: Grouper::new(grid), states: States::default() }
    }

    /// Every way to meet the clues. `None` if there is none.
    pub fn build(&mut self, clues: &[Clue], deadline: &Deadline) -> Result<Option<Diagram>, Stop> {
        self.build_watching(clues, false, deadline)
    }

    /// With `watch`, the first clue is a number not yet seen, and the component has an ending for
    /// each value that it could have.
    pub fn build_watching(
        &mut self,
        clues: &[Clue],
        watch: bool,
        deadline: &Deadline,
    ) -> Result<Option<Diagram>, Stop> {
        if !clues.iter().all(|clue| clue.is_possible()) {
            return Ok(None);
        }
        let states = &mut self.states;
        states.begin(clues, watch);
        let groups = self.grouper.group(clues);
        let mut layers = Vec::with_capacity(groups.len());
        let mut edges = Vec::with_capacity(4 * groups.len());
        let mut next_check = EDGES_BETWEEN_CLOCK_CHECKS;
        for group in groups {
            states.advance(group, clues, &mut edges)?;
            if states.current.is_empty() {
                return Ok(None);
            }
            layers.push(Layer { spots: group.spots, edges_end: edges.len() });
            if edges.len() >= next_check {
                deadline.check()?;
                next_check = edges.len() + EDGES_BETWEEN_CLOCK_CHECKS;
            }
        }
        Ok(Some(Diagram::new(layers, edges, states.first_node, states.current.len())))
    }

    /// For each ending of the component last built, how many of its watched cells are mines.
    pub fn watched_mines(&self) -> SmallVec<[u8; 9]> {
        self.states.current.iter().map(|&spare| MAX_WATCHED - spare as u8).collect()
    }
}

impl States {
    fn begin(&mut self, clues: &[Clue], watch: bool) {
        self.slots.clear();
        self.slots.extend(
            clues.iter().map(|clue| Slot { shift: None, room: popcount(clue.cells) as u8 }),
        );
        self.free_slots = u32::MAX;
        self.current.clear();
        self.current.push(0);
        self.first_node = 0;
        if watch {
            // It takes up to eight mines, and has room to spare whatever it is given.
            self.slots[0] = Slot { shift: Some(0), room: 2 * MAX_WATCHED };
            self.free_slots -= 1;
            self.current[0] = MAX_WATCHED.into();
        }
    }

    /// Moves past one group, adding an edge for each number of mines that each state allows it.
    fn advance(
        &mut self,
        group: &Group,
        clues: &[Clue],
        edges: &mut Vec<Edge>,
    ) -> Result<(), Stop> {
        let size = group.spots.len() as u8;
        let (mut new_needs, mut one_mine, mut finished): (State, State, u32) = (0, 0, 0);
        let mut limits = [(0, 0); 8];
        for (limit, index) in limits.iter_mut().zip(group.clues.indices()) {
            let slot = &mut self.slots[index];
            let shift = match slot.shift {
                Some(shift) => shift,
                None if self.free_slots == 0 => return Err(Stop::TooHard),
                None => {
                    let shift = 4 * self.free_slots.trailing_zeros();
                    self.free_slots &= self.free_slots - 1;
                    new_needs |= (clues[index].need as State) << shift;
                    *slot.shift.insert(shift)
                }
            };
            slot.room -= size;
            finished |= u32::from(slot.room == 0) << (shift / 4);
            one_mine |= 1 << shift;
            *limit = (shift, slot.room);
        }
        self.free_slots |= finished;

        let first_next = self.first_node + self.current.len();
        let hashed = self.current.len() > SCANNED_STATES;
        for (place, &state) in self.current.iter().enumerate() {
            let state = state | new_needs;
            let (mut fewest, mut most) = (0, size);
            for &(shift, room) in &limits[..group.clues.len()] {
                let need = (state >> shift) as u8 & 15;
                fewest = fewest.max(need.saturating_sub(room));
                most = most.min(need);
            }
            for mines in fewest..most + 1 {
                let after = state - one_mine * State::from(mines);
                let fresh = self.next.len();
                let target = if hashed {
                    *self.places.entry(after).or_insert(fresh)
                } else {
                    self.next.iter().position(|&known| known == after).unwrap_or(fresh)
                };
                if target == fresh {
                    self.next.push(after);
                }
                let (from, to) = ((self.first_node + place) as u32, (first_next + target) as u32);
                edges.push(Edge { from, to, mines });
            }
            if edges.len() > MAX_EDGES {
                self.next.clear();
                self.places = FxHashMap::default();
                return Err(Stop::TooHard);
            }
        }
        if hashed {
            self.places.clear();
            self.places.shrink_to(4 * self.next.len().max(256));
        }
        self.first_node = first_next;
        std::mem::swap(&mut self.current, &mut self.next);
        self.next.clear();
        Ok(())
    }
}

//! A beam search, in a window of the board, through a series of subgoals.
//!
//! A subgoal is usually to bring one tile to a square. Of the many ways to reach it, the beam keeps
//! those that leave the other tiles nearest home, and starts the next subgoal from all of them.

use super::costs::{Costs, MOVE, PackedCell, carrying};
use super::region::Region;
use super::storage::{BoardPool, MoveTree, TranspositionTable, keep_best};
use crate::grid::{Cell, Direction};
use crate::slider::scramble::Scramble;
use crate::work::{Deadline, TimedOut};

/// Once a subgoal is done on one board, the others get so many more moves to do it better.
const EXTRA_ROUNDS: usize = 16;
/// A board that costs this much more than the best finished one is dropped.
const MARGIN: i32 = 16 * MOVE;

#[derive(Clone, Copy)]
pub enum Subgoal {
    /// Brings the tile that belongs on `tile` to a square, `unless` both of a pair are home.
    Carry { tile: Cell, to: Cell, unless: Option<[Cell; 2]> },
    /// Brings every tile of the window home, `within` so many moves.
    Everything { within: usize },
}

/// One square of the window.
#[derive(Clone, Copy)]
struct Square {
    cell: PackedCell,
    is_locked: bool,
    /// The square in each direction, or this one at an edge.
    beside: [u16; 4],
}

/// A board of the beam.
#[derive(Clone, Copy)]
struct State {
    /// The moves made, plus the change in what the tiles will cost from where they are.
    cost: i32,
    moves: u32,
    hash: u32,
    last_move: u32,
    copy: u32,
    blank: u16,
    came_from: u16,
    /// The square of the subgoal's tile.
    carried: u16,
}

/// A move from one of the active boards.
#[derive(Clone, Copy)]
struct Child {
    rank: i32,
    parent: u16,
    way: Direction,
}

pub struct Beam<'a> {
    costs: &'a Costs,
    width: usize,
    window: Region,
    squares: Vec<Square>,
    /// What the tiles of the first board cost.
    initial_cost: i32,
    /// The boards on which the last subgoal is done.
    done: Vec<State>,
    boards: BoardPool,
    tree: MoveTree,
    seen: TranspositionTable,
    pub nodes: u64,
}

impl<'a> Beam<'a> {
    /// `width` is how many boards are kept after each move, at most 65,536.
    pub fn new(board: &Scramble, window: Region, width: usize, costs: &'a Costs) -> Self {
        let square = |cell: Cell| {
            let step = |way| board.size().step(cell, way).filter(|&next| window.contains(next));
            let beside = Direction::ALL.map(|way| window.index(step(way).unwrap_or(cell)) as u16);
            Square { cell: cell.into(), is_locked: false, beside }
        };
        let tiles = window.cells().filter(|&cell| cell != board.blank());
        let tile_costs = tiles.map(|cell| costs.of(cell.into(), board.home(cell).into()));
        let blank = window.index(board.blank()) as u16;
        let first = State {
            cost: 0,
            moves: 0,
            hash: 1,
            last_move: 0,
            copy: 0,
            blank,
            came_from: blank,
            carried: 0,
        };
        Self {
            costs,
            width,
            window,
            squares: window.cells().map(square).collect(),
            initial_cost: tile_costs.fold(0, i32::saturating_add),
            done: vec![first],
            boards: BoardPool::new(window.cells().map(|cell| board.home(cell).into()).collect()),
            tree: MoveTree::new(),
            seen: TranspositionTable::new(width),
            nodes: 0,
        }
    }

    pub fn set_locked(&mut self, square: Cell, is_locked: bool) {
        if self.window.contains(square) {
            self.squares[self.window.index(square)].is_locked = is_locked;
        }
    }

    /// The moves to the best board so far.
    pub fn best_moves(&self) -> Vec<Direction> {
        self.best_done().map(|state| self.tree.moves_to(state.last_move)).unwrap_or_default()
    }

    fn best_done(&self) -> Option<State> {
        self.done.iter().copied().min_by_key(|state| state.cost)
    }

    /// Seeks a subgoal from every board that finished the last. If none succeeds the answer is
    /// false, and all that is left to ask for is the `best_moves` from before.
    pub fn run(&mut self, subgoal: Subgoal, deadline: &Deadline) -> Result<bool, TimedOut> {
        let fallback = self.best_done();
        let mut active = self.begin(subgoal);
        let (mut rounds, extra_rounds) = match subgoal {
            Subgoal::Everything { within } => (within, 0),
            Subgoal::Carry { .. } => {
                let shortest = active.iter().map(|state| self.to_go(subgoal, state)).min();
                (3 * EXTRA_ROUNDS + 2 * shortest.unwrap_or(0) as usize, EXTRA_ROUNDS)
            }
        };
        let mut best = self.best_done().map(|state| state.cost);
        let (mut children, mut next) = (Vec::new(), Vec::new());
        while !active.is_empty() && rounds > 0 {
            self.expand(
                subgoal,
                &active,
                best.map_or(i32::MAX, |cost| cost + MARGIN),
                &mut children,
            );
            keep_best(&mut children, self.width, |child| child.rank);
            let before = self.done.len();
            self.advance(subgoal, &active, &children, &mut next);
            std::mem::swap(&mut active, &mut next);
            best = self.done[before..].iter().map(|state| state.cost).chain(best).min();
            rounds = if best.is_some() { extra_rounds.min(rounds - 1) } else { rounds - 1 };
            deadline.check()?;
        }
        keep_best(&mut self.done, self.width, |state| state.cost);
        self.boards.release_all_but(self.done.iter().map(|state| state.copy));
        self.done.extend(fallback.filter(|_| best.is_none()));
        Ok(best.is_some())
    }

    /// Takes out the boards on which the subgoal is still to do.
    fn begin(&mut self, subgoal: Subgoal) -> Vec<State> {
        self.seen.clear();
        let mut active = Vec::new();
        for mut state in std::mem::take(&mut self.done) {
            let mut is_skipped = false;
            if let Subgoal::Carry { tile, unless, .. } = subgoal {
                let homes = self.boards.get(state.copy);
                let holds = |square, tile: Cell| {
                    homes[square] == PackedCell::from(tile) && square != usize::from(state.blank)
                };
                let is_home = |tile| holds(self.window.index(tile), tile);
                is_skipped = unless.is_some_and(|pair| pair.into_iter().all(is_home));
                let carried = (0..homes.len()).find(|&square| holds(square, tile));
                state.carried = carried.expect("the window holds the errand's tile") as u16;
            }
            let is_done = is_skipped || self.is_done(subgoal, &state);
            if is_done { &mut self.done } else { &mut active }.push(state);
        }
        active
    }

    #[inline(always)]
    fn cell(&self, square: u16) -> PackedCell {
        self.squares[usize::from(square)].cell
    }

    #[inline(always)]
    fn to_go(&self, subgoal: Subgoal, state: &State) -> i32 {
        match subgoal {
            Subgoal::Carry { to, .. } => {
                carrying(self.cell(state.blank), self.cell(state.carried), to.into())
            }
            Subgoal::Everything { .. } => 0,
        }
    }

    #[inline(always)]
    fn is_done(&self, subgoal: Subgoal, state: &State) -> bool {
        match subgoal {
            Subgoal::Carry { to, .. } => self.cell(state.carried) == to.into(),
            Subgoal::Everything { .. } => {
                state.moves as i32 * MOVE - state.cost == self.initial_cost
            }
        }
    }

    /// The state after the tile on `from` slides. Its copy and last move are still the old ones.
    #[inline(always)]
    fn after(&self, old: &State, from: u16) -> State {
        let home = self.boards.get(old.copy)[usize::from(from)];
        let change =
            self.costs.of(self.cell(old.blank), home) - self.costs.of(self.cell(from), home);
        State {
            cost: old.cost + MOVE + change,
            moves: old.moves + 1,
            hash: old.hash ^ home.hash_on(old.blank) ^ home.hash_on(from),
            blank: from,
            came_from: old.blank,
            carried: if old.carried == from { old.blank } else { old.carried },
            ..*old
        }
    }

    /// Lists the moves that rank below `cutoff`.
    fn expand(
        &mut self,
        subgoal: Subgoal,
        active: &[State],
        cutoff: i32,
        children: &mut Vec<Child>,
    ) {
        // Which moves are open is unpredictable, so each is written down and only then counted.
        children.resize(4 * active.len(), Child { rank: 0, parent: 0, way: Direction::Up });
        let mut count = 0;
        for (parent, state) in active.iter().enumerate() {
            let beside = self.squares[usize::from(state.blank)].beside;
            for (way, next) in Direction::ALL.into_iter().zip(beside) {
                children[count] = Child { rank: 0, parent: parent as u16, way };
                let is_locked = self.squares[usize::from(next)].is_locked;
                count +=
                    usize::from((next != state.blank) & (next != state.came_from) & !is_locked);
            }
        }
        self.nodes += count as u64;
        let mut kept = 0;
        for turn in 0..count {
            let child = children[turn];
            let state = self.child_state(active, child);
            let rank = state.cost + MOVE * self.to_go(subgoal, &state);
            children[kept] = Child { rank, ..child };
            kept += usize::from(rank < cutoff);
        }
        children.truncate(kept);
    }

    #[inline(always)]
    fn child_state(&self, active: &[State], child: Child) -> State {
        let parent = &active[usize::from(child.parent)];
        self.after(parent, self.squares[usize::from(parent.blank)].beside[child.way as usize])
    }

    /// Makes the boards of the children that are new.
    fn advance(
        &mut self,
        subgoal: Subgoal,
        active: &[State],
        children: &[Child],
        next: &mut Vec<State>,
    ) {
        next.clear();
        for &child in children {
            let mut state = self.child_state(active, child);
            if self.seen.insert(state.hash, state.moves) {
                state.last_move = self.tree.push(state.last_move, child.way);
                self.boards.claim(state.copy);
                next.push(state);
            }
        }
        active.iter().for_each(|state| self.boards.release_if_unclaimed(state.copy));
        next.retain_mut(|state| {
            state.copy = self.boards.slide(state.copy, state.blank, state.came_from);
            let is_done = self.is_done(subgoal, state);
            self.done.extend(is_done.then_some(*state));
            !is_done
        });
    }
}

//! A faster search for problems that only ask variables to differ, or to fill cages too.
//!
//! It turns the domains on their side: each value has one word with a bit for each variable, so a
//! placement updates all peers at once, and a guess is undone by dropping a copy.

mod cages;
mod position;
mod sums;

pub use cages::CageSearch;

use std::ops::ControlFlow::{self, Break, Continue};

use super::engine::Engine;
use super::search::{Outcome, Search};
use super::set::Set;
use super::store::{Conflict, Store};
use crate::model::Var;
use crate::work::TimedOut;

/// A bit for each variable.
type Board = u128;

pub const MAX_VALUES: usize = 12;
const MAX_HOUSES: usize = u64::BITS as usize;
/// With no solution after this many guesses, the search that adapts and restarts does better.
const PATIENCE: u64 = 20_000;

#[derive(Clone, Copy)]
pub struct State {
    /// For each value, the variables that allow it.
    boards: [Board; MAX_VALUES],
    /// The same, when each value's houses were last looked through.
    scanned: [Board; MAX_VALUES],
    /// For each value, the houses in which it is not yet placed.
    missing: [u64; MAX_VALUES],
    /// The variables that are not yet placed.
    open: Board,
}

pub struct Bitboards {
    width: usize,
    peers: Vec<Board>,
    /// The groups that must hold every value, and for each variable those that it is in.
    houses: Vec<Board>,
    houses_of: Vec<u64>,
    /// The states in which each guess so far is wrong.
    alternatives: Vec<State>,
    values: Vec<i64>,
}

impl Bitboards {
    /// None unless the problem is small, has one range of values, and only keeps variables apart.
    pub fn new<const W: usize>(engine: &Engine<W>) -> Option<Self> {
        let has_only_groups = engine.answer == engine.store.sets().len()
            && engine.constraints.iter().all(|it| it.is_distinct);
        has_only_groups.then(|| Self::of_groups(engine))?
    }

    /// The same for the answer and its groups, whatever else the problem has.
    fn of_groups<const W: usize>(engine: &Engine<W>) -> Option<Self> {
        let (store, count) = (&engine.store, engine.answer);
        let range = |var| (store.low(var), store.set_before(var, 0).len());
        let width = range(Var(0)).1;
        let is_small = count <= Board::BITS as usize && width <= MAX_VALUES;
        if !is_small || Var::first(count).any(|it| range(it) != range(Var(0))) {
            return None;
        }
        let (mut houses, mut houses_of) = (Vec::new(), vec![0; count]);
        for id in engine.ids().filter(|id| engine.constraints[id.index()].is_distinct) {
            let group = engine.scope(id);
            if group.len() > width {
                return None;
            } else if group.len() == width && houses.len() < MAX_HOUSES {
                group.iter().for_each(|var| houses_of[var.index()] |= 1 << houses.len());
                houses.push(board_of(group.iter().copied()));
            }
        }
        let peers_of = |var| board_of(engine.disequalities.of(var).iter().copied());
        Some(Self {
            width,
            peers: Var::first(count).map(peers_of).collect(),
            houses,
            houses_of,
            alternatives: Vec::new(),
            values: vec![0; count],
        })
    }

    /// None if it gave up before finding anything.
    pub fn search<const W: usize>(
        &mut self,
        store: &Store<W>,
        request: &mut Search,
        found: &mut dyn FnMut(&[i64]),
    ) -> Result<Option<Outcome>, TimedOut> {
        let low = store.low(Var(0));
        let mut state = self.start(store);
        let mut outcome = Outcome::default();
        self.alternatives.clear();
        while outcome.solutions < request.limit {
            let consistent = self.propagate(&mut state).is_ok();
            if consistent && state.open != 0 {
                if let Break(end) = count_guess(request, &mut outcome, PATIENCE)? {
                    return Ok(end);
                }
                self.guess(&mut state, low, request);
                continue;
            }
            if consistent {
                outcome.solutions += 1;
                found(self.solution(&state, low));
            } else {
                outcome.conflicts += 1;
            }
            let Some(alternative) = self.alternatives.pop() else {
                outcome.complete = true;
                break;
            };
            state = alternative;
        }
        Ok(Some(outcome))
    }

    fn solution(&mut self, state: &State, low: i64) -> &[i64] {
        for (value, &board) in (low..).zip(&state.boards[..self.width]) {
            members(board).for_each(|var| self.values[var] = value);
        }
        &self.values
    }

    fn start<const W: usize>(&self, store: &Store<W>) -> State {
        let (mut boards, mut free) = ([0; MAX_VALUES], 0);
        for (var, &set) in store.sets()[..self.values.len()].iter().enumerate() {
            if set == Set::below(self.width) {
                free |= 1 << var;
            } else {
                set.into_iter().for_each(|value| boards[value] |= 1 << var);
            }
        }
        boards[..self.width].iter_mut().for_each(|board| *board |= free);
        State {
            boards,
            scanned: [Board::MAX; MAX_VALUES],
            missing: [self.houses_of.iter().fold(0, |all, houses| all | houses); MAX_VALUES],
            open: board_of((0..self.values.len() as u32).map(Var)),
        }
    }

    fn propagate(&self, state: &mut State) -> Result<(), Conflict> {
        loop {
            while self.place_singles(state)? {}
            if state.open == 0 || !self.scan_houses::<false>(state)? {
                return Ok(());
            }
        }
    }

    /// Places each variable that has one value left. False if there is none.
    #[inline]
    fn place_singles(&self, state: &mut State) -> Result<bool, Conflict> {
        let (mut once, mut twice) = (0, 0);
        for board in &state.boards[..self.width] {
            twice |= once & board;
            once |= board;
        }
        if state.open & !once != 0 {
            return Err(Conflict);
        }
        let singles = state.open & !twice;
        if singles == 0 {
            return Ok(false);
        }
        state.open &= twice;
        for (board, missing) in state.boards[..self.width].iter_mut().zip(&mut state.missing) {
            let placed = *board & singles;
            for var in members(placed) {
                *board &= !self.peers[var];
                *missing &= !self.houses_of[var];
            }
            if placed & !*board != 0 {
                return Err(Conflict);
            }
        }
        Ok(true)
    }

    /// Finds the values with one place in a house. `LOCKS` also takes those with two or three from
    /// every peer of them all, which pays only where a guess is dear. False if nothing changed.
    #[inline]
    fn scan_houses<const LOCKS: bool>(&self, state: &mut State) -> Result<bool, Conflict> {
        let mut changed = false;
        for value in 0..self.width {
            let board = state.boards[value];
            let lost = std::mem::replace(&mut state.scanned[value], board) & !board;
            if lost == 0 {
                continue;
            }
            let (mut lonely, mut is_homeless, mut locked) = (0, false, 0);
            for house in members(state.missing[value].into()) {
                let places = board & self.houses[house];
                is_homeless |= places == 0;
                lonely |= if less_one(places) == 0 { places } else { 0 };
                let has_few = less_one(less_one(less_one(places))) == 0;
                locked |= u64::from(LOCKS & has_few & (lost & self.houses[house] != 0)) << house;
            }
            if is_homeless {
                return Err(Conflict);
            }
            if lonely != 0 {
                state.boards[..self.width].iter_mut().for_each(|other| *other &= !lonely);
                state.boards[value] = board;
                changed = true;
            }
            for house in members(locked.into()) {
                let excluded = board & self.common_peers(board & self.houses[house]);
                state.boards[value] &= !excluded;
                changed |= excluded != 0;
            }
        }
        Ok(changed)
    }

    #[inline]
    fn common_peers(&self, vars: Board) -> Board {
        members(vars).fold(Board::MAX, |common, var| common & self.peers[var])
    }

    fn guess(&mut self, state: &mut State, low: i64, request: &mut Search) {
        let var = self.most_pressing(state);
        let bit: Board = 1 << var;
        let allowed: Set<1> =
            (0..self.width).filter(|&value| state.boards[value] & bit != 0).collect();
        let value = request.first_try(Var(var as u32), low, allowed).first();
        state.boards[value] ^= bit;
        self.alternatives.push(*state);
        state.boards[..self.width].iter_mut().for_each(|board| *board &= !bit);
        state.boards[value] |= bit;
    }

    /// Of the variables with the fewest values, the one with the most open peers.
    fn most_pressing(&self, state: &State) -> usize {
        let [mut once, mut twice, mut thrice, mut often] = [0; 4];
        for board in &state.boards[..self.width] {
            often |= thrice & board;
            thrice |= twice & board;
            twice |= once & board;
            once |= board;
        }
        let fewest =
            [!thrice, !often].map(|few| few & state.open).into_iter().find(|&few| few != 0);
        let pressure = |&var: &usize| (self.peers[var] & state.open).count_ones();
        members(fewest.unwrap_or(state.open)).max_by_key(pressure).unwrap_or_default()
    }
}

/// Counts one more guess, unless the search must end: with its outcome if the request is spent, and
/// with none if `patience` guesses have found no solution.
#[inline]
fn count_guess(
    request: &Search,
    outcome: &mut Outcome,
    patience: u64,
) -> Result<ControlFlow<Option<Outcome>>, TimedOut> {
    if request.is_spent(outcome) {
        return Ok(Break(Some(std::mem::take(outcome))));
    } else if outcome.decisions >= patience && outcome.solutions == 0 {
        return Ok(Break(None));
    } else if outcome.decisions.is_multiple_of(64) {
        request.deadline.check()?;
    }
    outcome.decisions += 1;
    Ok(Continue(()))
}

fn board_of(vars: impl IntoIterator<Item = Var>) -> Board {
    vars.into_iter().fold(0, |board, var| board | 1 << var.0)
}

#[inline]
fn less_one(board: Board) -> Board {
    board & board.wrapping_sub(1)
}

#[inline]
fn members(mut board: Board) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (board != 0).then(|| board.trailing_zeros() as usize)?;
        board = less_one(board);
        Some(first)
    })
}

//! The automatic player. It is told the size, the total and the numbers that it opens, and keeps
//! them as [`Knowledge`], which holds no layout.

mod candidates;
mod endgame;
mod evaluation;
mod fifty_fifties;
mod guesser;
mod lookahead;
mod search;

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::analysis::analyse;
use super::count::{DiagramBuilder, Odds, Stop};
use super::knowledge::Knowledge;
use super::padded_grid::Spot;
use crate::grid::Size;
use crate::work::{Deadline, TimedOut};
use guesser::Guesser;

/// How much of its skill the player uses. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Skill {
    /// The safest cell
    Safest,
    /// Among the safest, the likeliest to make another cell safe
    Progress,
    /// The best chance of surviving this move and the next
    SecondMove,
    /// Never a cell whose number is known already
    DeadCells,
    /// Forced 50/50s at once, and credit for breaking likely ones
    FiftyFifties,
    /// An exact search once the layouts can be listed
    Endgame,
    /// Fitted values for each outcome, and a look at the move after
    #[default]
    Full,
}

#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub spot: Spot,
    /// The chance of winning the game, if a search reached its end.
    pub win_chance: Option<f64>,
}

/// There must be an unknown cell, and none may be certain.
pub fn guess(
    knowledge: &Knowledge,
    odds: &Odds,
    skill: Skill,
    builder: &mut DiagramBuilder,
    deadline: &Deadline,
) -> Result<Guess, TimedOut> {
    match odds {
        Odds::Small(counts) => Guesser::new(knowledge, counts, skill, builder, deadline).choose(),
        Odds::Large(counts) => Guesser::new(knowledge, counts, skill, builder, deadline).choose(),
    }
}

/// The guesses made within the first few moves, by the numbers shown so far. Games that start
/// alike go alike, so a book saves time and changes nothing.
#[derive(Default)]
pub struct OpeningBook(Mutex<FxHashMap<u64, Spot>>);

const BOOK_MOVES: u32 = 8;

impl OpeningBook {
    fn guesses(&self) -> MutexGuard<'_, FxHashMap<u64, Spot>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Player<'a> {
    knowledge: Knowledge,
    builder: DiagramBuilder,
    skill: Skill,
    book: &'a OpeningBook,
    /// A 1, then four bits for each number shown, while they are few enough for the book.
    shown: Option<u64>,
}

impl<'a> Player<'a> {
    /// Players may share a book only if their boards, skills and first cells are the same.
    pub fn new(size: Size, mines: usize, skill: Skill, book: &'a OpeningBook) -> Self {
        let knowledge = Knowledge::new(size, mines);
        Self {
            builder: DiagramBuilder::new(knowledge.grid()),
            knowledge,
            skill,
            book,
            shown: Some(1),
        }
    }

    pub fn see(&mut self, spot: Spot, number: u8) {
        self.knowledge.reveal(spot, number);
        let with_room = self.shown.filter(|shown| shown >> (4 * BOOK_MOVES) == 0);
        self.shown = with_room.map(|shown| shown << 4 | u64::from(number));
    }

    /// A safe cell if one can be proved, or else a guess. The game must not be over.
    pub fn next_move(&mut self, deadline: &Deadline) -> Result<Spot, Stop> {
        let Self { knowledge, builder, skill, book, shown } = self;
        loop {
            if let Some(spot) = knowledge.next_safe() {
                return Ok(spot);
            }
            let by_one = knowledge.deduce_from_one().expect("true numbers agree");
            if by_one.is_none() && knowledge.deduce_from_two().is_none() {
                break;
            }
        }
        deadline.check()?;
        let odds = analyse(knowledge, builder, deadline)?.expect("true numbers agree");
        if let Some(spot) = knowledge
            .next_safe()
            .or_else(|| shown.and_then(|shown| book.guesses().get(&shown).copied()))
        {
            return Ok(spot);
        }
        let Guess { spot, .. } = guess(knowledge, &odds, *skill, builder, deadline)?;
        if let Some(shown) = *shown {
            book.guesses().insert(shown, spot);
        }
        Ok(spot)
    }
}

//! Decides which cells are few enough to search: an island, or all that is left.

use super::Guess;
use super::search::{Effort, MAX_CELLS, Search, bit};
use super::traps::Trap;
use crate::mines::count::{Census, Weight};
use crate::mines::frame::Spot;
use crate::mines::knowledge::Knowledge;

const MAX_LAYOUTS_FOR_EXACT: usize = 1000;
const EXACT: Effort = Effort { first_guesses: MAX_CELLS, later_guesses: MAX_CELLS, work: 200_000 };
/// Where trying everything is too slow, trying the safest few still beats the estimate.
const MAX_LAYOUTS: f64 = 4000.0;
const NARROW: Effort = Effort { first_guesses: 8, later_guesses: 3, work: 1_500_000 };

pub fn solve<W: Weight>(
    knowledge: &Knowledge,
    census: &Census<W>,
    traps: &[Trap],
) -> Option<Guess> {
    let island =
        (0..census.stretches()).filter_map(|stretch| island(knowledge, census, stretch)).next();
    let (spots, layouts) = island.or_else(|| whole_board(knowledge, census))?;
    let mut search = Search::new(knowledge.frame(), &spots, &layouts, traps);
    if layouts.len() <= MAX_LAYOUTS_FOR_EXACT
        && let Ok((place, wins)) = search.best(EXACT)
    {
        let is_whole_game = spots.len() == knowledge.unknown_cells();
        let win_chance = is_whole_game.then(|| wins as f64 / layouts.len() as f64);
        return Some(Guess { spot: spots[place], win_chance });
    }
    let (place, _) = search.best(NARROW).ok()?;
    Some(Guess { spot: spots[place], win_chance: None })
}

/// A stretch that touches no other unknown cell and holds a known number of mines is a game of
/// its own, which nothing elsewhere can help.
fn island<W: Weight>(
    knowledge: &Knowledge,
    census: &Census<W>,
    stretch: usize,
) -> Option<(Vec<Spot>, Vec<u64>)> {
    census.layouts_of_steady(stretch).filter(|&layouts| layouts <= MAX_LAYOUTS)?;
    let neighbours = |spot| knowledge.frame().among(spot, knowledge.unknown_around(spot));
    let is_apart = census
        .spots_of(stretch)
        .flat_map(neighbours)
        .all(|near| census.stretch_of(near) == Some(stretch));
    if !is_apart || census.spots_of(stretch).count() > MAX_CELLS {
        return None;
    }
    let mut spots: Vec<Spot> = census.spots_of(stretch).collect();
    spots.sort_unstable();
    let layouts = census.list_stretch(stretch, &|spot| bit(&spots, spot));
    Some((spots, layouts))
}

fn whole_board<W: Weight>(
    knowledge: &Knowledge,
    census: &Census<W>,
) -> Option<(Vec<Spot>, Vec<u64>)> {
    if knowledge.unknown_cells() > MAX_CELLS || census.layouts() > MAX_LAYOUTS {
        return None;
    }
    let spots: Vec<Spot> = knowledge.unknown_spots().collect();
    let bit = |spot| bit(&spots, spot);
    let interior = spots.iter().filter(|&&spot| census.stretch_of(spot).is_none());
    let layouts = census.list(&bit, interior.fold(0, |all, &spot| all | bit(spot)));
    Some((spots, layouts))
}

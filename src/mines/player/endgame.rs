//! Decides which cells are few enough to search: an island, or all that is left.

use super::Guess;
use super::fifty_fifties::FiftyFifty;
use super::search::{Budget, MAX_CELLS, Search, bit};
use crate::mines::count::{LayoutCounts, Weight};
use crate::mines::knowledge::Knowledge;
use crate::mines::padded_grid::Spot;

const MAX_LAYOUTS_FOR_EXACT: usize = 1000;
const EXACT: Budget = Budget { first_guesses: MAX_CELLS, later_guesses: MAX_CELLS, work: 200_000 };
/// Where trying everything is too slow, trying the safest few still beats the estimate.
const MAX_LAYOUTS: f64 = 4000.0;
const NARROW: Budget = Budget { first_guesses: 8, later_guesses: 3, work: 1_500_000 };

pub fn solve<W: Weight>(
    knowledge: &Knowledge,
    counts: &LayoutCounts<W>,
    fifty_fifties: &[FiftyFifty],
) -> Option<Guess> {
    let island = (0..counts.components())
        .filter_map(|component| island(knowledge, counts, component))
        .next();
    let (spots, layouts) = island.or_else(|| whole_board(knowledge, counts))?;
    let mut search = Search::new(knowledge.grid(), &spots, &layouts, fifty_fifties);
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

/// A component that touches no other unknown cell and holds a known number of mines is a game of
/// its own, which nothing elsewhere can help.
fn island<W: Weight>(
    knowledge: &Knowledge,
    counts: &LayoutCounts<W>,
    component: usize,
) -> Option<(Vec<Spot>, Vec<u64>)> {
    counts.layouts_if_fixed(component).filter(|&layouts| layouts <= MAX_LAYOUTS)?;
    let neighbours = |spot| knowledge.grid().among(spot, knowledge.unknown_around(spot));
    let is_apart = counts
        .spots_of(component)
        .flat_map(neighbours)
        .all(|near| counts.component_of(near) == Some(component));
    if !is_apart || counts.spots_of(component).count() > MAX_CELLS {
        return None;
    }
    let mut spots: Vec<Spot> = counts.spots_of(component).collect();
    spots.sort_unstable();
    let layouts = counts.list_component(component, &|spot| bit(&spots, spot));
    Some((spots, layouts))
}

fn whole_board<W: Weight>(
    knowledge: &Knowledge,
    counts: &LayoutCounts<W>,
) -> Option<(Vec<Spot>, Vec<u64>)> {
    if knowledge.unknown_cells() > MAX_CELLS || counts.layouts() > MAX_LAYOUTS {
        return None;
    }
    let spots: Vec<Spot> = knowledge.unknown_spots().collect();
    let bit = |spot| bit(&spots, spot);
    let interior = spots.iter().filter(|&&spot| counts.component_of(spot).is_none());
    let layouts = counts.list(&bit, interior.fold(0, |all, &spot| all | bit(spot)));
    Some((spots, layouts))
}

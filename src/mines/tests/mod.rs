//! Holds every fast path against brute force on small boards.

mod brute;
mod counting;
mod generating;
mod logic;
mod playing;

use super::board::Minefield;
use super::generate::LayoutSampler;
use super::layout::Layout;
use crate::engine::Square;
use crate::grid::{Cell, Grid, Size};
use crate::work::Random;

/// Shapes from a single row to a square, with at most `area` cells.
fn small_size(area: usize, random: &mut Random) -> Size {
    let short = 1 + random.below(area.isqrt());
    let long = (area / short - random.below(2)).max(2);
    if random.chance(1, 2) { Size::new(short, long) } else { Size::new(long, short) }
}

fn any_cell(size: Size, random: &mut Random) -> Cell {
    size.cell(random.below(size.area()))
}

/// A game with so many mines in a hundred cells, or as many as leave its start a zero.
fn random_game(size: Size, percent: usize, random: &mut Random) -> (Minefield, Layout) {
    let start = any_cell(size, random);
    let mines =
        (size.area() * percent).div_ceil(100).min(size.area() - 1 - size.around(start).count());
    let layout = LayoutSampler::new(size, mines, start, true).generate(random).clone();
    (Minefield::game(layout.clone(), Some(start)), layout)
}

/// A true position with open cells scattered over it, and its mine total.
fn scattered_position(size: Size, random: &mut Random) -> (Grid<Square>, usize) {
    let mines = Grid::from_fn(size, |_| random.chance(3, 10));
    let shown = 1 + random.below(6);
    let seen = Grid::from_fn(size, |cell| match !mines[cell] && random.chance(shown, 8) {
        true => Square::Open(size.around(cell).filter(|&near| mines[near]).count() as u8),
        false => Square::Covered,
    });
    (seen, mines.values().iter().filter(|&&mine| mine).count())
}

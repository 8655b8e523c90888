//! The sharing of a page's room among cards.

use super::card::Card;
use super::drawing::{Point, point};

/// The room between slots, across and down.
pub const BETWEEN: Point = point(24.0, 16.0);

/// Equal places in rows and columns, each for a card.
#[derive(Clone, Copy)]
pub struct Slots {
    pub columns: usize,
    pub rows: usize,
    pub size: Point,
}

impl Slots {
    /// The arrangement of `count` slots in `room` that prints the figures largest.
    pub fn best(count: usize, room: Point, cards: &[Card]) -> Self {
        let arranged = |columns: usize| {
            let share = |length: f32, between, parts| (length + between) / parts as f32 - between;
            let rows = count.div_ceil(columns);
            let size = point(share(room.x, BETWEEN.x, columns), share(room.y, BETWEEN.y, rows));
            Self { columns, rows, size }
        };
        let mut best = arranged(1);
        let mut comfort = best.comfort(cards, 1.0);
        for next in (2..=count).map(arranged) {
            if cards.iter().all(|card| card.comfort(next.size, 1.0) > comfort) {
                (best, comfort) = (next, next.comfort(cards, 1.0));
            }
        }
        best
    }

    /// The [comfort](Card::comfort) of the most cramped card.
    pub fn comfort(self, cards: &[Card], share: f32) -> f32 {
        cards.iter().map(|card| card.comfort(self.size, share)).fold(f32::INFINITY, f32::min)
    }

    /// The top left corner of a slot, from that of the first.
    pub fn corner(self, index: usize) -> Point {
        let (row, column) = ((index / self.columns) as f32, (index % self.columns) as f32);
        point(column * (self.size.x + BETWEEN.x), row * (self.size.y + BETWEEN.y))
    }
}

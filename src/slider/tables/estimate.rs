//! A lower bound on a board's distance, added up from tables.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::pattern::Frame;
use super::plan::{Group, MAX_GROUPS};
use super::table::{Lookup, Placement, Reader, Table};
use crate::grid::{Cell, Size};
use crate::slider::scramble::Scramble;

/// Where the tiles of each group are, in each of the two views.
pub type Placements<const GROUPS: usize> = [[Placement; GROUPS]; 2];

/// A group of tiles with its table.
pub struct Lens {
    pub group: Group,
    pub table: Arc<Table>,
}

pub struct Estimate {
    pub(super) views: [Vec<Lens>; 2],
    /// The shape for which `engine tables build` would give a better estimate.
    pub larger_tables: Option<Size>,
}

/// A move's look-up in one view.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    lookup: Lookup,
    /// The view and the group, as an index into the flattened `Placements`.
    slot: usize,
}

impl Estimate {
    /// How many groups the fuller view has.
    pub fn groups(&self) -> usize {
        self.views[0].len().max(self.views[1].len())
    }

    /// Lays the groups out for quick use. `GROUPS` must be at least `groups()`.
    pub fn lenses<const GROUPS: usize>(&self) -> Lenses<'_, GROUPS> {
        // A spare slot holds no tiles, so it is never looked at.
        let lens = |slot: usize| {
            self.views[slot / GROUPS % 2].get(slot % GROUPS).unwrap_or(&self.views[0][0])
        };
        Lenses {
            frames: std::array::from_fn(|slot| lens(slot).group.frame),
            readers: std::array::from_fn(|slot| lens(slot).table.reader()),
        }
    }

    pub fn place<const GROUPS: usize>(&self, board: &Scramble) -> Placements<GROUPS> {
        let place = |Lens { group, table }: &Lens| {
            let seen = |cell: Cell| group.frame[board.size().index(cell)];
            let tiles =
                board.tiles().filter(|tile| group.homes >> board.size().index(tile.1) & 1 != 0);
            table.place(
                tiles.map(|(at, home)| (seen(at), seen(home))).collect(),
                seen(board.blank()),
            )
        };
        self.views
            .each_ref()
            .map(|view| std::array::from_fn(|slot| view.get(slot).map(place).unwrap_or_default()))
    }
}

pub fn view_distances<const GROUPS: usize>(places: &Placements<GROUPS>) -> [usize; 2] {
    places.map(|view| view.iter().map(|place| usize::from(place.distance)).sum())
}

/// Enough for every group of both views, so that a remainder can stand in for a bounds check.
const SLOTS: usize = (2 * MAX_GROUPS).next_power_of_two();

pub struct Lenses<'a, const GROUPS: usize> {
    frames: [Frame; SLOTS],
    readers: [Reader<'a>; SLOTS],
}

/// The three stages of a `Lookup`, in the table of whichever group holds the tile.
impl<const GROUPS: usize> Lenses<'_, GROUPS> {
    /// Slides the tile on square `from` to the empty square `to`, in one view.
    #[inline(always)]
    pub fn slide(&self, places: &Placements<GROUPS>, view: usize, from: u8, to: u8) -> Probe {
        let (first, places) = (view % 2 * GROUPS, &places[view % 2]);
        let seen = |group: usize, square: u8| {
            self.frames[first + group][usize::from(square) % size_of::<Frame>()]
        };
        let holds = |group: usize| places[group].occupied >> seen(group, from) & 1 != 0;
        let group =
            (1..GROUPS).fold(0, |found, group| select_unpredictable(holds(group), group, found));
        let lookup =
            self.readers[first + group].slide(places[group], seen(group, from), seen(group, to));
        Probe { lookup, slot: first + group }
    }

    #[inline(always)]
    pub fn locate(&self, probe: &mut Probe) {
        self.readers[probe.slot % SLOTS].locate(&mut probe.lookup);
    }

    /// Whether the move led away from the goal.
    #[inline(always)]
    pub fn read(&self, probe: &mut Probe) -> bool {
        self.readers[probe.slot % SLOTS].read(&mut probe.lookup)
    }
}

impl Probe {
    #[inline(always)]
    pub fn apply<const GROUPS: usize>(&self, places: &mut Placements<GROUPS>) {
        places.as_flattened_mut()[self.slot] = self.lookup.place;
    }
}

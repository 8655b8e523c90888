//! The heuristic: the sum of the tables of a partition, for each of two partitions.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::pattern::SquareMap;
use super::plan::{Group, MAX_GROUPS};
use super::table::{Lookup, Placement, Reader, Table};
use crate::grid::{Cell, Size};
use crate::slider::scramble::Scramble;

/// Where the tiles of each group are, in each of the two partitions.
pub type Placements<const GROUPS: usize> = [[Placement; GROUPS]; 2];

/// A group of tiles with its table.
pub struct GroupTable {
    pub group: Group,
    pub table: Arc<Table>,
}

pub struct AdditivePdb {
    pub(super) partitions: [Vec<GroupTable>; 2],
    /// The shape for which `engine tables build` would give a better estimate.
    pub larger_tables: Option<Size>,
}

/// A look-up under way, for one move in one partition.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    lookup: Lookup,
    /// The partition and the group, as an index into the flattened `Placements`.
    slot: usize,
}

impl AdditivePdb {
    /// How many groups the fuller partition has.
    pub fn groups(&self) -> usize {
        self.partitions[0].len().max(self.partitions[1].len())
    }

    /// Lays the groups out for quick use. `GROUPS` must be at least `groups()`.
    pub fn pdb<const GROUPS: usize>(&self) -> PdbLookup<'_, GROUPS> {
        // A spare slot holds no tiles, so it is never looked at.
        let group_table = |slot: usize| {
            self.partitions[slot / GROUPS % 2].get(slot % GROUPS).unwrap_or(&self.partitions[0][0])
        };
        PdbLookup {
            square_maps: std::array::from_fn(|slot| group_table(slot).group.square_map),
            readers: std::array::from_fn(|slot| group_table(slot).table.reader()),
        }
    }

    pub fn place<const GROUPS: usize>(&self, board: &Scramble) -> Placements<GROUPS> {
        let place = |GroupTable { group, table }: &GroupTable| {
            let seen = |cell: Cell| group.square_map[board.size().index(cell)];
            let tiles =
                board.tiles().filter(|tile| group.homes >> board.size().index(tile.1) & 1 != 0);
            table.place(
                tiles.map(|(at, home)| (seen(at), seen(home))).collect(),
                seen(board.blank()),
            )
        };
        self.partitions.each_ref().map(|partition| {
            std::array::from_fn(|slot| partition.get(slot).map(place).unwrap_or_default())
        })
    }
}

pub fn partition_distances<const GROUPS: usize>(places: &Placements<GROUPS>) -> [usize; 2] {
    places.map(|partition| partition.iter().map(|place| usize::from(place.distance)).sum())
}

/// Enough for every group of both partitions, so that a remainder can stand in for a bounds check.
const SLOTS: usize = (2 * MAX_GROUPS).next_power_of_two();

/// The tables of both partitions, side by side for the search's inner loop.
pub struct PdbLookup<'a, const GROUPS: usize> {
    square_maps: [SquareMap; SLOTS],
    readers: [Reader<'a>; SLOTS],
}

/// The three stages of a `Lookup`, in the table of whichever group holds the tile.
impl<const GROUPS: usize> PdbLookup<'_, GROUPS> {
    /// Slides the tile on square `from` to the empty square `to`, in one partition.
    #[inline(always)]
    pub fn slide(&self, places: &Placements<GROUPS>, partition: usize, from: u8, to: u8) -> Probe {
        let (first, places) = (partition % 2 * GROUPS, &places[partition % 2]);
        let seen = |group: usize, square: u8| {
            self.square_maps[first + group][usize::from(square) % size_of::<SquareMap>()]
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

//! Chooses how the tiles of each shape of board are partitioned into groups.

use super::pattern::{Pattern, SquareMap, Symmetry, upright};
use super::squares::MAX_SQUARES;
use crate::grid::{Cell, Size};

/// The most groups in one partition.
pub const MAX_GROUPS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Built on first use.
    Small,
    /// Built once the small ones have had a lot to do.
    Medium,
    /// Built on request.
    Large,
}

/// The tiles that belong on `homes`, their table, and how the board maps onto that table.
pub struct Group {
    pub homes: u32,
    pub pattern: Pattern,
    pub square_map: SquareMap,
}

/// Two partitions of the same tiles. Each gives a lower bound, and the search uses the greater.
pub struct Plan {
    pub partitions: [Vec<Group>; 2],
}

/// How to divide an upright board whose empty square belongs in the top left quarter.
#[derive(Clone, Copy)]
enum Scheme {
    /// Groups of so many tiles, row by row from the far corner.
    Rows(usize),
    /// Groups of so many tiles, column by column from the far corner.
    Columns(usize),
    /// A digit for each square's group. The square `*` joins the group that holds the empty square.
    Drawn(&'static str),
}

fn schemes(size: Size, scale: Scale) -> Option<[Scheme; 2]> {
    use Scheme::{Columns, Drawn, Rows};
    let both_ways = |tiles| [Rows(tiles), Columns(tiles)];
    if size.columns < 2 {
        return None;
    }
    Some(match (scale, size.rows, size.columns) {
        (Scale::Large, 4, 4) => both_ways(8),
        (Scale::Medium, 4, 4) => [Drawn("0000 0000 2111 1111"), Drawn("0021 0011 0011 0011")],
        (Scale::Medium | Scale::Large, ..) => return None,
        (_, 4, 4) => [Drawn("0001 0001 2211 2222"), Drawn("0022 0022 0012 1112")],
        (_, 5, 5) => {
            [Drawn("00011 00011 22*11 22333 22333"), Drawn("00222 00222 00*33 11133 11133")]
        }
        _ => match size.area() {
            ..=9 => both_ways(8),
            14..=16 => both_ways(7),
            squares if squares <= MAX_SQUARES => both_ways(6),
            _ => return None,
        },
    })
}

impl Scheme {
    /// The group of each square. That of the empty square's home means nothing.
    fn groups(self, size: Size, blank_home: Cell) -> Vec<usize> {
        let in_turn = |tiles: usize, rank: fn(&Cell) -> (usize, usize)| {
            let mut homes: Vec<Cell> = size.cells().filter(|&cell| cell != blank_home).collect();
            homes.sort_by_key(rank);
            let mut groups = vec![0; size.area()];
            for (turn, &home) in homes.iter().rev().enumerate() {
                groups[size.index(home)] = turn / tiles;
            }
            groups
        };
        match self {
            Self::Rows(tiles) => in_turn(tiles, |cell| (cell.row(), cell.column())),
            Self::Columns(tiles) => in_turn(tiles, |cell| (cell.column(), cell.row())),
            Self::Drawn(picture) => {
                let marks = picture.chars().filter(|&mark| mark != ' ');
                let digits: Vec<Option<u32>> = marks.map(|mark| mark.to_digit(10)).collect();
                let spare = digits[size.index(blank_home)].unwrap_or(0);
                digits.iter().map(|digit| digit.unwrap_or(spare) as usize).collect()
            }
        }
    }
}

impl Plan {
    /// `None` if this shape has no tables of this scale.
    pub fn new(size: Size, blank_home: Cell, scale: Scale) -> Option<Self> {
        let schemes = schemes(upright(size), scale)?;
        let turn = Symmetry::upright(size).min_by_key(|turn| turn.cell(size, blank_home))?;
        let partition = |scheme: Scheme| {
            let groups = scheme.groups(upright(size), turn.cell(size, blank_home));
            let mut homes = [0; MAX_GROUPS];
            for home in size.cells().filter(|&cell| cell != blank_home) {
                homes[groups[upright(size).index(turn.cell(size, home))]] |= 1 << size.index(home);
            }
            let group = |homes| {
                let (pattern, square_map) = Pattern::of(size, homes, blank_home);
                Group { homes, pattern, square_map }
            };
            homes.into_iter().filter(|&homes| homes != 0).map(group).collect()
        };
        Some(Self { partitions: schemes.map(partition) })
    }

    /// The tables that this plan needs, the largest first.
    pub fn patterns(&self) -> Vec<Pattern> {
        let mut patterns: Vec<_> =
            self.partitions.iter().flatten().map(|group| group.pattern).collect();
        patterns.sort_by_key(|it| (std::cmp::Reverse(it.tiles()), it.homes, it.blank));
        patterns.dedup();
        patterns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn patterns(rows: usize, columns: usize, blank_home: Cell) -> Vec<Pattern> {
        Plan::new(Size::new(rows, columns), blank_home, Scale::Small).unwrap().patterns()
    }

    #[test]
    fn every_partition_holds_every_tile_once() {
        let sizes =
            (2..=12).flat_map(|rows| (2..=25 / rows).map(move |columns| Size::new(rows, columns)));
        for size in sizes {
            for blank_home in size.cells() {
                let larger =
                    [Scale::Medium, Scale::Large].map(|it| Plan::new(size, blank_home, it));
                let small = Plan::new(size, blank_home, Scale::Small).unwrap();
                for partition in
                    larger.into_iter().flatten().chain([small]).flat_map(|plan| plan.partitions)
                {
                    let tiles = (1 << size.area()) - 1 - (1 << size.index(blank_home));
                    assert_eq!(partition.iter().map(|group| group.homes).sum::<u32>(), tiles);
                    assert!(partition.iter().all(|group| group.pattern.tiles() <= 8));
                }
            }
        }
    }

    #[test]
    fn mirrored_and_transposed_goals_share_tables() {
        assert_eq!(patterns(4, 4, Cell::new(0, 0)), patterns(4, 4, Cell::new(3, 3)));
        assert_eq!(patterns(4, 4, Cell::new(0, 1)), patterns(4, 4, Cell::new(2, 3)));
        assert_eq!(patterns(3, 5, Cell::new(2, 4)), patterns(5, 3, Cell::new(0, 2)));
        assert_eq!(patterns(5, 5, Cell::new(4, 4)).len(), 2);
    }
}

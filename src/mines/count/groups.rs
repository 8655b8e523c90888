//! Splits the frontier into independent components, and a component into groups of cells that touch
//! the same numbers, in an order that keeps few numbers half counted at a time.

use std::ops::{Deref, Range};

use crate::mines::clue::Clue;
use crate::mines::padded_grid::{PaddedGrid, Spot};

/// Up to eight indices: as many as a cell has neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub struct UpToEight {
    items: [u32; 8],
    length: u8,
}

impl UpToEight {
    #[inline]
    fn push(&mut self, item: usize) {
        self.items[usize::from(self.length)] = item as u32;
        self.length += 1;
    }

    #[inline]
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.iter().map(|&item| item as usize)
    }
}

impl Deref for UpToEight {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        &self.items[..usize::from(self.length)]
    }
}

/// Cells that are alike. The clues are indices into the list that was grouped.
#[derive(Clone, Copy, Debug, Default)]
pub struct Group {
    pub spots: UpToEight,
    pub clues: UpToEight,
}

/// Working space for one board, kept so that small jobs allocate nothing.
#[derive(Debug)]
pub struct Grouper {
    grid: PaddedGrid,
    /// For each spot, 0 or a temporary label.
    labels: Vec<u32>,
    labelled: Vec<Spot>,
    /// For each label: the label that it was split from, the clue that split it, and its group.
    splits: Vec<(u32, u32, Option<u32>)>,
    groups: Vec<Group>,
    groups_of_clue: Vec<UpToEight>,
    order: Vec<usize>,
    unplaced: Vec<usize>,
    placed: Vec<bool>,
    begun: Vec<usize>,
}

/// With more numbers than this half counted, it pays to look for a better order.
const NARROW: usize = 10;

impl Grouper {
    pub fn new(grid: &PaddedGrid) -> Self {
        Self {
            grid: *grid,
            labels: vec![0; grid.length()],
            labelled: Vec::new(),
            splits: Vec::new(),
            groups: Vec::new(),
            groups_of_clue: Vec::new(),
            order: Vec::new(),
            unplaced: Vec::new(),
            placed: Vec::new(),
            begun: Vec::new(),
        }
    }

    /// Labels a spot, and says whether it had no label before.
    #[inline]
    fn label(&mut self, spot: Spot, label: u32) -> bool {
        let fresh = std::mem::replace(&mut self.labels[spot], label) == 0;
        if fresh {
            self.labelled.push(spot);
        }
        fresh
    }

    fn wipe_labels(&mut self) {
        self.labelled.drain(..).for_each(|spot| self.labels[spot] = 0);
    }

    /// All the clues linked to the seeds through shared cells, and the range that each component
    /// takes among them. A component lists its clues outwards from its seed.
    pub fn components(
        &mut self,
        seeds: impl Iterator<Item = Spot>,
        clue_at: impl Fn(Spot) -> Option<Clue>,
    ) -> (Vec<Clue>, Vec<Range<usize>>) {
        let grid = self.grid;
        let (mut clues, mut ranges) = (Vec::with_capacity(64), Vec::new());
        for seed in seeds.filter_map(&clue_at) {
            if !self.label(seed.at, 1) {
                continue;
            }
            let (start, mut next) = (clues.len(), clues.len());
            clues.push(seed);
            while let Some(&clue) = clues.get(next) {
                next += 1;
                for cell in clue.spots(&grid) {
                    if self.label(cell, 1) {
                        for at in grid.around(cell) {
                            if self.labels[at] == 0
                                && let Some(linked) = clue_at(at)
                            {
                                self.label(at, 1);
                                clues.push(linked);
                            }
                        }
                    }
                }
            }
            ranges.push(start..next);
        }
        self.wipe_labels();
        (clues, ranges)
    }

    /// The groups of the clues' cells, in the order in which to count them. Counting begins at
    /// the last clue.
    pub fn group(&mut self, clues: &[Clue]) -> impl ExactSizeIterator<Item = &Group> {
        self.split_by(clues);
        if self.order_greedily() > NARROW {
            self.try_straight_orders();
        }
        self.order.iter().map(|&group| &self.groups[group])
    }

    /// Each clue gives new labels to its cells, so that cells end with the same label exactly
    /// when they were named by the same clues.
    fn split_by(&mut self, clues: &[Clue]) {
        let grid = self.grid;
        self.splits.clear();
        self.splits.push((0, 0, None));
        for (index, clue) in clues.iter().enumerate() {
            let first_new = self.splits.len();
            for spot in clue.spots(&grid) {
                let old = self.labels[spot];
                let known = self.splits[first_new..].iter().position(|split| split.0 == old);
                let label = known.map_or(self.splits.len(), |place| first_new + place);
                if known.is_none() {
                    self.splits.push((old, index as u32, None));
                }
                self.label(spot, label as u32);
            }
        }

        self.groups.clear();
        self.groups_of_clue.clear();
        self.groups_of_clue.resize(clues.len(), UpToEight::default());
        for spot in self.labelled.drain(..) {
            let mut label = std::mem::take(&mut self.labels[spot]) as usize;
            let index = *self.splits[label].2.get_or_insert(self.groups.len() as u32) as usize;
            if index == self.groups.len() {
                let mut group = Group::default();
                while label != 0 {
                    let (older, clue, _) = self.splits[label];
                    group.clues.push(clue as usize);
                    self.groups_of_clue[clue as usize].push(index);
                    label = older as usize;
                }
                self.groups.push(group);
            }
            self.groups[index].spots.push(spot);
        }
    }

    fn reset_unplaced(&mut self) {
        self.unplaced.clear();
        self.unplaced.extend(self.groups_of_clue.iter().map(|groups| groups.len()));
    }

    /// Always finishes the begun clue that has the fewest groups to go. Returns the most clues
    /// that were half counted at once.
    fn order_greedily(&mut self) -> usize {
        self.reset_unplaced();
        self.order.clear();
        self.placed.clear();
        self.placed.resize(self.groups.len(), false);
        let mut width = 0;
        for start in (0..self.unplaced.len()).rev() {
            let mut next = (self.unplaced[start] > 0).then_some(start);
            while let Some(clue) = next {
                for group in self.groups_of_clue[clue].indices() {
                    if std::mem::replace(&mut self.placed[group], true) {
                        continue;
                    }
                    self.order.push(group);
                    for touched in self.groups[group].clues.indices() {
                        if self.unplaced[touched] == self.groups_of_clue[touched].len() {
                            self.begun.push(touched);
                        }
                        self.unplaced[touched] -= 1;
                    }
                }
                self.begun.retain(|&clue| self.unplaced[clue] > 0);
                width = width.max(self.begun.len());
                next = self.begun.iter().copied().min_by_key(|&clue| self.unplaced[clue]);
            }
        }
        width
    }

    /// A greedy order can run along a broad strip, where rows or columns would cut across it.
    fn try_straight_orders(&mut self) {
        let cell = |group: usize| self.grid.cell(self.groups[group].spots[0] as usize);
        let (mut by_rows, mut by_columns) = (self.order.clone(), self.order.clone());
        by_rows.sort_by_key(|&group| cell(group));
        by_columns.sort_by_key(|&group| (cell(group).column(), cell(group).row()));
        let orders = [std::mem::take(&mut self.order), by_rows, by_columns];
        self.order = orders.into_iter().min_by_key(|order| self.width(order)).unwrap_or_default();
    }

    fn width(&mut self, order: &[usize]) -> usize {
        self.reset_unplaced();
        let (mut begun, mut width) = (0, 0);
        for &group in order {
            for clue in self.groups[group].clues.indices() {
                begun += usize::from(self.unplaced[clue] == self.groups_of_clue[clue].len());
                self.unplaced[clue] -= 1;
                begun -= usize::from(self.unplaced[clue] == 0);
            }
            width = width.max(begun);
        }
        width
    }
}

//! A board in the making, and the random changes that a recipe allows.

use super::recipe::{Supply, Thing};
use crate::grid::Cell;
use crate::moves::level::{Floor, Layout, Level, Piece};
use crate::work::Random;

#[derive(Clone)]
pub struct Draft {
    pub level: Level,
    pub pieces: Vec<Piece>,
    /// The walls and marks that were added to the bare level, and so may be moved.
    pub added: Vec<Cell>,
}

impl Draft {
    /// With a random amount of each supply, if that fits.
    pub fn random(
        bare: &Level,
        supplies: &[Supply],
        pairings: &[(usize, usize)],
        random: &mut Random,
    ) -> Option<Self> {
        let mut draft = Self { level: bare.clone(), pieces: Vec::new(), added: Vec::new() };
        for supply in supplies {
            let (least, most) = supply.amount.clone().into_inner();
            for count in 0..least + random.below(most - least + 1) {
                draft.add(supply, random).or((count >= least).then_some(()))?;
            }
        }
        for &(mark, kind) in pairings {
            (0..draft.count(Thing::Piece(kind)))
                .try_for_each(|_| draft.add(&Supply::one(Thing::Mark(mark)), random))?;
        }
        Some(draft)
    }

    pub fn layout(&self) -> Option<Layout> {
        self.level.layout_of(&self.pieces)
    }

    /// The places of a thing in `pieces` or `added`.
    fn places(&self, thing: Thing) -> Vec<usize> {
        let floor = match thing {
            Thing::Piece(kind) => {
                return (0..self.pieces.len()).filter(|&at| self.pieces[at].kind == kind).collect();
            }
            Thing::Wall => Floor::Wall,
            Thing::Mark(mark) => Floor::Marked(mark),
        };
        (0..self.added.len()).filter(|&at| self.level.floor[self.added[at]] == floor).collect()
    }

    fn count(&self, thing: Thing) -> usize {
        self.places(thing).len()
    }

    fn add(&mut self, supply: &Supply, random: &mut Random) -> Option<()> {
        let (level, shape) = (&self.level, *random.pick(&supply.shapes)?);
        let mut is_open = level.floor.map(|&floor| match supply.thing {
            Thing::Piece(_) => floor != Floor::Wall,
            _ => floor == Floor::Plain,
        });
        if !matches!(supply.thing, Thing::Mark(_)) {
            self.pieces
                .iter()
                .flat_map(|piece| &piece.cells)
                .for_each(|&cell| is_open[cell] = false);
        }
        let covered = |corner: Cell| {
            shape
                .cells()
                .map(move |it| Cell::new(corner.row() + it.row(), corner.column() + it.column()))
        };
        let fits = |&corner: &Cell| covered(corner).all(|cell| is_open.get(cell) == Some(&true));
        let corner = *random.pick(&Vec::from_iter(level.size().cells().filter(fits)))?;
        match supply.thing {
            Thing::Piece(kind) => {
                self.pieces.push(Piece { kind, cells: covered(corner).collect() })
            }
            Thing::Wall => self.level.floor[corner] = Floor::Wall,
            Thing::Mark(mark) => self.level.floor[corner] = Floor::Marked(mark),
        }
        self.added.extend((!matches!(supply.thing, Thing::Piece(_))).then_some(corner));
        Some(())
    }

    fn remove(&mut self, thing: Thing, random: &mut Random) -> Option<()> {
        let at = *random.pick(&self.places(thing))?;
        match thing {
            Thing::Piece(_) => drop(self.pieces.swap_remove(at)),
            _ => self.level.floor[self.added.swap_remove(at)] = Floor::Plain,
        }
        Some(())
    }

    /// Adds one thing, takes one away, or moves one or two.
    pub fn mutated(
        &self,
        supplies: &[Supply],
        pairings: &[(usize, usize)],
        random: &mut Random,
    ) -> Option<Self> {
        let paired = pairings.iter().map(|&(mark, kind)| {
            let count = self.count(Thing::Piece(kind));
            Supply { amount: count..=count, ..Supply::one(Thing::Mark(mark)) }
        });
        let all: Vec<Supply> = supplies.iter().cloned().chain(paired).collect();
        // The more there may be of a thing, the more often it is changed.
        let lots: Vec<&Supply> =
            all.iter().flat_map(|it| std::iter::repeat_n(it, *it.amount.end())).collect();
        let (supply, mut draft) = (*random.pick(&lots)?, self.clone());
        let is_paired = pairings.iter().any(|&(_, kind)| Thing::Piece(kind) == supply.thing);
        let (taken, given) = *random.pick(&[(0, 1), (0, 1), (1, 0), (1, 1), (1, 1), (2, 2)])?;
        let count = (self.count(supply.thing) + given).checked_sub(taken)?;
        if taken != given && (is_paired || !supply.amount.contains(&count)) {
            return None;
        }
        (0..taken).try_for_each(|_| draft.remove(supply.thing, random))?;
        (0..given).try_for_each(|_| draft.add(supply, random))?;
        Some(draft)
    }
}

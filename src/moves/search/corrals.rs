//! PI-corral pruning, for rules that amount to one walker who pushes one piece at a time.
//!
//! A corral is floor that pieces fence off from the walker. Suppose that it still needs work, and
//! that the first push of any piece of its fence can only go inwards and can be made now. Then one
//! of those pushes may as well come first, and no solution gets longer.

use super::bits::{Bits, Plane, has, ones};
use super::ground::Task;
use super::space::Frame;

pub struct Corrals<const W: usize> {
    /// For a piece on each cell, where the walker stands and where the piece goes, for each push.
    pub pushes: Vec<Vec<(usize, usize)>>,
    targets: Bits<W>,
    /// The targets that a win leaves no choice but to fill.
    pub needed: Bits<W>,
}

impl<const W: usize> Corrals<W> {
    pub fn new(task: &Task, frame: Frame) -> Option<Self> {
        let (rules, walker) = (&task.level.rules, task.walker?);
        let is_plain = rules.pieces.len() == 2
            && rules.patterns.len() == 2
            && rules.patterns.iter().any(|pattern| pattern.shoves(2) && !pattern.is_free);
        let facts =
            task.classes.get(1usize.checked_sub(walker)?).filter(|_| is_plain)?.facts.clone();
        let bit = |fact: usize| frame.bit(task.facts[fact].cell);
        let mut pushes = vec![Vec::new(); W * 64];
        for action in &task.actions {
            for &(from, to) in action.moved.iter().filter(|it| facts.contains(&it.0)) {
                pushes[bit(from)].push((frame.bit(action.cells.0), bit(to)));
            }
        }
        let allowed = || facts.clone().filter(|&fact| !has(&task.goal.forbidden, fact));
        let is_full =
            allowed().count() == ones(&task.start).filter(|it| facts.contains(it)).count();
        let needed = allowed().filter(|&fact| is_full || has(&task.goal.required, fact));
        Some(Self {
            pushes,
            targets: allowed().map(bit).collect(),
            needed: needed.map(bit).collect(),
        })
    }

    /// The fence of the corral with the fewest pushes, if any corral may come first.
    pub fn urgent(&self, plane: &Plane<W>, pieces: Bits<W>, reach: Bits<W>) -> Option<Bits<W>> {
        let shut = plane.floor - pieces - reach;
        let (mut untried, mut best) = (shut, None::<(usize, Bits<W>)>);
        while let Some(cell) = untried.first() {
            let area = plane.flood(Bits::one(cell), shut);
            untried = untried - area;
            if let Some(found) = self.fence(plane, area, pieces, reach)
                && best.is_none_or(|best| found.0 < best.0)
            {
                best = Some(found);
            }
        }
        best.map(|(_, fence)| fence)
    }

    /// Takes in each piece and area that hinders a push of the fence, and counts the pushes.
    fn fence(
        &self,
        plane: &Plane<W>,
        mut area: Bits<W>,
        pieces: Bits<W>,
        reach: Bits<W>,
    ) -> Option<(usize, Bits<W>)> {
        let mut fence = plane.beside(area) & pieces;
        let (mut done, mut count) = (Bits::EMPTY, 0);
        while let Some(piece) = (fence - done).first() {
            done |= Bits::one(piece);
            for &(stand, to) in &self.pushes[piece] {
                if area.has(stand) || fence.has(stand) || fence.has(to) {
                    continue;
                }
                let hindrance = match reach.has(stand) {
                    true if reach.has(to) => return None,
                    true => {
                        count += usize::from(!pieces.has(to));
                        to
                    }
                    false => stand,
                };
                if pieces.has(hindrance) {
                    fence |= Bits::one(hindrance);
                } else if !area.has(hindrance) {
                    area |= plane.flood(Bits::one(hindrance), plane.floor - pieces);
                    fence |= plane.beside(area) & pieces;
                }
            }
        }
        (!(fence - self.targets).is_empty() || area.meets(self.needed)).then_some((count, fence))
    }
}

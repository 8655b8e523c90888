//! An order in which the targets can be filled, for the greedy search to steer by. It is found
//! backwards: from the won position, pieces are pulled out to where some piece started.

use super::bits::{Bits, Plane};
use super::corrals::Corrals;

/// With more, finding an order could outlast a deadline.
const MAX_TARGETS: usize = 64;

/// Groups of targets, each to be filled before the next.
pub struct Packing<const W: usize>(Vec<Bits<W>>);

impl<const W: usize> Packing<W> {
    pub fn new(plane: &Plane<W>, rules: &Corrals<W>, starts: Bits<W>) -> Self {
        let mut pulls = vec![Vec::new(); rules.pushes.len()];
        for (from, pushes) in rules.pushes.iter().enumerate() {
            pushes.iter().for_each(|&(stand, to)| pulls[to].push((from, stand)));
        }
        let (mut filled, mut groups) = (rules.needed, Vec::new());
        let sources = starts - rules.needed;
        if filled.iter().count() > MAX_TARGETS {
            return Self(vec![filled]);
        }
        while !filled.is_empty() {
            let is_free = |&target: &usize| {
                can_pull(plane, &pulls, target, filled - Bits::one(target), sources)
            };
            let free: Bits<W> = filled.iter().filter(is_free).collect();
            groups.push(if free.is_empty() { filled } else { free });
            filled = if free.is_empty() { Bits::EMPTY } else { filled - free };
        }
        groups.reverse();
        Self(groups)
    }

    /// How many targets are filled in their turn.
    pub fn progress(&self, pieces: Bits<W>) -> usize {
        let whole = self.0.iter().take_while(|&&group| (group - pieces).is_empty()).count();
        self.0.iter().take(whole + 1).map(|&group| (group & pieces).iter().count()).sum()
    }
}

/// Whether a piece can be pulled from `target` to one of `sources`, around the `fixed` ones.
fn can_pull<const W: usize>(
    plane: &Plane<W>,
    pulls: &[Vec<(usize, usize)>],
    target: usize,
    fixed: Bits<W>,
    sources: Bits<W>,
) -> bool {
    let open = plane.floor - fixed;
    // For each cell of the piece, where the walker has been able to stand.
    let mut seen = vec![Bits::EMPTY; pulls.len()];
    let mut pending = vec![(target, open - Bits::one(target))];
    while let Some((piece, reach)) = pending.pop() {
        if sources.has(piece) {
            return true;
        }
        for &(from, stand) in &pulls[piece] {
            if reach.has(from) && open.has(stand) && !seen[from].has(stand) {
                let reach = plane.flood(Bits::one(stand), open - Bits::one(from));
                seen[from] |= reach;
                pending.push((from, reach));
            }
        }
    }
    false
}

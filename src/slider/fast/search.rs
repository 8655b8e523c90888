//! Runs beam searches: on one line of a board, or on all of a small one.

use super::beam::{Beam, Subgoal};
use super::carry;
use super::costs::Costs;
use super::partial::PartialSolution;
use super::region::{Line, Region};
use crate::grid::Direction;
use crate::slider::scramble::Scramble;
use crate::work::{Deadline, TimedOut};

/// How many tiles one beam places. Longer segments need larger windows, which are slower to copy.
const SEGMENT: usize = 10;
/// The room that a window leaves around the squares that it must hold.
const WINDOW_MARGIN: usize = 3;
/// The most squares in all the boards of a beam, which narrows one that must fetch a far tile.
const MAX_SQUARES: usize = 1 << 17;

pub struct Search<'a> {
    pub deadline: &'a Deadline,
    pub nodes: &'a mut u64,
}

impl Search<'_> {
    /// Looks for moves that solve a region, `within` a length.
    pub fn solve_whole(
        &mut self,
        board: &Scramble,
        region: Region,
        within: usize,
        width: usize,
    ) -> Result<Option<Vec<Direction>>, TimedOut> {
        let mut beam = Beam::new(board, region, width, &Costs::WHOLE);
        let is_solved = beam.run(Subgoal::Everything { within }, self.deadline)?;
        *self.nodes += beam.nodes;
        Ok(is_solved.then(|| beam.best_moves()))
    }

    pub fn solve_line(
        &mut self,
        partial: &mut PartialSolution,
        line: Line,
        width: usize,
    ) -> Result<(), TimedOut> {
        let mut from = 0;
        while let Some(first) = line.first_unsolved(partial.board(), from) {
            let end =
                if first + SEGMENT + 2 < line.pair() { first + SEGMENT } else { line.length() };
            from = self.solve_segment(partial, line, first..end, width)?;
        }
        Ok(())
    }

    /// Returns the place up to which the line is solved, which is past the start of `places`.
    fn solve_segment(
        &mut self,
        partial: &mut PartialSolution,
        line: Line,
        places: std::ops::Range<usize>,
        width: usize,
    ) -> Result<usize, TimedOut> {
        let homes = places.clone().map(|place| line.square(place, 0));
        let squares = homes.flat_map(|home| [home, partial.find(home)]);
        let window =
            Region::around(partial.board().blank(), squares).grown(WINDOW_MARGIN, line.region);
        let width = width.min(MAX_SQUARES / window.size.area());
        let mut beam = Beam::new(partial.board(), window, width, &Costs::IN_PASSING);
        (0..places.start).for_each(|place| beam.set_locked(line.square(place, 0), true));

        let mut stuck_at = None;
        for place in places.start..places.end.min(line.pair() + 1) {
            if !self.place(&mut beam, line, place)? {
                stuck_at = Some(place);
                break;
            }
        }
        *self.nodes += beam.nodes;
        partial.play(beam.best_moves());
        let Some(place) = stuck_at else { return Ok(places.end) };
        carry::finish(partial, line, place);
        Ok(place + 1)
    }

    /// Places one tile, or the pair at the end of the line.
    fn place(&self, beam: &mut Beam, line: Line, place: usize) -> Result<bool, TimedOut> {
        let first = line.square(place, 0);
        if place < line.pair() {
            let is_done =
                beam.run(Subgoal::Carry { tile: first, to: first, unless: None }, self.deadline)?;
            beam.set_locked(first, true);
            return Ok(is_done);
        }
        // The first goes to the corner and the second next to it; then both turn into place.
        let (corner, inside) = (line.square(place + 1, 0), line.square(place + 1, 1));
        for (tile, to, locked) in [
            (first, corner, None),
            (corner, inside, Some(corner)),
            (first, first, Some(inside)),
            (corner, corner, Some(first)),
        ] {
            [first, corner, inside]
                .into_iter()
                .for_each(|it| beam.set_locked(it, Some(it) == locked));
            if !beam
                .run(Subgoal::Carry { tile, to, unless: Some([first, corner]) }, self.deadline)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

//! Everything that is certain in a position, and the odds of all that is not.

use super::count::{DiagramBuilder, Inconsistency, Odds, Stop};
use super::knowledge::{Contradiction, Fact, Knowledge};
use super::padded_grid::Spot;
use crate::work::Deadline;

/// Records every certain cell in `knowledge`, and returns the odds of the cells left unknown.
///
/// If no covered cell is safe, the odds are counted with every certain mine already known. So
/// they depend on the position alone, to the last bit, and not on the way it was reached.
pub fn analyse(
    knowledge: &mut Knowledge,
    builder: &mut DiagramBuilder,
    deadline: &Deadline,
) -> Result<Result<Odds, Inconsistency>, Stop> {
    if let Err(Contradiction(spot)) = knowledge.deduce_locally() {
        return Ok(Err(Inconsistency::Numbers(spot)));
    }
    loop {
        let left = (knowledge.unknown_cells(), knowledge.mines_left());
        let odds =
            match Odds::new(knowledge.grid(), |at| knowledge.clue(at), left, builder, deadline)? {
                Ok(odds) => odds,
                inconsistency => return Ok(inconsistency),
            };
        let certain: Vec<(Spot, bool)> = knowledge
            .unknown_spots()
            .filter_map(|spot| Some((spot, odds.certainty(spot)?)))
            .collect();
        for &(spot, mine) in &certain {
            knowledge.learn(spot, Fact::certain(mine));
        }
        if certain.is_empty() || knowledge.next_safe().is_some() {
            return Ok(Ok(odds));
        }
    }
}

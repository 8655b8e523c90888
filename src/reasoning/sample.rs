//! Random solutions, for a kind that builds its puzzles around one.

use super::Reasoner;
use super::lower::claims;
use crate::csp::Search;
use crate::model::Assignment;
use crate::work::{Deadline, Random, TimedOut};

impl Reasoner {
    /// A random solution with these givens, if one turns up within so many guesses.
    pub fn sample(
        &mut self,
        givens: &Assignment,
        most_nodes: u64,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Option<Assignment>, TimedOut> {
        let (model, mut found) = (self.model.clone(), None);
        let search = Search { most_nodes, random: Some(random), ..Search::up_to(1, deadline) };
        self.search(&claims(&model, givens), search, |values| {
            found = Some(givens.with_first(values))
        })?;
        Ok(found)
    }
}

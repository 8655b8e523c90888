//! Recovers `distinct` from pairs of `!=`, so that the two spellings reason alike: a greedy cover of
//! the pairs by cliques (Kellerman, "Determination of Keyword Conflict", 1973).

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::model::Var;
use crate::solver::disequalities::DisequalityGraph;

pub type Group = SmallVec<[Var; 16]>;

/// Grows each pair that no earlier clique holds into a clique, and marks the others as done.
pub fn merge_pairs(groups: &mut [Option<Group>], is_done: &mut [bool]) {
    let pairs = groups.iter().flatten().filter(|group| group.len() == 2);
    if pairs.clone().nth(2).is_none() {
        return;
    }
    let graph = DisequalityGraph::new(pairs.map(|pair| &pair[..]));
    let mut covered = FxHashSet::default();
    for (group, is_done) in groups.iter_mut().zip(is_done) {
        let Some(&[first, second]) = group.as_deref() else { continue };
        if covered.contains(&(first, second)) {
            (*group, *is_done) = (None, true);
            continue;
        }
        let clique = grown(first, second, &graph);
        for (at, &later) in clique.iter().enumerate() {
            covered.extend(clique[..at].iter().map(|&earlier| (earlier, later)));
        }
        *group = Some(clique);
    }
}

/// Always takes in the variable that leaves the most others to choose from.
fn grown(first: Var, second: Var, graph: &DisequalityGraph) -> Group {
    let mut clique = Group::from_slice(&[first, second]);
    let mut choices = graph.of(first).to_vec();
    choices.retain(|&var| graph.are_distinct(var, second));
    while !graph.is_clique(&choices) {
        let company =
            |&var: &Var| choices.iter().filter(|&&it| graph.are_distinct(var, it)).count();
        let Some(best) = choices.iter().copied().rev().max_by_key(company) else { break };
        choices.retain(|&var| graph.are_distinct(var, best));
        clique.push(best);
    }
    clique.extend(choices);
    clique.sort_unstable();
    clique
}

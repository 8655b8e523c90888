//! Propagators that work on from their last run, held against the same ones started afresh.

use super::*;
use crate::grid::{Grid, Size};
use crate::rules::{Layout, Overrides, Recipe, Rulebook, built_in_genre};

#[test]
fn areas_followed_step_by_step_come_to_the_same_as_afresh() {
    let (size, mut compared) = (Size::new(7, 7), 0);
    for name in ["fillomino", "shikaku", "nurikabe"] {
        let book =
            Rulebook::new(built_in_genre(name).unwrap(), size, Overrides::default()).unwrap();
        let layout = Layout { blocked: Grid::filled(size, false), regions: Vec::new() };
        let model = book.expand(&layout, None).unwrap();
        let (blank, placements) =
            (model.blank(), Vec::from_iter(model.clues.iter().filter_map(Clue::placement)));
        let problem = Problem::for_filling(&model, &blank, &placements);
        let [mut running, mut fresh] =
            [(); 2].map(|()| Solver::new(&problem, &mut TableCache::default()));
        let vars = Vec::from_iter(model.answer().chain(placements.iter().copied()));
        let (running_start, fresh_start) = (running.mark(), fresh.mark());
        for seed in 0..6 {
            let (mut random, mut facts) = (Random::new(seed, 0), Vec::new());
            running.undo(running_start);
            running.propagate(Strength::Full).unwrap();
            for _ in 0..2 * vars.len() {
                let var = *random.pick(&vars).unwrap();
                let values = Vec::from_iter(running.domain(var).values());
                if values.len() == 1 {
                    continue;
                }
                let (fact, before) =
                    (Fact { var, value: *random.pick(&values).unwrap() }, running.mark());
                facts.push(fact);
                fresh.undo(fresh_start);
                facts.iter().for_each(|&fact| fresh.assign(fact).unwrap());
                running.assign(fact).unwrap();
                let outcome = running.propagate(Strength::Full);
                assert_eq!(outcome, fresh.propagate(Strength::Full), "{name}, seed {seed}");
                if outcome.is_err() {
                    running.undo(before);
                    facts.pop();
                    continue;
                }
                let agrees =
                    |&var: &Var| running.domain(var).values().eq(fresh.domain(var).values());
                assert!(vars.iter().all(agrees), "{name}, seed {seed}");
                compared += 1;
            }
        }
    }
    assert!(compared > 200);
}

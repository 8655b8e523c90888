//! Verdicts and cores on models too large for brute force, against an independent SAT solver.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::random_models::Drawing;
use super::*;

/// A Boolean for each value of each variable, and a clause for each tuple that a rule forbids.
struct Oracle {
    sat: BasicSolver,
    holds: Vec<Vec<Lit>>,
}

impl Oracle {
    fn new(model: &Model) -> Self {
        let mut sat = BasicSolver::default();
        let booleans = |it: &Variable| {
            it.values.clone().map(|_| Lit::new(sat.new_var_default(), true)).collect()
        };
        let holds: Vec<Vec<Lit>> = model.variables().iter().map(booleans).collect();
        holds.iter().for_each(|values| _ = sat.add_clause_reuse(&mut values.clone()));
        for condition in model.constraints.iter().map(|it| &it.condition) {
            let (scope, mut values) = (condition.vars(), model.blank());
            for mut tuple in 0..scope.iter().map(|var| holds[var.index()].len()).product() {
                let mut clause = Vec::new();
                for &var in &scope {
                    let options = &holds[var.index()];
                    values[var] = Some((tuple % options.len()) as i64);
                    clause.push(!options[tuple % options.len()]);
                    tuple /= options.len();
                }
                if condition.truth(&values) == Some(false) {
                    sat.add_clause_reuse(&mut clause);
                }
            }
        }
        Self { sat, holds }
    }

    fn is_solvable(&mut self, facts: &[Fact]) -> bool {
        let assumed = facts.iter().map(|fact| self.holds[fact.var.index()][fact.value as usize]);
        self.sat.solve_limited(&Vec::from_iter(assumed)) == lbool::TRUE
    }
}

#[test]
fn one_incremental_solver_agrees_with_a_sat_solver() {
    let (mut verdicts, mut conflicts) = ([0; 2], 0);
    for seed in 0..40 {
        let mut drawing = Drawing::over(&[(0, 3); 40], 40, Random::new(seed, 0));
        while drawing.model.constraints.len() < 150 {
            // Drawn on four variables, then moved to four of the forty.
            let mut small = Drawing::over(
                &[(0, 3); 4],
                4,
                Random::new(seed, 1 + drawing.random.below(1 << 30) as u64),
            );
            let condition = small.condition(1);
            small.post(condition.clone());
            let mut vars: Vec<Var> = drawing.model.unknowns().collect();
            drawing.random.shuffle(&mut vars);
            if (56..78).contains(&brute_force(&small.model).len()) {
                drawing.post(condition.renamed(|var| vars[var.index()]));
            }
        }
        let (model, never) = (&drawing.model, Deadline::never());
        let (mut solver, mut oracle) = (solver_of(model, false), Oracle::new(model));
        for count in 0..8 {
            let facts: Vec<Fact> = Var::first(count)
                .map(|var| Fact { var, value: drawing.random.below(3) as i64 })
                .collect();
            let search = Search { assumptions: &facts, ..Search::up_to(1, &never) };
            let outcome = solver.search(search, |values| {
                assert!(model.is_solved_by(&model.blank().with_first(values)));
                assert!(facts.iter().all(|fact| values[fact.var.index()] == fact.value));
            });
            let outcome = outcome.unwrap();
            assert_eq!(outcome.solutions == 1, oracle.is_solvable(&facts), "seed {seed}");
            let core: Vec<Fact> = outcome.core.iter().map(|var| facts[var.index()]).collect();
            assert!(outcome.solutions == 1 || !oracle.is_solvable(&core), "seed {seed}");
            verdicts[outcome.solutions as usize] += 1;
            conflicts += outcome.conflicts;
        }
    }
    assert!(
        verdicts.iter().all(|&count| count > 30) && conflicts > 1_000,
        "{verdicts:?} {conflicts}"
    );
}

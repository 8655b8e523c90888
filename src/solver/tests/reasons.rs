//! Every reason that a propagator gives is a clause that all solutions must keep.

use super::random_models::Drawing;
use super::*;
use crate::solver::engine::Engine;
use crate::solver::store::{Cause, Literal, Reason};

/// The solutions on all the solver's variables, its own too, found with no use of reasons.
fn whole_solutions<const W: usize>(parts: &mut Parts<W>) -> Vec<Vec<i64>> {
    let count = parts.engine.store.sets().len();
    let answer = std::mem::replace(&mut parts.engine.answer, count);
    let (mut found, never) = (Vec::new(), Deadline::never());
    let mut searcher = Searcher::new(&parts.engine, count, false);
    searcher
        .search(&mut parts.engine, Search::up_to(5_000, &never), &mut |it| found.push(it.to_vec()))
        .unwrap();
    parts.engine.answer = answer;
    found
}

/// Removes random values until there is a conflict or nothing is open, then explains every step.
fn clauses_of_a_descent<const W: usize>(
    engine: &mut Engine<W>,
    strength: Strength,
    random: &mut Random,
) -> Vec<Vec<Literal<W>>> {
    let (start, mut reason, mut clauses) = (engine.mark(), Reason::default(), Vec::new());
    let mut all_false = |reason: &Reason<W>, explained: Option<Literal<W>>, engine: &Engine<W>| {
        assert!(
            reason.0.iter().all(|&literal| engine.store.is_false(literal)),
            "a reason that is not so"
        );
        clauses.push(reason.0.iter().copied().chain(explained.map(|it| !it)).collect());
    };
    loop {
        if engine.propagate(strength).is_err() {
            engine.explain_conflict(&mut reason);
            all_false(&reason, None, engine);
            break;
        }
        engine.store.level += 1;
        let steps = engine.store.trail.len();
        for _ in 0..=random.below(3) {
            let open: Vec<Var> = Var::first(engine.store.sets().len())
                .filter(|&var| engine.store.is_open(var))
                .collect();
            if let Some(&var) = random.pick(&open) {
                let values =
                    set::Set::single(*random.pick(&Vec::from_iter(engine.store.set(var))).unwrap());
                let literal = Literal { var, values };
                engine.decide(if random.chance(1, 2) { literal } else { !literal }).unwrap();
            }
        }
        if engine.store.trail.len() == steps {
            break;
        }
    }
    for step in engine.store.trail.clone().iter().rev() {
        engine.store.rewind(step);
        if step.cause != Cause::Decision && step.level > 0 {
            let values = engine.explained_by(step) & engine.store.set_before(step.var, 0);
            for values in [values, set::Set::single(step.removed().first())] {
                engine.explain_step(step.cause, Literal { var: step.var, values }, &mut reason);
                all_false(&reason, Some(Literal { var: step.var, values }), engine);
            }
        }
    }
    engine.undo(start);
    engine.store.level = 0;
    clauses
}

/// Tells how many reasons it checked.
fn check<const W: usize>(parts: &mut Parts<W>, random: &mut Random, seed: u64) -> usize {
    let solutions = whole_solutions(parts);
    let descents = STRENGTHS.into_iter().cycle().take(6);
    let clauses: Vec<_> = descents
        .flat_map(|strength| clauses_of_a_descent(&mut parts.engine, strength, random))
        .collect();
    for (clause, solution) in
        clauses.iter().flat_map(|clause| solutions.iter().map(move |it| (clause, it)))
    {
        let holds = |it: &Literal<W>| {
            it.values.meets(parts.engine.store.bit(it.var, solution[it.var.index()]))
        };
        assert!(clause.iter().any(holds), "seed {seed}: {solution:?} breaks {clause:?}");
    }
    clauses.len()
}

fn check_all(draw: fn(u64) -> Drawing, seeds: u64) {
    let checked = (0..seeds).map(|seed| {
        let mut drawing = draw(seed);
        let mut solver = solver_of(&drawing.model, true);
        either!(&mut solver.0, |parts| check(parts, &mut drawing.random, seed))
    });
    assert!(checked.sum::<usize>() as u64 > 10 * seeds);
}

#[test]
fn reasons_about_numbers_hold_in_every_solution() {
    check_all(mixed, 1_500);
}

#[test]
fn reasons_about_graphs_hold_in_every_solution() {
    check_all(Drawing::of_graph, 400);
}

#[test]
fn reasons_about_sums_hold_in_every_solution() {
    check_all(Drawing::of_sums, 60);
}

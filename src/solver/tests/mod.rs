//! The solver and each of its propagators, held against the plain evaluator.

mod incremental;
mod oracle;
mod random_models;
mod reasons;

use std::collections::BTreeSet;

use random_models::{Drawing, brute_force};

use super::*;
use crate::model::*;
use crate::work::{Deadline, Random};

const STRENGTHS: [Strength; 3] = [Strength::Weak, Strength::Search, Strength::Full];

fn solver_of(model: &Model, implied: bool) -> Solver {
    let blank = model.blank();
    let problem = Problem::of(model, &blank);
    Solver::new(&if implied { problem.with_implied() } else { problem }, &mut TableCache::default())
}

fn mixed(seed: u64) -> Drawing {
    let mut drawing = Drawing::new(seed);
    if seed.is_multiple_of(2) {
        let group = drawing.vars();
        drawing.post(Condition::Distinct(group));
    }
    for _ in 0..=seed % 3 / 2 {
        let condition = drawing.condition(seed as usize % 5 / 2);
        drawing.post(condition);
    }
    drawing
}

/// The answer of each solution, in order.
fn answers(solver: &mut Solver, learns: bool, random: Option<&mut Random>) -> Vec<Vec<i64>> {
    either!(&mut solver.0, |parts| parts.searcher.learns = learns);
    let (mut found, never, answer) = (Vec::new(), Deadline::never(), solver.answer().len());
    let request = Search { random, ..Search::up_to(u64::MAX, &never) };
    let outcome = solver.search(request, |values| found.push(values[..answer].to_vec())).unwrap();
    assert!(outcome.complete && outcome.solutions == found.len() as u64);
    found.sort();
    found
}

fn finds_exactly_the_answers(draw: fn(u64) -> Drawing, seeds: u64) {
    let mut solvable = 0;
    for seed in 0..seeds {
        let Drawing { model, mut random, .. } = draw(seed);
        let mut expected = brute_force(&model);
        expected.iter_mut().for_each(|values| values.truncate(model.answer().len()));
        expected.dedup();
        solvable += u64::from(!expected.is_empty());
        let mut solver = solver_of(&model, seed % 4 < 2);
        let start = solver.mark();
        for (strength, learns) in STRENGTHS.into_iter().zip([true, false, true]) {
            let found = match solver.propagate(strength) {
                Ok(()) => answers(&mut solver, learns, Some(&mut random)),
                Err(Conflict) => Vec::new(),
            };
            assert!(found == expected, "seed {seed}, {strength:?}: {:?}", model.constraints);
            solver.undo(start);
            let (mut two, never) = (BTreeSet::new(), Deadline::never());
            let keep =
                |values: &[i64]| assert!(two.insert(values[..model.answer().len()].to_vec()));
            solver.search(Search::up_to(2, &never), keep).unwrap();
            assert!(two.len() == expected.len().min(2), "seed {seed}");
            assert!(two.iter().all(|answer| expected.contains(answer)), "seed {seed}");
        }
    }
    assert!(3 * solvable > seeds);
}

#[test]
fn search_finds_each_answer_once_after_any_propagation() {
    finds_exactly_the_answers(mixed, 1_500);
}

#[test]
fn graph_rules_keep_exactly_their_solutions() {
    finds_exactly_the_answers(Drawing::of_graph, 120);
}

#[test]
fn implied_sums_lose_no_solution() {
    finds_exactly_the_answers(Drawing::of_sums, 40);
}

#[test]
fn full_strength_leaves_only_values_that_are_in_a_solution() {
    let kinds: [fn(&mut Drawing, Vec<Var>) -> Condition; 7] = [
        |_, vars| Condition::Distinct(vars),
        |_, vars| Condition::Increasing(vars),
        |it, vars| {
            Condition::Runs(
                vars.clone(),
                1,
                Lengths::Const(run_lengths(&vars, 1, &it.planted).unwrap().into()),
            )
        },
        |it, vars| it.equation_on(vars),
        |it, vars| it.as_planted(Number::Sum(vars.into_iter().map(Number::Var).collect())),
        |it, vars| it.as_planted(Number::Visible(vars)),
        |it, vars| it.as_planted(Number::Count(vars, Box::new(Number::Const(1)))),
    ];
    for seed in 0..700 {
        let (count, width) = [(7, 2), (5, 4), (4, 6), (3, 9)][seed as usize % 4];
        let mut drawing = Drawing::over(&vec![(1, width); count], count, Random::new(seed, 0));
        let (kind, vars) = (seed as usize % kinds.len(), Vec::from_iter(Var::first(count)));
        if matches!(kind, 3..=5) && seed % 3 == 0 {
            drawing.post(Condition::Distinct(vars.clone()));
        }
        let condition = kinds[kind](&mut drawing, vars.clone());
        drawing.post(condition);
        for _ in 0..seed % 6 {
            let removed = Condition::is(drawing.var(), drawing.value()).negated();
            drawing.post(removed);
        }
        let (expected, mut solver) =
            (brute_force(&drawing.model), solver_of(&drawing.model, false));
        assert_eq!(solver.propagate(Strength::Full).is_err(), expected.is_empty(), "seed {seed}");
        for var in vars.into_iter().filter(|_| !expected.is_empty()) {
            let used: BTreeSet<i64> = expected.iter().map(|values| values[var.index()]).collect();
            assert!(solver.domain(var).values().eq(used), "seed {seed}, {var:?}");
        }
    }
}

#[test]
fn equations_of_every_length_and_width_keep_their_solutions() {
    let shapes =
        [16, 17, 32, 33, 64, 65, 256].map(|width| (3..=8).map(move |count| (count, width)));
    for (seed, (count, width)) in (0..).zip(shapes.into_iter().flatten().cycle().take(210)) {
        let mut drawing = Drawing::over(&vec![(1, width); count], count, Random::new(seed, 0));
        let all: Vec<Var> = Var::first(count).collect();
        let equation = drawing.equation_on(all.clone());
        drawing.post(equation);
        if seed % 5 < 2 {
            drawing.post(Condition::Distinct(all.clone()));
        }
        let (model, mut expected) = (&drawing.model, vec![Vec::new()]);
        let mut solver = solver_of(model, false);
        for (var, planted) in drawing.planted.iter() {
            let kept = [planted, if drawing.random.chance(1, 2) { width } else { 1 }, planted + 1];
            let (kept, dropped): (Vec<i64>, _) =
                (1..=width).partition(|value| kept.contains(value));
            dropped.into_iter().for_each(|value| solver.remove(Fact { var, value }).unwrap());
            expected = expected
                .iter()
                .flat_map(|start| kept.iter().map(|&it| [&start[..], &[it]].concat()))
                .collect();
        }
        expected.retain(|values| model.is_solved_by(&model.blank().with_first(values)));
        assert!(answers(&mut solver, seed % 2 == 0, None) == expected, "seed {seed}");
    }
}

#[test]
fn runs_along_a_line_of_several_words_are_placed_in_every_way() {
    let mut drawing = Drawing::over(&[(0, 2); 200], 200, Random::new(0, 0));
    drawing.post(Condition::Runs(
        Var::first(200).collect(),
        1,
        Lengths::Const([70, 60, 65].into()),
    ));
    let all = answers(&mut solver_of(&drawing.model, false), true, None);
    // Three spare places are shared among four gaps.
    assert_eq!(all.len(), 20);
    assert!(all.iter().all(|it| drawing.model.is_solved_by(&drawing.planted.with_first(it))));
}

fn model_of(count: usize, width: i64) -> (Drawing, Vec<Var>) {
    (Drawing::over(&vec![(1, width); count], count, Random::new(0, 0)), Var::first(count).collect())
}

#[test]
fn restarts_neither_lose_nor_repeat_a_solution() {
    let (mut drawing, queens) = model_of(9, 9);
    drawing.post(Condition::Distinct(queens.clone()));
    for (a, b) in (0..9).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let gap = Number::Sum(vec![
            Number::Var(queens[a]),
            Number::Negate(Box::new(Number::Var(queens[b]))),
        ]);
        drawing.post(Condition::Compare(
            Number::Abs(Box::new(gap)),
            Relation::NotEqual,
            Number::Const((a - b) as i64),
        ));
    }
    let mut expected = answers(&mut solver_of(&drawing.model, false), true, None);
    assert_eq!(expected.len(), 352);

    // A rule that is only judged on a full board makes conflicts enough to restart many times.
    let weighted = (1..)
        .zip(&queens)
        .map(|(n, &queen)| Number::Product(vec![Number::Const(n * n), Number::Var(queen)]));
    let residue =
        Number::Remainder(Box::new(Number::Sum(weighted.collect())), Box::new(Number::Const(41)));
    drawing.post(Condition::Compare(residue, Relation::Equal, Number::Const(0)));
    expected.retain(|values| drawing.model.is_solved_by(&drawing.planted.with_first(values)));
    assert!(!expected.is_empty());
    for learns in [false, true] {
        assert_eq!(answers(&mut solver_of(&drawing.model, false), learns, None), expected);
    }
}

#[test]
fn bit_boards_find_what_the_general_search_finds() {
    for seed in 0..300 {
        let mut random = Random::new(seed, 1);
        let side = 3 + random.below(4);
        let (mut drawing, cells) = model_of(side * side, side as i64);
        let mut group = cells.clone();
        for line in 0..side {
            drawing.post(Condition::Distinct(cells[line * side..][..side].to_vec()));
            drawing
                .post(Condition::Distinct(cells[line..].iter().step_by(side).copied().collect()));
            random.shuffle(&mut group);
            drawing.post(Condition::Distinct(group[..2 + random.below(side - 1)].to_vec()));
        }
        let [mut fast, mut general] = [(); 2].map(|()| solver_of(&drawing.model, false));
        either!(&mut general.0, |parts| parts.bitboards = OnceCell::from(None));
        for _ in 0..side.pow(4) / 16 {
            let fact = Fact {
                var: cells[random.below(cells.len())],
                value: 1 + random.below(side) as i64,
            };
            assert_eq!(fast.remove(fact), general.remove(fact));
        }
        assert_eq!(
            answers(&mut fast, true, Some(&mut random)),
            answers(&mut general, true, None),
            "seed {seed}"
        );
        assert!(either!(&fast.0, |parts| matches!(parts.bitboards.get(), Some(Some(_)))));
    }
}

#[test]
fn the_search_for_cages_finds_what_the_general_search_finds() {
    let (mut solvable, mut restarted) = (0, 0);
    for seed in 0..150 {
        let mut random = Random::new(seed, 3);
        let side = if seed % 15 == 0 { 7 } else { 3 + random.below(4) };
        let (mut drawing, cells) = model_of(side * side, side as i64);
        for line in 0..side {
            drawing.post(Condition::Distinct(cells[line * side..][..side].to_vec()));
            drawing
                .post(Condition::Distinct(cells[line..].iter().step_by(side).copied().collect()));
        }
        let mut shifts = Vec::from_iter(0..side);
        random.shuffle(&mut shifts);
        let planted = |var: &Var| ((shifts[var.index() / side] + var.index()) % side + 1) as i64;
        let mut left = cells.clone();
        while !left.is_empty() {
            let (mut cage, size) = (Vec::<Var>::new(), 1 + random.below(6));
            left.retain(|var| {
                let joins = cage.len() < size
                    && cage.iter().all(|other| planted(other) != planted(var))
                    && (cage.is_empty() || random.chance(1, 2));
                cage.extend(joins.then_some(*var));
                !joins
            });
            let total = cage.iter().map(planted).sum::<i64>() + i64::from(random.chance(1, 40));
            let sum = Number::Sum(cage.iter().copied().map(Number::Var).collect());
            drawing.post(Condition::Compare(sum, Relation::Equal, Number::Const(total)));
            if cage.len() > 1 {
                drawing.post(Condition::Distinct(cage));
            }
        }
        let [mut fast, mut general] = [true, false].map(|it| solver_of(&drawing.model, it));
        let cages = either!(&mut fast.0, |parts| parts.cages.as_mut());
        let has_cages = cages.map(|it| it.restarts = [1, 2, 4, 8]).is_some();
        let expected = answers(&mut general, false, None);
        assert_eq!(answers(&mut fast, false, Some(&mut random)), expected, "seed {seed}");
        if has_cages {
            let first = fast.search(Search::up_to(1, &Deadline::never()), |_| {}).unwrap();
            solvable += first.solutions;
            restarted += u64::from(first.conflicts > 1);
        }
    }
    assert!(solvable > 75 && restarted > 0, "{solvable} solvable, {restarted} restarted");
}

#[test]
fn clauses_for_a_large_house_lose_no_solution() {
    let (mut drawing, cells) = model_of(13, 13);
    drawing.post(Condition::Distinct(cells.clone()));
    let mut solver = solver_of(&drawing.model, true);
    assert_eq!(solver.constraints().len(), 1 + 13);
    (1..).zip(&cells[..8]).for_each(|(value, &var)| solver.assign(Fact { var, value }).unwrap());
    assert_eq!(answers(&mut solver, true, None).len(), 120);
}

#[test]
fn too_few_values_for_part_of_a_group_are_noticed() {
    let (mut drawing, cells) = model_of(30, 40);
    drawing.post(Condition::Distinct(cells.clone()));
    for &cell in &cells[..20] {
        drawing.post(Condition::Compare(Number::Var(cell), Relation::Less, Number::Const(20)));
    }
    let never = Deadline::never();
    let request = Search { max_conflicts: 10_000, ..Search::up_to(1, &never) };
    let outcome = solver_of(&drawing.model, false).search(request, |_| {}).unwrap();
    assert!(outcome.complete && outcome.solutions == 0);
}

#[test]
fn a_long_search_deletes_most_of_what_it_learns() {
    // Pigeons that only differences keep apart, which no clause learner soon refutes.
    let (mut drawing, pigeons) = model_of(14, 13);
    for (a, b) in (0..14).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let gap = vec![Number::Var(pigeons[a]), Number::Negate(Box::new(Number::Var(pigeons[b])))];
        drawing.post(Condition::Compare(Number::Sum(gap), Relation::NotEqual, Number::Const(0)));
    }
    let (mut solver, never) = (solver_of(&drawing.model, false), Deadline::never());
    let assumptions = &[Fact { var: pigeons[0], value: 1 }];
    let outcome = solver
        .search(Search { max_conflicts: 10_000, assumptions, ..Search::up_to(1, &never) }, |_| {});
    assert!(!outcome.unwrap().complete);
    assert!((500..5_000).contains(&either!(&solver.0, |parts| parts.engine.clauses.learnt())));
}

#[test]
fn a_switch_turns_its_condition_on() {
    let (drawing, pair) = model_of(2, 3);
    let blank = drawing.model.blank();
    let mut problem = Problem::new(&drawing.model, &blank);
    let switch = problem.add_switch();
    problem.require(0, &Condition::Increasing(pair), &blank, &[switch]);
    let mut solver = Solver::new(&problem, &mut TableCache::default());
    assert_eq!(answers(&mut solver, true, None).len(), 9);
    solver.assign(solver.switch(0)).unwrap();
    assert_eq!(answers(&mut solver, true, None), [[1, 2], [1, 3], [2, 3]]);
}

#[test]
fn a_search_stops_at_its_deadline() {
    let deadline = Deadline::never();
    let outcome = solver_of(&model_of(64, 2).0.model, false)
        .search(Search::up_to(u64::MAX, &deadline), |_| deadline.cancel());
    assert!(outcome.is_err());
}

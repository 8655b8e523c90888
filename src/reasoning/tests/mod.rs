//! The reasoner against brute force by the plain evaluator.

mod genres;
pub(super) mod random_rules;

use std::sync::Arc;

use super::{Answer, Count, Reasoner};
use crate::engine::{Difficulty, Move, Step};
use crate::model::{Assignment, Site};
use crate::work::Deadline;
use random_rules::Case;

const CASES: u64 = 1500;

fn reasoner(case: &Case) -> Reasoner {
    Reasoner::new(Arc::new(case.model.clone()), &case.givens)
}

/// Plays the steps from the givens: each must fill empty cells rightly, and together all of them.
fn replay(steps: &[Step], case: &Case, solution: &Assignment) {
    let (mut board, solution) = (case.model.grid_of(&case.givens), &case.model.grid_of(solution));
    for step in steps {
        for &played in &step.moves {
            let Move::Write(cell, value) = played else { panic!("{played} in {}", step.text) };
            assert_eq!((board[cell], solution[cell]), (None, Some(value.into())), "{}", step.text);
            assert!(step.cells.contains(&cell), "{}", step.text);
            board[cell] = solution[cell];
        }
    }
    assert_eq!(&board, solution);
}

#[test]
fn counts_and_verdicts_agree_with_brute_force() {
    let mut seen = [0; 3];
    for seed in 0..CASES {
        let (case, never) = (Case::new(seed), Deadline::never());
        let (all, mut reasoner) = (case.solutions(), reasoner(&case));
        let exact = Count { solutions: all.len() as u64, complete: true };
        assert_eq!(reasoner.count(&case.givens, exact.solutions, &never), Ok(exact), "seed {seed}");
        match reasoner.solve(&case.givens, &never).unwrap() {
            Answer::Unsolvable(_) => assert!(all.is_empty(), "seed {seed}"),
            Answer::Unique(only) => assert_eq!(all, [only], "seed {seed}"),
            Answer::Multiple(a, b) => assert!(a != b && all.contains(&a) && all.contains(&b)),
        }
        seen[all.len().min(2)] += 1;
    }
    assert!(seen.iter().all(|&cases| cases > 20), "{seen:?}");
}

#[test]
fn a_clash_has_no_solution_by_itself() {
    let mut shrunk = 0;
    for seed in 0..CASES {
        let mut case = Case::new(seed);
        let answer = reasoner(&case).solve(&case.givens, &Deadline::never()).unwrap();
        let Answer::Unsolvable(clash) = answer else { continue };
        shrunk += usize::from(clash.constraints.len() < case.model.constraints.len());
        let all = std::mem::take(&mut case.model.constraints);
        case.model.constraints.extend(clash.constraints.iter().map(|&place| all[place].clone()));
        case.givens = case.model.blank();
        clash.givens.iter().for_each(|&(cell, value)| case.givens[cell] = Some(value));
        assert!(case.solutions().is_empty(), "seed {seed}");
    }
    assert!(shrunk > 50);
}

#[test]
fn explanations_reach_the_solution_at_its_grade() {
    for seed in 0..CASES {
        let (case, never) = (Case::new(seed), Deadline::never());
        let (all, mut reasoner) = (case.solutions(), reasoner(&case));
        let Some(solution) = all.last() else { continue };
        let steps = reasoner.explain(&case.givens, solution, &never).unwrap();
        replay(&steps, &case, solution);
        let admits_choice = steps.iter().any(|step| step.text.contains("leave a choice"));
        assert_eq!(admits_choice, all.len() > 1, "seed {seed}");
        if all.len() == 1 {
            let hardest = steps.iter().filter_map(|step| step.difficulty).max();
            let grade = reasoner.grade(&case.givens, solution, &never).unwrap();
            assert_eq!(hardest.unwrap_or(Difficulty::Easy), grade, "seed {seed}");
        }
    }
}

#[test]
fn hints_lead_from_any_entries_to_a_solution() {
    for seed in 0..CASES / 4 {
        let case = Case::new(seed);
        let (all, mut reasoner) = (case.solutions(), reasoner(&case));
        let mut board = case.givens.clone();
        let var = |cell| case.model.answer_at(Site::Cell(cell)).unwrap();
        for var in case.model.answer().step_by(2) {
            board[var].get_or_insert(*case.model.values.start());
        }
        while let Ok(hint) = reasoner.hint(&case.givens, &board, &[], &Deadline::never()) {
            let fits = |solution: &Assignment| board.iter().all(|(c, v)| Some(v) == solution[c]);
            let on_course = all.iter().any(fits);
            assert!(!hint.moves.is_empty(), "seed {seed}");
            for played in hint.moves {
                match played {
                    Move::Write(cell, value) if on_course => board[var(cell)] = Some(value.into()),
                    Move::Erase(cell) if !on_course => board[var(cell)] = None,
                    _ => panic!("seed {seed}: {played}, as {}", hint.reason),
                }
            }
        }
        assert!(all.is_empty() || all.contains(&board), "seed {seed}");
    }
}

//! Every step, on every built-in genre, against the solver's search.

use std::collections::BTreeMap;

use crate::engine::{Difficulty, Move, Step};
use crate::grid::Size;
use crate::model::{Assignment, Model, Site};
use crate::reasoning::deducer::facts;
use crate::reasoning::generate::Generated;
use crate::reasoning::{Answer, Reasoner, Target, generate};
use crate::rules::{BUILT_IN_GENRES, Overrides, Rulebook, built_in_genre};
use crate::solver::{Fact, Search};
use crate::work::{Deadline, Random};

fn puzzle(genre: &str, seed: u64) -> Generated {
    // Suguru is slow to generate.
    let side = if genre == "suguru" { 4 } else { 6 };
    let book =
        Rulebook::new(built_in_genre(genre).unwrap(), Size::new(side, side), Overrides::default());
    let (target, random) = (Target::default(), &mut Random::new(seed, 0));
    generate(&book.unwrap(), &target, |_| Ok(true), random, &Deadline::never()).unwrap()
}

/// All that a step rules out, whether it says so or places something else.
fn ruled_out(step: &Step, model: &Model) -> Vec<Fact> {
    let mut facts = Vec::new();
    for &played in &step.moves {
        let (site, placed) = match played {
            Move::Write(cell, value) => (Site::Cell(cell), i64::from(value)),
            Move::Draw(edge, lines) => (Site::Edge(edge), i64::from(lines)),
            _ => panic!("{played} in {}", step.text),
        };
        let var = model.answer_at(site).unwrap();
        let others = model.variable(var).values.clone().filter(|&value| value != placed);
        facts.extend(others.map(|value| Fact { var, value }));
    }
    for removal in &step.removes {
        let var = model.answer().find(|&var| model.variable(var).site.to_string() == removal.at);
        facts.extend(removal.values.iter().map(|&value| Fact { var: var.unwrap(), value }));
    }
    facts
}

/// Checks that no solution has anything that a step rules out, up to the first free choice.
/// Gives the techniques of the steps that it checked.
fn check_steps(reasoner: &mut Reasoner, givens: &Assignment, answer: &[i64]) -> Vec<String> {
    let (model, never) = (reasoner.model().clone(), Deadline::never());
    let steps = reasoner.explain(givens, &givens.with_first(answer), &never).unwrap();
    let forced = steps.iter().take_while(|step| step.technique.as_deref() != Some("choice"));
    let mut judge = Reasoner::new(model.clone(), givens);
    let check = |step: &Step| {
        let wrong = ruled_out(step, &model);
        assert!(!wrong.is_empty() && !step.text.contains("the board"), "{}", step.text);
        for fact in wrong {
            let supposed = [facts(&model, givens), vec![fact]].concat();
            let found = judge.deducer.given(&supposed, |it| {
                it.solver.search(Search::up_to(1, &never), |_| ()).unwrap().solutions
            });
            assert_eq!(found.unwrap_or(0), 0, "{fact:?} in {}", step.text);
        }
        step.technique.clone().unwrap()
    };
    forced.map(check).collect()
}

#[test]
fn every_step_holds_in_every_solution() {
    let mut seen = BTreeMap::new();
    for &(genre, _) in &BUILT_IN_GENRES[1..] {
        let Generated { model, mut givens, answer, difficulty, .. } = puzzle(genre, 1);
        let mut reasoner = Reasoner::new(model.clone(), &givens);
        reasoner.prove_patterns(&Deadline::never()).unwrap();
        let solution = givens.with_first(&answer);
        let (grade, steps) = reasoner.assess(&givens, &solution, true, &Deadline::never()).unwrap();
        assert_eq!(grade.difficulty, difficulty, "{genre}");
        let hardest = steps.iter().filter_map(|step| step.difficulty).max();
        assert_eq!(hardest.unwrap_or(Difficulty::Easy), difficulty, "{genre}");
        let most = steps.iter().map(|step| step.moves.len()).max().unwrap_or(0);
        assert!(3 * most <= answer.len(), "one step of {genre} makes {most} moves");
        let mut used = check_steps(&mut reasoner, &givens, &answer);
        assert_eq!(used.len(), steps.len(), "{genre}");

        // With a given and a number fewer, a step that only suits the one solution shows up.
        let given = model.answer().find(|&var| givens[var].is_some());
        let numbers = model.clues.iter().filter_map(|clue| clue.number.or(clue.list));
        let number = numbers.rev().find(|&var| givens[var].is_some());
        given.into_iter().chain(number).for_each(|var| givens[var] = None);
        used.extend(check_steps(&mut Reasoner::new(model, &givens), &givens, &answer));
        seen.insert(genre, used);
    }
    for (genre, technique) in [
        ("sudoku", "hidden single"),
        ("kakuro", "sum combination"),
        ("nonogram", "overlap"),
        ("slitherlink", "line end"),
        ("nurikabe", "area size"),
        ("futoshiki", "inequality"),
        ("yin-yang", "forced connection"),
    ] {
        assert!(seen[genre].iter().any(|it| it == technique), "no {technique} in {genre}");
    }
}

#[test]
fn large_boards_that_are_hard_to_fill_are_generated() {
    let (target, never) =
        (Target { difficulty: Some(Difficulty::Easy), ..Target::default() }, Deadline::never());
    for (genre, size) in [
        ("slitherlink", Size::new(14, 24)),
        ("yin-yang", Size::new(20, 20)),
        ("ripple-effect", Size::new(17, 17)),
    ] {
        let book = Rulebook::new(built_in_genre(genre).unwrap(), size, Overrides::default());
        let made = generate(&book.unwrap(), &target, |_| Ok(true), &mut Random::new(1, 0), &never);
        let Generated { model, givens, answer, .. } = made.unwrap();
        let solved = Reasoner::new(model, &givens).solve(&givens, &never).unwrap();
        assert_eq!(solved, Answer::Unique(givens.with_first(&answer)), "{genre}");
    }
}

#[test]
fn the_steps_of_hard_sudokus_hold_and_have_their_names() {
    let book =
        Rulebook::new(built_in_genre("sudoku").unwrap(), Size::new(9, 9), Default::default());
    let (book, never) = (book.unwrap(), Deadline::never());
    let target = Target { difficulty: Some(Difficulty::Hard), ..Target::default() };
    let mut used = Vec::new();
    for seed in 0..25 {
        let made =
            generate(&book, &target, |_| Ok(true), &mut Random::new(seed, 0), &never).unwrap();
        let mut reasoner = Reasoner::new(made.model, &made.givens);
        let solution = made.givens.with_first(&made.answer);
        let (grade, steps) = reasoner.assess(&made.givens, &solution, true, &never).unwrap();
        assert_eq!(grade.difficulty, Difficulty::Hard, "seed {seed}");
        for step in &steps {
            let is_wrong = |fact: &Fact| made.answer[fact.var.index()] != fact.value;
            assert!(ruled_out(step, reasoner.model()).iter().all(is_wrong), "{}", step.text);
        }
        used.extend(grade.techniques.into_iter().map(|(name, _)| name));
    }
    for technique in
        ["pointing", "naked pair", "hidden pair", "xy-wing", "two-string kite", "chain"]
    {
        assert!(used.iter().any(|it| it == technique), "no {technique}");
    }
}

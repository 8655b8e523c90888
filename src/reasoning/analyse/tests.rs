//! Each finding against brute force by the plain evaluator.

use std::sync::Arc;

use super::{Analysis, Clue, Draft, OwnRule};
use crate::model::{Assignment, Condition, Layer, Number, Relation, Site, Subject};
use crate::reasoning::Count;
use crate::reasoning::tests::random_rules::Case;
use crate::work::{Deadline, Random};

/// Random rules, every other one the puzzle's own, and clues that add up two cells. One more rule
/// sometimes reads two clues, which no switch can then stand for.
fn draft(seed: u64) -> Draft {
    let (Case { mut model, givens: values }, random) = (Case::new(seed), &mut Random::new(seed, 1));
    let own = |at| OwnRule { name: format!("{at}"), cells: Vec::new(), constraints: vec![at] };
    let own_rules = (0..model.constraints.len()).step_by(2).map(own).collect();
    let (cells, mut shown) = (Vec::from_iter(model.answer()), Vec::new());
    let planted = Case { model: model.clone(), givens: values.clone() }.solutions().pop();
    for (id, pair) in cells.windows(2).take(3).enumerate() {
        let site = Site::Row(id);
        let number = model.add_variable(site, Layer::Clue(id), -9..=19);
        let (symbol, list, symbols) = (None, None, Arc::default());
        model.clues.push(crate::model::Clue {
            set: 0,
            site,
            symbol,
            number: Some(number),
            list,
            symbols,
            nothing: None,
            always: false,
        });
        let sum = Number::Sum(pair.iter().copied().map(Number::Var).collect());
        let total = planted.as_ref().and_then(|it| sum.value(it).ok()).unwrap_or(1);
        shown.push((
            number,
            total + i64::from(random.chance(1, 8)),
            Condition::Compare(sum, Relation::Equal, Number::Var(number)),
        ));
    }
    let mut conditions: Vec<Condition> = shown.iter().map(|it| it.2.clone()).collect();
    if random.chance(1, 3) {
        conditions = vec![Condition::All(conditions)];
    }
    model.add_rule("sums", conditions.into_iter().map(|it| (Subject::Cells, it)));
    let mut givens = model.blank();
    values.iter().for_each(|(var, value)| givens[var] = Some(value));
    shown.iter().filter(|_| random.chance(1, 2)).for_each(|it| givens[it.0] = Some(it.1));
    Draft { model: Arc::new(model), givens, own_rules, takes_givens: true, intended: None }
}

/// The answers of the draft with these givens, and without these clues.
fn answers<'a>(
    draft: &Draft,
    givens: &Assignment,
    dropped: impl IntoIterator<Item = &'a Clue>,
) -> Vec<Vec<i64>> {
    let mut case = Case { model: (*draft.model).clone(), givens: givens.clone() };
    for clue in dropped {
        clue.erase(&draft.model, &mut case.givens);
        if let Clue::Rule(rule) = clue {
            case.model.constraints[rule.constraints[0]].condition = Condition::Const(true);
        }
    }
    let answer = |it: &Assignment| case.model.answer().filter_map(|var| it[var]).collect();
    case.solutions().iter().map(answer).collect()
}

#[test]
fn every_finding_agrees_with_brute_force() {
    let mut seen = [0; 3];
    for seed in 0..400 {
        let draft = draft(seed);
        let (clues, all) = (Clue::all_of(&draft), answers(&draft, &draft.givens, []));
        let left =
            |dropped: &[&Clue]| answers(&draft, &draft.givens, dropped.iter().copied()).len();
        let limit = if seed % 2 == 0 { 3 } else { 1000 };
        seen[all.len().min(2)] += 1;
        match draft.analyse(limit, &Deadline::never()).unwrap() {
            Analysis::Multiple(found) => {
                let total = all.len() as u64;
                assert_eq!(
                    found.count,
                    Count { solutions: total.min(limit), complete: total <= limit },
                    "seed {seed}"
                );
                for (at, values) in found.candidates.values.iter().enumerate() {
                    let plain = std::collections::BTreeSet::from_iter(all.iter().map(|it| it[at]));
                    assert_eq!(*values, Vec::from_iter(plain), "seed {seed}");
                }
                let (additions, solution) = found.additions.unwrap();
                let mut givens = draft.givens.clone();
                additions.iter().for_each(|it| it.write(&mut givens));
                let [only] = &answers(&draft, &givens, [])[..] else { panic!("seed {seed}") };
                assert_eq!(givens.with_first(only), solution, "seed {seed}");
                assert!(
                    additions.iter().all(|it| answers(&draft, &givens, [&it.clue]).len() > 1),
                    "seed {seed}"
                );
                let is_alone = |it: &Vec<i64>, at: usize| {
                    all.iter().filter(|other| other[at] == it[at]).count() == 1
                };
                let one_will_do = all.iter().any(|it| (0..it.len()).any(|at| is_alone(it, at)));
                assert!(
                    !one_will_do || !found.count.complete || additions.len() == 1,
                    "seed {seed}"
                );
            }
            Analysis::Unsolvable(found) => {
                let spare: Vec<&Clue> =
                    clues.iter().filter(|it| !found.clues.contains(it)).collect();
                assert_eq!((all.len(), left(&spare)), (0, 0), "seed {seed}");
                assert!(
                    found.clues.iter().all(|it| left(&[&spare[..], &[it]].concat()) > 0),
                    "seed {seed}"
                );
                for clue in &clues {
                    let repair = found.repairs.iter().find(|it| it.0 == *clue).map(|it| it.1);
                    assert_eq!(
                        repair,
                        Some(left(&[clue])).filter(|&it| it > 0).map(|it| it == 1),
                        "seed {seed}"
                    );
                }
                if found.repairs.is_empty()
                    && !found.clues.is_empty()
                    && left(&Vec::from_iter(&clues)) > 0
                {
                    assert!(left(&Vec::from_iter(&found.joint_repair)) > 0, "seed {seed}");
                }
            }
            Analysis::Unique(found) => {
                let redundant: Vec<Clue> =
                    clues.iter().filter(|it| left(&[it]) == 1).cloned().collect();
                assert_eq!((all.len(), &found.redundant), (1, &redundant), "seed {seed}");
                let removable = Vec::from_iter(&found.removable);
                assert_eq!(left(&removable), 1, "seed {seed}");
                let mut kept = clues.iter().filter(|it| !removable.contains(it));
                assert!(kept.all(|it| left(&[&removable[..], &[it]].concat()) > 1), "seed {seed}");
            }
        }
    }
    assert!(seen.iter().all(|&cases| cases > 20), "{seen:?}");
}

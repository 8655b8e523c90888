//! The patterns that a genre declares. None is used until it has been proved from the rules, at
//! the place in hand and with no clues but its own.

use super::catalogue::Technique;
use super::deduction::{Argument, Deduction, Grounds};
use super::names::Names;
use super::rules::{Rules, reads_area};
use crate::engine::Failure;
use crate::model::{Assignment, Condition, Constraint, Known, Model, Var};
use crate::reasoning::Reasoner;
use crate::reasoning::deducer::{Deducer, sound};
use crate::solver::{Fact, Problem, Search, Solver, TableCache};
use crate::work::{Deadline, TimedOut};

/// A pattern that takes more conflicts than this to prove is not one that a player could see.
const MAX_CONFLICTS: u64 = 20_000;

/// A pattern at one place where a puzzle's clues allow it.
#[derive(Clone)]
pub struct Instance {
    pub name: String,
    pub sentence: String,
    /// The variables of the clues that it reads.
    pub clues: Vec<Var>,
    /// With the clues put in.
    condition: Condition,
    vars: Vec<Var>,
    /// Those of them that it draws conclusions about: it is not read backwards.
    targets: Vec<Var>,
}

enum Verdict {
    Proved,
    /// By these values of the model's unknowns.
    Refuted(Vec<i64>),
    Unsettled,
}

/// A puzzle's instances that have not failed their proof.
pub struct Patterns<'a> {
    clues: &'a Assignment,
    /// Its rules hold wherever the clues may stand.
    general: Model,
    instances: Vec<Instance>,
    tables: TableCache,
}

impl<'a> Patterns<'a> {
    /// None if the genre has none.
    pub fn of(model: &Model, clues: &'a Assignment) -> Result<Option<Self>, String> {
        let Some(source) = &model.patterns else { return Ok(None) };
        let [general, patterns] = (source.expand)()?;
        let unknowns = model.unknowns().len();
        let known = Known { values: clues, is_open: &|var| var.index() < unknowns };
        let instance = |constraint: &Constraint| {
            let condition = constraint.condition.simplified(known);
            let (name, sentence) = patterns.sentence(constraint).split_once(':')?;
            let mut clues =
                (condition != Condition::Const(true)).then(|| constraint.condition.vars())?;
            clues.retain(|var| var.index() >= unknowns);
            let (name, sentence) = (name.trim().to_lowercase(), sentence.trim().to_string());
            let (vars, targets) = (model.answer_in(&condition), targets(model, &condition));
            Some(Instance { name, sentence, clues, condition, vars, targets })
        };
        let instances = patterns.constraints.iter().filter_map(instance).collect();
        Ok(Some(Self { clues, general, instances, tables: TableCache::default() }))
    }

    fn prove(&mut self, at: usize, deadline: &Deadline) -> Result<Verdict, TimedOut> {
        let (model, instance) = (&self.general, &self.instances[at]);
        // Hiding a clue only relaxes the rules, except where an area counts the cells that have one.
        let has_areas = model.constraints.iter().any(|it| reads_area(&it.condition));
        let placements = model.clues.iter().filter(|_| has_areas).filter_map(|it| it.placement());
        let mut shown = model.blank();
        placements
            .chain(instance.clues.iter().copied())
            .for_each(|it| shown.copy(it, self.clues, it));
        let mut problem = Problem::of(model, &shown);
        problem.require(0, &instance.condition.clone().negated(), &shown, &[]);
        let search = Search { max_conflicts: MAX_CONFLICTS, ..Search::up_to(1, deadline) };
        let mut found = None;
        let outcome = Solver::new(&problem, &mut self.tables)
            .search(search, |it| found = Some(it.to_vec()))?;
        Ok(match found {
            Some(values) => Verdict::Refuted(values),
            None if outcome.complete => Verdict::Proved,
            None => Verdict::Unsettled,
        })
    }

    /// The first proved instance that rules out values which are `wanted`, with those values.
    /// It knows what is settled, except for the variables in `unknown`.
    fn find(
        &mut self,
        deducer: &Deducer,
        unknown: &[Var],
        is_wanted: impl Fn(&[Fact]) -> bool,
        deadline: &Deadline,
    ) -> Result<Option<(Argument, Vec<Fact>)>, TimedOut> {
        let mut board = self.general.blank();
        for at in 0..self.instances.len() {
            let instance = &self.instances[at];
            if !unknown.iter().all(|var| instance.targets.binary_search(var).is_ok()) {
                continue;
            }
            for &var in &instance.vars {
                board[var] = deducer.solver.value(var).filter(|_| !unknown.contains(&var));
            }
            let (premises, open): (Vec<Var>, Vec<Var>) =
                instance.vars.iter().partition(|&&var| board[var].is_some());
            let mut wrong = Vec::new();
            for var in open.into_iter().filter(|var| instance.targets.contains(var)) {
                for value in self.general.variable(var).values.clone() {
                    board[var] = Some(value);
                    let breaks = instance.condition.truth(&board) == Some(false);
                    wrong.extend(breaks.then_some(Fact { var, value }));
                }
                board[var] = None;
            }
            if is_wanted(&wrong) {
                let grounds = Grounds::Pattern(instance.clone());
                if matches!(self.prove(at, deadline)?, Verdict::Proved) {
                    return Ok(Some((Argument::new(Technique::Pattern, grounds, premises), wrong)));
                }
                self.instances[at].targets.clear();
            }
        }
        Ok(None)
    }

    /// Carries out a pattern that has something to say, if there is one.
    pub fn apply(
        &mut self,
        deducer: &mut Deducer,
        deadline: &Deadline,
    ) -> Result<Option<Argument>, TimedOut> {
        let is_news = |wrong: &[Fact]| wrong.iter().any(|&fact| deducer.solver.allows(fact));
        Ok(self.find(deducer, &[], is_news, deadline)?.map(|(argument, wrong)| {
            wrong.into_iter().for_each(|fact| sound(deducer.solver.remove(fact)));
            argument
        }))
    }

    /// Gives a step that has been taken the name of a pattern that says just the same.
    pub fn rename(
        &mut self,
        deduction: &mut Deduction,
        deducer: &Deducer,
        deadline: &Deadline,
    ) -> Result<(), TimedOut> {
        let vars: Vec<Var> = deduction.narrowings.iter().map(|it| it.var).collect();
        let says_all = |wrong: &[Fact]| {
            let mut all = deduction.narrowings.iter();
            all.all(|it| it.removed().all(|value| wrong.contains(&Fact { var: it.var, value })))
        };
        if let Some((named, _)) = self.find(deducer, &vars, says_all, deadline)? {
            let Argument { tier, rating, choices, .. } = deduction.argument;
            deduction.argument = Argument { tier, rating, choices, ..named };
        }
        Ok(())
    }
}

/// The variables that only the conclusion of `premise implies conclusion` reads, or else all.
fn targets(model: &Model, condition: &Condition) -> Vec<Var> {
    let mut vars = model.answer_in(condition);
    if let Condition::Any(parts) = condition
        && let [premises @ .., _] = &parts[..]
    {
        let read: Vec<Var> = premises.iter().flat_map(Condition::vars).collect();
        if vars.iter().any(|var| !read.contains(var)) {
            vars.retain(|var| !read.contains(var));
        }
    }
    vars
}

impl Reasoner {
    /// Refuses a pattern of the genre's that the rules do not imply, somewhere in this puzzle.
    pub fn prove_patterns(&self, deadline: &Deadline) -> Result<(), Failure> {
        let Some(mut patterns) =
            Patterns::of(&self.model, &self.clues).map_err(Failure::invalid)?
        else {
            return Ok(());
        };
        let names = Names { rules: &Rules::new(&self.model, &self.clues), deducer: &self.deducer };
        for at in 0..patterns.instances.len() {
            let verdict = patterns.prove(at, deadline)?;
            let Instance { name, vars, .. } = &patterns.instances[at];
            let problem = match verdict {
                Verdict::Proved => continue,
                Verdict::Unsettled => {
                    format!("is too hard to prove at {}", names.sites(vars.iter().copied(), "and"))
                }
                Verdict::Refuted(values) => format!(
                    "does not follow from the rules: they allow a board on which {}\n{}",
                    names.entries(vars.iter().map(|&var| Fact { var, value: values[var.index()] })),
                    counter_example(names.rules, &values)
                ),
            };
            return Err(Failure::invalid(format!("the pattern `{name}` {problem}")));
        }
        Ok(())
    }
}

/// A whole answer, as the moves that make it.
fn counter_example(rules: &Rules, values: &[i64]) -> String {
    let marks = rules.model.answer().filter(|&var| !rules.is_blank(var, values[var.index()]));
    let moves = marks.filter_map(|var| rules.model.move_for(var, Some(values[var.index()])));
    let moves: Vec<String> = moves.map(|it| it.to_string()).collect();
    match moves.is_empty() {
        true => "with the other clues hidden, a blank board is such a one".to_string(),
        false => format!("with the other clues hidden, this is such a board: {}", moves.join(" ")),
    }
}

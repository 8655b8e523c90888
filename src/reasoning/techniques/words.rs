//! Deductions put into sentences.

use super::catalogue::Technique;
use super::chains::Link;
use super::deduction::{Application, Argument, Breach, Deduction, Grounds, Narrowing, Refutation};
use super::innies::Leftover;
use super::names::Names;
use super::patterns::Instance;
use super::rules::Form;
use crate::engine::{Removal, Step};
use crate::model::{GraphRule, Subject, Var};
use crate::reasoning::phrase::{listed, sentence, with_article};
use crate::solver::{ConstraintId, Domain, Inference};

/// How many consequences of a supposition are spelled out.
const MAX_LINKS: usize = 40;
/// How many premises of a rule are.
const MAX_PREMISES: usize = 4;
/// How many ways to make a sum are.
const MAX_COMBINATIONS: usize = 4;

impl Names<'_> {
    pub fn step(&self, deduction: &Deduction) -> Step {
        let (Deduction { argument, narrowings }, model) = (deduction, self.rules.model);
        let id = rule_of(&argument.grounds);
        let mut from = model.cells_of(argument.premises.iter().copied());
        if let Some(id) =
            id.filter(|_| matches!(argument.grounds, Grounds::Rule(_) | Grounds::Trial(_)))
        {
            let sites = self.clues(id).into_iter().map(|clue| model.clues[clue].site);
            from.extend(sites.flat_map(|site| site.cells(model.size)));
        }
        if let Grounds::Pattern(instance) = &argument.grounds {
            from.extend(model.cells_of(instance.clues.iter().copied()));
        }
        let mut cells = [model.cells_of(narrowings.iter().map(|it| it.var)), from.clone()].concat();
        for cells in [&mut from, &mut cells] {
            cells.sort_unstable();
            cells.dedup();
        }
        let removal = |it: &Narrowing| Removal {
            at: self.site(it.var).to_string(),
            values: it.removed().collect(),
        };
        let write = |it: &Narrowing| model.move_for(it.var, Some(it.settled()?));
        let technique = self.technique(argument);
        Step {
            text: headed(&technique, &self.reasoning(argument, narrowings)),
            technique: Some(technique),
            rule: id.map(|id| model.sentence(self.rules.constraint(self.deducer, id)).to_string()),
            difficulty: Some(argument.tier),
            cells,
            from,
            moves: narrowings.iter().filter_map(write).collect(),
            removes: narrowings.iter().filter(|it| it.settled().is_none()).map(removal).collect(),
        }
    }

    pub fn technique(&self, argument: &Argument) -> String {
        match &argument.grounds {
            Grounds::Pattern(instance) => instance.name.clone(),
            _ => argument.technique.entry().name.to_string(),
        }
    }

    fn pattern(&self, instance: &Instance, premises: &[Var]) -> String {
        let mut places = Vec::from_iter(instance.clues.iter().map(|&var| self.site(var)));
        places.dedup();
        if places.is_empty() {
            places.extend(premises.iter().map(|&var| self.site(var)));
        }
        let sentence = instance.sentence.trim_end_matches('.');
        match places.is_empty() {
            true => sentence.to_string(),
            false => format!("{sentence} (see {})", listed(places, "and")),
        }
    }

    fn reasoning(&self, argument: &Argument, narrowings: &[Narrowing]) -> String {
        let outcome = match argument.grounds {
            Grounds::Locked { .. }
            | Grounds::Naked(..)
            | Grounds::Fish { .. }
            | Grounds::Wing { .. }
            | Grounds::Chain(_) => self.eliminations(narrowings),
            Grounds::Trial(_) if narrowings.len() == 1 => self.eliminations(narrowings),
            _ => self.outcome(narrowings),
        };
        let premises = |joiner| self.sites(argument.premises.iter().copied(), joiner);
        let cause = match &argument.grounds {
            Grounds::OnlyPlace(id) => return self.only_place(*id, argument, &narrowings[0]),
            Grounds::OnlyValue(ids) if ids.is_empty() => "no other value is left".to_string(),
            Grounds::OnlyValue(ids) => {
                let houses = self.houses(ids, "or");
                return format!("{outcome}, since its other candidates are already in {houses}");
            }
            Grounds::Locked { house, value, within } => {
                let (house, value) = (self.house(*house), self.digit(*value));
                let how = within
                    .map_or("and a cell that sees all of those cannot repeat it".into(), |it| {
                        format!("within {}", self.house(it))
                    });
                format!("{house} must have its {value} in {}, {how}", premises("or"))
            }
            Grounds::Naked(id, values) => {
                let (house, values) = (self.house(*id), self.digits(values));
                format!("in {house}, {} use up {values} between them", premises("and"))
            }
            Grounds::Hidden(id, values) => {
                let (house, values) = (self.house(*id), self.digits(values));
                format!("in {house}, {values} fit only in {}", premises("and"))
            }
            Grounds::Fish { value, bases, covers } => {
                let [bases, covers] = [bases, covers].map(|ids| self.houses(ids, "and"));
                format!("{bases} can have {} only in {covers}", self.digit(*value))
            }
            Grounds::Wing { house, values, link, value } => {
                let (tip, rest) = (self.site(argument.premises[0]), &argument.premises[1..]);
                let (rest, house) = (self.sites(rest.iter().copied(), "and"), self.house(*house));
                let (values, link, value) =
                    (self.digits(values), self.digit(*link), self.digit(*value));
                format!(
                    "{tip} is {link} or {value}, and in {house}, {rest} have only {values}. If {tip} \
                     is {link}, they need all the others. Either way one of these cells is {value}"
                )
            }
            Grounds::Chain(links) => self.chain(argument.technique, links),
            Grounds::Innies(leftover) => self.innies(leftover),
            Grounds::Rule(application) => self.application(argument.technique, application),
            Grounds::Pattern(instance) => self.pattern(instance, &argument.premises),
            Grounds::Trial(refutation) => {
                return format!("{}. So {outcome}", self.trial(refutation));
            }
            Grounds::Search if argument.technique == Technique::Choice => {
                return format!("the rules leave a choice here; in one solution {outcome}");
            }
            Grounds::Search => {
                return format!(
                    "no short argument is left, but trying every case shows that {outcome}"
                );
            }
        };
        format!("{cause}, so {outcome}")
    }

    fn only_place(&self, id: ConstraintId, argument: &Argument, placed: &Narrowing) -> String {
        let needed = with_article(&self.range_of(placed));
        let (cell, house) = (self.site(placed.var), self.house(id));
        match argument.technique {
            Technique::FullHouse => {
                format!("{cell} is the last empty cell of {house}, which lacks {needed}")
            }
            _ => format!("{house} needs {needed}, and only {cell} can take it"),
        }
    }

    fn range_of(&self, narrowing: &Narrowing) -> String {
        listed(narrowing.after.values().map(|value| self.digit(value)), "or")
    }

    fn chain(&self, technique: Technique, links: &[Link]) -> String {
        let (first, last) = (links[0].off, links[links.len() - 1].on);
        let [start, end] = [first, last].map(|fact| self.site(fact.var));
        let [own, other] = [first, last].map(|fact| self.digit(fact.value));
        let ending = match first.value == last.value {
            true if first.var == last.var => format!("Either way {start} is {own}"),
            true => format!("Either {start} or {end} is {own}"),
            false => format!("Either {start} is {own} or {end} is {other}"),
        };
        if let (Technique::XyWing, [_, pivot, _]) = (technique, links) {
            let (middle, [one, two]) =
                (self.site(pivot.on.var), [pivot.off, pivot.on].map(|it| self.digit(it.value)));
            return format!(
                "{middle} is {one} or {two}. If it is {one}, {start} is {own}; if it is {two}, {end} is {own}"
            );
        }
        let hop = |(at, link): (usize, &Link)| {
            let (cell, value) = (self.site(link.on.var), self.digit(link.on.value));
            match link.house {
                Some(id) => format!("{} has its {value} in {cell}", self.house(id)),
                None if at == 0 => format!("it is {value}"),
                None => format!("{cell} is {value}"),
            }
        };
        let hops: Vec<String> = links.iter().enumerate().map(hop).collect();
        format!("if {start} is not {own}, {}. {ending}", hops.join(", so "))
    }

    fn innies(&self, leftover: &Leftover) -> String {
        let Leftover { houses, innies, outies, house_total, cage_total } = leftover;
        let [inside, outside] = [innies, outies].map(|it| self.sites(it.iter().copied(), "+"));
        let [inside, outside] = [inside, outside].map(|it| it.replace(", ", " + "));
        let rest = house_total - cage_total;
        let sum = match (innies.len(), outies.len()) {
            (_, 0) => format!("{inside} = {rest}"),
            (0, _) => format!("{outside} = {}", -rest),
            _ if rest < 0 => format!("{outside} = {inside} + {}", -rest),
            _ => format!("{inside} = {outside} + {rest}"),
        };
        let houses = self.houses(houses, "and");
        format!(
            "{houses} must add up to {house_total}, and the cages there make {cage_total}. That leaves {sum}"
        )
    }

    fn application(&self, technique: Technique, application: &Application) -> String {
        let &Application { id, helper, ref known } = application;
        let form = &self.rules.reading(self.deducer, id).form;
        let (place, mut rule) = (self.place(id), self.rule(id).to_string());
        if let Some(helper) = helper {
            let its_place = self.place(helper).filter(|it| Some(it) != place.as_ref());
            let its_place = its_place.map_or(String::new(), |it| format!(" ({it})"));
            rule = format!("{rule}, and {}{its_place}", self.rule(helper));
        }
        let has_few_premises = (1..=MAX_PREMISES).contains(&known.len()) && helper.is_none();
        match (technique, self.junction(id), form, place) {
            (Technique::LineEnd, Some(point), ..) => {
                format!("the line at {point} has only one way to go on")
            }
            (Technique::DeadEnd, Some(point), ..) => format!("a line to {point} could not go on"),
            (Technique::NoBranching, Some(point), ..) => {
                format!("the loop already passes through {point}")
            }
            (Technique::PrematureLoop, _, Form::Graph(GraphRule::Loop), _) => {
                "the lines must make one loop, and may not close it while any line is left out"
                    .into()
            }
            (Technique::ForcedConnection, ..) => format!("{rule}, and none may be cut off"),
            (Technique::LastInSum | Technique::SumCombination, _, Form::Sum(cage), place) => {
                let place = place.unwrap_or_else(|| self.sites(cage.vars.iter().copied(), "and"));
                format!("in {place}, {}", self.sum(cage.total, known).unwrap_or(rule))
            }
            (Technique::FullCount, .., Some(place)) => {
                format!("{rule}, and {place} can take no more")
            }
            (Technique::TightCount, .., Some(place)) => {
                format!("{rule}, and {place} needs all that it has left")
            }
            (Technique::DirectRule | Technique::Exclusion, .., place) if has_few_premises => {
                let place = place.filter(|_| !self.clues(id).is_empty());
                let place = place.map_or(String::new(), |it| format!(" ({it})"));
                format!("{}, and {rule}{place}", self.knowledge(known))
            }
            (.., Some(place)) => format!("for {place}, {rule}"),
            _ if has_few_premises => format!("{}, and {rule}", self.knowledge(known)),
            _ => rule,
        }
    }

    /// `16 in two cells is 7 and 9`, for a sum of cells that had these values.
    fn sum(&self, total: i64, cells: &[(Var, Domain)]) -> Option<String> {
        const COUNTS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
        let (open, filled): (Vec<_>, Vec<_>) = cells.iter().copied().partition(|it| it.1.len() > 1);
        let rest = total - filled.iter().flat_map(|it| it.1.values()).sum::<i64>();
        if open.len() == 1 {
            return Some(match filled.len() {
                0 => format!("the one cell must make {total}"),
                _ => format!("{rest} is still needed to make {total}"),
            });
        }
        let count = COUNTS.get(open.len().checked_sub(2)?)?;
        let asked = match filled.len() {
            0 => format!("{rest} in {count} cells"),
            _ => format!("the remaining {rest} in {count} cells"),
        };
        let ways = self.combinations(rest, &open).filter(|ways| !ways.is_empty());
        let is_untouched = |it: &(Var, Domain)| it.1.len() == self.deducer.houses().value_count;
        let is = if open.iter().all(is_untouched) { "is" } else { "can now only be" };
        Some(match ways.as_deref() {
            Some([only]) => format!("{asked} {is} {}", self.digits(only)),
            Some(ways) => {
                let spelled =
                    |way: &Vec<i64>| Vec::from_iter(way.iter().map(i64::to_string)).join("+");
                format!("{asked} {is} {}", listed(ways.iter().map(spelled), "or"))
            }
            None => format!("only some candidates can make {asked}"),
        })
    }

    /// The sets of values that the cells can take to make a total, unless there are many.
    fn combinations(&self, total: i64, cells: &[(Var, Domain)]) -> Option<Vec<Vec<i64>>> {
        const MAX_TRIES: usize = 5_000;
        let houses = self.deducer.houses();
        let (mut ways, mut partial) = (std::collections::BTreeSet::new(), vec![Vec::new()]);
        for _ in 0..MAX_TRIES {
            let Some(mut chosen) = partial.pop() else { return Some(ways.into_iter().collect()) };
            let Some(&(var, domain)) = cells.get(chosen.len()) else {
                chosen.sort_unstable();
                ways.insert(chosen);
                (ways.len() <= MAX_COMBINATIONS).then_some(())?;
                continue;
            };
            let later = cells[chosen.len() + 1..].iter().map(|it| it.1.values());
            let least: i64 = later.clone().filter_map(|mut values| values.next()).sum();
            let most: i64 = later.filter_map(Iterator::last).sum();
            let rest = total - chosen.iter().sum::<i64>();
            let fits = |&value: &i64| {
                let repeats =
                    |(&it, cell): (&i64, &(Var, Domain))| it == value && houses.see(var, cell.0);
                (least..=most).contains(&(rest - value)) && !chosen.iter().zip(cells).any(repeats)
            };
            partial.extend(domain.values().filter(fits).map(|it| [&chosen[..], &[it]].concat()));
        }
        None
    }

    /// `suppose C4 is 5. Then C7 is 3 (row C), and column 7 has no place for a 2`
    pub fn trial(&self, refutation: &Refutation) -> String {
        let Refutation { fact, links, end } = refutation;
        // Crossing a value off its row needs no telling, unless it settles a cell.
        let is_told =
            |it: &&Inference| it.after.len() == 1 || !self.deducer.solver.is_distinct(it.id);
        let told: Vec<(String, Narrowing)> = (links.iter().filter(is_told))
            .map(|&Inference { id, var, before, after }| {
                (self.cause(id), Narrowing { var, before, after })
            })
            .collect();
        let mut said: Vec<&str> = Vec::new();
        let mut clauses = Vec::new();
        for same in told.chunk_by(|a, b| a.0 == b.0) {
            let mut narrowings: Vec<Narrowing> = Vec::new();
            for &(_, later) in same {
                match narrowings.iter_mut().find(|earlier| earlier.var == later.var) {
                    Some(earlier) => earlier.after = later.after,
                    None => narrowings.push(later),
                }
            }
            let (outcome, cause) = (self.outcome(&narrowings), &same[0].0[..]);
            // A rule's whole sentence is said once.
            let is_repeat = cause.len() > 30 && said.contains(&cause);
            clauses.push(if is_repeat { outcome } else { format!("{outcome} ({cause})") });
            said.push(cause);
        }
        if clauses.len() > MAX_LINKS {
            let untold = clauses.drain(MAX_LINKS - 2..).len();
            clauses.push(format!("{untold} more steps follow"));
        }
        let end = end.map_or("the rules break".to_string(), |(id, how)| self.breach(id, how));
        let (site, value) = (self.site(fact.var), self.value(fact.var, fact.value));
        match clauses.as_slice() {
            [] => format!("suppose {site} is {value}. Then {end}"),
            _ => format!("suppose {site} is {value}. Then {}; and {end}", clauses.join("; ")),
        }
    }

    /// The fewest words that tell which constraint is meant.
    fn cause(&self, id: ConstraintId) -> String {
        match &self.rules.reading(self.deducer, id).form {
            _ if self.deducer.solver.is_distinct(id) => {
                match self.rules.constraint(self.deducer, id).subject {
                    Subject::Board => self.rule(id).to_string(),
                    _ => self.house(id),
                }
            }
            Form::Graph(GraphRule::Loop) if self.junction(id).is_some() => {
                "no end or branch".into()
            }
            Form::Graph(GraphRule::Loop) => "one loop".into(),
            _ => self.place(id).map_or_else(
                || self.rule(id).to_string(),
                |it| it.replace(" (clue", ", clue").replace(')', ""),
            ),
        }
    }

    fn breach(&self, id: ConstraintId, breach: Breach) -> String {
        let (house, rule) = (|| self.house(id), self.rule(id));
        match breach {
            Breach::Repeated(value) => format!("{} has {} twice", house(), self.digit(value)),
            Breach::NoValue(var) => format!("{} leaves {} no value", house(), self.site(var)),
            Breach::NoPlace(value) => {
                format!("{} has no place for {}", house(), with_article(&self.digit(value)))
            }
            Breach::Crowded => format!("{} has no room for all its values", house()),
            Breach::Other => match (self.junction(id), self.place(id)) {
                (Some(point), _) => format!("the loop ends or branches at {point}"),
                (_, Some(place)) => format!("the rule \"{rule}\" fails for {place}"),
                _ if matches!(
                    self.rules.reading(self.deducer, id).form,
                    Form::Graph(GraphRule::Loop)
                ) =>
                {
                    "the lines cannot make one loop".to_string()
                }
                _ => {
                    let scope = self.deducer.split_scope(id).0;
                    let near = match scope.len() {
                        1..=MAX_PREMISES => {
                            format!(" at {}", self.sites(scope.iter().copied(), "and"))
                        }
                        _ => String::new(),
                    };
                    format!("the rule \"{rule}\" fails{near}")
                }
            },
        }
    }
}

/// A sentence that starts with a technique's name: `XY-wing: ...`.
pub fn headed(technique: &str, clause: &str) -> String {
    match technique.split_once('-').filter(|it| it.0.chars().all(|letter| "wxyz".contains(letter)))
    {
        Some((letters, rest)) => format!("{}-{rest}: {clause}.", letters.to_uppercase()),
        None => sentence(&format!("{technique}: {clause}")),
    }
}

/// The constraint that a step rests on; for a trial, the one that fails.
fn rule_of(grounds: &Grounds) -> Option<ConstraintId> {
    match grounds {
        Grounds::OnlyPlace(id)
        | Grounds::Naked(id, _)
        | Grounds::Hidden(id, _)
        | Grounds::Locked { house: id, .. }
        | Grounds::Wing { house: id, .. }
        | Grounds::Rule(Application { id, .. }) => Some(*id),
        Grounds::OnlyValue(ids)
        | Grounds::Fish { bases: ids, .. }
        | Grounds::Innies(Leftover { houses: ids, .. }) => ids.last().copied(),
        Grounds::Chain(links) => links.iter().find_map(|link| link.house),
        Grounds::Trial(refutation) => refutation.end.map(|(id, _)| id),
        Grounds::Pattern(_) | Grounds::Search => None,
    }
}

//! What a player calls the places, values and rules of a puzzle.

use super::deduction::Narrowing;
use super::houses::Shape;
use super::rules::{Form, Rules};
use crate::grid::{Cell, Edge, EdgeKind};
use crate::model::{Clue, ClueId, GraphRule, Site, Subject, Var};
use crate::reasoning::deducer::Deducer;
use crate::reasoning::phrase::{abridged, listed};
use crate::solver::{ConstraintId, Domain, Fact};

/// A longer list of places ends with a count of the rest.
const MAX_PLACES: usize = 12;

pub struct Names<'a> {
    pub rules: &'a Rules<'a>,
    pub deducer: &'a Deducer,
}

impl Names<'_> {
    pub fn site(&self, var: Var) -> Site {
        self.rules.model.variable(var).site
    }

    pub fn sites(&self, vars: impl IntoIterator<Item = Var>, joiner: &str) -> String {
        listed(vars.into_iter().map(|var| self.site(var)), joiner)
    }

    /// A cell's value as it is written.
    pub fn digit(&self, value: i64) -> String {
        self.rules.model.value_name(value)
    }

    pub fn digits(&self, values: &[i64]) -> String {
        listed(values.iter().map(|&value| self.digit(value)), "and")
    }

    /// What follows `is`: `7`, `shaded`, `crossed`.
    pub fn value(&self, var: Var, value: i64) -> String {
        let model = self.rules.model;
        let is_shading = model.symbols.len() == 2 && model.symbols[1] == "■";
        let word = match (self.rules.is_edge(var), value) {
            (true, 0) => "crossed",
            (true, 1) if *model.variable(var).values.end() == 1 => "drawn",
            (true, 1) => "single",
            (true, 2) => "double",
            (true, _) => return format!("{value} lines"),
            _ if self.rules.is_blank(var, value) && is_shading => "unshaded",
            _ if self.rules.is_blank(var, value) => "empty",
            _ if is_shading && self.digit(value) == "■" => "shaded",
            _ => return self.digit(value),
        };
        word.to_string()
    }

    /// `C4 and C5 are 7, and C6 is 1 or 2`
    pub fn outcome(&self, narrowings: &[Narrowing]) -> String {
        self.states(narrowings.iter().map(|it| (it.var, self.change(it))))
    }

    /// The same for an argument that rules values out: `C4 is not 7 (which leaves 2)`.
    pub fn eliminations(&self, narrowings: &[Narrowing]) -> String {
        let state = |it: &Narrowing| {
            let gone = listed(it.removed().map(|value| self.value(it.var, value)), "or");
            let is_either_or = self.rules.model.variable(it.var).values.clone().count() == 2;
            match it.settled().map(|value| self.value(it.var, value)) {
                Some(left) if is_either_or => left,
                Some(left) => format!("not {gone} (which leaves {left})"),
                None => format!("not {gone}"),
            }
        };
        self.states(narrowings.iter().map(|it| (it.var, state(it))))
    }

    /// The same for what is known of some variables.
    pub fn knowledge(&self, known: &[(Var, Domain)]) -> String {
        self.states(known.iter().map(|&(var, domain)| (var, self.range(var, domain))))
    }

    /// The same for some values.
    pub fn entries(&self, facts: impl Iterator<Item = Fact>) -> String {
        self.states(facts.map(|it| (it.var, self.value(it.var, it.value))))
    }

    fn states(&self, states: impl Iterator<Item = (Var, String)>) -> String {
        let mut alike: Vec<(String, Vec<Site>)> = Vec::new();
        for (var, state) in states {
            match alike.iter_mut().find(|(known, _)| *known == state) {
                Some((_, sites)) => sites.push(self.site(var)),
                None => alike.push((state, vec![self.site(var)])),
            }
        }
        let clause = |(state, sites): (String, Vec<Site>)| {
            let names = stretches(sites);
            let is_one = matches!(&names[..], [only] if !only.contains(" to "));
            let verb = if is_one { "is" } else { "are" };
            format!("{} {verb} {state}", listed(abridged(names, MAX_PLACES), "and"))
        };
        let clauses: Vec<String> = alike.into_iter().map(clause).collect();
        match clauses.as_slice() {
            [rest @ .., last] if !rest.is_empty() => format!("{}, and {last}", rest.join(", ")),
            _ => clauses.concat(),
        }
    }

    /// What is left or what is gone, whichever is the shorter to say.
    fn change(&self, narrowing: &Narrowing) -> String {
        let (var, gone) = (narrowing.var, narrowing.removed().count());
        let says_left = narrowing.after.len() <= gone.max(1) || self.rules.is_edge(var);
        if says_left || gone > 1 && span(narrowing.after).is_some() {
            return self.range(var, narrowing.after);
        }
        format!("not {}", listed(narrowing.removed().map(|value| self.value(var, value)), "or"))
    }

    fn range(&self, var: Var, domain: Domain) -> String {
        match span(domain) {
            Some((low, high)) => format!("from {} to {}", self.digit(low), self.digit(high)),
            None if self.rules.is_edge(var) && domain.len() == 2 && domain.contains(1) => {
                if domain.contains(0) { "at most single" } else { "at least single" }.to_string()
            }
            None => listed(domain.values().map(|value| self.value(var, value)), "or"),
        }
    }

    /// The sentence of a constraint's rule.
    pub fn rule(&self, id: ConstraintId) -> &str {
        self.rules.model.sentence(self.rules.constraint(self.deducer, id)).trim_end_matches('.')
    }

    /// A group of different values: `row C`, `the box at D4`.
    pub fn house(&self, id: ConstraintId) -> String {
        let (model, subject) = (self.rules.model, &self.rules.constraint(self.deducer, id).subject);
        let cells = model.cells_of(self.deducer.split_scope(id).0.iter().copied());
        let shape = self.deducer.houses().with_id(id).map(|house| house.shape);
        match (subject, shape) {
            (Subject::Cells, Some(Shape::Row)) if cells.len() == model.size.columns => {
                Site::Row(cells[0].row()).to_string()
            }
            (Subject::Cells, Some(Shape::Column)) if cells.len() == model.size.rows => {
                Site::Column(cells[0].column()).to_string()
            }
            (Subject::Cells, _) if cells.len() > 4 => format!("the group at {}", cells[0]),
            (Subject::Cells, _) => format!("the group of {}", subject.name(&cells)),
            _ => subject.name(&cells),
        }
    }

    pub fn houses(&self, ids: &[ConstraintId], joiner: &str) -> String {
        let mut names: Vec<String> = ids.iter().map(|&id| self.house(id)).collect();
        names.dedup();
        for noun in ["row ", "column "].into_iter().filter(|_| names.len() > 1 && joiner == "and") {
            let bare: Option<Vec<&str>> = names.iter().map(|it| it.strip_prefix(noun)).collect();
            if let Some(bare) = bare {
                return format!("{}s {}", noun.trim_end(), listed(bare, joiner));
            }
        }
        listed(abridged(names, 6), joiner)
    }

    /// The clues that a constraint is about.
    pub fn clues(&self, id: ConstraintId) -> Vec<ClueId> {
        let reading = self.rules.reading(self.deducer, id);
        if reading.clues.is_empty() { Vec::from_iter(reading.hub) } else { reading.clues.clone() }
    }

    /// Where a constraint applies, if that has a name: `the 3 at B2`, `row C (clue 2 1)`.
    pub fn place(&self, id: ConstraintId) -> Option<String> {
        let (model, subject) = (self.rules.model, &self.rules.constraint(self.deducer, id).subject);
        let clues: Vec<_> = self.clues(id).into_iter().map(|clue| &model.clues[clue]).collect();
        let texts: Vec<String> = clues.iter().map(|it| it.text(self.rules.clues)).collect();
        let in_cell = |(clue, text): (&&Clue, &String)| match clue.site {
            Site::Cell(cell) => Some(format!("the {text} at {cell}")),
            _ => None,
        };
        let in_cells: Option<Vec<String>> = clues.iter().zip(&texts).map(in_cell).collect();
        let form = &self.rules.reading(self.deducer, id).form;
        let place = match (subject, in_cells) {
            (_, Some(names)) if !names.is_empty() => {
                return Some(listed(abridged(names, 3), "and"));
            }
            _ if matches!(form, Form::Graph(_)) => return None,
            (Subject::Cells | Subject::Board, _) if clues.is_empty() => return None,
            _ if clues.is_empty() && matches!(form, Form::Area) => return None,
            _ => model.place_of(self.rules.constraint(self.deducer, id)),
        };
        Some(match &texts[..] {
            [] => place,
            [only] => format!("{place} (clue {only})"),
            _ => format!("{place} (clues {})", listed(abridged(texts, 4), "and")),
        })
    }

    /// The point at which a loop's constraint counts lines, if that is all that it does.
    pub fn junction(&self, id: ConstraintId) -> Option<String> {
        let Form::Graph(GraphRule::Loop) = self.rules.reading(self.deducer, id).form else {
            return None;
        };
        let edge = |&var: &Var| if let Site::Edge(it) = self.site(var) { Some(it) } else { None };
        let edges: Vec<Edge> =
            self.deducer.split_scope(id).0.iter().map(edge).collect::<Option<_>>()?;
        let first = edges.first().filter(|_| edges.len() > 1)?;
        let is_shared = |point: &Cell| edges.iter().all(|it| [it.start, it.end()].contains(point));
        let point = [first.start, first.end()].into_iter().find(is_shared)?;
        if first.kind == EdgeKind::Link {
            return Some(point.to_string());
        }
        let size = self.rules.model.size;
        let cell = Cell::new(point.row().min(size.rows - 1), point.column().min(size.columns - 1));
        let level = if cell.row() == point.row() { "top" } else { "bottom" };
        let side = if cell.column() == point.column() { "left" } else { "right" };
        Some(format!("the {level} {side} corner of {cell}"))
    }
}

/// The ends of a domain of four or more values with no gap.
fn span(domain: Domain) -> Option<(i64, i64)> {
    let (low, high) = (domain.values().next()?, domain.values().last()?);
    (domain.len() > 3 && high - low < domain.len() as i64).then_some((low, high))
}

/// Names sites, with a straight line of links as one, and four or more cells of a line too.
fn stretches(mut sites: Vec<Site>) -> Vec<String> {
    sites.sort_unstable();
    sites.dedup();
    let mut names = Vec::new();
    while let Some(&first) = sites.first() {
        let along = |step: fn(Site) -> Option<Site>| -> Vec<Site> {
            let line = std::iter::successors(Some(first), |&site| step(site));
            line.take_while(|site| sites.binary_search(site).is_ok()).collect()
        };
        let onward = along(|site| match site {
            Site::Cell(cell) => Some(Site::Cell(Cell::new(cell.row(), cell.column() + 1))),
            Site::Edge(edge) if edge.kind == EdgeKind::Link => {
                Some(Site::Edge(Edge { start: edge.end(), ..edge }))
            }
            _ => None,
        });
        let down = along(|site| match site {
            Site::Cell(cell) => Some(Site::Cell(Cell::new(cell.row() + 1, cell.column()))),
            _ => None,
        });
        let mut line = if down.len() > onward.len() { down } else { onward };
        match line[..] {
            [Site::Edge(first), .., Site::Edge(last)] => {
                names.push(format!("{}-{}", first.start, last.end()))
            }
            [_, _, _, .., last] => names.push(format!("{first} to {last}")),
            _ => {
                line.truncate(1);
                names.push(first.to_string());
            }
        }
        sites.retain(|site| line.binary_search(site).is_err());
    }
    names
}

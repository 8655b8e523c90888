//! Pencil marks. One is hidden for as long as its cell is filled or a peer holds its value, so
//! marks clean themselves up, and come back when a value is taken out again.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{Mark, Move};
use crate::grid::Cell;
use crate::model::{Assignment, Condition, Model, Number, Relation, Var};

/// Which cells must differ from which.
pub struct Peers {
    groups: Vec<Vec<Var>>,
    /// For each variable of the answer, its places in `groups`.
    groups_of: Vec<Vec<usize>>,
}

impl Peers {
    pub fn of(model: &Model) -> Self {
        let mut groups = Vec::new();
        model.constraints.iter().for_each(|it| gather_groups(&it.condition, &mut groups));
        let cells = model.cell_vars().count();
        groups.retain(|group| group.iter().all(|var| var.index() < cells));
        let mut groups_of = vec![Vec::new(); cells];
        for (at, group) in groups.iter().enumerate() {
            group.iter().for_each(|var| groups_of[var.index()].push(at));
        }
        Self { groups, groups_of }
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// A peer of `cell` that holds `value`.
    pub fn holding(&self, cell: Var, value: i32, entries: &Assignment) -> Option<Var> {
        let peers = self.groups_of.get(cell.index())?.iter().flat_map(|&at| &self.groups[at]);
        peers.copied().find(|&peer| peer != cell && entries[peer] == Some(value.into()))
    }
}

fn gather_groups(condition: &Condition, groups: &mut Vec<Vec<Var>>) {
    match condition {
        Condition::Distinct(vars) | Condition::Increasing(vars) => groups.push(vars.clone()),
        Condition::Compare(Number::Var(a), Relation::NotEqual, Number::Var(b)) => {
            groups.push(vec![*a, *b]);
        }
        Condition::All(parts) => parts.iter().for_each(|part| gather_groups(part, groups)),
        _ => {}
    }
}

type Marks = BTreeMap<Cell, BTreeSet<i32>>;

#[derive(Default)]
pub struct Pencil {
    /// The marks in the centre, or once candidates are filled in, those that are struck out.
    centre: Marks,
    corner: Marks,
    /// What `centre` held before each filling in of candidates.
    replaced: Vec<Marks>,
}

impl Pencil {
    /// Does nothing for a move that is not made in pencil.
    pub fn play(&mut self, step: Move) {
        let (marks, cell, value) = match step {
            Move::Pencil(cell, value) => (&mut self.centre, cell, value),
            Move::Corner(cell, value) => (&mut self.corner, cell, value),
            Move::Candidates => return self.replaced.push(std::mem::take(&mut self.centre)),
            _ => return,
        };
        let values = marks.entry(cell).or_default();
        if !values.remove(&value) {
            values.insert(value);
        }
    }

    pub fn undo(&mut self, step: Move) {
        match step {
            Move::Candidates => self.centre = self.replaced.pop().unwrap_or_default(),
            _ => self.play(step),
        }
    }

    /// The marks that are in sight.
    pub fn shown(&self, model: &Model, peers: &Peers, entries: &Assignment) -> Vec<Mark> {
        let (mut marks, none) = (Vec::new(), BTreeSet::new());
        for (cell, var) in model.cell_vars().filter(|&(_, var)| entries[var].is_none()) {
            let is_open = |value: &i32| peers.holding(var, *value, entries).is_none();
            let [centre, corner] = [&self.centre, &self.corner].map(|it| it.get(&cell));
            let centre = centre.unwrap_or(&none);
            let values: Vec<i32> = if self.replaced.is_empty() {
                centre.iter().copied().filter(is_open).collect()
            } else {
                let all = model.values.clone().map(|value| value as i32);
                all.filter(|value| !centre.contains(value)).filter(is_open).collect()
            };
            marks.extend((!values.is_empty()).then_some(Mark::Pencil { cell, values }));
            let values: Vec<i32> = corner.into_iter().flatten().copied().filter(is_open).collect();
            marks.extend((!values.is_empty()).then_some(Mark::CornerPencil { cell, values }));
        }
        marks
    }
}

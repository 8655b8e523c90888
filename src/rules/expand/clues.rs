//! Where clues stand, and which one a rule means.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::geometry::{RUN_ACROSS, RUN_DOWN, edges, runs};
use super::terms::{not_a_list, not_usable};
use super::value::{Bounded, Group, Value};
use super::{Bindings, Expander};
use crate::format::Diagnostic;
use crate::grid::{Direction, Edge};
use crate::model::{Condition, Model, Site, Subject};
use crate::rules::check::{Table, Term};
use crate::rules::layout::Layout;

/// What there is one clue for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Per {
    Row,
    Column,
    Cell,
    Edge,
    /// A point where four cells meet. Only hidden values stand there.
    Vertex,
    /// A run that comes after a blocked square, where its clue is written.
    Run,
    /// A region of this map.
    Region(usize),
}

impl Per {
    pub fn sites(self, layout: &Layout) -> Vec<Site> {
        let (blocked, size) = (&layout.blocked, layout.blocked.size());
        let starts = |way: Direction| {
            let starts = runs(blocked, way).map(|run| run[0]);
            starts.filter(move |&start| size.step(start, way.opposite()).is_some())
        };
        match self {
            Self::Row => (0..size.rows).map(Site::Row).collect(),
            Self::Column => (0..size.columns).map(Site::Column).collect(),
            Self::Cell => size.cells().filter(|&cell| !blocked[cell]).map(Site::Cell).collect(),
            Self::Edge => {
                edges(blocked).filter_map(|(a, b)| Edge::link(a, b)).map(Site::Edge).collect()
            }
            Self::Vertex => {
                let is_inner = |site: &Site| {
                    site.cells(size).into_iter().filter(|&cell| !blocked[cell]).count() == 4
                };
                size.cells().map(Site::Vertex).filter(is_inner).collect()
            }
            Self::Run => {
                let across = starts(Direction::Right).map(Site::Across);
                across.chain(starts(Direction::Down).map(Site::Down)).collect()
            }
            Self::Region(map) => {
                layout.regions[map].iter().map(|region| Site::Region(region[0])).collect()
            }
        }
    }
}

/// The clue or the hidden value at each site. Hidden values come in the order of their sites.
pub(super) fn tables(model: &Model, bindings: &Bindings) -> FxHashMap<(Table, Site), Value> {
    let clues = model.clues.iter().zip(0..);
    let clues = clues.map(|(clue, id)| ((Table::Clues(clue.set), clue.site), Value::Clue(id)));
    let hidden = bindings.hidden_sets.iter().zip(0..).flat_map(|(per, set)| {
        per.sites(bindings.layout).into_iter().map(move |site| (Table::Hidden(set), site))
    });
    let vars = model.unknowns().skip(model.answer().len());
    clues.chain(hidden.zip(vars.map(|var| Value::Number(Bounded::variable(model, var))))).collect()
}

impl Expander<'_> {
    /// `left is right`
    pub(super) fn identity(&mut self, left: &Term, right: &Term) -> Result<Condition, Diagnostic> {
        let (left_value, right_value) = (self.value(left)?, self.value(right)?);
        let (id, spellings) = match (left_value, &right_value) {
            (Value::Cell(a), &Value::Cell(b)) => return Ok(Condition::Const(a == b)),
            (Value::Direction(a), &Value::Direction(b)) => return Ok(Condition::Const(a == b)),
            (Value::Clue(id), Value::Text(text)) => (id, [&**text; 2]),
            (Value::Clue(id), &Value::Direction(way)) => {
                (id, [["↑", "^"], ["↓", "v"], ["←", "<"], ["→", ">"]][way as usize])
            }
            _ => return Err(not_usable(left)),
        };
        let clue = &self.model.clues[id];
        // Byte by byte is much the quicker for texts this short.
        let is_meant = |it: &String| spellings.iter().any(|own| own.bytes().eq(it.bytes()));
        // Of the symbols that are not spelt out, the last is `nothing`.
        let symbol = clue.symbols.iter().rposition(|all| all.iter().any(is_meant));
        let Some((var, symbol)) = clue.symbol.zip(symbol) else {
            let diagnostic =
                right.place.diagnostic(format!("this clue has no symbol `{}`", spellings[0]));
            return Err(
                diagnostic.help("a clue that points is declared with `symbols ↑|^ ↓|v ←|< →|>`")
            );
        };
        let placed =
            self.bindings.placements.zip(clue.placement()).and_then(|(shown, var)| shown[var]);
        Ok(placed
            .map_or(Condition::is(var, symbol as i64), |it| Condition::Const(it == symbol as i64)))
    }

    /// `name[index]`
    pub(super) fn look_up(
        &mut self,
        table: Table,
        name: &Term,
        index: &Term,
    ) -> Result<Value, Diagnostic> {
        let per = match table {
            Table::Clues(set) => self.bindings.clue_sets[set],
            Table::Hidden(set) => self.bindings.hidden_sets[set],
        };
        let index_value = self.value(index)?;
        if let (Per::Cell, &Value::Cell(cell)) = (per, &index_value)
            && let Some(found) = self.tables.get(&(table, Site::Cell(cell)))
        {
            return Ok(found.clone());
        }
        let group = match index_value {
            Value::Group(group) => group,
            Value::Cell(cell) => Rc::new(Group { cells: vec![cell], subject: Subject::Cells }),
            other => return Err(not_a_list(&other, index)),
        };
        // A sign between two cells means something else when they are read backwards.
        let is_backwards =
            matches!((table, per), (Table::Clues(_), Per::Edge)) && !group.cells.is_sorted();
        let site = self.place_of(&group, per).filter(|_| !is_backwards);
        if let Some(found) = site.and_then(|site| self.tables.get(&(table, site))).cloned() {
            // Most lookups only ask whether a cell has a clue, which makes no constraint about it.
            if per != Per::Cell {
                self.note(&group.subject);
            }
            return Ok(found);
        }
        let (name, asked) = (name.place.text(), group.subject.name(&group.cells));
        let message = format!("`{name}` has no clue for {asked}");
        Err(index.place.diagnostic(message).help(match per {
            Per::Row => "it has one for each of `rows`".to_string(),
            Per::Column => "it has one for each of `columns`".to_string(),
            Per::Cell => "it has one for each of `cells`".to_string(),
            Per::Edge => {
                "it has one for each of `edges`, with the left or upper cell first".to_string()
            }
            Per::Vertex => "it has one for each of `windows(2x2)` with four cells".to_string(),
            Per::Run => "a run needs a blocked square before it, to hold its clue".to_string(),
            Per::Region(map) => format!("it has one for each {}", self.bindings.region_nouns[map]),
        }))
    }

    fn place_of(&self, group: &Group, per: Per) -> Option<Site> {
        match (per, &group.subject, &group.cells[..]) {
            (Per::Row, Subject::Row(row), _) => Some(Site::Row(*row)),
            (Per::Column, Subject::Column(column), _) => Some(Site::Column(*column)),
            (Per::Cell, _, &[cell]) => Some(Site::Cell(cell)),
            (Per::Edge, _, &[first, second]) => Edge::link(first, second).map(Site::Edge),
            (Per::Vertex, _, cells @ &[.., last]) => {
                Some(Site::Vertex(last)).filter(|site| site.cells(self.model.size) == cells)
            }
            (Per::Run, Subject::Group { noun, first }, _) => match &**noun {
                RUN_ACROSS => Some(Site::Across(*first)),
                RUN_DOWN => Some(Site::Down(*first)),
                _ => None,
            },
            (Per::Region(map), Subject::Group { noun, first }, _) => {
                (*noun == self.bindings.region_nouns[map]).then_some(Site::Region(*first))
            }
            _ => None,
        }
    }
}

//! Where clues stand, and which one a rule means.

use std::rc::Rc;

use super::Expander;
use super::geometry::{RUN_ACROSS, RUN_DOWN, edges, runs};
use super::terms::not_usable;
use super::value::{Group, Value};
use crate::format::Diagnostic;
use crate::grid::{Direction, Edge};
use crate::model::{Site, Subject};
use crate::rules::check::Term;
use crate::rules::layout::Layout;

/// What there is one clue for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Per {
    Row,
    Column,
    Cell,
    Edge,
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

impl Expander<'_> {
    pub(super) fn clue(
        &mut self,
        set: usize,
        name: &Term,
        index: &Term,
    ) -> Result<Value, Diagnostic> {
        let per = self.bindings.clue_sets[set];
        let group = match self.value(index)? {
            Value::Group(group) => group,
            Value::Cell(cell) => Rc::new(Group { cells: vec![cell], subject: Subject::Cells }),
            _ => return Err(not_usable(index)),
        };
        if let Some(&clue) = self.place_of(&group, per).and_then(|it| self.clue_ids.get(&(set, it)))
        {
            self.note(&group);
            return Ok(Value::Clue(clue));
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
            Per::Run => "a run needs a blocked square before it, to hold its clue".to_string(),
            Per::Region(map) => format!("it has one for each {}", self.bindings.region_nouns[map]),
        }))
    }

    fn place_of(&self, group: &Group, per: Per) -> Option<Site> {
        match (per, &group.subject, &group.cells[..]) {
            (Per::Row, Subject::Row(row), _) => Some(Site::Row(*row)),
            (Per::Column, Subject::Column(column), _) => Some(Site::Column(*column)),
            (Per::Cell, _, &[cell]) => Some(Site::Cell(cell)),
            (Per::Edge, _, &[first, second]) => {
                Edge::link(first, second).filter(|_| first < second).map(Site::Edge)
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

//! Edits of givens, blocked squares, regions and clues.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter::successors;

use crate::declared::board::Declared;
use crate::declared::write::{Words, blank};
use crate::engine::{Change, Edit, Failure, Tool};
use crate::grid::{Cell, Direction, Edge, Grid};
use crate::model::Site;
use crate::rules::{Genre, Layout, Per};

impl Words<'_> {
    /// A template's board, with no givens, clues or regions.
    pub fn blank(template: &Declared) -> Self {
        let (genre, model) = (&template.frame.book.genre, &template.frame.model);
        let blocked = Grid::from_fn(model.size, |cell| model.cells.binary_search(&cell).is_err());
        let values = blocked.map(|&blocked| blank(blocked).into());
        let layout = Layout { blocked, regions: vec![Vec::new(); genre.regions.len()] };
        let places = |per: Per| per.sites(&layout).into_iter().map(|site| (site, None)).collect();
        let clues = genre.clues.iter().map(|set| places(set.per)).collect();
        Self { layout: Cow::Owned(layout), values, clues }
    }

    pub fn give(&mut self, tool: &Tool, edit: &Edit) {
        let now = Some(&*self.values[edit.cells[0]]).filter(|word| *word != "_");
        let word = edit.change.applied(now, tool).unwrap_or_else(|| "_".into());
        for &cell in edit.cells.iter().filter(|&&cell| !self.layout.blocked[cell]) {
            self.values[cell] = word.clone().into();
        }
    }

    pub fn block(&mut self, genre: &Genre, edit: &Edit) {
        let mut layout = (*self.layout).clone();
        let blocks = edit.change.switched(layout.blocked[edit.cells[0]]);
        for &cell in edit.cells.iter().filter(|&&cell| self.layout.blocked[cell] != blocks) {
            (layout.blocked[cell], self.values[cell]) = (blocks, blank(blocks).into());
        }
        if blocks {
            layout.regions.iter_mut().for_each(|regions| cut_out(regions, &edit.cells));
        }
        self.lay_out(genre, layout);
    }

    /// Makes one region of the edit's cells. If they are one already, it goes.
    pub fn enclose(&mut self, genre: &Genre, map: usize, edit: &Edit) {
        let mut layout = (*self.layout).clone();
        let mut cells = edit.cells.clone();
        cells.retain(|&cell| !layout.blocked[cell]);
        cells.sort_unstable();
        let regions = &mut layout.regions[map];
        let encloses = edit.change.switched(regions.contains(&cells));
        if edit.change == Change::Erase {
            regions.retain(|region| !region.iter().any(|cell| cells.contains(cell)));
        }
        cut_out(regions, &cells);
        if encloses {
            regions.extend(pieces(cells));
            regions.sort_unstable();
        }
        self.lay_out(genre, layout);
    }

    /// Takes a new layout, and keeps each clue whose place has the cells that it had.
    fn lay_out(&mut self, genre: &Genre, layout: Layout) {
        for (set, clues) in genre.clues.iter().zip(&mut self.clues) {
            let mut known = BTreeMap::from_iter(std::mem::take(clues));
            let extent = |site, layout| extent(set.per, site, layout);
            for site in set.per.sites(&layout) {
                let kept = known.remove(&site).flatten();
                clues.push((
                    site,
                    kept.filter(|_| extent(site, &layout) == extent(site, &self.layout)),
                ));
            }
        }
        self.layout = Cow::Owned(layout);
    }

    pub fn place_clue(
        &mut self,
        genre: &Genre,
        set: usize,
        tool: &Tool,
        edit: &Edit,
    ) -> Result<(), Failure> {
        let per = genre.clues[set].per;
        let edge = (per == Per::Edge).then(|| edit.neighbours()).transpose()?;
        let is_meant = |site: Site| match site {
            Site::Edge(own) => edge.and_then(|[a, b]| Edge::link(a, b)) == Some(own),
            Site::Across(_) if tool.name != "across" => false,
            Site::Down(_) if tool.name != "down" => false,
            _ => {
                let mut cells = extent(per, site, &self.layout).into_iter().chain(site.holder());
                cells.any(|cell| edit.cells.contains(&cell))
            }
        };
        let mut places =
            Vec::from_iter(self.clues[set].iter_mut().filter(|(site, _)| is_meant(*site)));
        let Some((_, now)) = places.first() else {
            return Err(Failure::no(match per {
                Per::Region(map) => format!("draw a {} there first", genre.regions[map].noun),
                _ => "no such clue can stand there".into(),
            }));
        };
        let mut word = edit.change.applied(now.as_deref(), tool);
        if !matches!(per, Per::Row | Per::Column) {
            word.iter_mut().for_each(|word| word.retain(|letter| letter != ' '));
        }
        places.iter_mut().for_each(|(_, clue)| clue.clone_from(&word));
        Ok(())
    }
}

/// All the cells that a clue at this site is about.
fn extent(per: Per, site: Site, layout: &Layout) -> Vec<Cell> {
    let size = layout.blocked.size();
    let run = |start, way| {
        let ray = successors(Some(start), |&cell| size.step(cell, way));
        ray.take_while(|&cell| !layout.blocked[cell]).collect()
    };
    match (per, site) {
        (Per::Region(map), Site::Region(first)) => {
            layout.regions[map].iter().find(|it| it[0] == first).cloned().unwrap_or_default()
        }
        (_, Site::Across(start)) => run(start, Direction::Right),
        (_, Site::Down(start)) => run(start, Direction::Down),
        _ => site.cells(size),
    }
}

/// Takes cells out of their regions. One that falls apart becomes several.
fn cut_out(regions: &mut Vec<Vec<Cell>>, cells: &[Cell]) {
    let is_cut = |region: &mut Vec<Cell>| region.iter().any(|cell| cells.contains(cell));
    for mut region in Vec::from_iter(regions.extract_if(.., is_cut)) {
        region.retain(|cell| !cells.contains(cell));
        regions.extend(pieces(region));
    }
    regions.sort_unstable();
}

/// The parts that hang together side to side, each in reading order.
fn pieces(mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    let mut all = Vec::new();
    while let Some(start) = cells.pop() {
        let (mut piece, mut reached) = (Vec::new(), vec![start]);
        while let Some(cell) = reached.pop() {
            piece.push(cell);
            reached.extend(cells.extract_if(.., |other| other.distance(cell) == 1));
        }
        piece.sort_unstable();
        all.push(piece);
    }
    all
}

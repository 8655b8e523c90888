//! The rules applied plainly, a cell at a time. Play runs on this, and every answer of the search
//! is replayed by it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::rules::{Pattern, Place, Reach, Rules, Slide, Win};
use crate::engine::Move;
use crate::grid::{Cell, Direction, Grid, Size};

/// What never moves.
#[derive(Clone, Debug)]
pub struct Level {
    pub rules: Arc<Rules>,
    pub floor: Grid<Floor>,
    /// A picture to reach, in place of the genre's `win`.
    pub goal: Option<Layout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floor {
    Wall,
    Plain,
    Marked(usize),
}

impl Floor {
    pub fn mark(self) -> Option<usize> {
        if let Self::Marked(mark) = self { Some(mark) } else { None }
    }
}

/// What stands on each cell.
pub type Layout = Grid<Option<Occupant>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Occupant {
    pub kind: usize,
    pub symbol: char,
}

/// A whole piece, with its cells in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: usize,
    pub cells: Vec<Cell>,
}

impl Piece {
    /// Each cell's offset from the first.
    pub fn shape(&self) -> Vec<(isize, isize)> {
        self.cells.iter().map(|&cell| offset(self.cells[0], cell)).collect()
    }
}

pub fn offset(from: Cell, to: Cell) -> (isize, isize) {
    (to.row() as isize - from.row() as isize, to.column() as isize - from.column() as isize)
}

/// What a move did.
#[derive(Clone, Debug)]
pub struct Change {
    /// Each cell that was written, with what it held, in order.
    overwritten: Vec<(Cell, Option<Occupant>)>,
    pub is_free: bool,
}

impl Change {
    pub fn undo(self, layout: &mut Layout) {
        self.overwritten.into_iter().rev().for_each(|(cell, held)| layout[cell] = held);
    }

    pub fn cells(&self) -> Vec<Cell> {
        Vec::from_iter(BTreeSet::from_iter(self.overwritten.iter().map(|&(cell, _)| cell)))
    }

    fn write(&mut self, layout: &mut Layout, cell: Cell, occupant: Option<Occupant>) {
        self.overwritten.push((cell, std::mem::replace(&mut layout[cell], occupant)));
    }
}

impl Level {
    pub fn size(&self) -> Size {
        self.floor.size()
    }

    /// The cell at an offset, unless it is a wall or off the board.
    pub fn floor_at(&self, cell: Cell, by: (isize, isize)) -> Option<Cell> {
        self.size().offset(cell, by).filter(|&cell| self.floor[cell] != Floor::Wall)
    }

    /// The cells that a pattern takes up from `start`, if the floor suits it.
    pub fn row(&self, pattern: &Pattern, start: Cell, way: Direction) -> Option<Vec<Cell>> {
        let (down, right) = way.offset();
        let cells = (0..).zip(&pattern.before).map(|(at, &(_, under))| {
            let cell = self.floor_at(start, (at * down, at * right))?;
            under.admits(self.floor[cell].mark()).then_some(cell)
        });
        pattern.ways.contains(&way).then(|| cells.collect())?
    }

    pub fn pieces(&self, layout: &Layout) -> Vec<Piece> {
        let (mut pieces, mut blocks) = (Vec::<Piece>::new(), BTreeMap::<char, usize>::new());
        for (cell, Occupant { kind, symbol }) in
            layout.iter().filter_map(|(at, it)| Some((at, (*it)?)))
        {
            match blocks.get(&symbol) {
                Some(&index) => pieces[index].cells.push(cell),
                None => {
                    if self.rules.pieces[kind].is_block {
                        blocks.insert(symbol, pieces.len());
                    }
                    pieces.push(Piece { kind, cells: vec![cell] });
                }
            }
        }
        pieces
    }

    /// Blocks take their kind's symbols in order. There is no layout if those run out.
    pub fn layout_of(&self, pieces: &[Piece]) -> Option<Layout> {
        let mut unused: Vec<_> = self.rules.pieces.iter().map(|it| it.symbols.clone()).collect();
        let mut layout = Grid::filled(self.size(), None);
        for &Piece { kind, ref cells } in pieces {
            let symbol = match self.rules.pieces[kind].is_block {
                true => unused[kind].next()?,
                false => *unused[kind].start(),
            };
            cells.iter().for_each(|&cell| layout[cell] = Some(Occupant { kind, symbol }));
        }
        Some(layout)
    }

    pub fn single(&self, kind: usize) -> Occupant {
        Occupant { kind, symbol: *self.rules.pieces[kind].symbols.start() }
    }

    pub fn steered_cell(&self, layout: &Layout) -> Option<Cell> {
        let steered = Some(self.single(self.rules.steered?));
        layout.values().iter().position(|&it| it == steered).map(|at| self.size().cell(at))
    }

    /// All the cells of the piece that stands on `cell`.
    pub fn piece_at(&self, layout: &Layout, cell: Cell) -> Option<Piece> {
        let occupant = (*layout.get(cell)?)?;
        let cells = match self.rules.pieces[occupant.kind].is_block {
            true => self.size().cells().filter(|&it| layout[it] == Some(occupant)).collect(),
            false => vec![cell],
        };
        Some(Piece { kind: occupant.kind, cells })
    }

    /// Makes a move, or changes nothing if the rules have none such.
    pub fn play(&self, layout: &mut Layout, step: Move) -> Option<Change> {
        match step {
            Move::Slide(way) => Some(self.apply(layout, self.steered_cell(layout)?, way)?.0),
            Move::Press(cell) => self.press(layout, cell),
            Move::Shift(from, to) if self.destinations(layout, from).contains(&to) => {
                let piece = self.piece_at(layout, from)?;
                if self.rules.pieces[piece.kind].slide.is_none() {
                    return Some(self.apply(layout, from, from.way_to(to)?)?.0);
                }
                let (occupant, by) = (layout[from], offset(from, to));
                let mut change = Change { overwritten: Vec::new(), is_free: false };
                piece.cells.iter().for_each(|&cell| change.write(layout, cell, None));
                for cell in piece.cells.iter().filter_map(|&cell| self.floor_at(cell, by)) {
                    change.write(layout, cell, occupant);
                }
                Some(change)
            }
            _ => None,
        }
    }

    /// Where one move can take what stands on `from`.
    pub fn destinations(&self, layout: &Layout, from: Cell) -> Vec<Cell> {
        let Some(piece) = self.piece_at(layout, from) else { return Vec::new() };
        if let Some(slide) = &self.rules.pieces[piece.kind].slide {
            return self.slides(layout, from, &piece, slide);
        }
        let landing = |way| Some(self.apply(&mut layout.clone(), from, way)?.1);
        Direction::ALL.into_iter().filter_map(landing).collect()
    }

    fn slides(&self, layout: &Layout, from: Cell, piece: &Piece, slide: &Slide) -> Vec<Cell> {
        let is_open = |cell| layout[cell].is_none() || piece.cells.binary_search(&cell).is_ok();
        let fits = |&to: &Cell| {
            piece.cells.iter().all(|&it| self.floor_at(it, offset(from, to)).is_some_and(is_open))
        };
        let step = |at: Cell, way| self.size().step(at, way).filter(fits);
        let shape = piece.shape();
        let ways = Direction::ALL.into_iter().filter(|&way| slide.allows(way, &shape));
        let ray = |way| std::iter::successors(step(from, way), move |&at| step(at, way));
        match slide.reach {
            Reach::Straight => ways.flat_map(ray).collect(),
            Reach::UntilBlocked => ways.filter_map(|way| ray(way).last()).collect(),
            Reach::RoundCorners => {
                let (mut found, mut done) = (vec![from], 0);
                while let Some(&at) = found.get(done) {
                    for next in ways.clone().filter_map(|way| step(at, way)) {
                        if !found.contains(&next) {
                            found.push(next);
                        }
                    }
                    done += 1;
                }
                found.split_off(1)
            }
        }
    }

    /// Applies the pattern that matches, and says where the piece landed: the next cell, if it
    /// went nowhere. A repeat always goes further the same way, so it ends.
    fn apply(&self, layout: &mut Layout, from: Cell, way: Direction) -> Option<(Change, Cell)> {
        let matched = |layout: &Layout, pattern: &Pattern, from| {
            self.row(pattern, from, way).filter(|row| {
                let found = row.iter().map(|&cell| layout[cell].map(|it| it.kind));
                found.eq(pattern.before.iter().map(|slot| slot.0))
            })
        };
        let mut patterns = self.rules.patterns.iter();
        let (pattern, mut row) = patterns.find_map(|it| Some((it, matched(layout, it, from)?)))?;
        let mut change = Change { overwritten: Vec::new(), is_free: pattern.is_free };
        loop {
            for (&cell, piece) in row.iter().zip(&pattern.after) {
                change.write(layout, cell, piece.map(|kind| self.single(kind)));
            }
            let landing = row[pattern.landing().unwrap_or(1)];
            let goes_on = pattern.repeat.is_some_and(|it| it.admits(self.floor[landing].mark()));
            match matched(layout, pattern, landing).filter(|_| goes_on) {
                Some(next) => row = next,
                None => return Some((change, landing)),
            }
        }
    }

    fn press(&self, layout: &mut Layout, pressed: Cell) -> Option<Change> {
        let (offsets, _) = (self.rules.toggle.as_ref()?, self.floor_at(pressed, (0, 0))?);
        let mut change = Change { overwritten: Vec::new(), is_free: false };
        for cell in offsets.iter().filter_map(|&by| self.floor_at(pressed, by)) {
            change.write(layout, cell, layout[cell].xor(Some(self.single(0))));
        }
        Some(change)
    }

    pub fn is_at(&self, cells: &[Cell], place: Place) -> bool {
        let (side, in_middle) = match place {
            Place::Floor(under) => {
                return cells.iter().all(|&it| under.admits(self.floor[it].mark()));
            }
            Place::Edge { side, in_middle } => (side, in_middle),
        };
        let (along, length): (fn(Cell) -> usize, _) = match side {
            Direction::Up | Direction::Down => (Cell::column, self.size().columns),
            Direction::Left | Direction::Right => (Cell::row, self.size().rows),
        };
        let places = cells.iter().copied().map(along);
        let ends = places.clone().min().unwrap_or(0) + places.max().unwrap_or(0);
        cells.iter().any(|&cell| self.size().step(cell, side).is_none())
            && (!in_middle || ends.abs_diff(length - 1) <= 1)
    }

    /// Whether the goal picture leaves no room for more pieces of this kind than it shows.
    pub fn is_pictured_whole(&self, pictured: &[Piece], kind: usize) -> bool {
        let is_shown = pictured.iter().any(|piece| piece.kind == kind);
        pictured.is_empty() || is_shown && !self.rules.pieces[kind].is_block
    }

    pub fn is_won(&self, layout: &Layout) -> bool {
        let pieces = self.pieces(layout);
        let of = |kind| pieces.iter().filter(move |piece| piece.kind == kind);
        if let Some(goal) = &self.goal {
            let pictured = self.pieces(goal);
            let count = |kind| pictured.iter().filter(|piece| piece.kind == kind).count();
            let mut whole =
                (0..self.rules.pieces.len()).filter(|&it| self.is_pictured_whole(&pictured, it));
            return whole.all(|kind| of(kind).count() == count(kind))
                && pictured
                    .iter()
                    .all(|it| self.piece_at(layout, it.cells[0]).as_ref() == Some(it));
        }
        self.rules.wins.iter().all(|win| match *win {
            Win::Every { piece, place } => of(piece).all(|it| self.is_at(&it.cells, place)),
            Win::Count { piece, place, ref range } => {
                range.contains(&of(piece).filter(|it| self.is_at(&it.cells, place)).count())
            }
            Win::Covered { mark, piece } => self.floor.iter().all(|(cell, &floor)| {
                floor != Floor::Marked(mark) || layout[cell].is_some_and(|it| it.kind == piece)
            }),
        })
    }

    /// The steered piece's shortest way to `to` over empty floor.
    pub fn walk(&self, layout: &Layout, to: Cell) -> Option<Vec<Direction>> {
        let mut onward = Grid::filled(self.size(), None);
        let (from, mut queue) = (self.steered_cell(layout)?, VecDeque::from([to]));
        while let Some(cell) = queue.pop_front().filter(|_| onward[from].is_none()) {
            for way in Direction::ALL {
                let next = self
                    .floor_at(cell, way.offset())
                    .filter(|&it| it != to && onward[it].is_none());
                if let Some(next) = next.filter(|&it| it == from || layout[it].is_none()) {
                    onward[next] = Some(way.opposite());
                    queue.push_back(next);
                }
            }
        }
        let (mut at, mut ways) = (from, Vec::new());
        while at != to {
            ways.push(onward[at]?);
            at = self.size().step(at, onward[at]?)?;
        }
        Some(ways)
    }
}

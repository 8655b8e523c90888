//! The groups that a board's shape gives: lines, boxes, neighbours, runs and regions.

use std::sync::Arc;

use super::Expander;
use super::terms::not_usable;
use super::value::Value;
use crate::format::Diagnostic;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::model::Subject;
use crate::rules::check::{Geometry, Term};

pub(super) const RUN_ACROSS: &str = "run across";
pub(super) const RUN_DOWN: &str = "run down";
const KNIGHT: [(isize, isize); 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

impl Expander<'_> {
    pub(super) fn geometry(
        &mut self,
        geometry: Geometry,
        arguments: &[Arc<Term>],
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let (size, blocked) = (self.model.size, &self.bindings.layout.blocked);
        match geometry {
            Geometry::Cells => self.open(size.cells(), Subject::Board, term),
            Geometry::Rows => (0..size.rows)
                .map(|row| {
                    self.open(
                        area(Cell::new(row, 0), Size::new(1, size.columns)),
                        Subject::Row(row),
                        term,
                    )
                })
                .collect::<Result<_, _>>()
                .map(Value::list),
            Geometry::Columns => (0..size.columns)
                .map(|column| {
                    self.open(
                        area(Cell::new(0, column), Size::new(size.rows, 1)),
                        Subject::Column(column),
                        term,
                    )
                })
                .collect::<Result<_, _>>()
                .map(Value::list),
            Geometry::Diagonals => self.named("diagonal", diagonals(size, term)?, term),
            Geometry::Boxes => {
                let shape = arguments.first().map(|shape| self.shape(shape)).transpose()?;
                let shape = box_shape(size, shape, term)?;
                self.named("box", tiles(size, shape, shape), term)
            }
            Geometry::Windows => {
                let shape = self.shape(&arguments[0])?;
                let noun = if shape.area() <= 3 { None } else { Some(format!("{shape} block")) };
                self.groups(noun.map(Arc::from), tiles(size, shape, Size::new(1, 1)), term)
            }
            Geometry::Edges => self.groups(None, edges(blocked).map(|(a, b)| [a, b]), term),
            Geometry::Runs => {
                let across = self.named(RUN_ACROSS, runs(blocked, Direction::Right), term)?;
                let down = self.named(RUN_DOWN, runs(blocked, Direction::Down), term)?;
                Ok(Value::list(across.members().chain(down.members()).collect()))
            }
            Geometry::Polyominoes => {
                let pieces = self.polyominoes(&arguments[0], &arguments[1])?;
                self.groups(None, pieces, term)
            }
            Geometry::RegionOf => {
                let cell = self.cell(&arguments[0])?;
                let Some(regions) = self.bindings.layout.regions.first() else {
                    let diagnostic = term.place.diagnostic("this genre has no regions");
                    return Err(
                        diagnostic.help("give it a line such as `regions rooms: cells 2..6`")
                    );
                };
                let cells = self.region_at[cell].map_or(&[][..], |at| &regions[at]);
                let noun = self.bindings.region_nouns[0].clone();
                let subject =
                    cells.first().map_or(Subject::Cells, |&first| Subject::Group { noun, first });
                self.open(cells.iter().copied(), subject, term)
            }
            _ => {
                let near = self.near(geometry, arguments)?;
                self.open(near, Subject::Cells, term)
            }
        }
    }

    fn near(
        &mut self,
        geometry: Geometry,
        arguments: &[Arc<Term>],
    ) -> Result<Vec<Cell>, Diagnostic> {
        let (size, cell) = (self.model.size, self.cell(&arguments[0])?);
        Ok(match geometry {
            Geometry::Beside => size.beside(cell).collect(),
            Geometry::Around => size.around(cell).collect(),
            Geometry::Knight => KNIGHT.iter().filter_map(|&by| size.offset(cell, by)).collect(),
            Geometry::Step => size.step(cell, self.direction(&arguments[1])?).into_iter().collect(),
            Geometry::Ray => {
                let way = self.direction(&arguments[1])?;
                let next = |&cell: &Cell| {
                    size.step(cell, way).filter(|&it| !self.bindings.layout.blocked[it])
                };
                std::iter::successors(next(&cell), next).collect()
            }
            _ => {
                let (down, right) = (self.constant(&arguments[1])?, self.constant(&arguments[2])?);
                let by = isize::try_from(down).ok().zip(isize::try_from(right).ok());
                by.and_then(|by| size.offset(cell, by)).into_iter().collect()
            }
        })
    }

    pub(super) fn regions(&mut self, map: usize, term: &Term) -> Result<Value, Diagnostic> {
        let regions = self.bindings.layout.regions.get(map).ok_or_else(|| not_usable(term))?;
        let noun = self.bindings.region_nouns[map].clone();
        self.groups(Some(noun), regions.iter().map(|region| region.iter().copied()), term)
    }

    /// Row by row from `first` to `last`, whichever corners they are.
    pub(super) fn rectangle(
        &mut self,
        first: Cell,
        last: Cell,
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let span = Size::new(
            first.row().abs_diff(last.row()) + 1,
            first.column().abs_diff(last.column()) + 1,
        );
        let towards =
            |from: usize, to: usize, by: usize| if from <= to { from + by } else { from - by };
        let cells = span.cells().map(|step| {
            let row = towards(first.row(), last.row(), step.row());
            Cell::new(row, towards(first.column(), last.column(), step.column()))
        });
        let subject = match self.model.size {
            size if span == Size::new(1, size.columns) => Subject::Row(first.row()),
            size if span == Size::new(size.rows, 1) => Subject::Column(first.column()),
            _ => Subject::Cells,
        };
        self.open(cells, subject, term)
    }

    fn shape(&mut self, term: &Term) -> Result<Size, Diagnostic> {
        match self.value(term)? {
            Value::Size(shape) if shape.area() > 0 => Ok(shape),
            _ => Err(term.place.diagnostic("a shape is at least 1x1")),
        }
    }

    /// The group of those squares that are not blocked.
    fn open(
        &mut self,
        squares: impl IntoIterator<Item = Cell>,
        subject: Subject,
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let mut cells = Vec::from_iter(squares);
        self.budget.spend(cells.len() + 1, &term.place)?;
        cells.retain(|&cell| !self.bindings.layout.blocked[cell]);
        Ok(Value::group(cells, subject))
    }

    fn named<G: IntoIterator<Item = Cell>>(
        &mut self,
        noun: &str,
        groups: impl IntoIterator<Item = G>,
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        self.groups(Some(noun.into()), groups, term)
    }

    fn groups<G: IntoIterator<Item = Cell>>(
        &mut self,
        noun: Option<Arc<str>>,
        groups: impl IntoIterator<Item = G>,
        term: &Term,
    ) -> Result<Value, Diagnostic> {
        let group = |squares: G| {
            let squares = Vec::from_iter(squares);
            let named = noun.clone().zip(squares.first().copied());
            let subject =
                named.map_or(Subject::Cells, |(noun, first)| Subject::Group { noun, first });
            self.open(squares, subject, term)
        };
        groups.into_iter().map(group).collect::<Result<_, _>>().map(Value::list)
    }
}

fn area(corner: Cell, shape: Size) -> impl Iterator<Item = Cell> {
    shape
        .cells()
        .map(move |step| Cell::new(corner.row() + step.row(), corner.column() + step.column()))
}

/// Every area of this shape that fits the board, with corners `stride` apart.
fn tiles(
    size: Size,
    shape: Size,
    stride: Size,
) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    let fits = move |corner: &Cell| {
        corner.row().is_multiple_of(stride.rows)
            && corner.column().is_multiple_of(stride.columns)
            && shape.rows <= size.rows - corner.row()
            && shape.columns <= size.columns - corner.column()
    };
    size.cells().filter(fits).map(move |corner| area(corner, shape))
}

fn diagonals(size: Size, term: &Term) -> Result<[Vec<Cell>; 2], Diagnostic> {
    if size.rows != size.columns {
        return Err(term
            .place
            .diagnostic(format!("a {size} board is not square, so it has no long diagonals")));
    }
    let falling = (0..size.rows).map(|row| Cell::new(row, row));
    let rising = (0..size.rows).map(|row| Cell::new(row, size.columns - 1 - row));
    Ok([falling.collect(), rising.collect()])
}

/// The shape asked for, or else the squarest one with as many cells as a row.
fn box_shape(size: Size, asked: Option<Size>, term: &Term) -> Result<Size, Diagnostic> {
    let width = size.columns;
    let rows = (2..=width.isqrt()).rfind(|&rows| width.is_multiple_of(rows));
    let Some(shape) = asked.or(rows.map(|rows| Size::new(rows, width / rows))) else {
        let diagnostic = term
            .place
            .diagnostic(format!("a {size} board cannot be cut into boxes of {width} cells"));
        return Err(diagnostic.help("use a side such as 4, 6, 8, 9, 12 or 16"));
    };
    if size.rows.is_multiple_of(shape.rows) && size.columns.is_multiple_of(shape.columns) {
        return Ok(shape);
    }
    let diagnostic = term.place.diagnostic(format!("{shape} boxes do not tile a {size} board"));
    Err(diagnostic.help("a box's rows and columns must divide the board's; `windows` may overlap"))
}

/// Every two cells that share a side, the left or upper one first.
pub fn edges(blocked: &Grid<bool>) -> impl Iterator<Item = (Cell, Cell)> {
    let size = blocked.size();
    let onwards = move |cell| {
        size.beside(cell).filter(move |&next| next > cell).map(move |next| (cell, next))
    };
    size.cells().flat_map(onwards).filter(|&(first, second)| !blocked[first] && !blocked[second])
}

/// The unbroken stretches of cells that go this way, in order of their first cells.
pub fn runs(blocked: &Grid<bool>, way: Direction) -> impl Iterator<Item = Vec<Cell>> {
    let size = blocked.size();
    let step = move |cell, way| size.step(cell, way).filter(|&next| !blocked[next]);
    let starts =
        size.cells().filter(move |&cell| !blocked[cell] && step(cell, way.opposite()).is_none());
    starts.map(move |start| std::iter::successors(Some(start), |&cell| step(cell, way)).collect())
}

//! A game in play. A move and its undoing cost only as much as the cells that they change.

use std::collections::BTreeSet;

use super::board::Minefield;
use super::explain;
use super::layout::Layout;
use super::position_analysis::PositionAnalysis;
use super::words;
use crate::engine::{
    Counter, Failure, Hint, IllegalMove, Move, Par, Position, Remark, Scene, Spot, Square, Status,
    Style,
};
use crate::format::counted;
use crate::grid::{Cell, Grid};
use crate::work::Context;

#[derive(Debug)]
pub struct Play {
    /// Missing from a position, and from a template that waits for its first move.
    layout: Option<Layout>,
    mines: usize,
    squares: Grid<Square>,
    flags: BTreeSet<Cell>,
    safe_cells_left: usize,
    exploded: usize,
    /// Every cell opened, in order, with whether a flood fill washed a flag off it.
    opened: Vec<(Cell, bool)>,
    /// Where each move that opened cells begins in `opened`.
    turns: Vec<usize>,
}

impl Play {
    /// The board with its start open, after moves that are known to be legal.
    pub fn after(board: &Minefield, played: &[Move]) -> Self {
        let squares =
            board.seen().cloned().unwrap_or_else(|| Grid::filled(board.size, Square::Covered));
        let covered = squares.values().iter().filter(|square| !matches!(square, Square::Open(_)));
        let mut play = Self {
            layout: board.layout().cloned(),
            mines: board.mines(),
            flags: squares
                .iter()
                .filter(|&(_, &square)| square == Square::Flag)
                .map(|(cell, _)| cell)
                .collect(),
            safe_cells_left: covered.count().saturating_sub(board.mines()),
            squares,
            exploded: 0,
            opened: Vec::new(),
            turns: Vec::new(),
        };
        board.start.into_iter().for_each(|start| play.open(start));
        for &step in played {
            let outcome = play.play(step);
            debug_assert!(outcome.is_ok(), "{step} is legal");
        }
        play
    }

    /// What the player sees.
    pub fn squares(&self) -> &Grid<Square> {
        &self.squares
    }

    pub fn into_squares(self) -> Grid<Square> {
        self.squares
    }

    pub fn safe_cells_left(&self) -> usize {
        self.safe_cells_left
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        matches!(self.squares[cell], Square::Open(_))
    }

    /// Opens a cell unless it is open, lifting any flag first, and adds what that took to `moves`.
    /// Returns the cells that came open.
    pub fn clear(
        &mut self,
        cell: Cell,
        moves: &mut Vec<Move>,
    ) -> impl Iterator<Item = Cell> + use<'_> {
        let before = self.opened.len();
        moves.extend(moves_to_open(&self.squares, cell));
        self.open(cell);
        self.opened[before..].iter().map(|&(cell, _)| cell)
    }

    fn open(&mut self, cell: Cell) {
        let Self { layout: Some(layout), squares, flags, opened, .. } = self else { return };
        let mut uncover = |cell, square| {
            let covered = matches!(squares[cell], Square::Covered | Square::Flag);
            if covered {
                let flagged = std::mem::replace(&mut squares[cell], square) == Square::Flag;
                opened.push((cell, flagged && flags.remove(&cell)));
            }
            covered
        };
        if layout.has_mine(cell) {
            self.exploded += usize::from(uncover(cell, Square::Exploded));
            return;
        }
        layout.flood(layout.grid().spot(cell), |spot, number| {
            let fresh = uncover(layout.grid().cell(spot), Square::Open(number));
            self.safe_cells_left -= usize::from(fresh);
            fresh
        });
    }

    fn toggle_flag(&mut self, cell: Cell) {
        self.squares[cell] = if self.flags.remove(&cell) {
            Square::Covered
        } else {
            self.flags.insert(cell);
            Square::Flag
        };
    }

    fn around(&self, cell: Cell, square: Square) -> impl Iterator<Item = Cell> {
        self.squares.size().around(cell).filter(move |&near| self.squares[near] == square)
    }

    /// The cells that a chord opens.
    fn chord(&self, cell: Cell) -> Result<Vec<Cell>, IllegalMove> {
        let refuse = |message| Err(IllegalMove::new("nothing-to-chord", message));
        let Square::Open(number) = self.squares[cell] else {
            return refuse(format!("{cell} is not open, so there is no number to chord."));
        };
        let covered: Vec<Cell> = self.around(cell, Square::Covered).collect();
        let flags = self.around(cell, Square::Flag).count();
        if covered.is_empty() {
            refuse(format!("There is nothing left to open around {cell}."))
        } else if flags != usize::from(number) {
            let needed = counted(number.into(), "flag");
            refuse(format!("The {number} at {cell} needs {needed} around it, and has {flags}."))
        } else {
            Ok(covered)
        }
    }
}

/// The moves that open a cell: none if it is open, two if it is flagged.
pub fn moves_to_open(seen: &Grid<Square>, cell: Cell) -> impl Iterator<Item = Move> + use<> {
    let lift = (seen[cell] == Square::Flag).then_some(Move::Flag(cell));
    let open = (!matches!(seen[cell], Square::Open(_))).then_some(Move::Open(cell));
    lift.into_iter().chain(open)
}

impl Position for Play {
    fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        let cells = match step {
            Move::Open(cell) | Move::Flag(cell) if self.is_open(cell) => {
                return Err(IllegalMove::new("already-open", format!("{cell} is already open.")));
            }
            Move::Open(cell) if self.squares[cell] == Square::Flag => {
                return Err(IllegalMove::new(
                    "flagged",
                    format!("{cell} is flagged; f:{cell} lifts the flag."),
                ));
            }
            Move::Flag(cell) => {
                self.toggle_flag(cell);
                return Ok(());
            }
            Move::Open(cell) if self.layout.is_some() => vec![cell],
            Move::Chord(cell) => self.chord(cell)?,
            _ => return Err(IllegalMove::new("invalid-move", "Invalid move, try again!")),
        };
        self.turns.push(self.opened.len());
        cells.into_iter().for_each(|cell| self.open(cell));
        Ok(())
    }

    fn undo(&mut self, step: Move) {
        if let Move::Flag(cell) = step {
            return self.toggle_flag(cell);
        }
        let Some(turn) = self.turns.pop() else { return };
        for (cell, flagged) in self.opened.split_off(turn) {
            match std::mem::replace(&mut self.squares[cell], Square::Covered) {
                Square::Exploded => self.exploded -= 1,
                _ => self.safe_cells_left += 1,
            }
            if flagged {
                self.toggle_flag(cell);
            }
        }
    }

    fn status(&self) -> Status {
        match (self.exploded, self.safe_cells_left) {
            (1.., _) => Status::Lost,
            (0, 0) => Status::Won,
            _ => Status::Playing,
        }
    }

    fn scene(&self) -> Scene {
        let mut squares = self.squares.clone();
        if let Some(layout) = self.layout.as_ref().filter(|_| self.status() != Status::Playing) {
            let shown = if self.status() == Status::Won { Square::Flag } else { Square::Mine };
            for cell in layout.mines().spots().map(|spot| layout.grid().cell(spot)) {
                if squares[cell] != Square::Exploded {
                    squares[cell] = shown;
                }
            }
        }
        Scene::new(Style::COMPACT, squares)
    }

    fn counters(&self) -> Vec<Counter> {
        let correct = self.turns.len() - usize::from(self.status() == Status::Lost);
        let unflagged = match self.status() {
            Status::Won => 0,
            _ => self.mines as i64 - self.flags.len() as i64,
        };
        vec![
            Counter { label: Some("Correct guesses"), field: "correct", value: correct as i64 },
            Counter { label: Some("Mines left"), field: "mines_left", value: unflagged },
            Counter { label: None, field: "mines_total", value: self.mines as i64 },
        ]
    }

    fn broken_rules(&self) -> Vec<Remark> {
        let size = self.squares.size();
        let by_flags: BTreeSet<Cell> =
            self.flags.iter().flat_map(|&flag| size.around(flag)).collect();
        let crowded = by_flags.into_iter().filter_map(|cell| {
            let Square::Open(number) = self.squares[cell] else { return None };
            let flags = self.around(cell, Square::Flag).count();
            (flags > number.into()).then(|| Remark {
                text: format!("the {number} at {cell} has {} around it", counted(flags, "flag")),
                cells: vec![cell],
            })
        });
        let surplus = (self.flags.len() > self.mines).then(|| Remark {
            text: format!(
                "the board has {} but only {}",
                counted(self.flags.len(), "flag"),
                counted(self.mines, "mine")
            ),
            cells: Vec::new(),
        });
        crowded.chain(surplus).collect()
    }

    /// A number is finished once all the cells around it are open or flagged.
    fn finished_clues(&self) -> Vec<Spot> {
        let is_finished = |&(cell, square): &(Cell, &Square)| {
            matches!(*square, Square::Open(number @ 1..)
                if self.around(cell, Square::Covered).next().is_none()
                    && self.around(cell, Square::Flag).count() == usize::from(number))
        };
        self.squares.iter().filter(is_finished).map(|(cell, _)| Spot::Cell(cell)).collect()
    }

    fn par(&self, _moves: usize, _context: &Context) -> Option<Par> {
        let layout = self.layout.as_ref()?;
        Some(Par::Clicks(layout.openings().len() + layout.lone_numbers()))
    }

    fn check(&self, context: &Context) -> Result<Vec<Remark>, Failure> {
        let position_analysis = PositionAnalysis::of(&self.squares, self.mines, context)?;
        let mut remarks = self.broken_rules();
        let wrong: Vec<Cell> = self
            .flags
            .iter()
            .copied()
            .filter(|&flag| position_analysis.risk(flag) == Some(0.0))
            .collect();
        if !wrong.is_empty() {
            remarks.push(Remark {
                text: format!(
                    "{} flagged, but the numbers rule out a mine there",
                    words::are(&wrong)
                ),
                cells: wrong,
            });
        }
        if remarks.is_empty() {
            let left = counted(self.safe_cells_left, "safe cell");
            remarks.push(Remark {
                text: format!("no flag goes against the numbers; {left} to go"),
                cells: Vec::new(),
            });
        }
        Ok(remarks)
    }

    fn hint(&mut self, context: &Context) -> Result<Hint, Failure> {
        if self.layout.is_none() {
            let size = self.squares.size();
            let middle = Cell::new(size.rows / 2, size.columns / 2);
            let reason = "the first cell opened is always safe".to_string();
            return Ok(Hint {
                technique: None,
                look_at: vec![middle],
                reason,
                moves: vec![Move::Open(middle)],
            });
        }
        explain::hint(&self.squares, self.mines, context)
    }

    fn odds(&self, context: &Context) -> Result<Grid<Option<f64>>, Failure> {
        Ok(PositionAnalysis::of(&self.squares, self.mines, context)?.risks())
    }
}

//! Turns a request for boards into orders for the generator, or into the reason why there are none.

use std::sync::Arc;

use super::board::{Contents, Minefield, usual_mines};
use super::generate::{LayoutSampler, Target, has_room_for_zero};
use super::layout::Layout;
use super::position_analysis::AnalysisError;
use super::read::{LIMITS, check_room, read_cell, read_total};
use crate::engine::{Board, Difficulty, Failure, Generated, Generator, Request};
use crate::format::counted;
use crate::grid::{Cell, Size};
use crate::work::{Context, Random};

pub struct MinesGenerator {
    size: Size,
    mines: usize,
    start: Option<Cell>,
    difficulty: Option<Difficulty>,
    guessing: bool,
}

impl MinesGenerator {
    pub fn new(model: &Minefield, request: &Request) -> Result<Self, Failure> {
        request.allow("mines", &["mines", "start", "guessing"])?;
        let size = request.size_or(model.size, LIMITS)?;
        let same_size = size == model.size;
        let mines = match (request.value("mines", read_total)?, &model.contents) {
            (Some(mines), _) | (None, &Contents::Template { mines: Some(mines) }) => mines,
            _ if same_size => model.mines(),
            _ => usual_mines(size),
        };
        let start = request.value("start", |text| read_cell(text, size))?;
        let guessing = request.flag("guessing").is_some();
        if guessing && request.difficulty.is_some() {
            return Err(Failure::invalid(
                "a difficulty grades boards that need no guess, so it cannot go with --guessing",
            ));
        }
        Ok(Self {
            size,
            mines: check_room(mines, size).map_err(Failure::No)?,
            start: start.or(model.start.filter(|&start| size.contains(start))),
            difficulty: request.difficulty,
            guessing,
        })
    }

    /// The middle, unless only a corner has room for a zero.
    fn usual_start(&self) -> Cell {
        let middle = Cell::new(self.size.rows / 2, self.size.columns / 2);
        if has_room_for_zero(self.size, self.mines, middle) { middle } else { Cell::new(0, 0) }
    }

    fn lay(
        &self,
        start: Cell,
        random: &mut Random,
        context: &Context,
    ) -> Result<(Layout, Option<Difficulty>), Failure> {
        let Self { size, mines, difficulty, .. } = *self;
        let zero = has_room_for_zero(size, mines, start);
        if self.guessing {
            return Ok((
                LayoutSampler::new(size, mines, start, zero).generate(random).clone(),
                None,
            ));
        }
        let target = Target { size, mines, start, difficulty };
        if let Some((layout, tier)) =
            target.fill(random, &context.deadline).map_err(AnalysisError::from)?
        {
            return Ok((layout, Some(tier)));
        }
        let wanted = format!("{size} board with {}", counted(mines, "mine"));
        Err(Failure::No(match difficulty {
            _ if !zero => format!(
                "a {wanted} has no room for a zero at {start}, and without one the second move is a guess; \
                 ask for fewer mines, or give --guessing"
            ),
            Some(tier) => format!(
                "found no {wanted} that is {tier} from {start}; try another difficulty, size or number of mines"
            ),
            None => format!(
                "found no {wanted} that needs no guess from {start}; ask for fewer mines, or give --guessing"
            ),
        }))
    }
}

impl Generator for MinesGenerator {
    fn generate(&self, random: &mut Random, context: &Context) -> Result<Generated, Failure> {
        let start = self.start.unwrap_or_else(|| self.usual_start());
        let (layout, difficulty) = self.lay(start, random, context)?;
        Ok(Generated { board: Arc::new(Minefield::game(layout, Some(start))), difficulty })
    }

    fn covered(&self) -> Option<Arc<dyn Board>> {
        self.start
            .is_none()
            .then(|| Arc::new(Minefield::template(self.size, Some(self.mines))) as _)
    }

    fn generate_around(
        &self,
        first: Cell,
        random: &mut Random,
        context: &Context,
    ) -> Result<Generated, Failure> {
        let (layout, difficulty) = self.lay(first, random, context)?;
        Ok(Generated { board: Arc::new(Minefield::game(layout, None)), difficulty })
    }
}

//! Referees the automatic player: deals a layout, and tells the player only the numbers it opens.

use super::board::{USUAL_SIZE, usual_mines};
use super::generate::{LayoutSampler, has_room_for_zero};
use super::player::{OpeningBook, Player, Skill};
use super::position_analysis::AnalysisError;
use super::read::{LIMITS, check_room};
use crate::engine::Failure;
use crate::format::counted;
use crate::grid::{Cell, Size};
use crate::work::{Deadline, Random};

/// What the first cell opened is sure to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum FirstClick {
    /// Not a mine: the classic rule
    #[default]
    Safe,
    /// A zero: the modern rule
    Zero,
}

pub struct Autoplay {
    pub size: Size,
    pub mines: usize,
    first_click: FirstClick,
    start: Cell,
    skill: Skill,
    book: OpeningBook,
}

impl Autoplay {
    pub fn new(
        size: Option<Size>,
        mines: Option<usize>,
        first_click: FirstClick,
        skill: Skill,
    ) -> Result<Self, Failure> {
        let size = LIMITS.check(size.unwrap_or(USUAL_SIZE)).map_err(Failure::invalid)?;
        let mines =
            check_room(mines.unwrap_or_else(|| usual_mines(size)), size).map_err(Failure::No)?;
        // A corner is the likeliest cell to be a zero. A sure zero opens more a few cells in.
        let corner = Cell::new(0, 0);
        let inset = |side: usize| (side / 4).min(3);
        let start = match first_click {
            FirstClick::Safe => Some(corner),
            FirstClick::Zero => [Cell::new(inset(size.rows), inset(size.columns)), corner]
                .into_iter()
                .find(|&start| has_room_for_zero(size, mines, start)),
        };
        let crowded =
            || format!("a {size} board with {} has no room for a zero", counted(mines, "mine"));
        Ok(Self {
            size,
            mines,
            first_click,
            start: start.ok_or_else(|| Failure::No(crowded()))?,
            skill,
            book: OpeningBook::default(),
        })
    }

    /// Plays one random board, and says whether the player won.
    pub fn wins(&self, random: &mut Random, deadline: &Deadline) -> Result<bool, Failure> {
        deadline.check()?;
        let mut sampler = LayoutSampler::new(
            self.size,
            self.mines,
            self.start,
            self.first_click == FirstClick::Zero,
        );
        let layout = sampler.generate(random);
        let mut player = Player::new(self.size, self.mines, self.skill, &self.book);
        let mut spot = layout.grid().spot(self.start);
        for _ in 1..self.size.area() - self.mines {
            if layout.mines().contains(spot) {
                return Ok(false);
            }
            player.see(spot, layout.number(spot));
            spot = player.next_move(deadline).map_err(AnalysisError::from)?;
        }
        Ok(!layout.mines().contains(spot))
    }
}

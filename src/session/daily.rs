//! The daily puzzle, which depends on the date alone, so that everyone has the same one.

use jiff::civil::{Date, Weekday};
use serde::Serialize;

use crate::engine::{About, Difficulty, Failure, Puzzle, Request, SeededGenerator};
use crate::format::Diagnostic;
use crate::kinds::Kinds;
use crate::work::Context;

/// A kind and a size for each day in turn. Their number is no multiple of seven, so each kind comes
/// round in every tier.
const ROTA: &str = include_str!("daily.txt");

/// The title is what marks a saved game as a daily one.
const TITLE: &str = "Daily puzzle ";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Daily {
    #[cfg_attr(test, ts(type = "string"))]
    pub date: Date,
    pub kind: &'static str,
    pub size: &'static str,
    pub difficulty: Difficulty,
}

impl Daily {
    pub fn of(date: Date) -> Self {
        let days = date.duration_since(Date::MIN).as_hours() as usize / 24;
        let turn = ROTA.lines().nth(days % ROTA.lines().count());
        let (kind, size) = turn.and_then(|line| line.split_once(' ')).unwrap_or_default();
        let difficulty = match date.weekday() {
            Weekday::Monday | Weekday::Tuesday => Difficulty::Easy,
            Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => Difficulty::Medium,
            Weekday::Saturday | Weekday::Sunday => Difficulty::Hard,
        };
        Self { date, kind, size, difficulty }
    }

    pub fn puzzle(&self, context: &Context) -> Result<Puzzle, Failure> {
        let Self { date, kind, size, difficulty } = *self;
        let kind =
            Kinds::default().find(kind).ok_or_else(|| Failure::no("there is no such kind"))?;
        let about = About { title: Some(format!("{TITLE}{date}")), ..About::default() };
        let mut request = Request::default();
        request.size = Some(size.parse().map_err(Diagnostic::new)?);
        request.difficulty = Some(difficulty);
        let [year, month, day] =
            [date.year(), date.month().into(), date.day().into()].map(i64::from);
        let seed = (10_000 * year + 100 * month + day).unsigned_abs();
        let like = Puzzle::new(about, kind.template()?);
        SeededGenerator::new(&like, &request, seed)?.generate(0, context)
    }

    /// The day whose puzzle this is.
    pub(super) fn date_of(puzzle: &Puzzle) -> Option<Date> {
        puzzle.about.title.as_ref()?.strip_prefix(TITLE)?.parse().ok()
    }
}

//! The phrases that explanations are made of.

use super::position_analysis::Advice;
use crate::engine::Square;
use crate::format::listed;
use crate::grid::{Cell, Grid};

const LONGEST_LIST: usize = 10;

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let shown = if items.len() > LONGEST_LIST { LONGEST_LIST - 2 } else { items.len() };
    let more = (shown < items.len()).then(|| format!("{} more", items.len() - shown));
    listed(items.take(shown).chain(more), "and")
}

/// `A1, B2 and C3`, cut short if there are many.
pub fn cells(cells: &[Cell]) -> String {
    list(cells.iter().map(Cell::to_string))
}

/// `A1 is` or `A1 and B2 are`
pub fn are(subject: &[Cell]) -> String {
    format!("{} {}", cells(subject), if subject.len() == 1 { "is" } else { "are" })
}

/// `the 1 at A1 and the 2 at B2`
pub fn numbers(seen: &Grid<Square>, cells: &[Cell]) -> String {
    list(cells.iter().map(|&cell| match seen[cell] {
        Square::Open(number) => format!("the {number} at {cell}"),
        _ => cell.to_string(),
    }))
}

/// `A1 is a mine and B2 and B3 are safe`
pub fn conclusion(mines: &[Cell], safe: &[Cell]) -> String {
    let noun = if mines.len() == 1 { "a mine" } else { "mines" };
    let mined = (!mines.is_empty()).then(|| format!("{} {noun}", are(mines)));
    let clear = (!safe.is_empty()).then(|| format!("{} safe", are(safe)));
    let link = if mines.len() > 1 || safe.len() > 1 { ", and " } else { " and " };
    mined.into_iter().chain(clear).collect::<Vec<_>>().join(link)
}

/// A chance that is not a certainty never reads as one.
pub fn percent(chance: f64) -> String {
    match (chance * 1000.0).round() / 10.0 {
        0.0 if chance > 0.0 => "under 0.1%".to_string(),
        100.0 if chance < 1.0 => "over 99.9%".to_string(),
        rounded => format!("{rounded}%"),
    }
}

pub fn forced_guess(advice: &Advice) -> String {
    let Advice { cell, risk, win_chance } = *advice;
    let candidates =
        win_chance.map(|chance| format!(", and wins {} of games from here", percent(chance)));
    format!(
        "no cell is certain to be safe, so a guess is forced: the best is {cell}, whose chance of a mine is {}{}",
        percent(risk),
        candidates.unwrap_or_default()
    )
}

/// A clause with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at_checked(1).unwrap_or(("", clause));
    format!("{}{rest}.", first.to_uppercase())
}

//! A puzzle's score: the effort of its steps, on the scale of their ratings.
//!
//! A step costs more the harder its technique is, and the fewer like it there are to find (Pelánek,
//! "Difficulty Rating of Sudoku Puzzles", 2014). The two constants were fitted to half of a set
//! of people's times; docs/difficulty.md reports on the other half.

use super::deduction::Deduction;

/// Each point of rating multiplies a step's effort by `e` to this power.
const STEEPNESS: f64 = 2.0;
/// The effort falls with this power of the number of choices.
const RELIEF: f64 = 0.5;

pub fn score(path: &[Deduction]) -> f64 {
    let efforts = (path.iter().map(|it| &it.argument))
        .map(|it| (STEEPNESS * it.rating).exp() / (1.0 + it.choices).powf(RELIEF));
    let score = efforts.sum::<f64>().ln_1p() / STEEPNESS;
    (score * 1000.0).round() / 1000.0
}

use std::fmt;
use std::str::FromStr;

/// The hardest reasoning that a puzzle needs; for a slider, how far it is from its goal.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// One rule at a time, with little to try.
    Easy,
    /// All that one rule implies.
    Medium,
    /// Two overlapping rules together, or a supposition refuted in a few steps.
    Hard,
    /// Longer suppositions, or search.
    Extreme,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Extreme];

    /// As it is written in a file.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "extreme"][self as usize]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tier = Self::ALL.into_iter().find(|tier| tier.name().eq_ignore_ascii_case(text));
        tier.ok_or_else(|| "a difficulty is easy, medium, hard or extreme".to_string())
    }
}

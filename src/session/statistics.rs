//! Statistics and streaks. A front end stores a list of [`Record`]s, and only ever adds to it, so
//! that games which end at the same time lose nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    pub kind: String,
    /// The puzzles among which its time competes, if it does: `9x9 hard`.
    pub class: Option<String>,
    /// A game that the engine finished is not won.
    pub won: bool,
    pub assisted: bool,
    pub milliseconds: u64,
    /// The day whose daily puzzle it was.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub daily: Option<Date>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameRecord"))]
pub struct Record {
    /// The player's own date when the game ended.
    #[cfg_attr(test, ts(type = "string"))]
    pub day: Date,
    #[serde(flatten)]
    pub outcome: Outcome,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Statistics {
    pub played: usize,
    pub won: usize,
    /// The days in a row with a win. Today has until midnight to join it.
    pub streak: usize,
    pub longest_streak: usize,
    /// The same for daily puzzles.
    pub daily_streak: usize,
    pub is_daily_done: bool,
    /// The most played first.
    pub kinds: Vec<KindStatistics>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KindStatistics {
    pub kind: String,
    pub played: usize,
    pub won: usize,
    /// Of the wins without help, as the best times are.
    pub mean_milliseconds: Option<u64>,
    pub best: Vec<Best>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Best {
    pub class: String,
    pub milliseconds: u64,
}

impl Statistics {
    pub fn of(records: &[Record], today: Date) -> Self {
        let wins = || records.iter().filter(|record| record.outcome.won);
        let days: BTreeSet<Date> = wins().map(|record| record.day).collect();
        let dailies: BTreeSet<Date> = wins().filter_map(|record| record.outcome.daily).collect();
        let mut by_kind: BTreeMap<&str, Vec<&Outcome>> = BTreeMap::new();
        for Record { outcome, .. } in records {
            by_kind.entry(&outcome.kind).or_default().push(outcome);
        }
        let mut kinds =
            Vec::from_iter(by_kind.iter().map(|(kind, all)| KindStatistics::of(kind, all)));
        kinds.sort_by_cached_key(|kind| std::cmp::Reverse(kind.played));
        let ends = days.iter().filter(|day| !day.tomorrow().is_ok_and(|next| days.contains(&next)));
        Self {
            played: records.len(),
            won: wins().count(),
            streak: streak(&days, today),
            longest_streak: ends.map(|&end| streak(&days, end)).max().unwrap_or(0),
            daily_streak: streak(&dailies, today),
            is_daily_done: dailies.contains(&today),
            kinds,
        }
    }
}

impl KindStatistics {
    fn of(kind: &str, outcomes: &[&Outcome]) -> Self {
        let unaided = || outcomes.iter().filter(|it| it.won && !it.assisted);
        let mut best: BTreeMap<&String, u64> = BTreeMap::new();
        for (class, time) in unaided().filter_map(|it| Some((it.class.as_ref()?, it.milliseconds)))
        {
            best.entry(class).and_modify(|known| *known = time.min(*known)).or_insert(time);
        }
        let total = unaided().fold(0, |sum: u64, it| sum.saturating_add(it.milliseconds));
        let best = best
            .into_iter()
            .map(|(class, milliseconds)| Best { class: class.clone(), milliseconds });
        Self {
            kind: kind.to_string(),
            played: outcomes.len(),
            won: outcomes.iter().filter(|it| it.won).count(),
            mean_milliseconds: total.checked_div(unaided().count() as u64),
            best: best.collect(),
        }
    }
}

/// How many of the days lie in a row that ends on `last` or the day before.
fn streak(days: &BTreeSet<Date>, last: Date) -> usize {
    let back = successors(Some(last), |day| day.yesterday().ok());
    back.skip(usize::from(!days.contains(&last))).take_while(|day| days.contains(day)).count()
}

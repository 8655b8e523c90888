//! Best times.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::journal::Journal;
use crate::engine::Difficulty;

/// Version 1 split the times of mines by a tier that the player may not have chosen.
const VERSION: u32 = 2;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct BestTime {
    pub kind: String,
    /// The puzzles that compete for this time: `4x4 hard`.
    pub class: String,
    milliseconds: u64,
    /// Version 1 wrote none.
    version: Option<u32>,
}

impl BestTime {
    pub fn new(kind: &str, class: String, time: Duration) -> Self {
        let milliseconds = time.as_millis().try_into().unwrap_or(u64::MAX);
        Self { kind: kind.to_string(), class, milliseconds, version: Some(VERSION) }
    }

    /// A mines time of version 1 keeps its class, and also counts where no tier is chosen.
    fn without_unchosen_tier(&self) -> Option<Self> {
        let (size, rest) = self.class.split_once(' ')?;
        let (tier, rest) = rest.split_once(' ')?;
        let is_split = self.version.is_none() && self.kind == "mines" && rest.ends_with(')');
        (is_split && tier.parse::<Difficulty>().is_ok())
            .then(|| Self { class: format!("{size} {rest}"), ..self.clone() })
    }

    pub fn time(&self) -> Duration {
        Duration::from_millis(self.milliseconds)
    }
}

pub struct BestTimes(Journal);

impl BestTimes {
    pub(super) fn at(path: PathBuf) -> Self {
        Self(Journal(path))
    }

    /// The best of each class.
    pub fn best(&self) -> Vec<BestTime> {
        let records = self.0.read::<BestTime>().into_iter();
        let mut best = BTreeMap::new();
        for record in records.flat_map(|it| it.without_unchosen_tier().into_iter().chain([it])) {
            let key = (record.kind.clone(), record.class.clone());
            if best.get(&key).is_none_or(|known: &BestTime| record.time() < known.time()) {
                best.insert(key, record);
            }
        }
        best.into_values().collect()
    }

    /// Keeps the record if it is the best of its class, or else gives the time that stands.
    pub fn offer(&self, record: &BestTime) -> io::Result<Option<Duration>> {
        let is_same_class =
            |known: &BestTime| known.kind == record.kind && known.class == record.class;
        let standing = self.best().into_iter().find(is_same_class).map(|known| known.time());
        if standing.is_some_and(|time| time <= record.time()) {
            return Ok(standing);
        }
        self.0.add(record)?;
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_a_better_time_of_the_same_class_replaces_the_best() {
        let folder = tempfile::tempdir().unwrap();
        let records = BestTimes::at(folder.path().join("times"));
        fs::write(&records.0.0, b"{\"kind\": \xff\n").unwrap();
        let offer = |class: &str, milliseconds| {
            let record = BestTime::new("slider", class.into(), Duration::from_millis(milliseconds));
            records.offer(&record).unwrap().map(|time| time.as_millis())
        };
        assert_eq!(offer("3x3", 900), None);
        assert_eq!(offer("3x3", 950), Some(900));
        assert_eq!(offer("4x4", 5000), None);
        assert_eq!(offer("3x3", 800), None);
        let times: Vec<_> = records.best().iter().map(|record| record.milliseconds).collect();
        assert_eq!(times, [800, 5000]);
    }

    fn best_of(records: &BestTimes) -> Vec<String> {
        let best = records.best().into_iter();
        best.map(|it| format!("{} {}: {}", it.kind, it.class, it.milliseconds)).collect()
    }

    #[test]
    fn a_torn_line_costs_no_other_record() {
        let folder = tempfile::tempdir().unwrap();
        let records = BestTimes::at(folder.path().join("times"));
        let (whole, torn) =
            (r#"{"kind":"a","class":"3x3","milliseconds":7}"#, r#"{"kind":"b","cl"#);
        fs::write(&records.0.0, [torn, whole, "\n", torn].concat()).unwrap();
        records.offer(&BestTime::new("c", "4x4".into(), Duration::from_millis(9))).unwrap();
        assert_eq!(best_of(&records), ["a 3x3: 7", "c 4x4: 9"]);
        let text = fs::read_to_string(&records.0.0).unwrap();
        assert!(serde_json::from_str::<BestTime>(text.lines().last().unwrap()).is_ok());
    }

    #[test]
    fn times_of_version_1_all_stay_and_those_of_mines_also_count_without_their_tier() {
        let folder = tempfile::tempdir().unwrap();
        let records = BestTimes::at(folder.path().join("times"));
        let text = r#"
            {"kind":"mines","class":"9x9 easy (mines total 10)","milliseconds":30}
            {"kind":"mines","class":"9x9 hard (mines total 10)","milliseconds":20}
            {"kind":"mines","class":"9x9 medium (mines total 10)","milliseconds":5,"version":2}
            {"kind":"mines","class":"4x5 easy #0badcafe","milliseconds":1}
            {"kind":"slider","class":"4x4 easy","milliseconds":2}"#;
        fs::write(&records.0.0, text).unwrap();
        let expected = [
            "mines 4x5 easy #0badcafe: 1",
            "mines 9x9 (mines total 10): 20",
            "mines 9x9 easy (mines total 10): 30",
            "mines 9x9 hard (mines total 10): 20",
            "mines 9x9 medium (mines total 10): 5",
            "slider 4x4 easy: 2",
        ];
        assert_eq!(best_of(&records), expected);
    }
}

//! The figures of one area, printed as they come, and the choice of which to measure.

use std::fmt::Display;

pub struct Table {
    /// Alternatives between commas, each of words between plus signs. An empty one matches all.
    choices: String,
    /// The label of every row or group that has been offered.
    labels: Vec<String>,
}

impl Table {
    pub fn titled(title: &str, choices: &str) -> Self {
        println!("\n### {title}\n\n| Job | engine | Peer |\n| --- | --- | --- |");
        Self { choices: choices.to_lowercase(), labels: Vec::new() }
    }

    /// Whether to measure the row or group that the words of `label` describe.
    pub fn wants(&mut self, label: &str) -> bool {
        self.labels.push(label.to_lowercase());
        self.matches(&label.to_lowercase())
    }

    fn matches(&self, label: &str) -> bool {
        let has = |word: &str| word.is_empty() || label.split(' ').any(|it| it == word);
        self.choices.split(',').any(|choice| choice.split('+').all(has))
    }

    pub fn group(&mut self, label: &str, run: fn(&mut Self)) {
        if self.wants(label) {
            run(self);
        }
    }

    pub fn labels_if_none_matched(&self) -> Option<String> {
        let is_vain = !self.labels.is_empty() && !self.labels.iter().any(|it| self.matches(it));
        is_vain.then(|| self.labels.join(", "))
    }

    /// A figure that has no peer.
    pub fn alone(&mut self, job: &str, ours: impl Display) {
        self.row(job, ours, "");
    }

    /// Our seconds beside a peer's for the same job.
    pub fn beside(&mut self, job: &str, ours: f64, peer: &str, theirs: Option<f64>) {
        match theirs {
            Some(theirs) => {
                self.row(job, against(ours, theirs), &format!("{peer} {}", time(theirs)))
            }
            None => self.row(job, time(ours), &format!("{peer} did not run")),
        }
    }

    pub fn row(&mut self, job: &str, ours: impl Display, peer: &str) {
        println!("| {job} | {ours} | {peer} |");
    }
}

/// `1.25 ms (**4.00x**)`
pub fn against(ours: f64, theirs: f64) -> String {
    format!("{} (**{}x**)", time(ours), rounded(theirs / ours))
}

/// `1.25 ms`
pub fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{} s", rounded(seconds)),
        1e-3.. => format!("{} ms", rounded(seconds * 1e3)),
        _ => format!("{} µs", rounded(seconds * 1e6)),
    }
}

/// To three significant digits, or a whole number.
pub fn rounded(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{number:.decimals$}")
}

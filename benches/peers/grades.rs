//! Grades beside people's times and Sukaku Explainer's ratings, and what grading costs.

use std::fs;

use serde_json::Value;

use crate::measure::{Measured, capped, engine, ours, published, scratch};
use crate::table::{Table, time};

/// Sukaku Explainer's rating of its simplest forcing chains.
const CHAINS: f64 = 7.0;

pub fn run(table: &mut Table) {
    table.group("people", people);
    table.group("explainer", explainer);
}

/// A CSV file of sudokus, with a header and no quoting.
struct Rated {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Rated {
    fn read(table: &mut Table, name: &str) -> Option<Self> {
        let Some(path) = published(&format!("rated/{name}")) else {
            table.alone(name, "not in `ENGINE_BENCH_DATA`");
            return None;
        };
        let text = fs::read_to_string(path).expect("text");
        let mut lines = text.lines().map(|line| line.split(',').map(str::to_string).collect());
        let (header, rows): (_, Vec<_>) = (lines.next()?, lines.collect());
        // The files are sorted, so a sample is spread over the whole.
        let step = rows.len() / capped(rows.len());
        Some(Self { header, rows: rows.into_iter().step_by(step).collect() })
    }

    fn column(&self, name: &str) -> impl Iterator<Item = &str> {
        let index = self.header.iter().position(|it| it == name).expect("the column");
        self.rows.iter().map(move |row| row[index].as_str())
    }

    fn numbers(&self, name: &str) -> Vec<f64> {
        self.column(name).map(|it| it.parse().expect("a number")).collect()
    }

    fn solve(&self, flags: &str) -> Measured {
        let lines = Vec::from_iter(self.column("puzzle")).join("\n");
        fs::write(scratch("rated.txt"), lines + "\n").expect("room");
        ours(&mut engine(&format!("solve rated.txt --json {flags}")))
    }

    /// Spearman's rho between our scores and a column.
    fn agreement(&self, name: &str) -> String {
        let answers = self.solve("--grade").objects();
        assert_eq!(answers.len(), self.rows.len());
        match answers.iter().map(|it| it["score"].as_f64()).collect::<Option<Vec<_>>>() {
            Some(scores) => format!("{:.3}", spearman(&scores, &self.numbers(name))),
            None => "this binary gives no `score`".to_string(),
        }
    }
}

fn people(table: &mut Table) {
    let Some(rated) = Rated::read(table, "sudoku-human.csv") else { return };
    let peer = spearman(&rated.numbers("explainer"), &rated.numbers("mean_seconds"));
    let job = format!("Spearman's rho against people's times, {} sudokus", rated.rows.len());
    table.row(&job, rated.agreement("mean_seconds"), &format!("Sukaku Explainer {peer:.3}"));
    explain(table, &rated);
}

fn explainer(table: &mut Table) {
    let Some(rated) = Rated::read(table, "sudoku-explainer.csv") else { return };
    let count = rated.rows.len();
    let job = format!("Spearman's rho against Sukaku Explainer's ratings, {count} sudokus");
    table.alone(&job, rated.agreement("rating"));

    let has_trial = |line: &str| {
        let answer: Value = serde_json::from_str(line).expect("JSON");
        Some(answer["techniques"].as_object()?.keys().any(|name| name.contains("trial")))
    };
    let (answers, ratings) = (explain(table, &rated).stdout(), rated.numbers("rating"));
    let simple = answers.lines().zip(ratings).filter(|&(_, rating)| rating < CHAINS);
    if let Some(trials) = simple.map(|(line, _)| has_trial(line)).collect::<Option<Vec<_>>>() {
        let figure = format!("{} of {}", trials.iter().filter(|&&it| it).count(), trials.len());
        table.alone(&format!("those rated under {CHAINS} that need a trial"), figure);
    }
}

fn explain(table: &mut Table, rated: &Rated) -> Measured {
    let run = rated.solve("--grade --explain");
    table.alone(
        "grading and explaining one of those, mean",
        time(run.cpu / rated.rows.len() as f64),
    );
    run
}

/// The correlation of the ranks, where equal values share the mean of theirs.
fn spearman(first: &[f64], second: &[f64]) -> f64 {
    // Twice the rank's distance from the mean rank.
    let centred = |values: &[f64]| -> Vec<f64> {
        let rank = |value: &f64| values.iter().map(|it| f64::from(value.total_cmp(it) as i8)).sum();
        values.iter().map(rank).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (first, second) = (centred(first), centred(second));
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}

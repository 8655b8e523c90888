//! The summary of a game, statistics, and the daily puzzle.

use super::*;
use crate::session::{Daily, Date, Outcome, Record, Statistics};

fn summary(session: &Session) -> Vec<String> {
    session.view().summary.unwrap().figures.iter().map(ToString::to_string).collect()
}

fn outcomes(session: &mut Session) -> Vec<Outcome> {
    let outcome = |effect| if let Effect::Finished(it) = effect { Some(it) } else { None };
    session.take_effects().into_iter().filter_map(outcome).collect()
}

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

#[test]
fn a_sliders_win_is_held_against_the_shortest_solution_and_counted_once() {
    let mut session = open(SLIDER);
    session.enter_line("ud").send(Input::Hint).send(Input::Tick(1500)).enter_line("drr");
    let shortest = "Shortest solution: 3 moves, 2 fewer than yours";
    assert_eq!(summary(&session), ["Time: 0:01.50", "Moves: 5", "Help: 1 hint", shortest]);
    let [Outcome { won: true, assisted: true, .. }] = outcomes(&mut session)[..] else { panic!() };
    assert_eq!(outcomes(session.send(Input::Undo).send(Input::Redo)), []);
}

#[test]
fn a_minefields_win_has_its_speed() {
    let mut session = open("puzzle mines\nlayout {\n. * . .\n. . . .\n}");
    session.enter_line("A4").send(Input::Tick(2000));
    session.enter_line("A1").enter_line("B1").enter_line("B2");
    assert_eq!(summary(&session)[2..], ["Help: none", "3BV: 4", "3BV/s: 2.00"]);
}

#[test]
fn streaks_run_across_months_and_last_until_a_day_is_missed() {
    let win = |(day, milliseconds, assisted)| Record {
        day: date(day),
        outcome: Outcome {
            kind: "sudoku".into(),
            class: Some("9x9".into()),
            won: true,
            assisted,
            milliseconds,
            daily: (!assisted).then(|| date(day)),
        },
    };
    let days = [("2028-02-28", 5, true), ("2028-02-29", 30, false), ("2028-03-01", 10, false)];
    let on = |today| Statistics::of(&days.map(win), date(today));
    let streaks =
        |it: Statistics| (it.streak, it.longest_streak, it.daily_streak, it.is_daily_done);
    assert_eq!(streaks(on("2028-03-01")), (3, 3, 2, true));
    assert_eq!(streaks(on("2028-03-02")), (3, 3, 2, false));
    assert_eq!(streaks(on("2028-03-03")), (0, 3, 0, false));
    let kind = &on("2028-03-01").kinds[0];
    assert_eq!((kind.won, kind.mean_milliseconds, kind.best[0].milliseconds), (3, Some(20), 10));
}

#[test]
fn records_open_as_they_were_first_stored() {
    let lines = include_str!("../../../tests/frozen-sharing/history.jsonl").lines();
    let records: Vec<Record> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let statistics = Statistics::of(&records, date("2027-01-01"));
    assert_eq!((statistics.played, statistics.won, statistics.daily_streak), (3, 2, 1));
    assert_eq!(statistics.kinds[0].best[0].milliseconds, 184_250);
}

#[test]
fn every_daily_puzzle_of_a_round_is_made_and_known_again_from_its_save() {
    for day in std::iter::successors(Some(date("2027-01-01")), |it| it.tomorrow().ok()).take(13) {
        let puzzle = Daily::of(day).puzzle(&Context::default()).unwrap();
        let saved = open(&puzzle.file_text().unwrap()).saved_game();
        assert_eq!(Daily::date_of(&saved), Some(day));
    }
}

//! Saved games and best times.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::{MINES, SLIDER, SUDOKU, open, play};
use crate::common::Desk;
use crate::pty::{DELETE, DOWN, RIGHT, Terminal};

const FIRST_MINES: &str = "data/engine/games/mines-4x5-1.pz";

fn saved_games(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.path("data/engine/games")).into_iter().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "pz"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn quit(mut game: Terminal) -> String {
    assert!(game.control('q').end().success());
    game.text()
}

#[test]
fn a_killed_game_resumes_with_its_pencil_marks_and_time() {
    let (desk, mut game) = play(&format!("{SUDOKU}elapsed 3600\n"));
    game.enter("B3=1").enter("p:A2=2").enter("p:A2=4").sees("hidden while A4 holds");
    for _ in 0..6000 {
        if saved_games(&desk).concat().contains("p:A2=4") {
            break;
        }
        game.listen(Duration::from_millis(20));
    }
    game.signal("KILL").end();

    let mut game = open(&desk, "play");
    game.sees("> sudoku-4x4-1").sees("1 move in 1:0").press("\r");
    game.sees("Moves: 1").sees("A2: 2").sees("Time: 1:0").press("2").sees("Moves: 2");
    assert!(quit(game).contains("To resume this game: engine play"));
    let [text] = saved_games(&desk).try_into().unwrap();
    assert!(text.contains("B3=1 p:A2=2 p:A2=4 A2=2"), "{text}");
    desk.run("check data/engine/games/sudoku-4x4-1.pz").ok();
}

#[test]
fn two_games_at_once_keep_a_file_each_even_from_one_kept_game() {
    let (desk, mut game) = play(MINES);
    game.enter("A1").sees("Moves: 1");
    quit(game);
    let resume = || open(&desk, &format!("play {FIRST_MINES}"));
    let (mut first, mut second, mut fresh) = (resume(), resume(), open(&desk, "play puzzle.pz"));
    first.enter("D2").sees("Moves: 2");
    second.enter("D3").sees("Moves: 2");
    fresh.enter("D4").sees("Moves: 1");
    for game in [second, first, fresh] {
        quit(game);
    }
    assert!(desk.read(FIRST_MINES).contains("A1 D2\n"));
    let games = saved_games(&desk);
    assert_eq!(games.len(), 3);
    assert!(games.concat().contains("A1 D3\n") && games.concat().contains("  D4\n"));
    assert_eq!(desk.read("puzzle.pz"), MINES);
}

#[test]
fn only_a_game_that_is_begun_and_unfinished_is_kept() {
    let (desk, game) = play(MINES);
    quit(game);
    let mut game = open(&desk, "play puzzle.pz");
    game.enter("A1").enter("D1").sees("You lost");
    quit(game);
    assert_eq!(saved_games(&desk), [""; 0]);
}

#[test]
fn a_new_puzzle_leaves_the_old_game_kept_until_it_is_thrown_away() {
    let desk = Desk::new();
    let mut game = open(&desk, "play mines expert --seed 1");
    game.press("\r").sees("Moves: 1").control('n').sees("Moves: 0").press("\r").sees("Moves: 1");
    game.control('o').sees("Resume");
    assert_eq!(saved_games(&desk).len(), 2);
    game.press(DELETE).sees("Delete again").press(DELETE).control('q').end();
    assert_eq!(saved_games(&desk).len(), 1);
}

#[test]
fn a_save_file_takes_the_place_of_the_data_folder() {
    let desk = Desk::with(MINES);
    let mut game = open(&desk, "play puzzle.pz --save game.pz");
    game.enter("A1")
        .enter("save my copy.pz")
        .sees("Saved to my copy.pz.")
        .enter("D2")
        .sees("Moves: 2");
    quit(game);
    assert!(desk.read("game.pz").contains("A1 D2\n") && desk.read("my copy.pz").contains("A1\n"));
    assert_eq!(saved_games(&desk), [""; 0]);
}

#[test]
fn only_a_game_without_help_sets_a_best_time() {
    let (desk, mut game) = play(SLIDER);
    game.press("!").sees("Hint").press(DOWN).press(RIGHT).press(RIGHT).sees("with help");
    quit(game);
    assert!(!desk.path("data/engine/best-times.jsonl").exists());

    open(&desk, "play puzzle.pz").press(DOWN).press(RIGHT).press(RIGHT).sees("new best!");
    desk.write("slow.pz", format!("{SLIDER}elapsed 900\n"));
    let mut game = open(&desk, "play slow.pz");
    game.press(DOWN).press(RIGHT).press(RIGHT).sees("Your time is 15:").sees("best is");
    game.control('o').click_on("  mines").sees("9x9").click_on("  slider").sees("Best times");
}

/// Plays a game of three cells and one mine, which A1 wins.
fn win_tiny_mines(desk: &Desk, flags: &str) -> Terminal {
    let mut game = open(desk, &format!("play mines 1x3 --mines 1 {flags}"));
    game.enter("A1").sees("You won").sees("Your time is");
    game
}

#[test]
fn a_best_time_needs_a_fresh_seed_and_has_only_the_tier_that_was_chosen() {
    const TIMES: &str = "data/engine/best-times.jsonl";
    let desk = Desk::new();
    win_tiny_mines(&desk, "--seed 1").control('n').sees("Moves: 0").enter("A1").sees("Your time");
    assert!(!desk.path(TIMES).exists());
    win_tiny_mines(&desk, "").sees("new best");
    win_tiny_mines(&desk, "--difficulty easy").sees("new best");
    let classes = desk.read(TIMES);
    let classes: Vec<_> = classes.lines().map(|line| line.split('"').nth(7).unwrap()).collect();
    assert_eq!(classes, ["1x3 --mines=1 (mines total 1)", "1x3 easy --mines=1 (mines total 1)"]);
}

#[test]
fn a_resumed_game_competes_as_it_did_when_it_was_begun() {
    for (flags, class) in [("--seed 1", None), ("", Some("2x3 --length=9"))] {
        let desk = Desk::new();
        let mut game = open(&desk, &format!("play slider 2x3 --length 9 {flags}"));
        game.press("ud").sees_no("Moves: 0");
        quit(game);
        let moves = desk.run("solve data/engine/games/slider-2x3-1.pz --moves").ok();
        open(&desk, "play")
            .sees("Resume")
            .press("\r")
            .sees("Moves:")
            .press(&moves)
            .sees("Your time");
        let times = fs::read_to_string(desk.path("data/engine/best-times.jsonl")).ok();
        assert_eq!(times.as_ref().and_then(|line| line.split('"').nth(7)), class);
    }
}

#[test]
fn a_data_folder_that_cannot_be_written_gives_a_notice_and_the_game_goes_on() {
    let desk = Desk::with(SLIDER);
    desk.write("data", "a file where the folder should be");
    let mut game = open(&desk, "play puzzle.pz");
    game.press(DOWN).sees("Games cannot be kept").press(RIGHT).sees("Moves: 2");
    assert!(quit(game).contains("Games cannot be kept"));
}

#[test]
fn a_damaged_kept_game_says_why_it_cannot_be_resumed() {
    let desk = Desk::new();
    desk.write(FIRST_MINES, "puzzle mines\nlayout {\n");
    open(&desk, "play").sees("This cannot be read").press("\r").press(DOWN).sees("Difficulty");
}

//! The commands that every kind shares in play.

use crate::common::{Desk, engine, snapshot};
use serde_json::Value;

const KINDS: [&str; 5] = ["slider 3x3", "mines", "missing-number 3x3", "sudoku 4", "futoshiki 4"];

fn generated(kind: &str) -> Desk {
    Desk::with(engine(&format!("generate {kind} --seed 5")).ok())
}

fn states(desk: &Desk, arguments: &str, lines: &str) -> Vec<Value> {
    desk.feed(&format!("play {arguments} --json"), lines).exits(0).objects()
}

fn first_move(desk: &Desk) -> String {
    desk.run("solve puzzle.pz --moves").ok().lines().next().unwrap().to_string()
}

#[test]
fn undo_redo_and_restart_retrace_the_game() {
    for desk in KINDS.map(generated) {
        let lines = format!("{}\nundo\nundo\nredo\nredo\nrestart\n", first_move(&desk));
        let states = states(&desk, "puzzle.pz", &lines);
        let counts: Vec<_> = states.iter().map(|state| &state["move_count"]).collect();
        assert_eq!(counts, [0, 1, 0, 0, 1, 1, 0]);
        assert!(states.iter().all(|state| {
            state["board"] == states[state["move_count"].as_u64().unwrap() as usize]["board"]
        }));
        assert_eq!(
            [&states[3]["error"], &states[5]["error"]],
            ["nothing-to-undo", "nothing-to-redo"]
        );
    }
}

#[test]
fn solve_wins_and_new_goes_on() {
    for desk in KINDS.map(generated) {
        let states = states(&desk, "puzzle.pz --seed 6", "solve\nhint\nnew\nsolve\nquit\nundo\n");
        let statuses: Vec<_> = states.iter().map(|state| &state["status"]).collect();
        assert_eq!(statuses, ["playing", "won", "won", "playing", "won", "won"]);
        assert_eq!(states[2]["error"], "game-over");
        let [first, second] = [0, 3].map(|at| [&states[at]["board"], &states[at + 1]["board"]]);
        assert_ne!(first, second);
    }
}

#[test]
fn following_hints_wins() {
    for desk in KINDS.map(generated) {
        let mut game =
            engine::Game::new(&engine::load_board(desk.path("puzzle.pz")).unwrap()).unwrap();
        while game.status() == engine::Status::Playing {
            let hint = game.hint().unwrap();
            assert!(!hint.moves.is_empty() && game.move_count() < 500);
            hint.moves.iter().for_each(|step| game.play(step).unwrap());
        }
        assert_eq!(game.status(), engine::Status::Won);
    }
}

#[test]
fn a_saved_game_resumes_where_it_stood() {
    for desk in KINDS.map(generated) {
        let lines = format!("{}\nsave my game.pz\n", first_move(&desk));
        let left = states(&desk, "puzzle.pz --save kept.pz", &lines).pop().unwrap();
        assert_eq!(desk.read("my game.pz"), desk.read("kept.pz"));
        let resumed = &states(&desk, "kept.pz", "")[0];
        assert_eq!((&resumed["board"], &resumed["move_count"]), (&left["board"], &1.into()));
        let rest = desk.run("solve kept.pz --moves").ok();
        assert!(desk.feed("play kept.pz", rest).ok().contains("You won"));
    }
}

#[test]
fn a_seed_plays_what_it_generates() {
    let desk = Desk::with(engine("generate slider --seed 5 --skip 1").ok());
    let second = &states(&desk, "slider --seed 5", "new\n")[1];
    assert_eq!(second["board"], states(&desk, "puzzle.pz", "")[0]["board"]);
}

#[test]
fn the_menu_leads_to_every_action() {
    let desk = Desk::with("puzzle sudoku\nboard {\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 _ _\n}\n");
    desk.write(
        "script",
        "A1\nZ9\nD3\n7\n1\n9\n2\nD3\n4\nD3\n2\nD4=1\nD3\n3\nhelp\nd3=2\nr4c4 = 1\n",
    );
    snapshot("dialogue-menu", &desk.run("play puzzle.pz --script script").ok());
}

#[test]
fn a_line_of_tile_moves_is_played_whole_or_not_at_all() {
    let desk = Desk::with("puzzle slider\nboard {\n1 2 3\n# 4 5\n}\n");
    let states = states(&desk, "puzzle.pz --notation tiles", "LD2\nL2\n");
    assert_eq!(
        (&states[1]["error"], &states[1]["board"]),
        (&"invalid-move".into(), &states[0]["board"])
    );
    assert_eq!(states[2]["status"], "won");
}

#[test]
fn a_line_of_letters_is_so_many_slides() {
    let desk = Desk::with("puzzle slider\nboard {\n2 1 3\n4 5 6\n8 7 #\n}\n");
    let one_by_one = states(&desk, "puzzle.pz", "u\nu\nl\nl\nd\nr\n").pop().unwrap();
    for line in ["uulldr", "u u l, l d r"] {
        assert_eq!(states(&desk, "puzzle.pz", line)[1], one_by_one);
    }
    let refused = &states(&desk, "puzzle.pz", "uuu")[1];
    assert_eq!((&refused["error"], &refused["move_count"]), (&"invalid-move".into(), &0.into()));
}

#[test]
fn undo_takes_back_a_restart_even_after_later_moves() {
    let desk = Desk::with("puzzle slider\nboard {\n2 1 3\n4 5 6\n8 7 #\n}\n");
    let states = states(&desk, "puzzle.pz", "uul\nrestart\nrestart\nl\nundo\nundo\nundo\n");
    let counts: Vec<_> = states.iter().map(|state| &state["move_count"]).collect();
    assert_eq!(counts, [0, 3, 0, 0, 1, 0, 3, 2]);
    assert_eq!(states[6]["board"], states[1]["board"]);
}

#[test]
fn save_replaces_another_file_only_when_told_to() {
    let desk = generated("slider 3x3");
    desk.run("play slider 3x3 --seed 6 --save another.pz").ok();
    let another_game = desk.read("another.pz");
    for old in ["my notes", "1 2 3/4 5 6/7 0 8", "// mine\npuzzle mines\nsize 5x5\n", &another_game]
    {
        desk.write("old", old);
        assert_eq!(states(&desk, "puzzle.pz", "save old")[1]["error"], "not-saved");
        assert_eq!(desk.read("old"), old);
        desk.write("named", old);
        desk.run("play puzzle.pz --save named").ok();
        assert_eq!(desk.read("named").trim_end(), desk.read("puzzle.pz").trim_end());
        assert_eq!(states(&desk, "puzzle.pz", "save! old")[1]["ok"], true);
        assert_eq!(desk.read("old").trim_end(), desk.read("puzzle.pz").trim_end());
    }
    // An earlier save of this puzzle, or of this sitting, is the player's to replace.
    let later = states(&desk, "puzzle.pz", "save old\nnew\nsave old\n");
    assert!(later.iter().all(|state| state["ok"] == true));
    desk.run("play puzzle.pz --save old").ok();
}

#[test]
fn a_mines_position_is_played_on_a_layout_that_fits_it() {
    let desk = Desk::with("puzzle mines\nmines 3\nboard {\n0 0 1 _\n1 2 2 _\nF _ _ _\n}\n");
    let endings = (0..12).map(|seed| {
        let arguments = format!("puzzle.pz --seed {seed} --save game.pz");
        let states = states(&desk, &arguments, "C2\nC4\nA4\n");
        assert_eq!(
            (&states[0]["board"][2][0], &states[2]["status"]),
            (&"F".into(), &"playing".into())
        );
        assert_eq!(self::states(&desk, "game.pz", "")[0]["board"], states[3]["board"]);
        states[3]["status"].to_string()
    });
    assert_eq!(endings.collect::<std::collections::BTreeSet<_>>().len(), 2, "A4 is an even bet");
    desk.write("puzzle.pz", "puzzle mines\nmines 1\nboard {\n2 _\n_ _\n}\n");
    desk.run("play puzzle.pz").exits(1);
}

#[test]
fn lines_are_typed_as_paths_and_reported_by_edge() {
    let desk = Desk::with("puzzle masyu\npearl {\n* _ _\n_ _ _\n_ _ *\n}\n");
    let states = states(&desk, "puzzle.pz", "A1-A2-B2\nundo\nB1-B2=x\nB2\nA1-A3-C3-C1-A1\n");
    assert_eq!(states[1]["lines"], serde_json::json!({ "A1-A2": 1, "A2-B2": 1 }));
    assert_eq!(states[3]["lines"], serde_json::json!({ "B1-B2": 0 }));
    assert!(states[4]["message"].as_str().unwrap().contains("A1-A2 draws a line"));
    assert_eq!(states[5]["status"], "won");
}

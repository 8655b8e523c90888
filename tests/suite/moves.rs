//! Move puzzles through the commands: solving, playing, saving and other programs' files.

use serde_json::{Value, json};

use crate::common::{Desk, engine, piped};

const JAM: &str = "puzzle rush-hour\nboard {\n___B__\n___B__\nAA_B__\n______\n___CC_\n______\n}\n";
const STORE: &str = "puzzle sokoban\nboard {\n######\n#@_$.#\n#_$_.#\n######\n}\n";
const STORE_XSB: &str = "######\n#@ $.#\n# $ .#\n######\n";

fn brief(answer: &Value) -> Value {
    json!([answer["status"], answer["length"], answer["optimal"]])
}

#[test]
fn lengths_are_in_each_genres_own_unit() {
    assert_eq!(brief(&piped(JAM, "solve - --json").object()), json!(["solved", 3, true]));
    assert_eq!(brief(&piped(JAM, "solve - --json --steps").object()), json!(["solved", 8, true]));
    let pushed = piped(STORE, "solve - --json").object();
    assert_eq!(brief(&pushed), json!(["solved", 3, true]));
    assert_eq!(pushed["moves"].as_str().unwrap().matches(char::is_uppercase).count(), 3);
    let lit = format!("puzzle lights-out\nboard {{\n{}}}", "*****\n".repeat(5));
    assert_eq!(brief(&piped(lit, "solve - --json").object()), json!(["solved", 15, true]));
}

#[test]
fn what_cannot_be_won_is_proved_so() {
    // The French board, from its centre to its centre, fails by parity.
    let french = "##ooo##\n#ooooo#\nooooooo\nooo_ooo\nooooooo\n#ooooo#\n##ooo##";
    let centre = french.replace('_', "x").replace('o', "_").replace('x', "o");
    for puzzle in [
        format!("puzzle peg-solitaire\nboard {{\n{french}\n}}\ngoal {{\n{centre}\n}}"),
        "puzzle sokoban\nboard {\n$_.\n_@_\n}".into(),
        "puzzle rush-hour\nboard {\nAA_BB\n}".into(),
        format!("puzzle lights-out\nboard {{\n*____\n{}}}", "_____\n".repeat(4)),
    ] {
        assert_eq!(piped(&puzzle, "solve - --json").exits(1).object()["status"], "unsolvable");
    }
}

#[test]
fn generated_puzzles_are_won_by_their_moves_and_survive_json() {
    for genre in ["rush-hour", "klotski", "sokoban", "peg-solitaire", "lights-out"] {
        let desk = Desk::new();
        desk.write("a.pz", engine(&format!("generate {genre} easy --seed 2")).ok());
        desk.run("check a.pz").ok();
        let moves = desk.run("solve a.pz --moves").ok();
        assert!(desk.feed("play a.pz", moves).stdout.contains("You won"), "{genre}");
        let solved = desk.run("solve a.pz --to pz").ok();
        assert_eq!(
            piped(piped(&solved, "convert - --to json").ok(), "convert - --to pz").ok(),
            solved
        );
        piped(&solved, "check -").ok();
        assert!(desk.run("render a.pz --to svg").ok().contains("<svg"), "{genre}");
    }
}

#[test]
fn a_saved_game_goes_on_where_it_stopped() {
    let desk = Desk::new();
    desk.write("a.pz", STORE);
    let said = desk.feed("play a.pz", "u\n2R\nundo\nredo\nsave b.pz\nquit\n").stdout;
    assert!(said.contains("You cannot go that way."), "{said}");
    assert!(desk.read("b.pz").contains("moves {\n  rr\n}"));
    assert!(
        desk.feed("play b.pz", "lld\nhint\nRR\n").stdout.contains("You won in 7 moves, with help.")
    );
    desk.write("c.pz", "puzzle sokoban\nboard {\n@$._\n_$._\n}");
    let said = desk.feed("play c.pz", "check\nrr\ncheck\n").stdout;
    assert!(said.contains("can still be reached") && said.contains("dead end"), "{said}");
}

#[test]
fn mistakes_in_a_board_are_named() {
    for (text, message) in [
        (JAM.replace("CC", "AA"), "the block `A` is in more than one part"),
        (JAM.replace("AA", "DD"), "the board has no `A`"),
        (JAM.replace("CC", "c_"), "`c` is no symbol of this genre"),
        (JAM.replace("CC_", "CC"), "this row has 5 cells"),
        (STORE.replace('@', "_"), "a board has one player"),
        (format!("{JAM}moves {{ C1-C5 }}"), "From C1 you can go to C2, but not to C5."),
    ] {
        let error = piped(&text, "solve -").error();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_files_own_genre_hides_a_built_in_one_and_is_saved_with_it() {
    let numbers =
        "genre sokoban\nsize 2x2\nvalues 1..4\nrules {\n\"rising\"\nincreasing(cells)\n}\n";
    let own = "genre strong extends sokoban\nplay {\nmove [player, box, box, _] -> [_, player, box, box]\n}\n\
        puzzle strong\nboard {\n@$$..\n}\n";
    let text = format!("{own}{numbers}puzzle sokoban\nboard {{\n1 _\n_ _\n}}\n");
    let answers = piped(text, "solve - --json").objects();
    assert_eq!((&answers[0]["moves"], &answers[1]["status"]), (&json!("RR"), &json!("unique")));
    assert_eq!(
        piped(piped(own, "convert - --to json").ok(), "solve - --json").object()["moves"],
        "RR"
    );
}

#[test]
fn every_spelling_of_a_sokoban_level_reads_alike() {
    let clean = piped(STORE, "convert - --to pz").ok();
    for text in [
        STORE_XSB,
        "  ######\r\n  #@-$.#\r\n  #_$_.#\r\n  ######",
        "6#|#@-$.#|#-$-.#|2(3#)\n",
        "######\n#p b.#\n# b .#\n######",
    ] {
        assert_eq!(piped(text, "convert - --to pz").ok(), clean, "{text}");
    }
    assert_eq!(piped(STORE, "convert - --to xsb").ok().trim_end(), STORE_XSB.trim_end());
    let slip = format!("{STORE_XSB}\n{}", STORE_XSB.replace("# $", "#x$"));
    assert!(piped(slip, "convert - --to pz").error().contains("found `x`"));
    assert!(
        piped(STORE_XSB.replace(" .#", " . "), "solve -")
            .error()
            .contains("walls of this level are open")
    );
}

#[test]
fn a_collection_keeps_its_titles() {
    let text = format!(
        "Some levels\nAuthor: Nobody\n\n; 1\n\n{STORE_XSB}\n; 2\nSecond\n{STORE_XSB}Author: Ann\n\n\
         {STORE_XSB}Title: Third\nComment:\nPush\n#####\nComment-End:\nSolution\nrRlldRR\n"
    );
    let read = piped(text, "convert - --to json").objects();
    let about: Vec<Value> =
        read.iter().map(|it| json!([it["title"], it["author"], it["note"]])).collect();
    assert_eq!(
        about,
        [
            json!(["1", null, null]),
            json!(["2 Second", "Ann", null]),
            json!(["Third", null, "Push #####"])
        ]
    );
}

#[test]
fn rush_hour_lines_are_read_and_written() {
    let line = "oooBoooooBooAAoBoooooooooooCCoxooooo";
    let text = format!("03 {line} 57\n\n{}\n", line.replace('o', "."));
    assert_eq!(piped(text, "convert - --to rush-hour").ok(), format!("{line}\n{line}\n"));
    let short = format!("{line}\n{}\n", &line[1..]);
    assert!(piped(short, "solve -").error().contains("36 characters"));
}

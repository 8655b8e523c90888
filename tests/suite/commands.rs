//! What scripts rely on in every command: flags, JSON, exit codes and seeds.

use std::collections::BTreeSet;

use crate::common::{Desk, Run, engine, files_in, piped, snapshot};

const SOLVABLE: &str = "puzzle slider\nboard {\n1 2 3\n# 4 5\n}\n";
const UNSOLVABLE: &str = "puzzle slider\nboard {\n2 1 3\n4 5 #\n}\n";
const TEMPLATE: &str = "puzzle slider\nsize 3x3\n";
const BAD: &str = "puzzle slider\nboard {\n1 1\n2 #\n}\n";
const KINDS: [&str; 4] = ["slider 3x3", "mines 5x5", "missing-number 3x3", "sudoku 4"];

#[test]
fn every_command_has_its_help() {
    let overview = engine("--help").ok();
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        snapshot(&format!("help-{command}"), &engine(&format!("{command} -h")).ok());
    }
    snapshot("help", &overview);
}

#[test]
fn every_command_keeps_its_json() {
    let desk = Desk::new();
    let made: String = KINDS.map(|kind| engine(&format!("generate {kind} --seed 1")).ok()).concat();
    let position = "puzzle mines\nmines 1\nboard {\n1 _ _\n_ _ _\n}\n";
    desk.write("all.pz", [&made, position, UNSOLVABLE, TEMPLATE, BAD].concat());
    let mut transcript = String::new();
    for (arguments, input) in [
        ("solve all.pz --threads 1", ""),
        ("solve all.pz --puzzle 4 --grade --explain --count-solutions", ""),
        ("check all.pz", ""),
        ("convert all.pz", ""),
        ("generate slider 2x3 --seed 1", ""),
        ("play all.pz --puzzle 1", "u\nx\nhint\nquit\n"),
        ("play all.pz --puzzle 2", "hint\nZ9\n"),
        ("play all.pz --puzzle 4", "check\n"),
        ("autoplay mines 5x5 --games 20 --seed 1", ""),
        ("list", ""),
    ] {
        let run = desk.feed(&format!("{arguments} --json"), input);
        assert!(!run.objects().is_empty());
        transcript += &format!("$ engine {arguments} --json\n{}exit {}\n\n", run.stdout, run.code);
    }
    snapshot("json", &transcript);
}

#[test]
fn a_batch_exits_with_the_gravest_code() {
    let slow = engine("generate slider 5x5 --seed 1").ok();
    for (puzzles, code) in [
        (vec![SOLVABLE], 0),
        (vec![SOLVABLE, UNSOLVABLE], 1),
        (vec![TEMPLATE], 1),
        (vec![UNSOLVABLE, &slow], 3),
        (vec![BAD, &slow, UNSOLVABLE], 2),
    ] {
        let run = piped(puzzles.concat(), "solve - --method ida --timeout 0.5 --json").exits(code);
        assert_eq!(run.objects().len(), puzzles.len());
    }
}

#[test]
fn check_tells_a_wrong_puzzle_from_a_bad_file() {
    piped(TEMPLATE, "check -").exits(0);
    piped(UNSOLVABLE, "check -").exits(1);
    piped(format!("{SOLVABLE}moves {{ l }}"), "check -").exits(1);
    piped(format!("{SOLVABLE}moves {{ x }}"), "check -").exits(2);
    piped("", "check -").exits(2);
}

#[test]
fn every_example_board_is_fit_to_publish() {
    let desk = Desk::new();
    let copies = desk.run("examples copies").ok();
    assert!(copies.lines().count() > files_in("boards", "pz").len());
    desk.run(&format!("check --strict {copies}")).ok();
}

#[test]
fn examples_never_overwrite_a_file() {
    let desk = Desk::new();
    desk.write("mine/fifteen.pz", "changed");
    assert!(desk.run("examples mine").ok().contains("fifteen.pz (kept as it was)"));
    assert_eq!(desk.read("mine/fifteen.pz"), "changed");
}

#[test]
fn one_puzzle_of_a_file_can_be_picked() {
    let three = [BAD, SOLVABLE, UNSOLVABLE].concat();
    assert_eq!(piped(&three, "solve - --puzzle 2 --moves").ok(), "r\nr\n");
    assert!(piped(&three, "solve - --puzzle 4").error().contains("ends at puzzle 3"));
}

#[test]
fn a_kind_wins_over_a_file_of_its_name() {
    let desk = Desk::new();
    desk.write("mines", TEMPLATE);
    assert!(desk.run("generate mines").ok().starts_with("puzzle mines"));
    assert!(desk.run("generate ./mines").ok().starts_with("puzzle slider"));
}

#[test]
fn a_file_wins_over_an_alias_or_a_newer_name() {
    for name in ["minesweeper", "15", "killer", "hitori"] {
        let desk = Desk::new();
        desk.write(name, "puzzle slider\nsize 2x3\n");
        assert_eq!(desk.run(&format!("{name} --seed 1")).ok(), engine("slider 2x3 --seed 1").ok());
    }
    let own = "genre minesweeper\nsize 1x1\nvalues 1..1\n\npuzzle minesweeper\nboard {\n_\n}\n";
    assert_eq!(piped(own, "solve --json").object()["status"], "unique");
    assert_eq!(piped("puzzle Minesweeper\nsize 3x3", "check --json").object()["kind"], "mines");
}

#[test]
fn words_as_people_type_them_mean_the_same_as_the_flags() {
    for (typed, spelled_out) in [
        ("sudoku easy", "sudoku --difficulty easy"),
        ("sudoku Easy 4", "sudoku 4 --difficulty easy"),
        ("killer sudoku 4 easy", "killer-sudoku 4 --difficulty easy"),
        ("Missing Number", "missing-number"),
        ("missing_number", "missing-number"),
        ("minesweeper", "mines"),
        ("mines easy", "mines 9x9"),
        ("mines medium", "mines 16x16"),
        ("mines hard", "mines 16x30 --difficulty hard"),
        ("mines 9x9 medium", "mines 9x9 --difficulty medium"),
        ("mines easy expert", "mines 16x30 --difficulty easy"),
        ("mines medium easy", "mines 16x16 --difficulty easy"),
        ("15", "slider 4x4"),
        ("8 puzzle", "slider 3x3"),
        ("24-puzzle", "slider 5x5"),
    ] {
        let made = |words| engine(&format!("generate {words} --seed 1")).ok();
        assert_eq!(made(typed), made(spelled_out), "{typed}");
    }
}

#[test]
fn play_may_be_left_out() {
    let desk = Desk::with(SOLVABLE);
    for words in
        ["sudoku 4 easy --seed 1", "--seed 1 --json 15", "missing number --seed 1", "puzzle.pz"]
    {
        assert_eq!(desk.run(words).ok(), desk.run(&format!("play {words}")).ok(), "{words}");
    }
    assert!(desk.run("").error().contains("Usage:"));
    assert!(desk.run("solv puzzle.pz").error().contains("'solve'"));
    assert!(desk.run("sudoku --sed 1").error().contains("--seed"));
}

#[test]
fn an_address_stands_for_its_puzzle() {
    let address = "https://puzz.link/p?slither/3/3/2g2g0g2g2";
    assert_eq!(engine(&format!("convert {address}")).ok(), piped(address, "convert").ok());
    assert!(engine(address).ok().starts_with("Welcome to the slitherlink puzzle!"));
}

#[test]
fn piped_input_needs_no_dash() {
    for command in ["solve", "check", "convert", "render", "play"] {
        assert_eq!(piped(SOLVABLE, command).ok(), piped(SOLVABLE, &format!("{command} -")).ok());
    }
}

#[test]
fn every_example_board_can_be_played() {
    let desk = Desk::new();
    for file in files_in("boards", "pz") {
        let run = Run::of(desk.command("play --json --seed 1").arg(&file), b"").exits(0);
        assert_eq!(run.object()["status"], "playing", "{}", file.display());
    }
}

#[test]
fn the_tiers_of_one_seed_share_no_solution() {
    for kind in ["sudoku 6", "binairo 8", "missing-number 3x3"] {
        let made =
            ["", "easy", "medium"].map(|tier| format!("generate {kind} {tier} --count 4 --seed 1"));
        let answers = piped(made.map(|it| engine(&it).ok()).concat(), "solve --json").objects();
        let grids: BTreeSet<_> = answers.iter().map(|it| it["solution"].to_string()).collect();
        assert_eq!(grids.len(), 12, "{kind}");
    }
}

#[test]
fn a_false_difficulty_is_a_warning_and_fails_only_a_strict_check() {
    for kind in ["sudoku 4", "mines 9x9", "missing-number 3x3"] {
        let honest = engine(&format!("generate {kind} easy --seed 1")).ok();
        let run = piped(&honest, "check --strict --json").exits(0);
        assert_eq!((&run.object()["difficulty"], &*run.stderr), (&"easy".into(), ""));

        let boastful = honest.replace("difficulty easy", "difficulty hard");
        let run = piped(&boastful, "check --json").exits(0);
        assert!(run.stderr.contains("says `difficulty hard`, but the puzzle is easy"), "{run:?}");
        assert_eq!(
            (&run.object()["ok"], &run.object()["difficulty"]),
            (&true.into(), &"easy".into())
        );
        let object = piped(&boastful, "check --strict --json").exits(1).object();
        assert_eq!((&object["ok"], &object["difficulty"]), (&false.into(), &"easy".into()));
    }
}

#[test]
fn a_saved_game_is_graded_from_its_start() {
    let desk = Desk::new();
    for seed in 0..6 {
        desk.feed(&format!("play mines 9x9 medium --seed {seed} --save game.pz"), "A1\nsolve\n")
            .ok();
        assert_eq!(
            desk.run("check --strict game.pz --json").exits(0).object()["difficulty"],
            "medium"
        );
    }
}

#[test]
fn bad_usage_names_its_cause() {
    let errors = [
        "generate minez",
        "generate nowhere.pz",
        "generate mines exprt",
        "generate sudoku hrad",
        "generate sudoku easy hard",
        "generate sudoku 4 9",
        "solve sudoku",
        "minesweper",
        "play",
        "generate slider --mines 3",
        "generate mines --mines many",
        "generate slider 1x9",
        "generate slider --skip 18446744073709551615",
        "play boards/fifteen.pz 3x3",
        "list slider",
    ];
    let errors =
        errors.map(|arguments| format!("$ engine {arguments}\n{}", engine(arguments).error()));
    snapshot(
        "usage-errors",
        &errors
            .join("\n")
            .replace("The system cannot find the file specified.", "No such file or directory"),
    );
}

#[test]
fn shards_from_two_processes_join_into_one_run() {
    let desk = Desk::new();
    for kind in KINDS {
        let run = |flags: &str| desk.run(&format!("generate {kind} --seed 9 {flags}")).ok();
        let (first, second) = std::thread::scope(|scope| {
            let first = scope.spawn(|| run("--count 15 --threads 1"));
            let second = run("--skip 15 --count 25 --threads 2");
            (first.join().unwrap(), second)
        });
        assert_eq!(first + &second, run("--count 40 --threads 3"), "{kind}");
    }
}

#[test]
fn generating_from_a_file_keeps_its_settings() {
    let like = "puzzle mines\ntitle \"Daily\"\nsize 6x7\nmines 5\ndifficulty easy\n";
    let made = piped(like, "generate - --seed 3").ok();
    assert!(made.contains("title \"Daily\"\nseed 3\nindex 0\ndifficulty easy"), "{made}");
    assert_eq!(piped(&made, "generate - --seed 3").ok().matches('*').count(), 5);
}

#[test]
fn completions_and_the_man_page_cover_the_flags() {
    for arguments in ["completions bash", "completions zsh", "completions fish", "man"] {
        let Run { stdout, .. } = engine(arguments).exits(0);
        assert!(stdout.replace('\\', "").contains("count-solutions"), "{arguments}");
    }
}

//! Sessions driven as a front end would, with no terminal.

mod comforts;
mod lines;
mod pieces;
mod results;

use std::time::Duration;

use serde_json::{Value, json};

use super::{Button, Dialogue, Effect, Input, Key, Mode, Options, Point, Session};
use crate::engine::{Move, Notation, Request, Status};
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::{Cell, Direction};
use crate::loader::Loader;
use crate::work::{Context, Random};

/// Won by `d r r`.
const SLIDER: &str = "puzzle slider\nboard {\n1 2 3\n# 5 6\n4 7 8\n}";
const SUDOKU: &str = "puzzle sudoku\nboard {\n1 _ 3 4\n3 4 _ 2\n_ 1 4 3\n4 3 2 _\n}";
const NONOGRAM: &str = "puzzle nonogram\nsize 3x3\nleft {\n1\n3\n1\n}\ntop {\n1\n3\n1\n}";
const MINES: &str = "puzzle mines\nsize 6x6";

fn open(text: &str) -> Session {
    let options = Options {
        request: Request::default(),
        seed: None,
        fresh_seed: 1,
        index: None,
        notation: Notation::Gap,
        timeout: Duration::MAX,
    };
    let puzzle = Loader::of_text(text).main_puzzle().unwrap_or_else(|error| panic!("{error}"));
    Session::new(Dialogue::new(puzzle, options, &Context::default()).unwrap())
}

impl Session {
    fn send(&mut self, input: Input) -> &mut Self {
        self.handle(input);
        while self.task().is_some() {
            self.work(&Context::default());
        }
        self
    }

    fn keys(&mut self, keys: impl IntoIterator<Item = Key>) -> &mut Self {
        keys.into_iter().fold(self, |session, key| session.send(Input::Key(key)))
    }

    fn enter_line(&mut self, line: &str) -> &mut Self {
        self.send(Input::Line(line.into()))
    }

    /// Presses at the first `x, y` and lets go at the last.
    fn drag_along(&mut self, button: Button, points: &[(f32, f32)]) -> &mut Self {
        for (index, &(x, y)) in points.iter().enumerate() {
            let at = Point { x, y };
            self.send(if index == 0 {
                Input::PointerDown(button, at)
            } else {
                Input::PointerDrag(at)
            });
        }
        self.send(Input::PointerUp)
    }

    fn moves(&self) -> String {
        self.played().iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_game_is_played_through_json_alone() {
    let mut session = open(SUDOKU);
    let inputs = json!([
        { "key": { "char": "2" } },
        { "tick": 61_500 },
        { "pointer_down": ["left", { "x": 2.5, "y": 1.5 }] },
        "pointer_up",
        { "choice": 0 },
        { "line": "C1=2" },
        { "key": { "page": "down" } },
        { "key": { "page": "right" } },
    ]);
    for input in serde_json::from_value::<Vec<Input>>(inputs).unwrap() {
        session.send(input);
    }
    let mut view: Value = serde_json::to_value(session.view()).unwrap();
    view["scene"] = json!(session.view().scene);
    assert_eq!(view["counters"], json!(["Time: 1:01", "Moves: 3", "At: D4"]));
    assert_eq!((&view["cursor"], &view["next_tick"]), (&json!({ "cell": "D4" }), &json!(500)));
    assert_eq!(view["scene"]["squares"][1][2], json!({ "written": 1 }));
    session.keys([Key::Char('1')]);
    assert_eq!(session.take_effects().last(), Some(&Effect::Won { milliseconds: 61_500 }));
}

#[test]
fn a_sliders_clock_runs_from_the_first_move_to_the_last() {
    let mut session = open(SLIDER);
    for key in "drr".chars() {
        session.send(Input::Tick(1200)).keys([Key::Char(key), Key::Enter]);
    }
    session.send(Input::Tick(1200));
    assert_eq!((session.view().next_tick, session.saved_game().about.elapsed), (None, 3));
    assert!(session.take_effects().contains(&Effect::Won { milliseconds: 2400 }));
}

#[test]
fn a_clock_at_the_end_of_time_still_runs() {
    let mut session = open(&format!("{SLIDER}\nelapsed {}", u64::MAX));
    session.send(Input::Tick(u64::MAX));
    assert_eq!(session.saved_game().about.elapsed, u64::MAX);
}

#[test]
fn the_solution_plays_out_as_time_passes_and_sets_no_best_time() {
    let mut session = open(SLIDER);
    session.enter_line("solve").send(Input::Tick(249));
    assert_eq!((session.moves(), session.view().next_tick), (String::new(), Some(1)));
    session.send(Input::Tick(1)).send(Input::PointerUp).send(Input::Tick(9999));
    assert_eq!(session.moves(), "d r");
    session.send(Input::Tick(250));
    assert_eq!(session.view().status, Status::Won);
    let counts = |effect: &Effect| match effect {
        Effect::Finished(outcome) => outcome.won,
        effect => matches!(effect, Effect::Won { .. }),
    };
    assert!(!session.take_effects().iter().any(counts));
}

#[test]
fn slow_work_waits_for_the_caller_and_can_be_stopped() {
    let mut session = open(SUDOKU);
    session.handle(Input::Key(Key::Control('n')));
    session.handle(Input::Key(Key::Char('2')));
    assert_eq!((session.task(), session.moves()), (Some("Generating"), String::new()));
    let context = Context::default();
    context.deadline.cancel();
    session.work(&context);
    assert_eq!((session.task(), session.moves()), (None, "A2=2".into()));
    assert!(!session.take_effects().contains(&Effect::NewGame));
}

#[test]
fn a_stroke_in_a_nonogram_keeps_its_axis_and_is_one_undo_even_across_a_restart() {
    let mut session = open(NONOGRAM);
    session.drag_along(Button::Right, &[(0.5, 0.5)]);
    session.drag_along(Button::Left, &[(0.5, 1.5), (1.5, 1.5), (2.5, 0.5)]);
    assert_eq!(session.moves(), "A1=0 B1=1 B2=1 B3=1");
    assert_eq!(session.enter_line("restart").enter_line("undo").enter_line("undo").moves(), "A1=0");
    assert_eq!(session.enter_line("redo").moves(), "A1=0 B1=1 B2=1 B3=1");
    // The moves that take a stroke's place are not joined as it was.
    session.enter_line("undo").enter_line("C1=0").enter_line("C3=0").enter_line("undo");
    assert_eq!(session.moves(), "A1=0 C1=0");
}

#[test]
fn shift_and_an_arrow_carry_a_value_along() {
    let mut session = open(NONOGRAM);
    session.keys([
        Key::Arrow(Down),
        Key::Char(' '),
        Key::ShiftArrow(Right),
        Key::ShiftArrow(Right),
    ]);
    session.keys([Key::Arrow(Up), Key::Arrow(Left), Key::ShiftArrow(Down)]);
    assert_eq!(session.moves(), "B1=1 B2=1 B3=1 B2=_");
}

#[test]
fn a_drag_from_a_clue_fills_the_cells_around_it() {
    let mut nurikabe = open("puzzle nurikabe\nisland {\n3 _ _\n_ _ _\n_ _ 1\n}");
    assert_eq!(nurikabe.drag_along(Button::Right, &[(0.5, 0.5), (2.5, 0.5)]).moves(), "A2=0 A3=0");
    let mut fillomino = open("puzzle fillomino\nboard {\n3 _ _\n_ _ _\n_ _ 1\n}");
    assert_eq!(fillomino.drag_along(Button::Left, &[(0.5, 0.5), (2.5, 0.5)]).moves(), "A2=3 A3=3");
}

fn any_input(random: &mut Random) -> Input {
    let way = *random.pick(&Direction::ALL).unwrap();
    let mut coordinate = || match random.below(40) {
        0 => *random.pick(&[f32::NAN, f32::INFINITY, -1e30]).unwrap(),
        _ => random.below(28) as f32 / 4.0 - 0.5,
    };
    let at = Point { x: coordinate(), y: coordinate() };
    let cell = Cell::new(random.below(7), random.below(7));
    let keys =
        [Key::Enter, Key::Tab, Key::Delete, Key::Escape, Key::Control('u'), Key::Control('r')];
    let lines =
        [format!("A1-{cell}"), format!("{cell}:rdlu=x"), format!("B2:{cell}"), cell.to_string()];
    let modes = [Mode::Main, Mode::Secondary, Mode::Centre, Mode::Corner];
    let buttons = [Input::Candidates, Input::Erase, Input::PointerCancel, Input::Pause(true)];
    match random.below(17) {
        14 => random.pick(&buttons).unwrap().clone(),
        15 => Input::Mode(*random.pick(&modes).unwrap()),
        16 => Input::Select(at),
        0 => Input::Key(*random.pick(&keys).unwrap()),
        1 => Input::Key(Key::Char(*random.pick(&['1', ' ', '=', '?', 'd', ':']).unwrap())),
        2 => Input::Key(Key::Arrow(way)),
        3 => Input::Key(Key::ShiftArrow(way)),
        4 => Input::Key(Key::Page(way)),
        5 => Input::PointerDown(
            *random.pick(&[Button::Left, Button::Right, Button::Middle]).unwrap(),
            at,
        ),
        6..9 => Input::PointerDrag(at),
        9 => Input::PointerUp,
        10 => Input::Focus(at),
        11 => Input::Choice(*random.pick(&[0, 1, 2, usize::MAX]).unwrap()),
        12 => Input::Line(random.pick(&lines).unwrap().clone()),
        _ => Input::Viewport { rows: 0..cell.row(), columns: cell.column()..3 },
    }
}

#[test]
fn after_any_inputs_the_view_shows_the_game_that_is_saved() {
    for (index, text) in (0..).zip([SLIDER, SUDOKU, NONOGRAM, MINES].into_iter().chain(lines::ALL))
    {
        for seed in 0..10 {
            let (mut session, random) = (open(text), &mut Random::new(seed, index));
            for _ in 0..150 {
                let view = session.send(any_input(random)).view();
                assert!(view.scene.size().contains(view.focus));
            }
            let resumed = open(&session.saved_game().file_text().unwrap()).view().scene;
            let shown = session.view().scene;
            assert_eq!(resumed.marks, shown.marks);
            assert_eq!((&resumed.squares, &resumed.lines), (&shown.squares, &shown.lines));
        }
    }
}

//! Pencil marks, selections, finished clues, hints and words for a screen reader.

use super::*;
use crate::engine::{Mark, Spot};

const OPEN_SUDOKU: &str = "puzzle sudoku\nboard {\n1 _ _ _\n_ _ _ 2\n_ _ _ _\n_ 3 _ _\n}";

impl Session {
    /// The marks in sight in a cell, as the moves that made them.
    fn marks_at(&self, cell: &str) -> String {
        let marks = self.pencil_marks(cell.parse().unwrap());
        Vec::from_iter(marks.iter().map(Move::to_string)).join(" ")
    }

    fn finished(&self) -> Vec<Spot> {
        self.view().scene.finished.iter().copied().collect()
    }
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn candidates_follow_what_is_written_and_erased() {
    let mut session = open(OPEN_SUDOKU);
    assert_eq!(session.send(Input::Candidates).marks_at("A2"), "p:A2=2 p:A2=4");
    assert_eq!(session.enter_line("A3=4").marks_at("A2"), "p:A2=2");
    assert_eq!(session.enter_line("A3=_").marks_at("A2"), "p:A2=2 p:A2=4");
    assert_eq!(session.enter_line("p:A2=2").marks_at("A2"), "p:A2=4");
    assert_eq!(session.send(Input::Candidates).marks_at("A2"), "p:A2=2 p:A2=4");
    assert_eq!(session.send(Input::Undo).marks_at("A2"), "p:A2=4");
}

#[test]
fn a_rule_of_the_puzzles_own_cleans_marks_too() {
    let mut session = open(&format!("{OPEN_SUDOKU}\nrules {{ anti_knight }}"));
    assert_eq!(session.send(Input::Candidates).marks_at("B3"), "p:B3=4");
    assert!(open(NONOGRAM).send(Input::Candidates).view().message.contains("no candidates"));
}

#[test]
fn a_mark_goes_into_all_of_a_selection_that_can_take_it_as_one_undo() {
    let mut session = open(OPEN_SUDOKU);
    session.drag_along(Button::Left, &[(0.5, 2.5), (3.5, 2.5)]).send(Input::Mode(Mode::Corner));
    assert_eq!(session.view().selection.len(), 4);
    assert_eq!(session.keys([Key::Char('1')]).moves(), "c:C2=1 c:C3=1 c:C4=1");
    session.send(Input::Select(Point::middle_of(cell("C3")))).send(Input::Choice(0));
    assert_eq!([session.marks_at("C2"), session.marks_at("C3")], ["", "c:C3=1"]);
    assert_eq!(session.send(Input::Undo).send(Input::Undo).moves(), "");
}

#[test]
fn erasing_a_selection_takes_values_before_marks() {
    let mut session = open(OPEN_SUDOKU);
    session.enter_line("c:A3=4").enter_line("A2=2").keys([Key::ShiftArrow(Right)]);
    assert_eq!(session.send(Input::Erase).marks_at("A3"), "c:A3=4");
    assert_eq!(session.send(Input::Erase).moves(), "c:A3=4 A2=2 A2=_ c:A3=4");
}

#[test]
fn a_mark_that_would_be_hidden_at_once_is_refused() {
    let view = open(OPEN_SUDOKU).send(Input::Mode(Mode::Centre)).send(Input::Choice(0)).view();
    assert_eq!((&*view.message, view.marked), ("1 is already in A1.", vec![cell("A1")]));
}

#[test]
fn equal_values_are_lit_and_one_that_is_all_placed_is_used_up() {
    let view = open(SUDOKU).keys([Key::Arrow(Right)]).view();
    assert_eq!(view.lit_cells, ["A3", "B1", "C4", "D2"].map(cell));
    assert_eq!((view.lit_value, view.used_up), (Some(3), vec![2, 3]));
}

#[test]
fn the_secondary_mode_swaps_the_buttons_and_a_cancelled_stroke_leaves_nothing() {
    let mut session = open(NONOGRAM);
    session.send(Input::Mode(Mode::Secondary)).drag_along(Button::Left, &[(0.5, 0.5)]);
    session.send(Input::PointerDown(Button::Left, Point::middle_of(cell("C1"))));
    session.send(Input::PointerCancel);
    assert_eq!((session.moves(), session.view().can.redo), ("A1=0".into(), false));
}

#[test]
fn a_run_is_finished_once_it_is_closed_off_or_its_line_is_right() {
    let mut session = open("puzzle nonogram\nleft {\n1 2\n1\n}\ntop {\n1\n1\n1\n1\n}");
    let row = |session: &Session| -> Vec<usize> {
        let place = |spot| match spot {
            Spot::Outside { side: Left, line: 0, place } => Some(place),
            _ => None,
        };
        session.finished().into_iter().filter_map(place).collect()
    };
    assert_eq!(row(session.enter_line("A3=1 A4=1")), [0; 0]);
    assert_eq!(row(session.enter_line("A2=0")), [1]);
    assert_eq!(row(session.enter_line("A1=1")), [0, 1]);
}

#[test]
fn a_zero_is_finished_only_once_its_sides_are_crossed_out() {
    let mut session = open("puzzle slitherlink\nnumber {\n0 _ _\n_ _ _\n_ _ 2\n}");
    assert_eq!(session.enter_line("C3.right").finished(), []);
    assert_eq!(session.enter_line("C3.bottom").finished(), [Spot::Cell(cell("C3"))]);
    assert_eq!(session.enter_line("A1:rdlu=x").finished().len(), 2);
}

#[test]
fn in_any_genre_clues_are_finished_just_before_the_last_move() {
    let kinds = ["killer 4x4", "kakuro 5x5", "akari 5x5", "hashi 6x6", "masyu 6x6", "nurikabe 5x5"];
    for kind in kinds.into_iter().chain(["tapa 5x5", "skyscrapers 4x4", "missing-number 3x3"]) {
        let mut session = open(&format!("puzzle {}", kind.replace(' ', "\nsize ")));
        let before = session.finished().len();
        let moves = session.dialogue.solution(&Context::default()).unwrap();
        session.play(&moves, &Context::default()).unwrap();
        assert!(session.send(Input::Undo).finished().len() > before, "{kind}");
    }
}

#[test]
fn a_cage_that_a_rule_draws_is_finished_when_it_adds_up() {
    let mut session = open(&format!("{OPEN_SUDOKU}\nrules {{ cage([A2, A3], 5) }}"));
    assert_eq!(session.enter_line("A2=2 A3=4").finished(), []);
    assert_eq!(session.enter_line("A3=3").finished(), [Spot::Cell(cell("A2"))]);
    assert!(session.scene.marks.iter().any(|mark| matches!(mark, Mark::Cage { .. })));
}

#[test]
fn a_hint_names_its_technique_and_gives_its_place_away_only_with_its_reason() {
    let mut session = open(SUDOKU);
    let first = session.send(Input::Hint).view().hint.unwrap();
    assert!(first.technique.is_some() && first.targets.is_empty());
    let second = session.send(Input::Hint).view().hint.unwrap();
    assert_eq!(session.send(Input::Hint).played()[0].cell(), Some(second.targets[0]));
    assert_eq!(session.view().hint, None);
}

#[test]
fn a_pause_stops_the_clock_and_swallows_the_key_that_ends_it() {
    let mut session = open(SUDOKU);
    session.send(Input::Tick(700)).keys([Key::Control('p')]).send(Input::Tick(9000));
    assert_eq!((session.view().is_paused, session.view().next_tick), (true, None));
    let view = session.keys([Key::Char('2')]).send(Input::Tick(100)).view();
    assert_eq!((view.is_paused, view.milliseconds, session.moves()), (false, 800, String::new()));
}

#[test]
fn a_cell_is_described_with_all_that_bears_on_it() {
    let mut session = open(&format!("{OPEN_SUDOKU}\nrules {{ thermometer(A1..A3) }}"));
    assert_eq!(
        session.enter_line("p:A2=2").view().spoken,
        "A2, empty, thermometer from A1, cell 2 of 3, centre marks 2, border on the right"
    );
    assert_eq!(
        open(NONOGRAM).enter_line("B1=1").descriptions()[cell("B1")],
        "B1, black square, column clue above 1, row clue on the left 3"
    );
}

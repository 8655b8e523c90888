//! Lines, bridges and walls, drawn by pointer, by key and by typing.

use super::{Button, Down, Key, Left, Right, Session, Status, Up, open};
use crate::grid::Cell;
use crate::session::Cursor;

/// The loop runs around the whole board.
const SLITHERLINK: &str = "puzzle slitherlink\nnumber {\n2 _ 2\n_ 0 _\n2 _ 2\n}";
/// The loop runs through the outer cells.
const MASYU: &str = "puzzle masyu\npearl {\n* _ _\n_ _ _\n_ _ *\n}";
/// Two bridges go from A1 to A4, and one from there to C4.
const HASHI: &str = "puzzle hashi\nisland {\n2 _ _ 3\n_ _ _ _\n_ _ _ 1\n}";
/// The rooms are A1:B2, A3:B3 and row C.
const SHIKAKU: &str = "puzzle shikaku\nnumber {\n4 _ 2\n_ _ _\n_ 3 _\n}";
/// A2 is shaded, and the loop runs through rows B and C.
const YAJILIN: &str = "puzzle yajilin\narrow {\n1> _ 0v\n_ _ _\n_ _ _\n}";

pub const ALL: [&str; 5] = [SLITHERLINK, MASYU, HASHI, SHIKAKU, YAJILIN];

impl Session {
    /// Each decided edge, and its number of lines unless that is 1.
    fn lines(&self) -> String {
        let decided = self.scene.lines.iter().flat_map(|lines| lines.decided());
        let moves = decided.map(|(edge, lines)| super::Move::Draw(edge, lines).to_string());
        moves.collect::<Vec<_>>().join(" ")
    }

    fn left(&mut self, points: &[(f32, f32)]) -> &mut Self {
        self.drag_along(Button::Left, points)
    }

    #[track_caller]
    fn assert_won(&self) {
        assert_eq!(self.status(), Status::Won, "{}\n{}", self.lines(), self.message);
    }
}

#[test]
fn every_genre_is_won_by_pointer() {
    open(SLITHERLINK).left(&[(0., 0.), (3., 0.), (3., 3.), (0., 3.), (0., 0.)]).assert_won();
    open(MASYU).left(&[(0.5, 0.5), (2.5, 0.5), (2.5, 2.5), (0.5, 2.5), (0.5, 0.5)]).assert_won();
    open(HASHI).left(&[(1.5, 0.5)]).left(&[(0.5, 0.5), (3.5, 0.5), (3.5, 1.5)]).assert_won();
    open(SHIKAKU).left(&[(1.5, 1.5), (0.5, 0.5)]).left(&[(2., 2.), (3., 2.)]).assert_won();
    let around = [(0.5, 1.5), (2.5, 1.5), (2.5, 2.5), (0.5, 2.5), (0.5, 1.5)];
    open(YAJILIN).left(&[(1.5, 0.5)]).left(&around).assert_won();
}

#[test]
fn every_genre_is_won_by_keys() {
    let arrows = |ways: &str| -> Vec<Key> {
        let key = |letter: char| match super::Direction::from_letter(letter.to_ascii_lowercase()) {
            Some(way) if letter.is_uppercase() => Key::ShiftArrow(way),
            Some(way) => Key::Arrow(way),
            None if letter == '\n' => Key::Enter,
            None => Key::Char(letter),
        };
        ways.chars().map(key).collect()
    };
    // Each cursor is first sent to the top left.
    for (text, keys) in [
        (SLITHERLINK, "ll\nrrrdddllluuu"),
        (MASYU, "llRRDDLLUU"),
        (HASHI, "llRLrrrD"),
        (SHIKAKU, "llrr\nddll\nrrR"),
        (YAJILIN, "llr ld\nrrdllu"),
    ] {
        open(text).keys(arrows(keys)).assert_won();
    }
}

#[test]
fn every_genre_is_won_by_typing() {
    for (text, line) in [
        (SLITHERLINK, "A1:rrrdddlll c1.left B1.l A1.l"),
        (MASYU, "A1-A3-C3 - C1-A1"),
        (HASHI, "A4-A1=2, A4-C4"),
        (SHIKAKU, "A1:B2 C3:C1"),
        (YAJILIN, "A2=1 B1:rrdllu"),
    ] {
        let mut session = open(text);
        session.enter_line(line).assert_won();
        assert_eq!(session.enter_line("undo").moves(), "", "{line}");
    }
}

#[test]
fn a_typed_path_is_played_whole_or_not_at_all() {
    let mut session = open(MASYU);
    for line in ["A1-A4", "A1-B2", "A1:rrr", "A1:u", "A1-A3=2", "A1.top", "A1", "A1-A1", "A1:B2"] {
        assert_eq!(session.enter_line(line).moves(), "", "{line}");
        assert_ne!(session.message, "", "{line}");
    }
    session.enter_line("A1-A2").enter_line("B1-B3=x").enter_line("A1-A3-B3-B2=_");
    assert_eq!(session.lines(), "B1-B2=0");
}

#[test]
fn a_stroke_draws_or_rubs_out_as_its_first_edge_decides() {
    let mut session = open(SLITHERLINK);
    session.left(&[(1.5, 0.)]).left(&[(0.5, 0.), (3., 0.)]);
    assert_eq!(session.lines(), "A1.top A2.top A3.top");
    assert_eq!(session.left(&[(1., 0.), (3., 0.), (3., 1.)]).lines(), "A1.top");
    assert_eq!(session.enter_line("undo").lines(), "A1.top A2.top A3.top");
}

#[test]
fn going_back_along_a_stroke_restores_what_was_there() {
    let mut session = open(MASYU);
    session.drag_along(Button::Right, &[(2., 0.5)]);
    assert_eq!(session.left(&[(0.5, 0.5), (2.5, 0.5), (1.5, 0.5)]).lines(), "A1-A2 A2-A3=0");
}

#[test]
fn a_hand_that_strays_draws_no_branch() {
    let points = [(0.5, 1.5), (1., 1.), (1.5, 2.), (2., 1.5), (2.5, 1.)];
    assert_eq!(open(MASYU).left(&points).lines(), "B1-B2 B2-B3");
}

#[test]
fn crosses_come_from_the_right_button_and_from_tab() {
    let mut session = open(SLITHERLINK);
    session.drag_along(Button::Right, &[(1., 1.), (2., 1.)]);
    assert_eq!(session.view().cursor, Some(Cursor::Corner(Cell::new(1, 2))));
    session.keys([Key::Tab, Key::ShiftArrow(Down), Key::Tab, Key::ShiftArrow(Right)]);
    assert_eq!(session.lines(), "A2.bottom=0 B3.bottom B2.right=0");
    session.keys([Key::Arrow(Left), Key::Delete]);
    assert_eq!(session.lines(), "A2.bottom=0");
    assert_eq!(session.drag_along(Button::Right, &[(1.5, 1.)]).lines(), "");
}

#[test]
fn a_bridge_is_single_then_double_then_gone_and_needs_two_islands() {
    let mut session = open(HASHI);
    session.keys([Key::Arrow(Left), Key::ShiftArrow(Down), Key::ShiftArrow(Up)]);
    assert_eq!(session.left(&[(0.5, 0.5), (0.5, 2.5)]).lines(), "");
    for lines in ["A4-B4 B4-C4", "A4-B4=2 B4-C4=2", ""] {
        assert_eq!(session.left(&[(3.5, 2.5), (3.5, 0.5)]).lines(), lines);
    }
}

#[test]
fn a_room_takes_the_place_of_the_walls_inside_it() {
    let mut session = open(SHIKAKU);
    session.enter_line("A1:A1").enter_line("A1:A2");
    assert_eq!(session.lines(), "A1.bottom A2.bottom A2.right");
}

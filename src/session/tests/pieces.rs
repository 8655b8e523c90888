//! Move puzzles by key and pointer.

use super::*;

const JAM: &str = "puzzle rush-hour\nboard {\n__B_\nAAB_\n____\n____\n}";

#[test]
fn a_piece_moves_by_drag_by_two_clicks_and_by_keys() {
    let mut session = open(JAM);
    // A drag past where it can go stops there.
    session.drag_along(Button::Left, &[(2.5, 0.5), (2.5, 3.5)]);
    assert_eq!(session.moves(), "A3-C3");
    session.drag_along(Button::Left, &[(1.5, 1.5)]);
    assert_eq!(session.view().marked, [Cell::new(1, 2), Cell::new(1, 3)]);
    session.drag_along(Button::Left, &[(2.5, 1.5)]);
    session.keys([Key::Enter, Key::Arrow(Left), Key::Enter, Key::ShiftArrow(Right)]);
    assert_eq!(
        (session.moves().as_str(), session.status()),
        ("A3-C3 B2-B3 B3-B2 B2-B4", Status::Won)
    );
}

#[test]
fn a_click_walks_or_pushes_and_one_undo_takes_it_back() {
    let mut session = open("puzzle sokoban\nboard {\n@#___\n__$_.\n}");
    session.drag_along(Button::Left, &[(1.5, 1.5)]);
    assert_eq!(session.moves(), "d r");
    session.keys([Key::Control('u')]);
    assert_eq!(session.moves(), "");
    session.keys([Key::Arrow(Down), Key::Char('r')]).drag_along(Button::Left, &[(2.5, 1.5)]);
    session.keys([Key::Arrow(Up), Key::Arrow(Down), Key::Arrow(Right)]);
    assert_eq!(session.status(), Status::Won);
}

#[test]
fn following_hints_wins() {
    for text in
        [JAM, "puzzle lights-out\nboard {\n***\n***\n}", "puzzle peg-solitaire\nboard {\noo_o\n}"]
    {
        assert_eq!(open(text).keys([Key::Char('!'); 12]).status(), Status::Won, "{text}");
    }
}

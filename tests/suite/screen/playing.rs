//! Games won by keys, by typed lines and by mouse.

use super::{MINES, MISSING_NUMBER, NONOGRAM, SLIDER, SUDOKU, open, play, snapshot};
use crate::common::Desk;
use crate::pty::{DELETE, DOWN, ESCAPE, LEFT, RIGHT, UP};

#[test]
fn a_slider_is_won_by_arrows_and_typed_moves() {
    let (_desk, mut game) = play(SLIDER);
    game.sees("Welcome to the slider puzzle!").sees("Please enter a move [u/d/l/r]:");
    game.enter("U").sees("Incorrect input, try again!");
    game.press(LEFT).sees("Invalid move, try again!");
    snapshot("slider", &game);
    game.press("d").sees("Moves: 1").enter("r").sees("Moves: 2").sees_no("Incorrect");
    game.enter(":undo").sees("Moves: 1").enter(":redo").sees("Moves: 2");
    game.press("\t").press(LEFT).sees("You won in 3 moves!");
}

#[test]
fn a_click_slides_every_tile_up_to_the_empty_square() {
    let (_desk, mut game) = play(SLIDER);
    game.click_on(" 4 ").sees("Moves: 1").click_on(" 8 ").sees("You won in 3 moves!");
}

#[test]
fn mines_are_won_by_mouse() {
    let (_desk, mut game) = play(MINES);
    let [a1, b4, c3, c4, d5] = ["A1", "B4", "C3", "C4", "D5"].map(|name| game.cell(name));
    game.click(a1).sees("Correct guesses: 1").sees("Mines left: 2");
    game.click(b4).sees("needs 1 flag");
    game.right_click(c4).sees("Mines left: 1").click(b4).sees("Moves: 2");
    snapshot("mines", &game);
    game.click(c3).click(d5).sees("You won in 4 moves!");
}

#[test]
fn mines_are_lost_and_won_by_keys() {
    let (_desk, mut game) = play(MINES);
    game.enter("a1").enter("A2").sees("A2 is already open");
    game.enter("D1").sees("You lost").control('u').sees("Took back D1");
    game.enter("f:C4").press(UP).press("\r").sees("Moves: 2");
    game.press(DOWN).press(LEFT).press(" ").sees("Moves: 3");
    game.enter("D5").sees("You won in 4 moves, with help.");
}

#[test]
fn missing_number_is_won_by_its_menu_and_by_digits() {
    let (_desk, mut game) = play(MISSING_NUMBER);
    game.enter("B2").sees("B2 is given");
    game.enter("B1").sees("1: insert a digit").sees("4: check");
    snapshot("missing-number", &game);
    game.enter("1").sees("Enter a value for B1:").enter("4").sees("Moves: 1");
    // A 1 may be the start of 12, so it waits for the next key.
    game.press(UP).press("1").sees("A1=1").press(RIGHT).sees("Moves: 2").sees("At: A2");
    game.press("3").press(LEFT).press("12").sees("You won in 4 moves!");
}

#[test]
fn a_long_paste_is_played_to_its_end() {
    let (_desk, mut game) = play(SLIDER);
    game.press(&"d\nu\n".repeat(400)).sees("Moves: 800");
}

#[test]
fn the_menu_takes_clicks() {
    let (_desk, mut game) = play(MISSING_NUMBER);
    game.press("\r").click_on("1: insert").sees("Enter a value").click_on("[12]").sees("Moves: 1");
    game.press("\r").click_on("2: remove").sees("Moves: 2");
    game.press("\r").sees("3: restart").press(ESCAPE).sees_no("3: restart");
}

#[test]
fn a_restart_from_the_menu_can_be_undone() {
    let (_desk, mut game) = play(SUDOKU);
    game.enter("B3=1").enter("C1=2").press("\r3\r").sees("Undo brings").sees("Moves: 0");
    game.control('u').sees("Moves: 2");
}

#[test]
fn a_sudoku_is_won_by_mouse_and_keys() {
    let (_desk, mut game) = play(SUDOKU);
    game.press("\t1").sees("1 is already in A1").press("2^2").sees("A2: 2 ^2");
    game.press(DELETE).sees("At: A2").control('p').sees("Paused").sees_no("At: A2");
    game.press(" ^2").sees("Moves: 1");
    let b3 = game.cell("B3");
    game.click(b3).click_on("[1]").sees("Moves: 2");
    game.enter("C1=2").enter("D4=1").sees("You won in 4 moves!").sees("Help: none");
    game.control('o').sees("won 1 of 1").sees("streak 1 day");
}

#[test]
fn a_nonogram_is_painted_by_dragging() {
    let (_desk, mut game) = play(NONOGRAM);
    let [a1, a2, b1, b3] = ["A1", "A2", "B1", "B3"].map(|name| game.cell(name));
    game.right_click(a1).drag(&[b1, b3]).sees("Moves: 4");
    game.control('u').sees("Moves: 1").control('r').sees("Moves: 4").press(ESCAPE).sees_no("again");
    snapshot("nonogram", &game);
    game.click(a2).press(DOWN).press(DOWN).press(" ").sees("You won in 6 moves!");
}

#[test]
fn a_loop_is_drawn_along_the_very_rim_by_mouse_and_by_keys() {
    let (_desk, mut game) = play("puzzle slitherlink\nnumber {\n2 _ 2\n_ 0 _\n2 _ 2\n}\n");
    let [a1, a2, b1, c3] = ["A1", "A2", "B1", "C3"].map(|name| game.cell(name));
    let (across, down) = ((a2.0 - a1.0) / 2, (b1.1 - a1.1) / 2);
    let (left, top, right, bottom) = (a1.0 - across, a1.1 - down, c3.0 + across, c3.1 + down);
    game.drag(&[(left, top), (right, top), (right, bottom)]).sees("Moves: 6");
    game.control('u').sees("Moves: 0").control('r').sees("Moves: 6");
    game.click((c3.0, bottom)).sees("Moves: 7").right_click((a2.0, a2.1 + down)).sees("×");
    game.drag(&[(c3.0 - across, bottom), (left, bottom)]).sees("Moves: 9");
    assert!(game.at((left, bottom)).inverse(), "the cursor is at the end of the line");
    game.press("\x1b[1;2A\r").sees("Pen: DOWN").press(UP).press(UP).sees("You won in 12 moves!");
}

#[test]
fn a_hint_shows_where_then_why_then_the_move() {
    let (_desk, mut game) = play(SUDOKU);
    game.press("!").sees("look at the marked").sees("Moves: 0");
    game.enter("hint").sees_no("look at the marked").sees("Hint:").sees("Moves: 0");
    game.click_on("! hint").sees("Played").sees("Moves: 1");
}

#[test]
fn the_solution_plays_out_and_can_be_stopped() {
    let (_desk, mut game) = play(SLIDER);
    // The key waits its turn, so it comes before the first step however slow the machine is.
    game.enter("solve").press(" ").sees("Stopped after").sees_no("You won");
    game.enter("solve").sees("You won in 3 moves, with help.");
}

#[test]
fn odds_follow_the_moves() {
    let (_desk, mut game) = play(MINES);
    game.enter("A1").press("\t").sees("100%");
    snapshot("odds", &game);
    game.enter("C5").sees("Moves: 2").sees("100%").press("\t").sees_no("100%");
}

#[test]
fn the_picker_generates_the_kind_size_and_difficulty_chosen() {
    let desk = Desk::new();
    let mut game = open(&desk, "play --seed 5");
    game.click_on("  mines").sees("9x9").press(RIGHT).sees("16x16").press("\t").sees("easy");
    snapshot("picker", &game);
    game.press("1x1\r").sees("1x2").press(ESCAPE).press("\r").sees("16x16  easy  seed 5");
    game.press("\r").sees("Moves: 1").press("?").press("\x1b[6~\x1b[6~");
    game.sees("engine play mines 16x16 --difficulty=easy --seed=5").sees("Open I9 first.");
    game.press(ESCAPE).control('n').sees("seed 5 skip 1");
}

#[test]
fn long_work_leaves_the_screen_alive_and_can_be_stopped() {
    let desk = Desk::new();
    let mut game = open(&desk, "play --difficulty extreme --timeout 1000");
    game.click_on("  sudoku").press("36\r").sees("Generating").resize(70, 20);
    game.until("the bar on the last line", |game| game.lines()[19].contains("Esc stop"));
    game.press(ESCAPE).sees("Enter play");
    game.press("\r").sees("Generating").control('c');
    assert!(game.end().success());
}

//! What the game says, on any front end.

use std::time::Duration;

use super::summary::Figure;
use crate::engine::{Game, Hint, Move, Notation, Puzzle, Status};
use crate::format::counted;

pub const STUCK: &str = "Logic goes no further: the next move is a guess.";

pub const ACTIONS: &str =
    "1: insert a digit\n2: remove the current value\n3: restart the game\n4: check";

pub fn greeting(game: &Game) -> String {
    format!("Welcome to the {} puzzle!", game.puzzle().board().kind())
}

/// The moves, and the kind's own counters.
pub fn figures(game: &Game) -> Vec<Figure> {
    let own = game.position().counters().into_iter();
    let own = own.filter_map(|counter| Some(Figure::new(counter.label?, counter.value)));
    std::iter::once(Figure::new("Moves", game.move_count())).chain(own).collect()
}

/// The figures in words: `Moves: 3`.
pub fn counters(game: &Game) -> Vec<String> {
    figures(game).iter().map(Figure::to_string).collect()
}

pub fn rules(puzzle: &Puzzle) -> String {
    let rules = puzzle.board().rules();
    let rules: Vec<String> = rules.iter().map(|rule| format!("- {}", sentence(rule))).collect();
    rules.join("\n")
}

pub fn ending(game: &Game) -> Option<String> {
    let moves = counted(game.move_count(), "move");
    match game.status() {
        Status::Playing => None,
        Status::Won if game.puzzle().about.assisted => {
            Some(format!("You won in {moves}, with help."))
        }
        Status::Won => Some(format!("You won in {moves}!")),
        Status::Lost => Some(format!("You lost after {moves}.")),
    }
}

pub fn hint(hint: &Hint, notation: Notation) -> String {
    match hint.moves.as_slice() {
        [] => format!("Hint: {}", sentence(&hint.reason)),
        moves => format!("Hint: {} Try {}", sentence(&hint.reason), spelled(moves, notation)),
    }
}

pub fn solved(moves: &[Move], status: Status, notation: Notation) -> String {
    let played = format!("Played {}", spelled(moves, notation));
    if status == Status::Playing { format!("{played}\n{STUCK}") } else { played }
}

/// Moves as they are typed, and only the first of very many.
pub fn spelled(moves: &[Move], notation: Notation) -> String {
    const MAX_SHOWN: usize = 100;
    let shown = &moves[..moves.len().min(MAX_SHOWN)];
    let slides: Option<Vec<_>> = shown.iter().map(|step| step.direction()).collect();
    let text = match slides {
        Some(slides) => notation.spell(slides),
        None => shown.iter().map(Move::to_string).collect::<Vec<_>>().join(" "),
    };
    if moves.len() > MAX_SHOWN {
        format!("{text} and {} more", moves.len() - MAX_SHOWN)
    } else {
        text
    }
}

/// One move as it is typed, or else how many there are.
pub fn stroke(moves: &[Move]) -> String {
    match moves {
        [step] => step.to_string(),
        _ => format!("a stroke of {}", counted(moves.len(), "move")),
    }
}

/// `3:07`, or `1:03:07`.
pub fn time(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

/// `3:07.25`
pub fn exact_time(exact: Duration) -> String {
    format!("{}.{:02}", time(exact), exact.subsec_millis() / 10)
}

/// With a capital and a full stop.
pub fn sentence(words: &str) -> String {
    let mut characters = words.chars();
    let capital = characters.next().into_iter().flat_map(char::to_uppercase);
    let stop = if words.ends_with(['.', '!', '?']) { "" } else { "." };
    capital.chain(characters).chain(stop.chars()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_like_a_stopwatch() {
        assert_eq!(time(Duration::from_secs(59)), "0:59");
        assert_eq!(time(Duration::from_secs(3787)), "1:03:07");
        assert_eq!(exact_time(Duration::from_millis(187_059)), "3:07.05");
    }
}

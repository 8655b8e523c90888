//! The first steps of a worked example, in words.

use crate::engine::{Failure, Game, Scene, Square, Status};
use crate::format::{counted, listed};
use crate::grid::Cell;
use crate::view::page::wording::capitalised;
use crate::work::Context;

const STEPS: usize = 3;

/// Once the steps have so many characters, no more are added.
const ENOUGH: usize = 330;

/// Plays the first hints, and gives their reasons.
pub fn first_steps(game: &mut Game, context: &Context) -> Result<Vec<String>, Failure> {
    let mut steps: Vec<String> = Vec::new();
    while steps.len() < STEPS && steps.concat().len() < ENOUGH && game.status() == Status::Playing {
        let hint = game.hint(context)?;
        let sentences = hint.reason.split(". ").map(|it| capitalised(&in_words(without_name(it))));
        steps.push(sentences.collect::<Vec<_>>().join(". "));
        if hint.moves.is_empty() || game.play_all(&hint.moves).is_err() {
            break;
        }
    }
    Ok(steps)
}

/// The name of a technique means nothing to someone who has only just read the rules.
fn without_name(sentence: &str) -> &str {
    let is_name = |words: &str| words.split(' ').count() <= 3 && !words.contains(char::is_numeric);
    sentence.split_once(": ").filter(|(name, _)| is_name(name)).map_or(sentence, |(_, rest)| rest)
}

/// A hint names things as they are typed: `B4.top`, `3 * 4`.
fn in_words(reason: &str) -> String {
    let spelled = |word: &str| {
        let name = word.trim_end_matches([',', '.', ';']);
        match name.split_once('.').filter(|(cell, _)| cell.parse::<Cell>().is_ok()) {
            Some((cell, side)) => format!("the {side} side of {cell}{}", &word[name.len()..]),
            None if name == "crossed" => format!("ruled out{}", &word[name.len()..]),
            None => match word {
                "*" => "×",
                "/" => "÷",
                "-" => "−",
                word => word,
            }
            .to_string(),
        }
    };
    reason.split(' ').map(spelled).collect::<Vec<_>>().join(" ")
}

pub fn with_mines(puzzle: &Scene, solved: &Scene) -> Scene {
    let mut scene = puzzle.clone();
    for (cell, _) in solved.squares.iter().filter(|(_, square)| **square == Square::Mine) {
        scene.squares[cell] = Square::Mine;
    }
    scene
}

/// The game's hints rely on numbers that paper does not show, so these go by one number at a time.
pub fn first_mines(puzzle: &Scene) -> (Vec<String>, Option<Scene>) {
    let (mut scene, mut safe, mut steps) = (puzzle.clone(), Vec::new(), Vec::new());
    while steps.len() < STEPS {
        let telling = scene.squares.iter().find_map(|(cell, square)| {
            let Square::Open(number) = *square else { return None };
            let touches = |other: &Cell| {
                other.row().abs_diff(cell.row()).max(other.column().abs_diff(cell.column())) == 1
            };
            let around = |wanted| {
                Vec::from_iter(
                    scene
                        .size()
                        .cells()
                        .filter(touches)
                        .filter(|it| scene.squares[*it] == wanted && !safe.contains(it)),
                )
            };
            let (open, wanted) =
                (around(Square::Covered), usize::from(number) - around(Square::Mine).len());
            (!open.is_empty() && (wanted == 0 || wanted == open.len()))
                .then_some((cell, number, wanted, open))
        });
        let Some((cell, number, wanted, cells)) = telling else { break };
        let names = listed(&cells, "and");
        if wanted == 0 {
            let has = if number == 0 { "touches no mines" } else { "has all its mines" };
            steps.push(format!("The {number} at {cell} {has}, which clears {names}."));
            safe.extend(cells);
        } else {
            let mines = counted(wanted, "mine");
            steps.push(format!(
                "The {number} at {cell} still needs {mines}, and has only {names} left."
            ));
            cells.into_iter().for_each(|cell| scene.squares[cell] = Square::Mine);
        }
    }
    let midway = (scene != *puzzle).then_some(scene);
    (steps, midway)
}

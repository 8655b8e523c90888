//! The dialogue for programs: one object at the start, and one after each line.

use super::LineGame;
use crate::cli::exit::Stop;
use crate::cli::output::{Output, json_line};
use crate::engine::{Fields, IllegalMove, fields};
use crate::format::Lines;
use crate::session::{Dialogue, Reply, wording};
use crate::view::text::{Look, draw};

/// Plays until `quit` or the end of the input, so that a program can go on after a game with `new`.
pub fn play(
    player: &mut LineGame<'_>,
    input: Lines<'_>,
    output: &mut Output<'_>,
) -> Result<(), Stop> {
    let game = player.dialogue.game();
    let mut first = state(
        &player.dialogue,
        &Ok(Reply { message: wording::greeting(game), ..Reply::default() }),
    );
    let board = game.puzzle().board();
    first.extend(fields! { "kind": board.kind(), "rules": board.rules() });
    output.record(json_line(&first))?;
    for line in input {
        let reply = player.enter(&line?.text);
        output.record(json_line(&state(&player.dialogue, &reply)))?;
        if reply.is_ok_and(|reply| reply.quit) {
            break;
        }
    }
    Ok(())
}

fn state(dialogue: &Dialogue, reply: &Result<Reply, IllegalMove>) -> Fields {
    let game = dialogue.game();
    let scene = game.position().scene();
    let mut state = fields! {
        "ok": reply.is_ok(),
        "message": reply.as_ref().map_or_else(|illegal| &illegal.message, |reply| &reply.message),
        "error": reply.as_ref().err().map(|illegal| illegal.code),
        "status": game.status(),
        "move_count": game.move_count(),
        "prompt": dialogue.prompt(),
        "board": scene.squares.map(|&square| scene.label(square)),
    };
    let counters = game.position().counters().into_iter();
    state.extend(counters.map(|counter| (counter.field.to_string(), counter.value.into())));
    if !scene.lines.is_empty() {
        let decided = scene.lines.iter().flat_map(|lines| lines.decided());
        let lines: Fields = decided.map(|(edge, count)| (edge.to_string(), count.into())).collect();
        state.extend(fields! { "lines": lines });
    }
    if scene.regions.is_some() || !scene.marks.is_empty() || !scene.lines.is_empty() {
        state.extend(fields! { "picture": draw(&scene, Look { colour: false, unicode: false }) });
    }
    if let Ok(reply) = reply {
        if !reply.cells.is_empty() {
            state.extend(fields! { "cells": reply.cells });
        }
        if !reply.suggested.is_empty() {
            state.extend(fields! { "moves": reply.suggested });
        }
    }
    state
}

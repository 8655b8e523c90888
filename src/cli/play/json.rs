//! The dialogue for programs: one object at the start, and one after each line.

use super::{Reply, Session, wording};
use crate::cli::exit::Stop;
use crate::cli::output::{Output, json_line};
use crate::engine::{Fields, IllegalMove, fields};
use crate::format::Lines;
use crate::view::text::{Look, draw};
use crate::work::Context;

/// Plays until `quit` or the end of the input, so that a program can go on after a game with `new`.
pub fn play(
    session: &mut Session,
    input: Lines<'_>,
    output: &mut Output<'_>,
    context: &Context,
) -> Result<(), Stop> {
    let game = session.game();
    let mut first =
        state(session, &Ok(Reply { message: wording::greeting(game), ..Reply::default() }));
    let board = game.puzzle().board();
    first.extend(fields! { "kind": board.kind(), "rules": board.rules() });
    output.record(json_line(&first))?;
    for line in input {
        let reply = session.enter(&line?.text, context);
        output.record(json_line(&state(session, &reply)))?;
        if reply.is_ok_and(|reply| reply.quit) {
            break;
        }
    }
    Ok(())
}

fn state(session: &Session, reply: &Result<Reply, IllegalMove>) -> Fields {
    let game = session.game();
    let scene = game.position().scene();
    let mut state = fields! {
        "ok": reply.is_ok(),
        "message": reply.as_ref().map_or_else(|illegal| &illegal.message, |reply| &reply.message),
        "error": reply.as_ref().err().map(|illegal| illegal.code),
        "status": game.status(),
        "move_count": game.move_count(),
        "prompt": session.prompt(),
        "board": scene.squares.map(|&square| scene.label(square)),
    };
    let counters = game.position().counters().into_iter();
    state.extend(counters.map(|counter| (counter.field.to_string(), counter.value.into())));
    if scene.regions.is_some() || !scene.marks.is_empty() {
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

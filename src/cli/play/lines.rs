//! The dialogue, one line at a time.

use super::{Reply, Session, wording};
use crate::cli::exit::Stop;
use crate::cli::output::Output;
use crate::engine::{Controls, Game, ReportBlock, Status};
use crate::format::Lines;
use crate::view::text::report;
use crate::work::Context;

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// Plays until the game or the input ends. A terminal echoes what `is_typed`, newline included.
pub fn play(
    session: &mut Session,
    mut input: Lines<'_>,
    is_typed: bool,
    output: &mut Output<'_>,
    context: &Context,
) -> Result<(), Stop> {
    let is_echoed = is_typed && output.is_terminal();
    let message = wording::ending(session.game()).unwrap_or_default();
    let mut reply = Reply { message, board_changed: true, ..Reply::default() };
    let mut is_first = true;
    while !reply.quit {
        let mut passages = Vec::new();
        let is_redrawn = output.is_terminal() && reply.board_changed;
        if is_redrawn || is_first {
            passages.extend(opening(session.game()));
        } else if reply.board_changed {
            passages.extend(board(session.game()));
        }
        passages.extend((!reply.message.is_empty()).then(|| reply.message.into()));
        let clear = if is_redrawn { CLEAR_SCREEN } else { "" };
        let text = format!("{clear}{}", report(&passages, output.look()));
        if session.game().status() != Status::Playing {
            return output.record(text);
        }
        output.record(text + &session.prompt())?;
        is_first = false;

        let line = input.next().transpose()?;
        if !is_echoed || line.is_none() {
            output.record("\n")?;
        }
        let Some(line) = line else { break };
        let refused = |message| Reply { message, ..Reply::default() };
        reply =
            session.enter(&line.text, context).unwrap_or_else(|illegal| refused(illegal.message));
    }
    Ok(())
}

fn opening(game: &Game) -> Vec<ReportBlock> {
    let mut passages = vec![wording::greeting(game).into()];
    passages.extend(game.puzzle().about.title.clone().map(ReportBlock::Text));
    passages.extend(board(game));
    if let Controls::Write(_) = game.controls() {
        passages.push(wording::rules(game.puzzle()).into());
    }
    passages
}

fn board(game: &Game) -> Vec<ReportBlock> {
    let mut passages = vec![game.position().scene().into()];
    if *game.controls() == Controls::Sweep {
        passages.extend(wording::counters(game).into_iter().map(ReportBlock::Text));
    }
    passages
}

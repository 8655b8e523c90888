//! The dialogue, one line at a time.

use super::LineGame;
use crate::cli::exit::Stop;
use crate::cli::output::Output;
use crate::engine::Status;
use crate::format::Lines;
use crate::session::{Reply, wording};
use crate::view::text::report;

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

/// Plays until the game or the input ends. A terminal echoes what `is_typed`, newline included.
pub fn play(
    player: &mut LineGame<'_>,
    mut input: Lines<'_>,
    is_typed: bool,
    output: &mut Output<'_>,
) -> Result<(), Stop> {
    let is_echoed = is_typed && output.is_terminal();
    let message = wording::ending(player.dialogue.game()).unwrap_or_default();
    let mut reply = Reply { message, board_changed: true, ..Reply::default() };
    let mut is_first = true;
    while !reply.quit {
        let mut blocks = Vec::new();
        let is_redrawn = output.is_terminal() && reply.board_changed;
        if is_redrawn || is_first {
            blocks.extend(player.dialogue.opening());
        } else if reply.board_changed {
            blocks.extend(player.dialogue.board());
        }
        blocks.extend((!reply.message.is_empty()).then(|| reply.message.into()));
        let clear = if is_redrawn { CLEAR_SCREEN } else { "" };
        let text = format!("{clear}{}", report(&blocks, output.look()));
        if player.dialogue.game().status() != Status::Playing {
            return output.record(text);
        }
        output.record(text + &player.dialogue.prompt())?;
        is_first = false;

        let line = input.next().transpose()?;
        if !is_echoed || line.is_none() {
            output.record("\n")?;
        }
        let Some(line) = line else { break };
        let refused = |message| Reply { message, ..Reply::default() };
        reply = player.enter(&line.text).unwrap_or_else(|illegal| refused(illegal.message));
    }
    Ok(())
}

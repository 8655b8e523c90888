//! A sitting at a puzzle, with no I/O: all that a front end would otherwise have to know.
//!
//! A front end sends an [`Input`] to a [`Session`], carries out its [`Effect`]s, and draws its
//! [`View`]. It never asks which kind of puzzle it has:
//!
//! ```text
//! session.handle(input);
//! loop {
//!     for effect in session.take_effects() { ... }
//!     if session.task().is_none() { break }
//!     session.work(context);     // may be slow, so perhaps on another thread
//! }
//! draw(session.view());
//! ```
//!
//! A [`Dialogue`] is the part of a session that needs no cursor or clock. Front ends that only
//! exchange lines use it alone.

mod assist;
mod cursor;
mod daily;
mod dialogue;
mod drawing;
mod entry;
mod help;
mod input;
mod keys;
mod modes;
mod pen;
mod pieces;
mod pointer;
mod respond;
mod scheme;
mod selection;
mod series;
mod spoken;
mod state;
mod statistics;
mod summary;
#[cfg(test)]
mod tests;
mod typed;
mod view;
pub mod wording;

pub use daily::Daily;
pub use dialogue::{Dialogue, Reply};
pub use help::Help;
pub use input::{Button, Input, Key, Mode, Point};
pub use jiff::civil::Date;
pub use series::Options;
pub use state::{Effect, Session};
pub use statistics::{Outcome, Record, Statistics};
pub use typed::Save;
pub use view::{Choices, Cursor, MessageKind, View};

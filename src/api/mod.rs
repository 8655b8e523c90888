//! The library's public face. All that is promised to other programs is in this folder.

mod error;
mod game;
mod generate;
mod puzzle;
mod solve;

pub use error::{Error, ErrorKind};
pub use game::{Game, Hint};
pub use generate::{Recipe, generate};
pub use puzzle::{Puzzle, draw_board, parse};
#[cfg(feature = "cli")]
pub use puzzle::{load_board, load_boards};
pub use solve::{Answer, Options, analyse, check, solve};

use std::time::Duration;

use crate::view::text::Look;
use crate::work::{Context, cache_folder};

const PLAIN: Look = Look { colour: false, unicode: false };

fn context(timeout: Option<Duration>) -> Context {
    Context { cache: cache_folder(), ..Context::default() }.within(timeout.unwrap_or(Duration::MAX))
}

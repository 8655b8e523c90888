//! The kind of `puzzle grid` and of every genre, and what all number puzzles share.

mod board;
mod draft;
mod edit;
mod genres;
pub mod number_grid;
mod read;
mod scene;
mod setter;
mod write;

pub use board::Declared;
pub use genres::Genres;

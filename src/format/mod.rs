//! The `.pz` format: bytes become lines, lines become sections, and a [`Writer`] goes back.
//!
//! Nothing here knows a kind of puzzle. A kind asks its [`Section`] for settings and blocks, and
//! gets [`Text`] that remembers where it stood, so that any [`Diagnostic`] can point at it.

mod alphabet;
mod block;
mod diagnostic;
mod grammar;
mod lines;
pub mod link;
mod section;
mod size_limits;
mod source;
mod splitter;
mod text;
mod words;
mod writer;

pub use alphabet::{Alphabet, is_blank, whole_number};
pub use block::{Block, Packing};
pub use diagnostic::Diagnostic;
pub use lines::{Line, Lines, with_plain_spaces};
pub use section::{Head, Part, Section};
pub use size_limits::SizeLimits;
pub use source::{Place, Source};
pub use splitter::{Sections, after_head, is_book, starts_section};
pub use text::Text;
pub use words::{counted, listed, nearest, printable};
pub use writer::Writer;

/// The most text that one puzzle may have: room for the largest slider with its solution.
pub const MAX_SECTION_BYTES: usize = 32 << 20;

/// The newest format version that this engine reads.
pub const VERSION: u64 = 1;

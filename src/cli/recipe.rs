//! What `generate` and `play` are asked to deal.

use std::path::Path;

use crate::engine::{Difficulty, Puzzle, Request};
use crate::format::{Diagnostic, nearest};
use crate::grid::Size;
use crate::loader::{Loader, Reading, template};

#[derive(Debug, clap::Args)]
pub struct Recipe {
    /// Rows x columns, or one number for a square; mines also takes beginner, intermediate, expert
    pub size: Option<String>,
    /// The same seed gives the same puzzles [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start after this many puzzles of the seed
    #[arg(long, value_name = "N")]
    pub skip: Option<u64>,
    /// easy, medium, hard or extreme
    #[arg(long, value_name = "TIER")]
    difficulty: Option<Difficulty>,

    /// The number of moves in the shortest solution
    #[arg(long, value_name = "N", help_heading = "Slider")]
    length: Option<String>,

    /// How many mines there are
    #[arg(long, value_name = "N", help_heading = "Mines")]
    mines: Option<String>,
    /// The safe cell that is open at the start
    #[arg(long, value_name = "CELL", help_heading = "Mines")]
    start: Option<String>,
    /// Allow boards that need a guess
    #[arg(long, help_heading = "Mines")]
    guessing: bool,

    /// What a cell may hold
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, help_heading = "Missing-Number")]
    values: Option<String>,
    /// Where a value may not repeat: all, lines or none
    #[arg(long, value_name = "WHERE", help_heading = "Missing-Number")]
    distinct: Option<String>,
    /// standard or left-to-right
    #[arg(long, help_heading = "Missing-Number")]
    order: Option<String>,
    /// exact or rational
    #[arg(long, help_heading = "Missing-Number")]
    division: Option<String>,
    /// The operators to use, such as "+-"
    #[arg(long, value_name = "SIGNS", allow_hyphen_values = true, help_heading = "Missing-Number")]
    operators: Option<String>,
    /// The bounds of every result and step
    #[arg(long, value_name = "A..B", allow_hyphen_values = true, help_heading = "Missing-Number")]
    results: Option<String>,

    /// The symmetry of the givens
    #[arg(long, value_name = "NAME", help_heading = "Genres")]
    symmetry: Option<String>,
}

impl Recipe {
    /// The request, for puzzles like this one.
    pub fn request(&self, like: &Puzzle) -> Result<Request, Diagnostic> {
        let size = self.size.as_deref().map(|word| size_of(word, like.board().named_sizes()));
        let mut request = self.request_of_any_size();
        request.size = size.transpose()?;
        Ok(request)
    }

    pub fn request_of_any_size(&self) -> Request {
        let mut request = Request::default();
        request.difficulty = self.difficulty;
        let flags = [
            ("length", &self.length),
            ("mines", &self.mines),
            ("start", &self.start),
            ("guessing", &self.guessing.then(String::new)),
            ("values", &self.values),
            ("distinct", &self.distinct),
            ("order", &self.order),
            ("division", &self.division),
            ("operators", &self.operators),
            ("results", &self.results),
            ("symmetry", &self.symmetry),
        ];
        let given = flags.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
        given.fold(request, |request, (name, value)| request.with(name, value))
    }
}

/// A size in figures, or by one of its names.
pub fn size_of(word: &str, named: &[(&str, Size)]) -> Result<Size, Diagnostic> {
    if let Some(&(_, size)) = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
        return Ok(size);
    }
    word.parse().map_err(|help: String| {
        let help = match nearest(word, named.iter().map(|&(name, _)| name)) {
            Some(name) => format!("did you mean `{name}`?"),
            None if word.parse::<Difficulty>().is_ok() => format!("write `--difficulty {word}`"),
            None => help,
        };
        Diagnostic::new(format!("cannot read the size `{word}`")).help(help)
    })
}

/// The template of a kind, or else the puzzle in a file.
pub fn kind_or_file(subject: &Path, reading: Reading) -> Result<Puzzle, Diagnostic> {
    let word = subject.to_string_lossy();
    let may_be_file = word == "-" || word.contains(['.', '/', '\\']) || subject.exists();
    match template(&word) {
        Err(_) if may_be_file => Loader::open(subject, reading).main_puzzle(),
        kind => kind,
    }
}

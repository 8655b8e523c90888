//! What `generate` and `play` are asked to generate.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::setup::Setup;
use crate::engine::{Difficulty, Puzzle, Request};
use crate::format::{Diagnostic, nearest};
use crate::grid::Size;
use crate::loader::{Loader, Reading, built_in, template};

#[derive(Debug, clap::Args)]
pub struct Recipe {
    /// A size (9, 16x30; for mines also beginner, intermediate, expert), a difficulty, or both
    #[arg(value_name = "SIZE|TIER")]
    words: Vec<String>,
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
    #[arg(long, value_name = "N", help_heading = "Slider and move puzzles")]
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

/// A recipe that has been read.
pub struct Order {
    /// The kind or the file.
    pub subject: PathBuf,
    pub like: Puzzle,
    pub request: Request,
}

impl Recipe {
    /// The template or the puzzle that `subject` names, and what is asked of it.
    pub fn resolve(
        &self,
        subject: &Path,
        reading: Reading,
        setup: &Setup,
    ) -> Result<Order, Diagnostic> {
        let (subject, words) = self.whole_name(subject);
        let is_kind = names_kind(&subject);
        let like = match is_kind {
            true => template(&subject.to_string_lossy())?,
            false => Loader::open(&subject, reading)
                .opening_books(setup.context.clone(), setup.bounded_timeout())
                .main_puzzle()?,
        };
        let (mut request, named) = (self.request_of_any_size(), like.board().named_sizes());
        // `easy` is a size in mines, but only where no other word gives one.
        let is_tier = |word: &&String| word.parse::<Difficulty>().is_ok();
        let (mut tiers, mut sizes): (Vec<_>, Vec<_>) = words.iter().partition(is_tier);
        if sizes.is_empty() && tiers.first().is_some_and(|word| size_of(word, named).is_ok()) {
            sizes.push(tiers.remove(0));
        }
        for word in sizes {
            set_once(&mut request.size, size_of(word, named)?, "size")?;
        }
        for tier in tiers.into_iter().filter_map(|word| word.parse().ok()) {
            set_once(&mut request.difficulty, tier, "difficulty")?;
            if is_kind && request.size.is_none() {
                request.size = size_of_upper_tiers(named);
            }
        }
        Ok(Order { subject, like, request })
    }

    /// Joins a name that was typed as several words, such as `killer sudoku`.
    pub fn whole_name(&self, subject: &Path) -> (PathBuf, &[String]) {
        let joined = (1..=self.words.len()).rev().find_map(|count| {
            let name = format!("{}-{}", subject.display(), self.words[..count].join("-"));
            built_in(&name).is_ok().then(|| (name.into(), &self.words[count..]))
        });
        joined.unwrap_or_else(|| (subject.to_path_buf(), &self.words))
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

fn set_once<T: PartialEq + Display>(
    place: &mut Option<T>,
    value: T,
    what: &str,
) -> Result<(), Diagnostic> {
    if let Some(other) = place.as_ref().filter(|&other| *other != value) {
        return Err(Diagnostic::new(format!("the {what} is given twice, as {other} and {value}")));
    }
    *place = Some(value);
    Ok(())
}

/// Where `easy` and `medium` name boards, as in mines, `hard` and `extreme` mean the largest.
pub fn size_of_upper_tiers(named: &[(&str, Size)]) -> Option<Size> {
    named.iter().map(|&(_, size)| size).max_by_key(|size| size.area())
}

/// A size in figures, or by one of its names.
pub fn size_of(word: &str, named: &[(&str, Size)]) -> Result<Size, Diagnostic> {
    if let Some(&(_, size)) = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
        return Ok(size);
    }
    word.parse().map_err(|help: String| {
        let known =
            named.iter().map(|&(name, _)| name).chain(Difficulty::ALL.map(Difficulty::name));
        let help = match nearest(word, known) {
            Some(name) => format!("did you mean `{name}`?"),
            None if word.contains(|letter: char| letter.is_ascii_digit()) => help,
            None => format!("{help}, and a difficulty is easy, medium, hard or extreme"),
        };
        Diagnostic::new(format!("cannot read the size `{word}`")).help(help)
    })
}

/// Whether a word is to be looked up among the kinds, and not opened as a file.
fn names_kind(subject: &Path) -> bool {
    /// These win over a file of the same name. No later name may, or it would hide users' files.
    const RESERVED: &str = "slider mines missing-number binairo calcudoku futoshiki jigsaw-sudoku \
        kakuro killer-sudoku nonogram skyscrapers star-battle sudoku-x sudoku yin-yang";
    let word = subject.to_string_lossy();
    let is_file = word == "-"
        || word.contains(['.', '/', '\\'])
        || subject.exists() && !(subject.is_dir() && built_in(&word).is_ok());
    !is_file || RESERVED.split(' ').any(|name| name.eq_ignore_ascii_case(&word))
}

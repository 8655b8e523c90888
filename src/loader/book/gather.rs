//! A book's puzzles: generated or read, with none repeated, and in rising difficulty.

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_128;

use super::{BookPlan, MAX_PUZZLES, NamedFile, PuzzleSource, SectionPlan};
use crate::engine::{About, Difficulty, Failure, Kind, Puzzle, Request, SeededGenerator};
use crate::format::{Diagnostic, Place, counted};
use crate::grid::Size;
use crate::loader::{Found, Loader, Reading};
use crate::work::Context;

/// After this many repeats in a row, beyond the puzzles already in the book, no new one will come.
const PATIENCE: usize = 200;

/// What the making of puzzles may use.
#[derive(Clone)]
pub struct Making {
    pub(super) context: Context,
    /// For each puzzle.
    limit: Duration,
    pub(super) reading: Reading,
}

impl Making {
    /// The book's own format and choice of puzzle say nothing of the files that it names.
    pub fn new(context: Context, limit: Duration, reading: Reading) -> Self {
        Self { context, limit, reading: Reading { from: None, only: None, ..reading } }
    }

    pub(super) fn found_in(&self, files: &[NamedFile]) -> impl Iterator<Item = Found> {
        files.iter().flat_map(|file| Loader::open(&file.path, self.reading))
    }
}

/// What was kept of a puzzle. Its model is not: a book of those would fill the memory.
pub struct Gathered<T> {
    pub kept: T,
    /// The file and line that it comes from.
    pub origin: (Arc<str>, usize),
    pub size: Size,
    pub tier: Option<Difficulty>,
    fingerprint: u128,
}

/// The puzzles of one kind in a section.
pub struct Group<T> {
    pub summary: String,
    /// A puzzle or template with the rules of the first.
    pub like: Puzzle,
    pub puzzles: Vec<Gathered<T>>,
}

pub struct Gatherer {
    pub(super) making: Making,
    pub(super) seen: FxHashSet<u128>,
    /// How many puzzles the book calls for.
    total: usize,
}

/// Makes what is to be kept of a puzzle, on any thread.
pub trait Keep<T>: Fn(&Puzzle, &Context) -> Result<T, Failure> + Sync {}
impl<T, F: Fn(&Puzzle, &Context) -> Result<T, Failure> + Sync> Keep<T> for F {}

impl Gatherer {
    /// Refuses at once a missing file or an impossible request, however late in the book.
    pub fn new(plan: &BookPlan, making: Making) -> Result<Self, Failure> {
        for section in &plan.sections {
            if let Some(NamedFile { path, place }) = section.files().find(|it| !it.path.is_file()) {
                let missing = place.diagnostic(format!("there is no file {}", path.display()));
                return Err(missing
                    .help("a path starts from the folder of the book's file")
                    .into());
            }
            if let PuzzleSource::Generated { kind, request, counts } = &section.source {
                counts.iter().try_for_each(|&(tier, _)| {
                    section.generator(&**kind, request, tier).map(drop)
                })?;
            }
        }
        let mut total = plan.sections.iter().map(SectionPlan::count).sum();
        for section in &plan.sections {
            if let PuzzleSource::Files { files, count: None } = &section.source {
                total += making.found_in(files).take(MAX_PUZZLES + 1).count();
            }
            if total > MAX_PUZZLES {
                let message = format!("over the limit of {MAX_PUZZLES} puzzles in a book");
                return Err(section
                    .place
                    .diagnostic(message)
                    .help("take fewer with `count`")
                    .into());
            }
        }
        Ok(Self { making, seen: FxHashSet::default(), total })
    }

    /// One group for each kind, in the order in which the kinds first come.
    pub fn section<T: Send>(
        &mut self,
        section: &SectionPlan,
        keep: &impl Keep<T>,
    ) -> Result<Vec<Group<T>>, Failure> {
        let mut groups = match &section.source {
            PuzzleSource::Files { files, count } => self.read(section, files, *count, keep)?,
            PuzzleSource::Generated { kind, request, counts } => {
                let mut puzzles = Vec::new();
                for &(tier, count) in counts {
                    let generator = section.generator(&**kind, request, tier)?;
                    puzzles.extend(self.generate(&generator, count, &section.place, keep)?);
                }
                let like = Puzzle::new(About::default(), kind.template()?);
                vec![Group { summary: kind.summary().into(), like, puzzles }]
            }
        };
        for group in &mut groups {
            group.puzzles.sort_by_key(|puzzle| (puzzle.tier, puzzle.size.area()));
        }
        Ok(groups)
    }

    pub(super) fn job(&self) -> Context {
        self.making.context.within(self.making.limit)
    }

    pub(super) fn gathered<T>(
        puzzle: &Puzzle,
        origin: (Arc<str>, usize),
        context: &Context,
        keep: &impl Keep<T>,
    ) -> Result<Gathered<T>, Failure> {
        let (fingerprint, tier) = as_printed(puzzle, context)?;
        Ok(Gathered {
            kept: keep(puzzle, context)?,
            origin,
            size: puzzle.board().size(),
            tier,
            fingerprint,
        })
    }

    /// Whether the book did not yet have this puzzle.
    pub(super) fn admit<T>(&mut self, puzzle: &Gathered<T>) -> bool {
        let is_new = self.seen.insert(puzzle.fingerprint);
        let done = self.seen.len() as u64;
        self.making.context.progress("making puzzles", done, (self.total as u64).max(done + 1));
        is_new
    }

    fn generate<T: Send>(
        &mut self,
        generator: &SeededGenerator,
        count: usize,
        place: &Place,
        keep: &impl Keep<T>,
    ) -> Result<Vec<Gathered<T>>, Failure> {
        let (mut puzzles, mut next, mut repeats) = (Vec::new(), 0, 0);
        let origin = origin_of(place);
        while puzzles.len() < count {
            let batch =
                next..next + (count - puzzles.len()).min(2 * rayon::current_num_threads()) as u64;
            next = batch.end;
            let make = |index| {
                let context = self.job();
                Self::gathered(
                    &generator.generate(index, &context)?,
                    origin.clone(),
                    &context,
                    keep,
                )
            };
            for made in batch.into_par_iter().map(make).collect::<Vec<_>>() {
                let made = made.map_err(|failure| self.at(place, failure))?;
                repeats = if self.admit(&made) { 0 } else { repeats + 1 };
                puzzles.extend((repeats == 0).then_some(made));
                if repeats > self.seen.len() + PATIENCE {
                    let found = counted(puzzles.len(), "new puzzle");
                    let reason = format!(
                        "the generator finds only {found} of the {count} asked for; lower `count` or raise `size`"
                    );
                    return Err(self.at(place, Failure::No(reason)));
                }
            }
        }
        Ok(puzzles)
    }

    pub(super) fn at(&self, place: &Place, failure: Failure) -> Failure {
        if matches!(failure, Failure::TimedOut) {
            let (file, line) = origin_of(place);
            self.making
                .context
                .advise(&format!("{file}:{line}: a puzzle of this section took too long"));
        }
        at(place, failure)
    }
}

impl SectionPlan {
    fn generator(
        &self,
        kind: &dyn Kind,
        request: &Request,
        tier: Option<Difficulty>,
    ) -> Result<SeededGenerator, Failure> {
        let mut request = request.clone();
        request.difficulty = tier;
        let like = Puzzle::new(About::default(), kind.template()?);
        SeededGenerator::new(&like, &request, self.seed).map_err(|failure| at(&self.place, failure))
    }
}

/// What is the same for two puzzles that print alike, and the tier on paper.
pub(super) fn as_printed(
    puzzle: &Puzzle,
    context: &Context,
) -> Result<(u128, Option<Difficulty>), Failure> {
    let printed = puzzle.board().printed(puzzle.played(), puzzle.about.difficulty, context)?;
    // Scenes always serialise.
    let bytes = serde_json::to_vec(&(&printed.scene, &printed.rules)).unwrap_or_default();
    Ok((xxh3_128(&bytes), printed.difficulty))
}

pub(super) fn origin_of(place: &Place) -> (Arc<str>, usize) {
    place.diagnostic("").location().map_or(("".into(), 1), |(file, line, _)| (file.into(), line))
}

/// Says which part of the book failed, where the failure does not.
fn at(place: &Place, failure: Failure) -> Failure {
    let (file, line) = origin_of(place);
    match failure {
        Failure::No(reason) => Failure::No(format!("{file}:{line}: {reason}")),
        Failure::Invalid(diagnostic) if diagnostic.location().is_none() => {
            // A flag of `generate` is a setting here.
            let placed = place.diagnostic(diagnostic.message().replace("--", ""));
            diagnostic.advice().into_iter().fold(placed, Diagnostic::help).into()
        }
        failure => failure,
    }
}

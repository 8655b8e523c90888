//! The choice of a chapter's worked example.

use super::from_files::whole;
use super::gather::{Gatherer, Group, as_printed, origin_of};
use super::{ExampleSource, PuzzleSource, SectionPlan};
use crate::engine::{About, Controls, Difficulty, Failure, Puzzle, Request, SeededGenerator};
use crate::grid::Size;
use crate::loader::Loader;

/// An example is the easiest of so many puzzles, on the first of these boards that its rules allow.
const EXAMPLE_CHOICES: u64 = 4;
const EXAMPLE_SIDES: [usize; 4] = [5, 4, 6, 3];

impl Gatherer {
    /// A small puzzle with the rules of a group. Ask last, so that it is none of the book's own.
    pub fn example<T>(
        &self,
        section: &SectionPlan,
        group: &Group<T>,
    ) -> Result<Option<Puzzle>, Failure> {
        let kind = group.like.board().kind();
        let example = match &section.example {
            ExampleSource::None => return Ok(None),
            ExampleSource::File(file) => {
                let puzzles =
                    Loader::open(&file.path, self.making.reading).map(|found| found.read());
                let mut alike =
                    puzzles.filter(|it| !it.as_ref().is_ok_and(|it| it.board().kind() != kind));
                let none =
                    || file.place.diagnostic(format!("{} holds no {kind}", file.path.display()));
                return Ok(Some(
                    whole(alike.next().ok_or_else(none)??)
                        .map_err(|it| self.at(&file.place, it))?,
                ));
            }
            ExampleSource::Generated => {
                section.example_requests(group).into_iter().find_map(|request| {
                    match self.easiest(&group.like, &request, section.seed) {
                        Err(Failure::No(_) | Failure::Invalid(_)) => None,
                        made => made.transpose(),
                    }
                })
            }
        };
        if !matches!(example, Some(Ok(_))) {
            let (file, line) = origin_of(&section.place);
            self.making.context.advise(&format!("{file}:{line}: no example of {kind} could be made; name one with `example \"FILE\"`, or write `example none`"));
        }
        example.transpose()
    }

    fn easiest(
        &self,
        like: &Puzzle,
        request: &Request,
        seed: u64,
    ) -> Result<Option<Puzzle>, Failure> {
        let generator = SeededGenerator::new(
            &Puzzle::new(About::default(), like.board().clone()),
            request,
            seed,
        )?;
        let mut choices: Vec<Puzzle> = Vec::new();
        // From the far end of the seed, where the book's own puzzles do not reach.
        for index in u64::MAX - EXAMPLE_CHOICES..u64::MAX {
            let context = self.job();
            let puzzle = generator.generate(index, &context)?;
            if !self.seen.contains(&as_printed(&puzzle, &context)?.0) {
                if puzzle.about.difficulty <= Some(Difficulty::Easy) {
                    return Ok(Some(puzzle));
                }
                choices.push(puzzle);
            }
        }
        Ok(choices.into_iter().min_by_key(|puzzle| puzzle.about.difficulty))
    }
}

impl SectionPlan {
    /// What to ask for an example, the best first.
    fn example_requests<T>(&self, group: &Group<T>) -> Vec<Request> {
        let own_size = group.puzzles.iter().map(|it| it.size).min_by_key(|size| size.area());
        let small = EXAMPLE_SIDES.map(|side| Size::new(side, side));
        let smaller =
            small.into_iter().filter(|size| own_size.is_some_and(|own| size.area() < own.area()));
        let mut request = Request::default();
        let sizes: Vec<Size> = match (group.like.board().controls(), &self.source) {
            (Controls::Slide, _) => {
                request = request.with("length", 6);
                vec![Size::new(3, 3)]
            }
            (Controls::Steer | Controls::Shift { .. }, _) => {
                request.difficulty = Some(Difficulty::Easy);
                Vec::from_iter(own_size)
            }
            (Controls::Sweep, _) => {
                request.difficulty = Some(Difficulty::Easy);
                smaller.chain(own_size).collect()
            }
            (Controls::Write(_), source) => {
                if let PuzzleSource::Generated { request: asked, .. } = source {
                    // A count of givens and a technique suit only the section's own size.
                    request = asked.clone().without(&["givens", "needs"]);
                }
                smaller.chain(own_size.filter(|size| size.area() <= 100)).collect()
            }
        };
        let sized = |size| {
            let mut request = request.clone();
            request.size = Some(size);
            request
        };
        sizes.into_iter().map(sized).collect()
    }
}

//! A book for the printer. Every page is planned before the first is written, since puzzles,
//! answers and the contents name each other's pages.

mod answers;
mod design;
mod example;
mod front;
mod leaf;
mod opener;
mod puzzles;
mod steps;

use std::io;

pub use design::BookDesign;
pub use example::Example;
pub use puzzles::Unprintable;

use super::checked::CheckedWriter;
use super::entry::Entry;
use super::writer::{Credits, PageWriter, Part};
use answers::AnswerPages;
use front::Listing;
use leaf::Leaf;
use puzzles::PuzzlePages;

/// Puzzles of one kind, after a page of their rules.
pub struct Chapter {
    pub title: String,
    /// The kind in one line.
    pub summary: String,
    pub note: Option<String>,
    pub example: Option<Example>,
    /// With none, a page takes as many puzzles as leave room to write.
    pub per_page: Option<usize>,
    /// Each has its answer.
    pub entries: Vec<Entry>,
}

pub struct Book {
    design: BookDesign,
    leaves: Vec<Leaf>,
}

/// A chapter whose pages are known, but not their numbers.
struct Planned {
    title: String,
    opener: Vec<Leaf>,
    puzzles: PuzzlePages,
}

impl Book {
    /// Fails with all that would be too small to print.
    pub fn new(design: BookDesign, chapters: Vec<Chapter>) -> Result<Self, Vec<Unprintable>> {
        let (mut planned, mut faults, mut count) = (Vec::new(), Vec::new(), 0);
        for chapter in chapters {
            let rules = chapter.common_rules();
            let Chapter { title, summary, note, example, per_page, entries } = chapter;
            let numbers = count + 1..=count + entries.len();
            count += entries.len();
            let mut opener = opener::rules(&design, &title, &summary, note.as_deref(), &rules);
            if let Some(Err(reason)) = example.map(|it| it.set(&design, &rules, &mut opener)) {
                faults.push(Unprintable::Example { first_puzzle: *numbers.start(), reason });
            }
            let puzzles = PuzzlePages::new(&design, numbers.zip(entries), &rules, per_page);
            faults.extend(puzzles.faults(&design));
            planned.push(Planned { opener: Leaf::run(opener, &title), title, puzzles });
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        Ok(Self { leaves: bound(&design, planned), design })
    }

    pub fn page_count(&self) -> usize {
        self.leaves.len()
    }

    /// Returns a warning for whatever did not print well.
    pub fn print(
        self,
        writer: Box<dyn PageWriter + '_>,
        mut done: impl FnMut(usize),
    ) -> io::Result<Vec<String>> {
        let mut output = CheckedWriter::new(writer);
        for (number, leaf) in (1..).zip(self.leaves) {
            output.print(Part::Puzzles, [leaf.into_page(number, &self.design)])?;
            done(number);
        }
        output.finish(&Credits { title: &self.design.title, author: self.design.author.as_deref() })
    }
}

impl Chapter {
    fn common_rules(&self) -> Vec<String> {
        super::wording::common_rules(self.entries.iter().map(|entry| entry.rules.as_slice()))
    }
}

/// All the pages in their order.
fn bound(design: &BookDesign, mut chapters: Vec<Planned>) -> Vec<Leaf> {
    let listed = |chapter: &Planned| Listing::new(&chapter.title, chapter.puzzles.description());
    let mut listings = Vec::from_iter(chapters.iter().map(listed));
    listings.push(Listing::new(answers::TITLE, String::new()));
    // The numbers in the contents do not change its length.
    let mut next_page = front::matter(design, &listings).len() + 1;
    let mut first_puzzle_pages = Vec::new();
    for (chapter, listing) in chapters.iter().zip(&mut listings) {
        listing.page = next_page;
        first_puzzle_pages.push(next_page + chapter.opener.len());
        next_page += chapter.opener.len() + chapter.puzzles.page_count();
    }
    listings[chapters.len()].page = next_page;

    let mut answers = AnswerPages::new(design, next_page);
    for (chapter, first_page) in chapters.iter_mut().zip(first_puzzle_pages) {
        let answer_pages = answers.add(&chapter.title, chapter.puzzles.take_answers(first_page));
        chapter.puzzles.point_to(&answer_pages);
    }
    let mut leaves = front::matter(design, &listings);
    for Planned { title, opener, puzzles } in chapters {
        leaves.extend(opener.into_iter().chain(puzzles.into_leaves(&title)));
    }
    leaves.extend(answers.into_leaves());
    leaf::fill_last_sheet(&mut leaves);
    leaves
}

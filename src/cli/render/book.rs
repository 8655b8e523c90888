//! A book from its plan: the puzzles, their examples and titles, and the pages.

use super::destination::{Printed, stop};
use crate::cli::exit::{Exit, Stop};
use crate::cli::setup::Setup;
use crate::engine::{Failure, Puzzle};
use crate::format::Diagnostic;
use crate::loader::Reading;
use crate::loader::book::{BookPlan, Gathered, Gatherer, Group, Making, SectionPlan};
use crate::view::page::{Book, Chapter, Entry, Example, PageWriter, Unprintable, title_case};
use crate::work::{Context, Watcher};

/// How many puzzles that are too small to print are named one by one.
const MAX_NAMED: usize = 5;

pub fn print(
    plan: &BookPlan,
    reading: Reading,
    writer: Box<dyn PageWriter + '_>,
    setup: &Setup,
) -> Result<Printed, Stop> {
    let making = Making::new(setup.context.clone(), setup.bounded_timeout(), reading);
    let mut gatherer = Gatherer::new(plan, making)?;
    let mut groups = Vec::new();
    for section in &plan.sections {
        groups.extend(gatherer.section(section, &entry)?.into_iter().map(|group| (section, group)));
    }
    let titles = titles(&groups);
    let names = Vec::from_iter(
        groups.iter().flat_map(|(_, group)| group.puzzles.iter().map(|it| name(group, it))),
    );
    let mut chapters = Vec::new();
    let count = groups.len() as u64;
    for ((section, group), title) in groups.into_iter().zip(titles) {
        setup.console.progress("working examples", chapters.len() as u64, count);
        let worked =
            |puzzle: Puzzle| Example::new(&puzzle, &setup.context.within(setup.bounded_timeout()));
        let example =
            gatherer.example(section, &group)?.map(worked).transpose().map_err(|failure| {
                match failure {
                    Failure::No(reason) => {
                        Failure::No(format!("the example of “{title}”: {reason}"))
                    }
                    failure => failure,
                }
            })?;
        let entries = group.puzzles.into_iter().map(|puzzle| puzzle.kept).collect();
        let (summary, note, per_page) = (group.summary, section.note.clone(), section.per_page);
        chapters.push(Chapter { title, summary, note, example, per_page, entries });
    }
    match Book::new(plan.design.clone(), chapters) {
        Ok(book) => {
            let pages = book.page_count() as u64;
            let done = |page| setup.console.progress("writing pages", page as u64, pages);
            Ok(Printed {
                exit: Exit::Done,
                warnings: Some(book.print(writer, done).map_err(stop)?),
            })
        }
        Err(faults) => {
            report(&faults, &names, setup);
            Ok(Printed { exit: Exit::No, warnings: None })
        }
    }
}

/// A book takes no puzzle that lacks its one answer.
fn entry(puzzle: &Puzzle, context: &Context) -> Result<Entry, Failure> {
    let answer = puzzle.board().printed_answer(puzzle.played(), context)?;
    Ok(Entry::new(puzzle, context)?.answered_briefly(answer))
}

/// `sudoku 9x9, from book.pz:12`
fn name(group: &Group<Entry>, puzzle: &Gathered<Entry>) -> String {
    let (file, line) = &puzzle.origin;
    format!("{} {}, from {file}:{line}", group.like.board().kind(), puzzle.size)
}

/// A chapter is called by its section or its kind, and by its size or tier where that is not enough.
fn titles(groups: &[(&SectionPlan, Group<Entry>)]) -> Vec<String> {
    let plain = |(section, group): &(&SectionPlan, Group<Entry>)| {
        let kind = title_case(group.like.board().kind());
        let is_mixed =
            groups.iter().filter(|(other, _)| std::ptr::eq(*other, *section)).count() > 1;
        match &section.title {
            Some(title) if is_mixed => format!("{title}: {kind}"),
            Some(title) => title.clone(),
            None => kind,
        }
    };
    let mut titles = Vec::from_iter(groups.iter().map(plain));
    let details: [fn(&Gathered<Entry>) -> String; 2] = [
        |it| it.size.to_string().replace('x', "×"),
        |it| it.tier.map_or(String::new(), |it| it.to_string()),
    ];
    for detail in details {
        let of = |group: &Group<Entry>| {
            let [first, last] =
                [group.puzzles.first(), group.puzzles.last()].map(|it| it.map(detail));
            first.filter(|first| !first.is_empty() && Some(first) == last.as_ref())
        };
        let before = titles.clone();
        for (title, (section, group)) in titles.iter_mut().zip(groups) {
            let mut namesakes = before.iter().zip(groups).filter(|(other, _)| *other == title);
            if let Some(own) = of(group).filter(|_| section.title.is_none())
                && namesakes.any(|(_, (_, other))| of(other).as_ref() != Some(&own))
            {
                *title = format!("{title}, {own}");
            }
        }
    }
    titles
}

fn report(faults: &[Unprintable], names: &[String], setup: &Setup) {
    for fault in faults.iter().take(MAX_NAMED) {
        setup.console.diagnostic(&match fault {
            Unprintable::Puzzle { number, reason } => Diagnostic::new(format!(
                "puzzle {number} ({}) cannot be printed: {reason}",
                names[number - 1]
            ))
            .help("choose a larger `trim`, a smaller `size`, or fewer `per-page`"),
            Unprintable::Example { first_puzzle, reason } => {
                let name = &names[first_puzzle - 1];
                Diagnostic::new(format!(
                    "the example before puzzle {first_puzzle} ({name}) cannot be printed: {reason}"
                ))
                .help("name a smaller one with `example \"FILE\"`, or write `example none`")
            }
        });
    }
    if faults.len() > MAX_NAMED {
        setup.console.say(&format!("and {} more cannot be printed", faults.len() - MAX_NAMED));
    }
}

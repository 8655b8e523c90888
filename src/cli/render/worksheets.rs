//! Loose puzzles on pages: all in one run, or dealt out among pupils.

use super::destination::{Printed, stop};
use super::read;
use crate::cli::batch;
use crate::cli::exit::{Exit, Stop};
use crate::cli::setup::Setup;
use crate::engine::{Failure, ReportBlock};
use crate::format::{Diagnostic, counted};
use crate::loader::Found;
use crate::view::page::{Entry, Worksheets};
use crate::work::Watcher;

/// A puzzle, with the number of the pupil whose sheet it starts.
pub type Job = (Option<usize>, Found);

/// Deals the puzzles as cards are dealt, so that each pupil gets the same mix of a sorted file.
pub fn dealt(puzzles: Vec<Found>, pupils: usize, setup: &Setup) -> Result<Vec<Job>, Stop> {
    let (each, spare) = (puzzles.len() / pupils, puzzles.len() % pupils);
    if each == 0 {
        puzzles.iter().try_for_each(|found| found.read().map(drop))?;
        let message = format!("{} cannot be dealt among {pupils} pupils", counted(spare, "puzzle"));
        let advice = format!("for four each, generate them with `--count {}`", 4 * pupils);
        return Err(Diagnostic::new(message).help(advice).into());
    }
    if spare > 0 {
        let left_out = counted(spare, "puzzle");
        setup
            .console
            .say(&format!("warning: each pupil gets {each}, which leaves out the last {left_out}"));
        puzzles[each * pupils..].iter().try_for_each(|found| found.read().map(drop))?;
    }
    let mut numbered = Vec::from_iter(puzzles.into_iter().take(each * pupils).enumerate());
    numbered.sort_by_key(|(index, _)| index % pupils);
    let job = |(index, found)| ((index < pupils).then_some(index + 1), found);
    Ok(numbered.into_iter().map(job).collect())
}

pub fn print(
    mut sheets: Worksheets,
    jobs: impl Iterator<Item = Job> + Send,
    answers: bool,
    setup: &Setup,
) -> Result<Printed, Stop> {
    let (mut exit, mut count) = (Exit::Done, 0);
    let work = |(pupil, found): Job| {
        let (entry, failure) = entry(&found, answers, setup);
        (pupil, entry, failure.map(|failure| found.placed(failure)))
    };
    batch::in_order(setup, jobs, work, |(pupil, entry, failure)| {
        if let Some(failure) = failure {
            exit = exit.max(Exit::from(&failure));
            setup.console.failure(&failure);
        }
        pupil.into_iter().try_for_each(|pupil| sheets.start_pupil(pupil)).map_err(stop)?;
        count += u64::from(entry.is_some());
        entry.into_iter().try_for_each(|entry| sheets.add(entry)).map_err(stop)?;
        setup.console.progress("puzzles done", count, u64::MAX);
        Ok(())
    })?;
    let warnings = (count > 0).then(|| sheets.finish()).transpose().map_err(stop)?;
    // The pages would not show that a puzzle is missing from them.
    Ok(Printed { exit, warnings: warnings.filter(|_| exit != Exit::Bad) })
}

/// A puzzle that has no answer is still printed, and the answer pages say why.
fn entry(found: &Found, answers: bool, setup: &Setup) -> (Option<Entry>, Option<Failure>) {
    let context = setup.job();
    let drawn = read(found).and_then(|puzzle| Ok((Entry::new(&puzzle, &context)?, puzzle)));
    let (entry, puzzle) = match drawn {
        Ok((entry, _)) if !answers => return (Some(entry), None),
        Ok(drawn) => drawn,
        Err(failure) => return (None, Some(failure)),
    };
    match puzzle.board().printed_answer(puzzle.played(), &context) {
        Ok(answer) => (Some(entry.answered(answer)), None),
        Err(failure) => {
            let excuse = ReportBlock::Text(format!("No answer: {failure}."));
            (Some(entry.answered(excuse)), Some(failure))
        }
    }
}

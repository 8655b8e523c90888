//! Cells that are known only by where they stand, because the empty ones are spaces.

use std::iter::repeat_n;
use std::ops::Range;

use super::cut::Cut;
use super::row::is_bar;
use crate::format::Text;

/// Room for the largest slider that anyone would draw.
const LONGEST_ROW: usize = 2000;

/// A column is a stretch of character positions in which some row has something. If the rows are
/// packed, each such position is a column.
pub fn cut<'a>(rows: &[Text<'a>], is_packed: bool) -> Option<Cut<'a>> {
    let mut marks = Vec::new();
    for row in rows {
        if row.as_str().len() > LONGEST_ROW || row.as_str().contains(['\t', ',', ';']) {
            return None;
        }
        for (at, character) in row.as_str().chars().enumerate() {
            marks.resize(marks.len().max(at + 1), Mark::Space);
            marks[at] = match (marks[at], Mark::of(character)) {
                (mark, Mark::Space) | (Mark::Space, mark) => mark,
                (above, mark) if above == mark => mark,
                _ => return None,
            };
        }
    }
    if is_packed {
        widen_bars(&mut marks);
    }
    let boxes = compartments(&marks, is_packed);
    let steps = boxes.iter().flat_map(|it| it.columns.windows(2)).map(|it| it[1].end - it[0].end);
    let pitch = steps.min()?;
    let columns: Vec<_> = boxes.iter().flat_map(|it| it.with_empty_columns(pitch)).collect();
    let cells = |&row: &Text<'a>| {
        let starts: Vec<usize> = row.as_str().char_indices().map(|(at, _)| at).collect();
        let byte = |at: usize| starts.get(at).copied().unwrap_or(row.as_str().len());
        (row, columns.iter().map(|it| row.slice(byte(it.start)..byte(it.end)).trim()).collect())
    };
    Cut { rows: rows.iter().map(cells).collect(), has_gaps: true }.padded()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Space,
    Bar,
    Ink,
}

impl Mark {
    fn of(character: char) -> Self {
        match character {
            ' ' => Self::Space,
            _ if is_bar(character) => Self::Bar,
            _ => Self::Ink,
        }
    }
}

/// A space on both sides of every bar belongs to the bars, and is no column.
fn widen_bars(marks: &mut [Mark]) {
    let bars = (0..marks.len()).filter(|&at| marks[at] == Mark::Bar);
    let beside = bars.flat_map(|at| [at.wrapping_sub(1), at + 1]).filter(|&at| at < marks.len());
    let beside: Vec<usize> = beside.collect();
    if beside.iter().all(|&at| marks[at] == Mark::Space) {
        beside.into_iter().for_each(|at| marks[at] = Mark::Bar);
    }
}

/// What lies between two bars, or between one and the edge.
struct Compartment {
    span: Range<usize>,
    columns: Vec<Range<usize>>,
}

/// The compartments that have anything in them.
fn compartments(marks: &[Mark], is_packed: bool) -> Vec<Compartment> {
    let (mut boxes, mut start) = (Vec::new(), 0);
    for part in marks.split(|&mark| mark == Mark::Bar) {
        let (mut columns, mut at) = (Vec::new(), start);
        for run in part.chunk_by(|a, b| a == b && !is_packed) {
            columns.extend((run[0] == Mark::Ink).then_some(at..at + run.len()));
            at += run.len();
        }
        boxes.extend((!columns.is_empty()).then_some(Compartment { span: start..at, columns }));
        start = at + 1;
    }
    boxes
}

impl Compartment {
    /// A column that is empty from top to bottom shows only as room for one.
    fn with_empty_columns(&self, pitch: usize) -> Vec<Range<usize>> {
        let (mut all, mut end) = (Vec::new(), None);
        for column in &self.columns {
            let room = match end {
                Some(end) => (column.end - end) / pitch - 1,
                None => (column.start - self.span.start) / pitch,
            };
            all.extend(repeat_n(0..0, room).chain([column.clone()]));
            end = Some(column.end);
        }
        all.extend(repeat_n(0..0, end.map_or(0, |end| (self.span.end - end) / pitch)));
        all
    }
}

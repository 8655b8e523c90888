//! Where the rows, or the columns, of a board fall among the characters.

use std::ops::Range;

/// Squares of one length, each with a gap before it, and one more gap after the last.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    /// The room for labels and clues before and after the squares, in every window.
    pub margins: [usize; 2],
    /// Where each gap starts and ends, with no margin.
    gaps: Vec<Range<usize>>,
}

impl Axis {
    pub fn new(square: usize, gaps: impl Iterator<Item = usize>, margins: [usize; 2]) -> Self {
        let mut next = 0;
        let placed = gaps.map(|length| {
            let gap = next..next + length;
            next = gap.end + square;
            gap
        });
        Self { margins, gaps: placed.collect() }
    }

    fn count(&self) -> usize {
        self.gaps.len() - 1
    }

    /// The characters that it takes to show these squares.
    pub fn length(&self, shown: &Range<usize>) -> usize {
        self.margins[0] + self.gaps[shown.end].end - self.gaps[shown.start].start + self.margins[1]
    }

    /// As many squares as fit in `room`, `keep` among them, starting as near to `first` as may be.
    pub fn fit(&self, first: usize, keep: usize, room: usize) -> Range<usize> {
        let keep = keep.min(self.count() - 1);
        let mut shown = keep..keep + 1;
        let fits = |shown: Range<usize>| self.length(&shown) <= room;
        while shown.start > first && fits(shown.start - 1..shown.end) {
            shown.start -= 1;
        }
        while shown.end < self.count() && fits(shown.start..shown.end + 1) {
            shown.end += 1;
        }
        while shown.end == self.count() && shown.start > 0 && fits(shown.start - 1..shown.end) {
            shown.start -= 1;
        }
        shown
    }

    pub fn track(&self, shown: &Range<usize>) -> VisibleAxis {
        let place = |at| at - self.gaps[shown.start].start + self.margins[0];
        let gaps = self.gaps[shown.start..=shown.end].iter();
        VisibleAxis {
            shown: shown.clone(),
            gaps: gaps.map(|gap| place(gap.start)..place(gap.end)).collect(),
        }
    }
}

/// The part of an axis that is on a canvas, in the canvas's coordinates.
#[derive(Clone, Debug)]
pub(super) struct VisibleAxis {
    pub shown: Range<usize>,
    gaps: Vec<Range<usize>>,
}

impl VisibleAxis {
    /// The gap before square `index`, if it is shown.
    pub fn gap(&self, index: usize) -> Option<Range<usize>> {
        self.gaps.get(index.checked_sub(self.shown.start)?).cloned()
    }

    pub fn square(&self, index: usize) -> Option<Range<usize>> {
        Some(self.gap(index)?.end..self.gap(index + 1)?.start)
    }

    /// The middle character of a square, or the one after the middle, where a lone digit stands.
    pub fn centre(&self, index: usize) -> Option<usize> {
        self.square(index).map(|square| square.start + square.len() / 2)
    }

    /// Each gap's number and place.
    pub fn gaps(&self) -> impl Iterator<Item = (usize, Range<usize>)> + use<'_> {
        (self.shown.start..).zip(self.gaps.iter().cloned())
    }

    /// Each square's number and place.
    pub fn squares(&self) -> impl Iterator<Item = (usize, Range<usize>)> + use<'_> {
        (self.shown.start..).zip(self.gaps.windows(2).map(|pair| pair[0].end..pair[1].start))
    }

    /// From the first gap to the last.
    pub fn span(&self) -> Range<usize> {
        self.gaps[0].start..self.gaps[self.gaps.len() - 1].end
    }

    /// The gap nearest to `position`, unless that is in a margin.
    pub fn nearest_gap(&self, position: usize) -> Option<usize> {
        let is_passed =
            |(_, square): &(usize, Range<usize>)| 2 * position + 1 > square.start + square.end;
        self.span()
            .contains(&position)
            .then(|| self.shown.start + self.squares().filter(is_passed).count())
    }
}

/// The middle character, or the one before the middle.
pub(super) fn middle(span: &Range<usize>) -> usize {
    span.start + span.len().saturating_sub(1) / 2
}

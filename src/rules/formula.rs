//! The small formulas in a genre's settings, such as the `1..width` of `values`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Layout;
use super::check::{Checker, Scope, Term, Wanted};
use super::expand::{Bindings, Expander};
use super::syntax::{self, Operator, Syntax};
use crate::format::{Diagnostic, Place, Text};
use crate::grid::Size;
use crate::model::Model;

/// All that a formula can depend on.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub size: Size,
    pub settings: &'a [(String, i64)],
    pub largest_region: usize,
}

impl<'a> Facts<'a> {
    pub fn new(size: Size, settings: &'a [(String, i64)]) -> Self {
        Self { size, settings, largest_region: size.area() }
    }

    fn evaluate<T>(self, work: impl FnOnce(&mut Expander) -> T) -> T {
        let layout = Layout::open(self.size);
        let bindings = Bindings {
            largest_region: self.largest_region,
            ..Bindings::plain(&layout, self.settings)
        };
        work(&mut Expander::new(&mut Model::new(self.size, Vec::new()), &bindings))
    }
}

#[derive(Clone, Debug)]
pub struct Formula(Arc<Term>);

impl Formula {
    pub fn read(text: Text<'_>, wanted: Wanted, scope: &mut Scope) -> Result<Self, Diagnostic> {
        Checker::new(scope).expect(&syntax::formula(text)?, wanted).map(Self)
    }

    pub fn place(&self) -> &Place {
        &self.0.place
    }

    pub fn number(&self, facts: Facts) -> Result<i64, Diagnostic> {
        facts.evaluate(|expander| expander.constant(&self.0))
    }

    pub fn truth(&self, facts: Facts) -> Result<bool, Diagnostic> {
        facts.evaluate(|expander| expander.truth(&self.0))
    }
}

/// `low..high`, `low..` for as high as may be, or one number that is both ends.
#[derive(Clone, Debug)]
pub struct Bounds {
    low: Arc<Term>,
    high: Option<Arc<Term>>,
    place: Place,
}

impl Bounds {
    pub(super) fn read(text: Text<'_>, scope: &mut Scope) -> Result<Self, Diagnostic> {
        let open_ended = text.as_str().strip_suffix("..").map(|low| text.part(low));
        let node = syntax::formula(open_ended.unwrap_or(text))?;
        let [low, high] = match &node.syntax {
            Syntax::Operation(Operator::Range, ends) => [&ends[0], &ends[1]],
            _ => [&node, &node],
        };
        let mut end = |node| Checker::new(scope).expect(node, Wanted::Number);
        Ok(Self {
            low: end(low)?,
            high: open_ended.is_none().then(|| end(high)).transpose()?,
            place: text.place(),
        })
    }

    /// As it was written.
    pub fn text(&self) -> Text<'_> {
        self.place.text()
    }

    /// The range, which must not be empty and must lie `within` another.
    pub(super) fn range(
        &self,
        facts: Facts,
        within: RangeInclusive<i64>,
    ) -> Result<RangeInclusive<i64>, Diagnostic> {
        let (low, high) = facts.evaluate(|expander| {
            let high = self.high.as_ref().map_or(Ok(*within.end()), |it| expander.constant(it));
            (expander.constant(&self.low), high)
        });
        let (low, high) = (low?, high?);
        if low > high {
            return Err(self
                .place
                .diagnostic(format!("{low}..{high} is empty"))
                .help("put the smaller end first"));
        }
        if !within.contains(&low) || !within.contains(&high) {
            let (least, most) = within.into_inner();
            return Err(self
                .place
                .diagnostic(format!("{low}..{high} is not within the limit of {least}..{most}")));
        }
        Ok(low..=high)
    }
}

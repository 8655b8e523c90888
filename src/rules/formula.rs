//! The small formulas in a genre's settings, such as the `1..width` of `values`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Layout;
use super::check::{Checker, Expected, Scope, Term};
use super::expand::{Bindings, Expander};
use super::syntax::{Node, Operator, Quantity, Syntax};
use crate::format::{Diagnostic, Place, Text};
use crate::grid::Size;
use crate::model::Model;

/// All that a formula can depend on.
#[derive(Clone, Copy)]
pub struct FormulaInputs<'a> {
    pub size: Size,
    pub settings: &'a [(String, i64)],
    pub largest_region: usize,
}

impl<'a> FormulaInputs<'a> {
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
    pub fn check(node: &Node, wanted: Expected, scope: &Scope) -> Result<Self, Diagnostic> {
        Checker::new(&mut scope.clone()).expect(node, wanted).map(Self)
    }

    pub fn place(&self) -> &Place {
        &self.0.place
    }

    pub fn number(&self, inputs: FormulaInputs) -> Result<i64, Diagnostic> {
        inputs.evaluate(|expander| expander.constant(&self.0))
    }

    pub fn truth(&self, inputs: FormulaInputs) -> Result<bool, Diagnostic> {
        inputs.evaluate(|expander| expander.truth(&self.0))
    }
}

/// `low..high`, `low..` for as high as may be, or one number that is both ends.
#[derive(Clone, Debug)]
pub struct Bounds {
    low: Formula,
    high: Option<Formula>,
    place: Place,
}

impl Bounds {
    pub(super) fn check(range: &Quantity, scope: &Scope) -> Result<Self, Diagnostic> {
        let Quantity { node, is_open, place } = range;
        let (low, high) = match &node.syntax {
            Syntax::Operation(Operator::Range, ends) if !is_open => (&ends[0], Some(&ends[1])),
            _ => (node, (!is_open).then_some(node)),
        };
        let end = |node| Formula::check(node, Expected::Number, scope);
        Ok(Self { low: end(low)?, high: high.map(end).transpose()?, place: place.clone() })
    }

    /// As it was written.
    pub fn text(&self) -> Text<'_> {
        self.place.text()
    }

    /// The range, which must not be empty and must lie `within` another.
    pub(super) fn range(
        &self,
        inputs: FormulaInputs,
        within: RangeInclusive<i64>,
    ) -> Result<RangeInclusive<i64>, Diagnostic> {
        let low = self.low.number(inputs)?;
        let high = self.high.as_ref().map_or(Ok(*within.end()), |high| high.number(inputs))?;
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

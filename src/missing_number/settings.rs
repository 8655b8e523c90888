//! The settings of a puzzle, as a file or the command line states them.

use std::ops::RangeInclusive;

use crate::format::{Diagnostic, SizeLimits, Text, Writer};
use crate::grid::Size;
use crate::model::{Division, Equation, MAX_VALUES, Operator, Order};

pub const NAMES: [&str; 6] = ["values", "distinct", "order", "division", "operators", "results"];
pub const LIMITS: SizeLimits =
    SizeLimits { shortest_side: 2, longest_side: Equation::LONGEST, fewest_squares: 4 };

pub const ORDERS: [(&str, Order); 2] =
    [("standard", Order::Standard), ("left-to-right", Order::LeftToRight)];
pub const DIVISIONS: [(&str, Division); 2] =
    [("exact", Division::Exact), ("rational", Division::Rational)];
const DISTINCTS: [(&str, Distinct); 3] =
    [("all", Distinct::All), ("lines", Distinct::Lines), ("none", Distinct::None)];

/// Each operator with the characters that stand for it, the plain one first.
const OPERATORS: [(&str, Operator); 4] = [
    ("+", Operator::Add),
    ("-−–", Operator::Subtract),
    ("*xX×·", Operator::Multiply),
    ("/÷:", Operator::Divide),
];

/// Where a value may not stand twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distinct {
    All,
    Lines,
    None,
}

/// What is not stated stays open, as its default may depend on a size that is asked for later.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub values: Option<RangeInclusive<i64>>,
    pub distinct: Option<Distinct>,
    pub order: Order,
    pub division: Division,
    pub operators: Option<Vec<Operator>>,
    pub results: Option<RangeInclusive<i64>>,
}

impl Settings {
    /// These settings, but for those that `stated` has a text for.
    pub fn changed<'a>(
        &self,
        stated: impl Fn(&str) -> Result<Option<Text<'a>>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut settings = self.clone();
        if let Some(text) = stated("values")? {
            settings.values = Some(read_values(text)?);
        }
        if let Some(text) = stated("distinct")? {
            settings.distinct = Some(text.choice(&DISTINCTS)?);
        }
        if let Some(text) = stated("order")? {
            settings.order = text.choice(&ORDERS)?;
        }
        if let Some(text) = stated("division")? {
            settings.division = text.choice(&DIVISIONS)?;
        }
        if let Some(text) = stated("operators")? {
            settings.operators = Some(read_operators(text)?);
        }
        if let Some(text) = stated("results")? {
            settings.results = Some(text.range()?);
        }
        Ok(settings)
    }

    pub fn values(&self, size: Size) -> RangeInclusive<i64> {
        self.values.clone().unwrap_or(1..=size.area() as i64)
    }

    pub fn distinct(&self, size: Size) -> Distinct {
        let has_enough = self.values(size).count() >= size.area();
        self.distinct.unwrap_or(if has_enough { Distinct::All } else { Distinct::Lines })
    }

    /// The operators that a generator may use.
    pub fn operators(&self) -> Vec<Operator> {
        self.operators.clone().unwrap_or_else(|| OPERATORS.map(|(_, operator)| operator).into())
    }

    /// What a generator keeps every step and result within.
    pub fn results(&self) -> RangeInclusive<i64> {
        self.results.clone().unwrap_or(0..=999)
    }

    pub fn write(&self, size: Size, out: &mut Writer) {
        out.setting("values", dotted(&self.values(size)));
        out.setting("distinct", word_for(&DISTINCTS, self.distinct(size)));
        out.setting("order", word_for(&ORDERS, self.order));
        out.setting("division", word_for(&DIVISIONS, self.division));
        if let Some(operators) = &self.operators {
            out.quoted("operators", &operators.iter().map(|&it| symbol(it)).collect::<String>());
        }
        if let Some(results) = &self.results {
            out.setting("results", dotted(results));
        }
    }
}

pub fn dotted(range: &RangeInclusive<i64>) -> String {
    format!("{}..{}", range.start(), range.end())
}

pub fn word_for<T: PartialEq>(words: &[(&'static str, T)], meaning: T) -> &'static str {
    words.iter().find(|(_, it)| *it == meaning).map_or("", |&(word, _)| word)
}

pub fn operator(symbol: char) -> Option<Operator> {
    OPERATORS.iter().find(|(symbols, _)| symbols.contains(symbol)).map(|&(_, operator)| operator)
}

pub fn symbol(operator: Operator) -> &'static str {
    &word_for(&OPERATORS, operator)[..1]
}

fn read_values(text: Text) -> Result<RangeInclusive<i64>, Diagnostic> {
    let values = text.range::<i64>()?;
    let allowed = -Equation::LARGEST_VALUE..=Equation::LARGEST_VALUE;
    if !allowed.contains(values.start()) || !allowed.contains(values.end()) {
        return Err(
            text.diagnostic(format!("values must lie within the limit of {}", dotted(&allowed)))
        );
    }
    match values.clone().count() {
        ..=MAX_VALUES => Ok(values),
        count => Err(text.diagnostic(format!("{count} values are over the limit of {MAX_VALUES}"))),
    }
}

/// In the usual order and once each, however they were written.
fn read_operators(text: Text) -> Result<Vec<Operator>, Diagnostic> {
    let written = text.quoted()?;
    let listed: Option<Vec<_>> =
        written.chars().filter(|c| !" ,".contains(*c)).map(operator).collect();
    let listed = listed.filter(|listed| !listed.is_empty());
    let listed = listed.ok_or_else(|| text.expected("some of the operators \"+-*/\""))?;
    Ok(OPERATORS.into_iter().map(|(_, it)| it).filter(|it| listed.contains(it)).collect())
}

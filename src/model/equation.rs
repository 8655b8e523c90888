//! A line of arithmetic, such as `a + b * c = 13`, in each of the ways that people read one.

use std::fmt;

use super::Var;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Which operators are worked out first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// `*` and `/` before `+` and `-`.
    #[default]
    Standard,
    LeftToRight,
}

/// What a division may leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Division {
    /// No step may leave a remainder.
    #[default]
    Exact,
    /// Steps may be fractions.
    Rational,
}

/// From one to eight variables, each within ±9,999, with an operator between each two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Equation {
    pub vars: Vec<Var>,
    pub operators: Vec<Operator>,
    pub order: Order,
    pub division: Division,
    pub result: i128,
}

impl Equation {
    pub const LONGEST: usize = 8;
    pub const LARGEST_VALUE: i64 = 9_999;

    /// What the line comes to with these values, unless a division is not allowed.
    pub fn total(&self, values: impl IntoIterator<Item = i64>) -> Option<Fraction> {
        let mut values = values.into_iter().map(i128::from);
        // What is read so far comes to `(done + term) / divisor`.
        let (mut done, mut term, mut divisor) = (0, values.next()?, 1);
        for (operator, value) in self.operators.iter().zip(values) {
            if self.order == Order::LeftToRight {
                (done, term) = (0, done + term);
            }
            match (operator, self.division) {
                (Operator::Add, _) => (done, term) = (done + term, value * divisor),
                (Operator::Subtract, _) => (done, term) = (done + term, -value * divisor),
                (Operator::Multiply, _) => term *= value,
                (Operator::Divide, _) if value == 0 => return None,
                (Operator::Divide, Division::Exact) if term % value != 0 => return None,
                (Operator::Divide, Division::Exact) => term /= value,
                (Operator::Divide, _) => (done, divisor) = (done * value, divisor * value),
            }
        }
        Some(Fraction { numerator: done + term, denominator: divisor })
    }

    /// Whether these values, one for each variable in turn, give the result.
    pub fn holds(&self, values: impl IntoIterator<Item = i64>) -> bool {
        self.total(values).is_some_and(|total| {
            self.result.checked_mul(total.denominator) == Some(total.numerator)
        })
    }
}

/// It displays in lowest terms.
#[derive(Clone, Copy, Debug)]
pub struct Fraction {
    numerator: i128,
    denominator: i128,
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut common, mut rest) = (self.numerator.abs(), self.denominator.abs());
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        let common = common * self.denominator.signum();
        match (self.numerator / common, self.denominator / common) {
            (whole, 1) => write!(f, "{whole}"),
            (numerator, denominator) => write!(f, "{numerator}/{denominator}"),
        }
    }
}

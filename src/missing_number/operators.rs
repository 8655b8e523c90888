//! Chooses operators for a line of numbers, so that every step stays within the results asked for.

use std::ops::RangeInclusive;

use super::equations::Line;
use super::settings::Settings;
use crate::model::{Division, Operator, Order};
use crate::work::Random;

pub struct Chooser {
    operators: Vec<Operator>,
    order: Order,
    division: Division,
    results: RangeInclusive<i64>,
}

/// What a line comes to so far: `(done + sign * term) / divisor`, with `divisor` positive.
#[derive(Clone, Copy)]
struct Progress {
    done: i128,
    sign: i128,
    term: i128,
    divisor: i128,
    /// Whether the line has got past its first number, which is no step.
    has_stepped: bool,
}

impl Chooser {
    pub fn new(settings: &Settings) -> Self {
        let Settings { order, division, .. } = *settings;
        Self { operators: settings.operators(), order, division, results: settings.results() }
    }

    /// A line for these numbers, or else how many of them are left over at best, which is at least 1.
    pub fn choose(&self, numbers: &[i64], random: &mut Random) -> Result<Line, usize> {
        let term = numbers[0].into();
        let start = Progress { done: 0, sign: 1, term, divisor: 1, has_stepped: false };
        self.go_on(start, &numbers[1..], random)
    }

    fn go_on(&self, so_far: Progress, rest: &[i64], random: &mut Random) -> Result<Line, usize> {
        let Some((&number, later)) = rest.split_first() else {
            let total =
                self.total(so_far).filter(|total| total % so_far.divisor == 0).ok_or(1usize)?;
            return Ok(Line { operators: Vec::new(), result: Some(total / so_far.divisor) });
        };
        let mut operators = self.operators.clone();
        random.shuffle(&mut operators);
        let mut left_over = rest.len() + 1;
        for operator in operators {
            let next = self.step(so_far, operator, number.into());
            match next.map(|next| self.go_on(next, later, random)) {
                Some(Ok(mut line)) => {
                    line.operators.insert(0, operator);
                    return Ok(line);
                }
                Some(Err(fewest)) => left_over = left_over.min(fewest),
                None => {}
            }
        }
        Err(left_over)
    }

    fn step(&self, so_far: Progress, operator: Operator, number: i128) -> Option<Progress> {
        let mut next = Progress { has_stepped: true, ..so_far };
        match operator {
            Operator::Add | Operator::Subtract => {
                next.done = self.total(so_far)?;
                next.sign = if operator == Operator::Add { 1 } else { -1 };
                next.term = number * so_far.divisor;
                if self.order == Order::Standard {
                    return Some(next);
                }
                (next.done, next.sign, next.term) = (0, 1, next.done + next.sign * next.term);
            }
            Operator::Multiply => next.term *= number,
            Operator::Divide if number == 0 => return None,
            Operator::Divide => {
                next.done *= number.abs();
                next.term *= number.signum();
                next.divisor *= number.abs();
                if self.division == Division::Exact && next.term % next.divisor != 0 {
                    return None;
                }
            }
        }
        self.allows(next.term, next.divisor).then_some(next)
    }

    /// The numerator once the last term is added, unless that step leaves the results.
    fn total(&self, so_far: Progress) -> Option<i128> {
        let total = so_far.done + so_far.sign * so_far.term;
        (!so_far.has_stepped || self.allows(total, so_far.divisor)).then_some(total)
    }

    fn allows(&self, numerator: i128, divisor: i128) -> bool {
        let scaled = |bound: &i64| i128::from(*bound).saturating_mul(divisor);
        (scaled(self.results.start())..=scaled(self.results.end())).contains(&numerator)
    }
}

//! Numbers of layouts. They are rounded, but never overflow and are zero only when truly zero,
//! so that whether a cell is certain never hangs on rounding.

use std::ops::{Add, AddAssign, Mul};

use crate::work::Random;

pub trait Weight: Copy + Add<Output = Self> + AddAssign + Mul<Output = Self> {
    const ZERO: Self;

    fn of(value: f64) -> Self;

    fn is_zero(self) -> bool;

    /// The ratio of two weights, which may round to zero or infinity.
    fn over(self, other: Self) -> f64;

    /// The number of ways to pick `chosen` of `items`.
    fn choose(items: usize, chosen: usize) -> Self;
}

/// The place of one of the weights, with a chance in proportion to it. Not all may be zero.
pub fn weighted_index<W: Weight>(
    weights: impl Iterator<Item = W> + Clone,
    random: &mut Random,
) -> usize {
    let total = weights.clone().fold(W::ZERO, Add::add);
    let (mut left, mut chosen) = (random.fraction(), 0);
    for (index, weight) in weights.enumerate().filter(|(_, weight)| !weight.is_zero()) {
        (left, chosen) = (left - weight.over(total), index);
        if left < 0.0 {
            break;
        }
    }
    chosen
}

/// So many unknown cells have at most 2^1000 layouts, which an `f64` holds.
pub const MAX_CELLS_FOR_F64: usize = 1000;

/// `n!` over `256^n`, which stays within range and cancels out of a binomial.
static SCALED_FACTORIALS: [f64; MAX_CELLS_FOR_F64 + 1] = {
    let mut table = [1.0; MAX_CELLS_FOR_F64 + 1];
    let mut n = 1;
    while n <= MAX_CELLS_FOR_F64 {
        table[n] = table[n - 1] * n as f64 / 256.0;
        n += 1;
    }
    table
};

impl Weight for f64 {
    const ZERO: Self = 0.0;

    #[inline]
    fn of(value: f64) -> Self {
        value
    }

    #[inline]
    fn is_zero(self) -> bool {
        self == 0.0
    }

    #[inline]
    fn over(self, other: Self) -> f64 {
        self / other
    }

    fn choose(items: usize, chosen: usize) -> Self {
        SCALED_FACTORIALS[items] / SCALED_FACTORIALS[chosen] / SCALED_FACTORIALS[items - chosen]
    }
}

/// `digits * RADIX^scale`, for boards of any size. `digits` is 0 or lies in `1..RADIX`.
#[derive(Clone, Copy, Debug)]
pub struct WideFloat {
    digits: f64,
    scale: i32,
}

/// 2^256
const RADIX: f64 = f64::from_bits((1023 + 256) << 52);

impl WideFloat {
    #[inline]
    fn carried(digits: f64, scale: i32) -> Self {
        if digits >= RADIX {
            Self { digits: digits / RADIX, scale: scale + 1 }
        } else if digits >= 1.0 {
            Self { digits, scale }
        } else if digits > 0.0 {
            Self { digits: digits * RADIX, scale: scale - 1 }
        } else {
            Self::ZERO
        }
    }
}

impl Add for WideFloat {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (large, small) = if self.scale >= other.scale { (self, other) } else { (other, self) };
        match large.scale - small.scale {
            0 => Self::carried(large.digits + small.digits, large.scale),
            1 => Self::carried(large.digits + small.digits / RADIX, large.scale),
            _ => large,
        }
    }
}

impl AddAssign for WideFloat {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for WideFloat {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::carried(self.digits * other.digits, self.scale + other.scale)
    }
}

impl Weight for WideFloat {
    const ZERO: Self = Self { digits: 0.0, scale: i32::MIN / 4 };

    #[inline]
    fn of(value: f64) -> Self {
        Self::carried(value, 0)
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    fn over(self, other: Self) -> f64 {
        let apart = (self.scale - other.scale).clamp(-6, 6);
        let step = if apart < 0 { 1.0 / RADIX } else { RADIX };
        (0..apart.abs()).fold(self.digits / other.digits, |ratio, _| ratio * step)
    }

    fn choose(items: usize, chosen: usize) -> Self {
        (0..chosen.min(items - chosen)).fold(Self::of(1.0), |ways, taken| {
            ways * Self::of((items - taken) as f64 / (taken + 1) as f64)
        })
    }
}

/// The weights of the layouts that have a mine in some cell, and of those that have none.
#[derive(Clone, Copy, Debug)]
pub struct Split<W> {
    pub mined: W,
    pub clear: W,
}

impl<W: Weight> Split<W> {
    pub const ZERO: Self = Self { mined: W::ZERO, clear: W::ZERO };

    /// Counts layouts in which `mines` of `cells` alike cells are mines.
    #[inline]
    pub fn add(&mut self, layouts: W, mines: usize, cells: usize) {
        self.mined += layouts * W::of(f64::from(mines as u32));
        self.clear += layouts * W::of(f64::from((cells - mines) as u32));
    }

    /// The chance of a mine: exactly 0 or 1 only when that is certain.
    #[inline]
    pub fn risk(self) -> f64 {
        if self.mined.is_zero() {
            0.0
        } else if self.clear.is_zero() {
            1.0
        } else {
            self.mined.over(self.mined + self.clear).clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_of_weight_agree_on_binomials() {
        assert_eq!(f64::choose(52, 5).round(), 2_598_960.0);
        for (items, chosen) in [(0, 0), (480, 99), (1000, 256), (1000, 500)] {
            let ratio = WideFloat::choose(items, chosen).over(WideFloat::of(1.0))
                / f64::choose(items, chosen);
            assert!((ratio - 1.0).abs() < 1e-12, "{items} choose {chosen}");
        }
    }

    #[test]
    fn a_near_certainty_is_not_rounded_to_a_certainty() {
        let (huge, one) = (WideFloat::choose(1_000_000, 200_000), WideFloat::of(1.0));
        assert!(Split { mined: one, clear: huge }.risk() > 0.0);
        assert!(Split { mined: huge, clear: one }.risk() < 1.0);
        assert_eq!(Split { mined: huge * WideFloat::ZERO, clear: one }.risk(), 0.0);
    }
}

//! Arithmetic on ranges of numbers. A result may be wider than the truth, but never narrower.

/// A range that is never empty.
pub trait Span: Copy + Send + 'static {
    /// Whether arithmetic on single numbers gives single numbers.
    const IS_EXACT: bool;

    fn from_whole(whole: Interval) -> Self;
    fn around(number: i128) -> Self;
    /// The whole numbers in it; `min` is above `max` if there are none.
    fn whole(self) -> Interval;
    fn width(self) -> f64;
    fn meet(self, other: Self) -> Option<Self>;
    fn negated(self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// The quotients by the whole numbers of `divisor` other than zero.
    fn divided(self, divisor: Interval) -> Option<Self>;
    /// What `factor` can be multiplied by to give `self`.
    fn cofactor(self, factor: Self) -> Option<Self>;

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }
}

/// Whole numbers, where a division that leaves a remainder has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub min: i64,
    pub max: i64,
}

impl Interval {
    pub const ALL: Self = Self { min: -i64::MAX, max: i64::MAX };

    #[inline(always)]
    pub const fn point(number: i64) -> Self {
        Self { min: number, max: number }
    }

    #[inline(always)]
    pub fn contains(self, number: i64) -> bool {
        self.min <= number && number <= self.max
    }

    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The largest absolute value in it.
    pub fn magnitude(self) -> i64 {
        self.min.saturating_abs().max(self.max.saturating_abs())
    }

    /// For a divisor that is all positive.
    #[inline(always)]
    fn divided_by_positive(self, divisor: Self) -> Option<Self> {
        if self.min == self.max && divisor.min == divisor.max {
            return (self.min % divisor.min == 0).then(|| Self::point(self.min / divisor.min));
        }
        let (for_min, for_max) = (
            if self.min < 0 { divisor.min } else { divisor.max },
            if self.max < 0 { divisor.max } else { divisor.min },
        );
        let min = self.min / for_min + i64::from(self.min % for_min > 0);
        let max = self.max / for_max - i64::from(self.max % for_max < 0);
        (min <= max).then_some(Self { min, max })
    }

    #[cold]
    fn divided_by_any(self, divisor: Self) -> Option<Self> {
        let part = |dividend: Self, divisor: Self| {
            dividend.divided_by_positive(divisor.meet(Self { min: 1, max: i64::MAX })?)
        };
        let parts = [part(self, divisor), part(self.negated(), divisor.negated())];
        parts.into_iter().flatten().reduce(Self::hull)
    }
}

impl Span for Interval {
    const IS_EXACT: bool = true;

    #[inline(always)]
    fn from_whole(whole: Interval) -> Self {
        whole
    }

    fn around(number: i128) -> Self {
        Self::point(number.clamp(Self::ALL.min.into(), Self::ALL.max.into()) as i64)
    }

    #[inline(always)]
    fn whole(self) -> Interval {
        self
    }

    #[inline(always)]
    fn width(self) -> f64 {
        self.max.saturating_sub(self.min) as f64
    }

    #[inline(always)]
    fn meet(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        (min <= max).then_some(Self { min, max })
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self { min: self.max.saturating_neg(), max: self.min.saturating_neg() }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { min: self.min.saturating_add(other.min), max: self.max.saturating_add(other.max) }
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let straight = Self {
            min: self.min.saturating_mul(other.min),
            max: self.max.saturating_mul(other.max),
        };
        if self.min >= 0 && other.min >= 0 {
            return straight;
        }
        let corners =
            [straight.max, self.min.saturating_mul(other.max), self.max.saturating_mul(other.min)];
        corners.into_iter().map(Self::point).fold(Self::point(straight.min), Self::hull)
    }

    #[inline(always)]
    fn divided(self, divisor: Interval) -> Option<Self> {
        if divisor.min > 0 {
            self.divided_by_positive(divisor)
        } else {
            self.divided_by_any(divisor)
        }
    }

    #[inline(always)]
    fn cofactor(self, factor: Self) -> Option<Self> {
        if factor.contains(0) && self.contains(0) { Some(Self::ALL) } else { self.divided(factor) }
    }
}

/// Fractions and very large numbers, in floating point that is rounded outwards.
#[derive(Clone, Copy, Debug)]
pub struct FloatInterval {
    min: f64,
    max: f64,
}

impl FloatInterval {
    /// Far beyond any number that an equation reaches, and still safe to multiply.
    const ALL: Self = Self { min: -1e100, max: 1e100 };

    #[inline(always)]
    fn widened(min: f64, max: f64) -> Self {
        const SLACK: f64 = 4.0 * f64::EPSILON;
        Self { min: min - min.abs() * SLACK, max: max + max.abs() * SLACK }
    }

    #[inline(always)]
    fn corners(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        let (a, b) = (combine(self.min, other.min), combine(self.min, other.max));
        let (c, d) = (combine(self.max, other.min), combine(self.max, other.max));
        Self::widened(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }
}

impl Span for FloatInterval {
    const IS_EXACT: bool = false;

    #[inline(always)]
    fn from_whole(whole: Interval) -> Self {
        Self { min: whole.min as f64, max: whole.max as f64 }
    }

    fn around(number: i128) -> Self {
        Self::widened(number as f64, number as f64)
    }

    #[inline(always)]
    fn whole(self) -> Interval {
        Interval { min: self.min.ceil() as i64, max: self.max.floor() as i64 }
    }

    fn width(self) -> f64 {
        self.max - self.min
    }

    #[inline(always)]
    fn meet(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        (min <= max).then_some(Self { min, max })
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self { min: -self.max, max: -self.min }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::widened(self.min + other.min, self.max + other.max)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.corners(other, |a, b| a * b)
    }

    #[inline(always)]
    fn divided(self, divisor: Interval) -> Option<Self> {
        let Interval { min, max } = divisor;
        let nonzero = match (min, max) {
            (0, 0) => return None,
            (0, _) => Interval { min: 1, max },
            (_, 0) => Interval { min, max: -1 },
            (..0, 1..) => Interval { min: -1, max: 1 },
            _ => divisor,
        };
        Some(self.corners(Self::from_whole(nonzero), |a, b| a / b))
    }

    #[inline(always)]
    fn cofactor(self, factor: Self) -> Option<Self> {
        let may_be_zero = factor.min <= 0.0 && factor.max >= 0.0;
        Some(if may_be_zero { Self::ALL } else { self.corners(factor, |a, b| a / b) })
    }
}

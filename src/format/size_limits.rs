//! The sizes that a kind takes.

use crate::grid::Size;

#[derive(Clone, Copy, Debug)]
pub struct SizeLimits {
    pub shortest_side: usize,
    pub longest_side: usize,
    pub fewest_squares: usize,
}

impl SizeLimits {
    /// The error names the limits.
    pub fn check(self, size: Size) -> Result<Size, String> {
        let Self { shortest_side: low, longest_side: high, fewest_squares } = self;
        let fits = |side| (low..=high).contains(&side);
        if fits(size.rows) && fits(size.columns) && size.area() >= fewest_squares {
            return Ok(size);
        }
        let least = Size::new(low, low.max(fewest_squares.div_ceil(low)));
        Err(format!("the size must be from {least} to {high}x{high}, not {size}"))
    }
}

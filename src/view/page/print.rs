//! How large the words are, and the least that a press will print.

use super::font::TextStyle;

/// Sizes are in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Print {
    pub least_text: f32,
    pub least_line: f32,
    /// Of all words outside the boards.
    pub magnification: f32,
}

impl Print {
    /// What print-on-demand services ask for.
    pub const ORDINARY: Self = Self { least_text: 7.0, least_line: 0.75, magnification: 1.0 };
    pub const LARGE: Self = Self { least_text: 12.0, least_line: 1.0, magnification: 1.6 };

    pub fn sized(self, style: TextStyle) -> TextStyle {
        TextStyle { size: (style.size * self.magnification * 10.0).round() / 10.0, ..style }
    }
}

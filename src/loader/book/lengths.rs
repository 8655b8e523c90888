//! Trim sizes and margins, in points.

use crate::format::{Diagnostic, Text};

pub const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;

/// The longer spellings come first.
const UNITS: [(&str, f32); 10] = [
    ("inches", INCH),
    ("inch", INCH),
    ("in.", INCH),
    ("in", INCH),
    ("\"", INCH),
    ("”", INCH),
    ("″", INCH),
    ("mm", MILLIMETRE),
    ("cm", 10.0 * MILLIMETRE),
    ("pt", 1.0),
];

const NAMED: [(&str, &str); 7] = [
    ("a4", "210x297 mm"),
    ("a5", "148x210 mm"),
    ("a6", "105x148 mm"),
    ("b5", "176x250 mm"),
    ("letter", "8.5x11 in"),
    ("us letter", "8.5x11 in"),
    ("half letter", "5.5x8.5 in"),
];

/// A number, which may have a decimal comma, and its unit if it has one.
fn measure(words: &str) -> Option<(f32, Option<f32>)> {
    let words = words.trim();
    let unit = UNITS.iter().find_map(|&(name, unit)| Some((words.strip_suffix(name)?, unit)));
    let digits = unit.map_or(words, |(digits, _)| digits).trim().replace(',', ".");
    let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    Some((digits.parse().ok().filter(|_| is_plain)?, unit.map(|(_, unit)| unit)))
}

/// To a hundredth of a point, as a PDF states it.
fn points(number: f32, unit: f32) -> f32 {
    (number * unit * 100.0).round() / 100.0
}

pub fn trim(text: Text) -> Result<[f32; 2], Diagnostic> {
    let advice =
        "write the width and height, as in `6x9 in` or `148x210 mm`, or A4, A5, A6, B5 or letter";
    let written = text.quoted().unwrap_or_else(|_| text.as_str().into()).to_lowercase();
    let words = NAMED.iter().find(|(name, _)| *name == written).map_or(&*written, |named| named.1);
    let sides = words.split_once(['x', '×']).and_then(|(a, b)| measure(a).zip(measure(b)));
    let ((width, first_unit), (height, unit)) =
        sides.ok_or_else(|| text.expected("a trim size").help(advice))?;
    let Some(unit) = unit else {
        let likely = if width < 50.0 { "in" } else { "mm" };
        return Err(text
            .diagnostic("this trim size has no unit")
            .help(format!("write `{width}x{height} {likely}`; the units are in, mm, cm and pt")));
    };
    let trim = [points(width, first_unit.unwrap_or(unit)), points(height, unit)];
    if !trim.iter().all(|side| (4.0 * INCH..=20.0 * INCH).contains(side)) {
        return Err(text.diagnostic("each side of a page must be from 4 to 20 in (102 to 508 mm)"));
    }
    Ok(trim)
}

pub fn margin(text: Text) -> Result<f32, Diagnostic> {
    let Some((number, Some(unit))) = measure(&text.as_str().to_lowercase()) else {
        return Err(text
            .expected("a length")
            .help("write it with its unit, as in `0.75 in` or `20 mm`"));
    };
    let length = points(number, unit);
    if !(0.25 * INCH..=3.0 * INCH).contains(&length) {
        return Err(text.diagnostic("a margin must be from 0.25 to 3 in (7 to 76 mm)"));
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Source;

    fn read(words: &str) -> Option<[f32; 2]> {
        trim(Source::of_flag("trim", words.into()).whole()).ok()
    }

    #[test]
    fn a_trim_size_is_read_however_it_is_typed() {
        for words in [
            "6x9 in",
            "6 X 9in",
            "6in × 9in",
            "6\" x 9\"",
            "\"6x9 in\"",
            "15,24x22,86 cm",
            "432x648 pt",
        ] {
            assert_eq!(read(words), Some([432.0, 648.0]), "{words}");
        }
        assert_eq!(read("A4"), Some([595.28, 841.89]));
        for words in ["6x9", "6 in", "infxinf in", "-6x9 in", "3x9 in", "6x21 in", "6x9x2 in", ""] {
            assert_eq!(read(words), None, "{words}");
        }
    }
}

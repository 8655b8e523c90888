//! The characters for signs, symbols and clues, in Unicode or in ASCII.

use unicode_width::UnicodeWidthChar;

use crate::engine::{CellClue, Compass, Icon, Sign, Symbols};
use crate::format::printable;

/// Every square is as wide as the widest, so one endless clue must not set the width.
const LONGEST_WORD: usize = 40;

/// The columns that `text` takes on a canvas.
pub(super) fn width(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}

#[derive(Clone, Copy)]
pub(super) struct Charset {
    pub unicode: bool,
}

impl Charset {
    pub fn either<T>(self, unicode: T, ascii: T) -> T {
        if self.unicode { unicode } else { ascii }
    }

    /// A user's symbol or clue, made safe and short.
    pub fn word(self, text: &str) -> String {
        let mut word: String = text.chars().take(LONGEST_WORD).collect();
        if word.len() < text.len() {
            word += "...";
        }
        let spell = |letter| if letter == '\n' { ' ' } else { self.either(letter, ascii(letter)) };
        printable(&word).chars().map(spell).collect()
    }

    /// The sign between two cells that are side by side, or `stacked` one above the other.
    pub fn sign(self, sign: &Sign, stacked: bool) -> String {
        let sign = match (sign, stacked) {
            (Sign::Less, false) => "<",
            (Sign::Greater, false) => ">",
            (Sign::Less, true) => self.either("∧", "^"),
            (Sign::Greater, true) => self.either("∨", "v"),
            (Sign::WhiteDot, _) => self.either("○", "o"),
            (Sign::BlackDot, _) => self.either("●", "@"),
            (Sign::Plus, _) => "+",
            (Sign::Minus, _) => self.either("−", "-"),
            (Sign::Times, _) => self.either("×", "*"),
            (Sign::Divide, _) => self.either("÷", "/"),
            (Sign::Text(text), _) => text,
        };
        self.word(sign)
    }

    pub fn icon(self, icon: Icon) -> String {
        const ARROWS: [&str; 8] = ["^", "^>", ">", "v>", "v", "<v", "<", "<^"];
        // The filled half of a cell takes in the column beside its diagonal.
        match icon {
            Icon::Triangle(Compass::UpLeft) => self.either("█◤ ", "#/ "),
            Icon::Triangle(Compass::UpRight) => self.either(" ◥█", " \\#"),
            Icon::Triangle(Compass::DownLeft) => self.either("█◣ ", "#\\ "),
            Icon::Triangle(Compass::DownRight) => self.either(" ◢█", " /#"),
            Icon::Unshaded => self.either("•", ","),
            _ if self.unicode => return icon.symbol().into(),
            Icon::Triangle(towards) | Icon::Arrow(towards) => ARROWS[towards as usize],
            Icon::Lamp => "*",
            Icon::Tent => "A",
            Icon::Tree => "T",
            _ => return ascii(icon.symbol()).into(),
        }
        .into()
    }

    /// A large clue, with its arrow. Three or four digits run together, as Tapa's are written.
    pub fn clue(self, clue: &CellClue) -> String {
        let run_together = clue.texts.len() > 2 && clue.texts.iter().all(|text| width(text) == 1);
        let arrow = clue.arrow.map(|towards| self.icon(Icon::Arrow(towards)));
        self.word(&clue.texts.join(if run_together { "" } else { " " }))
            + &arrow.unwrap_or_default()
    }

    /// `text` on a picture, whose outline is at its two sides.
    pub fn enclosed(self, text: &str, icon: Icon) -> String {
        let text = if text.is_empty() { " " } else { text };
        match icon {
            Icon::WhiteCircle => format!("({text})"),
            Icon::WhiteSquare => format!("[{text}]"),
            Icon::BlackCircle if self.unicode => format!("◖{text}◗"),
            _ => format!("{}{text}", self.icon(icon).trim()),
        }
    }

    /// Pencil marks, which must not pass for a value: raised digits, or else a list in brackets.
    pub fn pencil(self, symbols: &Symbols, values: &[i32]) -> String {
        const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
        let words: Vec<_> = values.iter().map(|&value| self.word(&symbols.show(value))).collect();
        let ends = [*symbols.values.start(), *symbols.values.end()];
        let run_together = ends.iter().all(|&end| width(&symbols.show(end)) == 1);
        let list = words.join(if run_together { "" } else { " " });
        let raise = |letter: char| match letter {
            ' ' => Some(' '),
            _ => letter.to_digit(10).map(|digit| RAISED[digit as usize]),
        };
        let raised: Option<String> = list.chars().map(raise).collect();
        raised.filter(|_| self.unicode).unwrap_or_else(|| format!("({list})"))
    }
}

/// A stand-in for each sign that genres use. A user's other letters are best left as they are.
pub fn ascii(letter: char) -> char {
    match letter {
        '★' => '*',
        '●' => '@',
        '○' => 'O',
        '■' | '█' => '#',
        '□' | '·' => '.',
        '×' => 'x',
        '÷' => '/',
        '−' | '–' => '-',
        other => other,
    }
}

//! Reads back what a PDF really draws.

use std::collections::HashMap;

use crate::common::Desk;

#[derive(Debug)]
pub struct Word {
    pub text: String,
    /// In points, on the page.
    pub size: f32,
    pub x: f32,
}

#[derive(Debug, Default)]
pub struct Page {
    pub words: Vec<Word>,
    /// The width of each stroke.
    pub lines: Vec<f32>,
    /// How far from the left edge each point of each path is.
    pub ink: Vec<f32>,
}

impl Page {
    pub fn says(&self, words: &str) -> bool {
        self.words.iter().map(|word| word.text.as_str()).collect::<String>().contains(words)
    }
}

pub struct Pdf {
    /// With a `?` for each byte that is not ASCII.
    pub source: String,
    pub pages: Vec<Page>,
}

/// Prints `puzzle.pz`, which must give no warning.
pub fn print(desk: &Desk, flags: &str) -> Pdf {
    assert_eq!(desk.run(&format!("render puzzle.pz -o out.pdf {flags}")).exits(0).stderr, "");
    let bytes = std::fs::read(desk.path("out.pdf")).unwrap();
    let source: String =
        bytes.iter().map(|&it| if it.is_ascii() { char::from(it) } else { '?' }).collect();
    let inflated = source.match_indices("\nstream\n").map(|(at, word)| {
        let data = miniz_oxide::inflate::decompress_to_vec_zlib(&bytes[at + word.len()..]).unwrap();
        String::from_utf8_lossy(&data).into_owned()
    });
    let streams: Vec<String> = inflated.collect();
    // The fonts are embedded in the order of their names.
    let maps = streams.iter().filter(|it| it.contains("begincmap"));
    let fonts: Vec<_> = maps.map(|map| letters(map)).collect();
    let pages = streams.iter().filter(|it| it.starts_with("q\n")).map(|it| page(it, &fonts));
    Pdf { pages: pages.collect(), source }
}

fn codes(hex: &str) -> Vec<u16> {
    let hex = hex.trim_matches(['<', '>']);
    (0..hex.len()).step_by(4).map(|at| u16::from_str_radix(&hex[at..at + 4], 16).unwrap()).collect()
}

fn letters(map: &str) -> HashMap<u16, String> {
    let pairs = map.split_once("beginbfchar").unwrap().1.lines().filter(|it| it.starts_with('<'));
    let pairs = pairs.filter_map(|line| line.split_once(' '));
    pairs.map(|(code, text)| (codes(code)[0], String::from_utf16_lossy(&codes(text)))).collect()
}

/// The two-byte codes of a string, which is in hex or in brackets with escapes.
fn shown(string: &str) -> Vec<u16> {
    let Some(inside) = string.strip_prefix('(') else { return codes(string) };
    let (mut rest, mut bytes) = (&inside.as_bytes()[..inside.len() - 1], Vec::new());
    while !rest.is_empty() {
        let (byte, length) = match *rest {
            [b'\\', a @ b'0'..=b'3', b, c, ..] => {
                ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), 4)
            }
            [b'\\', name, ..] => {
                let named = b"btnfr".iter().position(|&it| it == name);
                (named.map_or(name, |index| [8, 9, 10, 12, 13][index]), 2)
            }
            _ => (rest[0], 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes.chunks(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]])).collect()
}

fn page(content: &str, fonts: &[HashMap<u16, String>]) -> Page {
    let mut page = Page::default();
    let (mut scale, mut left, mut font, mut size, mut x) = (1.0, 0.0, 0, 0.0, 0.0);
    for (operands, operator) in content.lines().filter_map(|line| line.rsplit_once(' ')) {
        let number = |index| {
            operands.split(' ').nth(index).unwrap().trim_start_matches("/F").parse::<f32>().unwrap()
        };
        match operator {
            "cm" => (scale, left) = (number(0), number(4)),
            "Tf" => (font, size) = (number(0) as usize, number(1) * scale),
            "Tm" => x = left + number(4) * scale,
            "w" => page.lines.push(number(0) * scale),
            "m" | "l" => page.ink.push(left + number(0) * scale),
            "Tj" => {
                let text =
                    shown(operands).iter().filter_map(|it| fonts[font].get(it).cloned()).collect();
                page.words.push(Word { text, size, x });
            }
            _ => {}
        }
    }
    page
}

//! Small damage to a valid input.

use std::ops::Range;

use crate::work::Random;

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "{", "}", "(", ")", "[", "]", "\"", "“", "”", "\\", "//", "/", "\n", "\r", "\t", " ", ",", ";", ":",
    "|", "=", "==", "<", "..", ".", "_", "#", "*", "+", "-", "−", "×", "%", "x", "é", "字", "\0", "\x1b",
    "\u{feff}", "\u{a0}", "A0", "A1", "ZZ99", "r1c1", "f:", "c:", "p:", "not ", "for a in cells: ",
    "\npuzzle ", "\ngenre ", "\nsize ", "\nvalues ", "\nmoves { ", "\nsolution { ", "\nrules { ",
    "\nbook\n", "\nsection {\n",
];

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "-1", "16", "65", "255", "256", "257", "1001",
    "9999", "65536", "2147483647", "-2147483648", "4294967296", "9223372036854775807",
    "-9223372036854775808", "18446744073709551616", "999999999999999999999999999999999999999999",
];

/// `bytes` after a few changes, some of which bring in parts of `donor`.
pub fn mutated(bytes: &[u8], donor: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let changes = 1 + random.below(2) * random.below(5);
    for _ in 0..changes {
        let (gone, new) = change(&bytes, donor, random);
        bytes.splice(gone, new);
    }
    bytes
}

fn change(bytes: &[u8], donor: &[u8], random: &mut Random) -> (Range<usize>, Vec<u8>) {
    let any = |words: &[&str], random: &mut Random| random.pick(words).unwrap().as_bytes().to_vec();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric();
    let in_line = |byte: u8| byte != b'\n';
    let at = random.below(bytes.len() + 1);
    let few = at..bytes.len().min(at + random.below(4));
    match random.below(12) {
        0 => (few, vec![]),
        1 => (few, vec![random.below(256) as u8]),
        2 | 3 => (few, any(TOKENS, random)),
        4 | 5 => (run(bytes, |byte| byte.is_ascii_digit(), random), any(NUMBERS, random)),
        6 => (run(bytes, in_word, random), donor[run(donor, in_word, random)].to_vec()),
        7 => (run(bytes, in_line, random), donor[run(donor, in_line, random)].to_vec()),
        8 => (run(bytes, in_line, random), vec![]),
        9 => {
            let line = run(bytes, in_line, random);
            (line.end..line.end, [b"\n", &donor[run(donor, in_line, random)]].concat())
        }
        10 => (at..at, bytes[few].repeat(1 << random.below(11))),
        _ if random.chance(1, 4) => (at..bytes.len(), vec![]),
        _ => (at..bytes.len().min(at + 1), random.pick(bytes).into_iter().copied().collect()),
    }
}

/// Some unbroken run of bytes that `belong`.
fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool, random: &mut Random) -> Range<usize> {
    let from = random.below(bytes.len() + 1);
    let inside = (from..bytes.len()).find(|&at| belongs(bytes[at])).unwrap_or(from);
    let start = (0..inside).rfind(|&at| !belongs(bytes[at])).map_or(0, |before| before + 1);
    start..(inside..bytes.len()).find(|&at| !belongs(bytes[at])).unwrap_or(bytes.len())
}

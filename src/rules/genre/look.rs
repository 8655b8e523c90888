//! A genre's `look` block: how its grid, its values and its clues are drawn.

use std::collections::BTreeMap;

use super::Genre;
use crate::engine::{Compass, Fill, Icon, Ruling};
use crate::format::{Block, Diagnostic, Text, counted};
use crate::rules::Per;

const LINES: [&str; 7] = ["grid", "frame", "blocked", "values", "clue", "light", "walls"];

const RULINGS: [(&str, Ruling); 4] = [
    ("solid", Ruling::Solid),
    ("dashed", Ruling::Dashed),
    ("dots", Ruling::Dots),
    ("none", Ruling::None),
];

const FILLS: [(&str, Fill); 4] =
    [("white", Fill::White), ("grey", Fill::Grey), ("gray", Fill::Grey), ("black", Fill::Black)];

const PICTURES: [(&str, Icon); 12] = [
    ("shaded", Icon::Shaded),
    ("unshaded", Icon::Unshaded),
    ("dot", Icon::Dot),
    ("cross", Icon::Cross),
    ("white-circle", Icon::WhiteCircle),
    ("black-circle", Icon::BlackCircle),
    ("white-square", Icon::WhiteSquare),
    ("black-square", Icon::BlackSquare),
    ("star", Icon::Star),
    ("lamp", Icon::Lamp),
    ("tent", Icon::Tent),
    ("tree", Icon::Tree),
];

/// In the order of [`Compass::ALL`].
const POINTS: [&str; 8] =
    ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];

/// What a genre and its ancestors have asked for. All else follows from their declarations.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub ruling: Option<Ruling>,
    pub frame: Option<bool>,
    pub blocked: Option<Fill>,
    /// From the lowest value up. A value with none is spelt out.
    pub values: Vec<Option<Icon>>,
    /// By their places in [`Genre::clues`].
    pub clues: BTreeMap<usize, ClueLook>,
    /// The value that shines along its row and column, as far as a blocked square.
    pub light: Option<i32>,
    /// Whether a wall is drawn between neighbours whose values differ.
    pub walls: bool,
}

#[derive(Clone, Debug)]
pub struct ClueLook {
    /// In the cell's corner, which leaves room to write.
    pub small: bool,
    /// None, one for all, or one for each symbol.
    pub pictures: Vec<Option<Icon>>,
}

impl Genre {
    pub(super) fn read_look(&mut self, block: Block<'_>) -> Result<(), Diagnostic> {
        for line in block.lines() {
            let words = line.as_str().split([' ', '\t', ',', ':', '=']);
            let words: Vec<Text> =
                words.filter(|it| !it.is_empty()).map(|it| line.part(it)).collect();
            if let Some((&name, rest)) = words.split_first() {
                self.read_look_line(name, rest)?;
            }
        }
        Ok(())
    }

    fn read_look_line(&mut self, name: Text<'_>, rest: &[Text<'_>]) -> Result<(), Diagnostic> {
        let is = |word: Text, keyword: &str| word.as_str().eq_ignore_ascii_case(keyword);
        let key = name.as_str().to_ascii_lowercase();
        if matches!(&*key, "values" | "light" | "walls")
            && self.values.is_none()
            && !self.lines.is_empty()
        {
            return Err(name.diagnostic(format!("`{name}` is for a genre whose cells hold values")));
        }
        let example = match (&*key, rest) {
            ("grid", [word]) => return word.choice(&RULINGS).map(|it| self.look.ruling = Some(it)),
            ("frame", [word]) => {
                let frame = word.choice(&[("thick", true), ("none", false)]);
                return frame.map(|it| self.look.frame = Some(it));
            }
            ("blocked", [word]) => {
                return word.choice(&FILLS).map(|it| self.look.blocked = Some(it));
            }
            ("values", [_, ..]) => {
                if ![0, rest.len()].contains(&self.symbols.len()) {
                    return Err(miscounted(name, rest.len(), self.symbols.len()));
                }
                return pictures(rest).map(|it| self.look.values = it);
            }
            ("clue", [clue, words @ ..]) if !words.is_empty() => {
                return self.read_clue_look(*clue, words);
            }
            ("light", &[from, value]) if is(from, "from") => {
                return value.number().map(|it| self.look.light = Some(it));
            }
            ("walls", &[between, values]) if is(between, "between") && is(values, "values") => {
                self.look.walls = true;
                return Ok(());
            }
            ("grid", _) => "grid dashed",
            ("frame", _) => "frame none",
            ("blocked", _) => "blocked black",
            ("values", _) => "values unshaded, lamp",
            ("clue", _) => "clue island: white-circle",
            ("light", _) => "light from 1",
            ("walls", _) => "walls between values",
            _ => {
                let diagnostic = name.diagnostic(format!("a look has no `{name}`"));
                return Err(diagnostic.suggest(name.as_str(), LINES));
            }
        };
        Err(name
            .diagnostic(format!("cannot read this `{name}` line"))
            .help(format!("write it like `{example}`, on a line of its own")))
    }

    fn read_clue_look(&mut self, name: Text<'_>, words: &[Text<'_>]) -> Result<(), Diagnostic> {
        let mut sets = self.clues.iter().enumerate();
        let Some((at, set)) = sets.find(|(_, set)| set.name.eq_ignore_ascii_case(name.as_str()))
        else {
            let diagnostic = name.diagnostic(format!("the genre has no clue `{name}`"));
            return Err(diagnostic.suggest(name.as_str(), self.clues.iter().map(|set| &*set.name)));
        };
        if set.per != Per::Cell {
            return Err(name.diagnostic("only a clue `per cell` has a look to choose"));
        }
        let symbols = set.symbols.iter().filter(|spellings| !spellings[0].is_empty()).count();
        let small = matches!(words, [word] if word.as_str().eq_ignore_ascii_case("corner"));
        let pictures = if small { Vec::new() } else { pictures(words)? };
        if ![1, symbols].contains(&words.len()) {
            return Err(miscounted(name, words.len(), symbols));
        }
        let look = ClueLook { small, pictures };
        self.look.clues.insert(at, look);
        Ok(())
    }
}

fn miscounted(name: Text<'_>, pictures: usize, symbols: usize) -> Diagnostic {
    let help = if symbols == 0 { "name one picture" } else { "name one picture for each symbol" };
    let (pictures, symbols) = (counted(pictures, "picture"), counted(symbols, "symbol"));
    name.diagnostic(format!("`{name}` has {symbols}, but {pictures}")).help(help)
}

/// Each word is a picture's name or its symbol, or `text` for no picture.
fn pictures(words: &[Text<'_>]) -> Result<Vec<Option<Icon>>, Diagnostic> {
    let pointing = POINTS.into_iter().zip(Compass::ALL).flat_map(|(name, to)| {
        [
            (format!("arrow-{name}"), Icon::Arrow(to)),
            (format!("triangle-{name}"), Icon::Triangle(to)),
        ]
    });
    let named = PICTURES.into_iter().map(|(name, icon)| (name.to_string(), icon)).chain(pointing);
    let known: Vec<_> =
        named.map(|(name, icon)| (name, Some(icon))).chain([("text".into(), None)]).collect();
    let picture = |word: &Text| {
        let by_name = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.as_str()));
        by_name.map(|found| found.1).or(Icon::of_symbol(word.as_str()).map(Some)).ok_or_else(|| {
            let diagnostic = word.diagnostic(format!("there is no picture `{word}`"));
            diagnostic.suggest(word.as_str(), known.iter().map(|(name, _)| &**name))
        })
    };
    words.iter().map(picture).collect()
}

//! A genre's `regions`, `clue` and `symbols` lines.

use std::sync::Arc;

use super::Genre;
use crate::format::{Diagnostic, Text};
use crate::grid::Direction;
use crate::rules::Per;
use crate::rules::check::{ClueType, Meaning, Type, Wanted};
use crate::rules::formula::{Bounds, Formula};
use crate::rules::syntax;

const MAX_SYMBOLS: usize = 256;
const LONGEST_SYMBOL: usize = 8;

/// `regions cages: cells 2..5, dashed`
#[derive(Clone, Debug)]
pub struct RegionMap {
    pub name: String,
    /// What one of them is called: `cage`.
    pub noun: Arc<str>,
    pub dashed: bool,
    pub(in crate::rules) count: Option<Formula>,
    pub(in crate::rules) cells: Option<Bounds>,
}

/// One name of `clue left, right per row: always`.
#[derive(Clone, Debug)]
pub struct ClueSet {
    pub name: String,
    pub per: Per,
    /// Where the clue of a row or column is drawn.
    pub side: Direction,
    /// The spellings of each symbol. That of an unmarked place is empty, and comes last.
    pub symbols: Arc<[Vec<String>]>,
    pub list: bool,
    pub(in crate::rules) has_number: bool,
    pub(in crate::rules) bounds: Option<Bounds>,
    pub(in crate::rules) always: bool,
}

impl ClueSet {
    /// The symbol that a place has when nothing is written there, if that says something.
    pub fn unmarked(&self) -> Option<usize> {
        self.symbols.iter().position(|spellings| spellings[0].is_empty())
    }
}

impl Genre {
    pub(super) fn declare_regions(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let (head, options) = head_and_options(text);
        let name = syntax::name(head)?;
        let noun = singular(&name.word).into();
        if self.regions.iter().any(|map| map.noun == noun) {
            return Err(head.diagnostic(format!("the genre already has regions called `{noun}`")));
        }
        let mut map =
            RegionMap { name: name.word.clone(), noun, dashed: false, count: None, cells: None };
        for (option, rest) in options {
            match option.as_str().to_ascii_lowercase().as_str() {
                "count" => {
                    map.count =
                        Some(Formula::read(rest, Wanted::Number, &mut self.formula_scope()?)?)
                }
                "cells" => map.cells = Some(self.read_bounds(rest)?),
                "dashed" => map.dashed = switch(rest)?,
                _ => return Err(unknown(option, &["count", "cells", "dashed"])),
            }
        }
        if map.count.is_none() && map.cells.is_none() {
            let diagnostic = text.diagnostic("a generator needs to know how to draw these regions");
            return Err(diagnostic
                .help(format!("write `regions {head}: cells 2..5` or `regions {head}: count 6`")));
        }
        self.declare(&name, Meaning::Regions(self.regions.len()))?;
        self.regions.push(map);
        Ok(())
    }

    pub(super) fn declare_clues(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let (head, options) = head_and_options(text);
        let words: Vec<Text> = head.cells().collect();
        let (names, place) = match &words[..] {
            [names @ .., per, place]
                if !names.is_empty() && per.as_str().eq_ignore_ascii_case("per") =>
            {
                (names, *place)
            }
            _ => {
                return Err(head
                    .expected("`NAME per PLACE`")
                    .help("as in `clue left, right per row`"));
            }
        };
        let per = self.per(place)?;
        let (shape, side) = self.clue_options(per, options)?;
        for &word in names {
            let name = syntax::name(word)?;
            let side = side.or(side_named(word, per).ok()).unwrap_or(shape.side);
            let set = ClueSet { name: name.word.clone(), side, ..shape.clone() };
            self.declare(
                &name,
                Meaning::Clues(self.clues.len(), Arc::new(clue_type(&set, self.clues.len()))),
            )?;
            if per == Per::Run && self.clues.iter().any(|other| other.per == Per::Run) {
                return Err(word
                    .diagnostic("a run can have only one clue, written in the square before it"));
            }
            self.clues.push(set);
        }
        Ok(())
    }

    fn per(&self, place: Text<'_>) -> Result<Per, Diagnostic> {
        let maps = self.regions.iter().enumerate().map(|(at, map)| (&*map.noun, Per::Region(at)));
        let fixed = [
            ("row", Per::Row),
            ("column", Per::Column),
            ("cell", Per::Cell),
            ("edge", Per::Edge),
            ("run", Per::Run),
        ];
        place.choice(&maps.chain(fixed).collect::<Vec<_>>())
    }

    /// A nameless clue set with these options, and the side that they ask for.
    fn clue_options<'a>(
        &self,
        per: Per,
        options: impl Iterator<Item = (Text<'a>, Text<'a>)>,
    ) -> Result<(ClueSet, Option<Direction>), Diagnostic> {
        let mut set = ClueSet {
            name: String::new(),
            per,
            side: if per == Per::Row { Direction::Left } else { Direction::Up },
            symbols: Arc::default(),
            list: false,
            has_number: false,
            bounds: None,
            always: false,
        };
        let mut side = None;
        for (option, rest) in options {
            match option.as_str().to_ascii_lowercase().as_str() {
                "number" if rest.as_str().is_empty() => set.has_number = true,
                "number" => (set.has_number, set.bounds) = (true, Some(self.read_bounds(rest)?)),
                "symbols" => set.symbols = clue_symbols(rest)?,
                "list" => set.list = switch(rest)?,
                "always" => set.always = switch(rest)?,
                "at" => side = Some(side_named(rest, per)?),
                _ => return Err(unknown(option, &["number", "symbols", "list", "always", "at"])),
            }
            let on_a_line = matches!(per, Per::Row | Per::Column);
            if set.list && (set.has_number || !set.symbols.is_empty() || !on_a_line) {
                return Err(option
                    .diagnostic("a list is a clue of a row or column, with no number or symbol"));
            }
        }
        set.has_number |= !set.list && set.symbols.is_empty();
        set.always |= set.unmarked().is_some();
        Ok((set, side))
    }
}

fn clue_type(set: &ClueSet, at: usize) -> ClueType {
    ClueType {
        place: if set.per == Per::Cell { Type::Cell } else { Type::Cell.list() },
        value: match (set.list, set.symbols.is_empty()) {
            (true, _) => Type::Lengths,
            (false, true) => Type::Number,
            (false, false) => Type::Symbol { set: at, number: set.has_number },
        },
        symbols: set.symbols.to_vec(),
    }
}

fn side_named(word: Text<'_>, per: Per) -> Result<Direction, Diagnostic> {
    match per {
        Per::Row => word.choice(&[("left", Direction::Left), ("right", Direction::Right)]),
        Per::Column => word.choice(&[("top", Direction::Up), ("bottom", Direction::Down)]),
        _ => Err(word.diagnostic("only the clues of rows and columns have a side")),
    }
}

/// `+ - ×|* ÷|/`, perhaps followed by `or nothing`.
fn clue_symbols(text: Text<'_>) -> Result<Arc<[Vec<String>]>, Diagnostic> {
    let mut words: Vec<Text> = text.words().collect();
    let is = |word: &Text, keyword: &str| word.as_str().eq_ignore_ascii_case(keyword);
    let or_nothing = matches!(&words[..], [_, .., or, last] if is(or, "or") && is(last, "nothing"));
    words.truncate(words.len() - if or_nothing { 2 } else { 0 });
    fn spellings(word: Text<'_>) -> impl Iterator<Item = Text<'_>> {
        word.as_str().split('|').map(move |spelling| word.part(spelling))
    }
    check_symbols(text, words.iter().flat_map(|&word| spellings(word)))?;
    let symbols =
        words.iter().map(|&word| spellings(word).map(|it| it.as_str().to_string()).collect());
    Ok(symbols.chain(or_nothing.then(|| vec![String::new()])).collect())
}

/// The look of each value, from the lowest up.
pub(super) fn value_symbols(text: Text<'_>) -> Result<Arc<[String]>, Diagnostic> {
    check_symbols(text, text.symbols())?;
    Ok(text.symbols().map(|word| word.as_str().to_string()).collect())
}

/// Refuses symbols that a file could not tell from each other, or from what else it holds.
fn check_symbols<'a>(
    all: Text<'_>,
    symbols: impl Iterator<Item = Text<'a>>,
) -> Result<(), Diagnostic> {
    let mut seen = Vec::new();
    for symbol in symbols {
        let word = symbol.as_str();
        let is_special =
            |c: char| c.is_ascii_digit() || c.is_control() || "_.?#\\\"“”„{};".contains(c);
        if word.is_empty() || word.contains(is_special) || word.chars().count() > LONGEST_SYMBOL {
            let help =
                "a symbol has up to 8 characters, with no quotes, digits or any of `_.?#\\;{}`";
            return Err(symbol.expected("a symbol").help(help));
        }
        if seen.contains(&word) {
            return Err(symbol.diagnostic(format!("`{symbol}` is listed twice")));
        }
        if seen.len() == MAX_SYMBOLS {
            return Err(symbol.diagnostic(format!("over the limit of {MAX_SYMBOLS} symbols")));
        }
        seen.push(word);
    }
    if seen.is_empty() { Err(all.expected("some symbols")) } else { Ok(()) }
}

/// `head: option words, option words`
fn head_and_options(text: Text<'_>) -> (Text<'_>, impl Iterator<Item = (Text<'_>, Text<'_>)>) {
    let all = text.as_str();
    let (head, options) = all.split_once(':').unwrap_or((all, &all[all.len()..]));
    let mut depth = 0;
    let separates = move |c| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        c == ',' && depth <= 0
    };
    let options = options.split(separates).map(str::trim).filter(|option| !option.is_empty());
    (text.part(head).trim(), options.map(move |option| first_word(text.part(option))))
}

pub(super) fn first_word(text: Text<'_>) -> (Text<'_>, Text<'_>) {
    let all = text.as_str();
    let (word, rest) = all.split_at(all.find([' ', '\t', '=']).unwrap_or(all.len()));
    let rest = rest.trim();
    // `symbols = ×` lists an equals sign, where `stars = 2` only links a name to its value.
    let is_link = !word.eq_ignore_ascii_case("symbols");
    (text.part(word), text.part(rest.strip_prefix('=').filter(|_| is_link).unwrap_or(rest)).trim())
}

/// An option that takes no value.
fn switch(rest: Text<'_>) -> Result<bool, Diagnostic> {
    if rest.as_str().is_empty() {
        Ok(true)
    } else {
        Err(rest.expected("`,` before the next option"))
    }
}

fn unknown(option: Text<'_>, known: &[&str]) -> Diagnostic {
    option
        .diagnostic(format!("unknown option `{option}`"))
        .suggest(option.as_str(), known.iter().copied())
}

fn singular(plural: &str) -> String {
    let hisses = ["xes", "ches", "shes", "sses"].iter().any(|ending| plural.ends_with(ending));
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => plural.strip_suffix(if hisses { "es" } else { "s" }).unwrap_or(plural).to_string(),
    }
}

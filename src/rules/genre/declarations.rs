//! A genre's `regions`, `clue` and `symbols` lines.

use std::sync::Arc;

use super::Genre;
use crate::format::{Diagnostic, Text};
use crate::grid::{Direction, EdgeKind};
use crate::rules::Per;
use crate::rules::check::{Meaning, Table, TableType, Type, Wanted};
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
    pub(in crate::rules) rectangles: bool,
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
    /// The spellings of each symbol. That of an unmarked place is empty, and comes last. Where a
    /// number or list may be `nothing`, another empty one before it marks a clue with no symbol.
    pub symbols: Arc<[Vec<String>]>,
    /// The same in one list.
    pub spellings: Vec<String>,
    pub list: bool,
    pub(in crate::rules) has_number: bool,
    pub(in crate::rules) bounds: Option<Bounds>,
    pub(in crate::rules) always: bool,
}

impl ClueSet {
    /// The symbol that a place has when nothing is written there, if that says something.
    pub fn unmarked(&self) -> Option<usize> {
        self.symbols.iter().rposition(|spellings| spellings[0].is_empty())
    }

    /// Whether a clue can be there with nothing to say, which is written `?`.
    pub fn may_be_bare(&self) -> bool {
        self.symbols.iter().filter(|spellings| spellings[0].is_empty()).count() == 2
    }
}

/// `hidden colour per cell: 1..9`: unknowns that are no part of the answer.
#[derive(Clone, Debug)]
pub struct HiddenSet {
    pub per: Per,
    pub values: Bounds,
}

/// `links 0..2` or `borders 0..1: walls`
#[derive(Clone, Copy, Debug)]
pub struct LineSet {
    pub kind: EdgeKind,
    /// How many lines one edge can carry.
    pub max: u8,
    /// Whether borders divide the board, so that its frame is always drawn.
    pub as_walls: bool,
}

impl Genre {
    pub(super) fn declare_regions(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let (head, options) = head_and_options(text);
        let name = syntax::name(head)?;
        let noun = singular(&name.word).into();
        if self.regions.iter().any(|map| map.noun == noun) {
            return Err(head.diagnostic(format!("the genre already has regions called `{noun}`")));
        }
        let mut map = RegionMap {
            name: name.word.clone(),
            noun,
            dashed: false,
            rectangles: false,
            count: None,
            cells: None,
        };
        for (option, rest) in options {
            match option.as_str().to_ascii_lowercase().as_str() {
                "count" => {
                    map.count =
                        Some(Formula::read(rest, Wanted::Number, &mut self.formula_scope()?)?)
                }
                "cells" => map.cells = Some(self.read_bounds(rest)?),
                "dashed" => map.dashed = switch(rest)?,
                "rectangles" => map.rectangles = switch(rest)?,
                _ => return Err(unknown(option, &["count", "cells", "dashed", "rectangles"])),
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

    pub(super) fn declare_lines(
        &mut self,
        kind: EdgeKind,
        text: Text<'_>,
    ) -> Result<(), Diagnostic> {
        let (head, options) = head_and_options(text);
        let max = match (kind, head.range::<u8>()?.into_inner()) {
            (EdgeKind::Link, (0, max @ 1..=2)) | (EdgeKind::Border, (0, max @ 1)) => max,
            _ => return Err(head.expected("`0..1`, or `0..2` for links that may be double")),
        };
        let mut set = LineSet { kind, max, as_walls: false };
        for (option, rest) in options {
            option.choice(&[("walls", ())])?;
            if kind == EdgeKind::Link {
                return Err(option.diagnostic("only borders can be walls"));
            }
            set.as_walls = switch(rest)?;
        }
        self.lines.retain(|other| other.kind != kind);
        self.lines.push(set);
        self.lines.sort_by_key(|set| set.kind);
        Ok(())
    }

    pub(super) fn declare_hidden(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let Some((head, values)) = text.as_str().split_once(':') else {
            let diagnostic = text.diagnostic("a hidden value needs its bounds");
            return Err(diagnostic.help("as in `hidden colour per cell: 1..9`"));
        };
        let (names, per) =
            self.names_per(text.part(head).trim(), "hidden colour per cell: 1..9")?;
        let values = self.read_values(text.part(values).trim())?;
        for word in names {
            let meaning =
                Meaning::Table(Table::Hidden(self.hidden.len()), table_type(per, Type::Number));
            self.scope.declare(&syntax::name(word)?, meaning)?;
            self.hidden.push(HiddenSet { per, values: values.clone() });
        }
        Ok(())
    }

    /// `left, right per row`
    fn names_per<'a>(
        &self,
        head: Text<'a>,
        example: &str,
    ) -> Result<(Vec<Text<'a>>, Per), Diagnostic> {
        let words: Vec<Text> = head.cells().collect();
        let (names, place) = match &words[..] {
            [names @ .., per, place]
                if !names.is_empty() && per.as_str().eq_ignore_ascii_case("per") =>
            {
                (names, *place)
            }
            _ => {
                return Err(head.expected("`NAME per PLACE`").help(format!("as in `{example}`")));
            }
        };
        Ok((names.to_vec(), self.per(place)?))
    }

    pub(super) fn declare_clues(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let (head, options) = head_and_options(text);
        let (names, per) = self.names_per(head, "clue left, right per row")?;
        let (shape, side) = self.clue_options(per, options)?;
        for word in names {
            let name = syntax::name(word)?;
            let side = side.or(side_named(word, per).ok()).unwrap_or(shape.side);
            let set = ClueSet { name: name.word.clone(), side, ..shape.clone() };
            self.declare(
                &name,
                Meaning::Table(Table::Clues(self.clues.len()), table_type(per, clue_type(&set))),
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
            spellings: Vec::new(),
            list: false,
            has_number: false,
            bounds: None,
            always: false,
        };
        let (mut side, mut may_be_bare) = (None, false);
        for (option, mut rest) in options {
            let word = option.as_str().to_ascii_lowercase();
            if let ("number" | "list", Some(before)) = (word.as_str(), before_or_nothing(rest)) {
                (rest, may_be_bare) = (before, true);
            }
            match word.as_str() {
                "number" if rest.as_str().is_empty() => set.has_number = true,
                "number" => (set.has_number, set.bounds) = (true, Some(self.read_bounds(rest)?)),
                "symbols" => set.symbols = clue_symbols(rest)?,
                "list" => set.list = switch(rest)?,
                "always" => set.always = switch(rest)?,
                "at" => side = Some(side_named(rest, per)?),
                _ => return Err(unknown(option, &["number", "symbols", "list", "always", "at"])),
            }
            let on_a_line = matches!(per, Per::Row | Per::Column | Per::Cell);
            if set.list && (set.has_number || !set.symbols.is_empty() || !on_a_line) {
                return Err(option.diagnostic(
                    "a list is a clue of a row, column or cell, with no number or symbol",
                ));
            }
        }
        set.has_number |= !set.list && set.symbols.is_empty();
        if may_be_bare {
            let spelt = set.symbols.iter().filter(|spellings| !spellings[0].is_empty()).cloned();
            set.symbols = spelt.chain([vec![String::new()], vec![String::new()]]).collect();
        } else {
            set.always |= set.unmarked().is_some();
        }
        set.spellings = set.symbols.concat();
        Ok((set, side))
    }
}

fn table_type(per: Per, member: Type) -> Arc<TableType> {
    Arc::new(TableType {
        place: if per == Per::Cell { Wanted::Cell } else { Wanted::Group },
        member,
    })
}

fn clue_type(set: &ClueSet) -> Type {
    let figures = set.list.then_some(Type::Lengths).or(set.has_number.then_some(Type::Number));
    match figures {
        Some(figures) if set.symbols.is_empty() => figures,
        _ => Type::Symbol { symbols: set.symbols.clone(), with: figures.map(Box::new) },
    }
}

fn side_named(word: Text<'_>, per: Per) -> Result<Direction, Diagnostic> {
    match per {
        Per::Row => word.choice(&[("left", Direction::Left), ("right", Direction::Right)]),
        Per::Column => word.choice(&[("top", Direction::Up), ("bottom", Direction::Down)]),
        _ => Err(word.diagnostic("only the clues of rows and columns have a side")),
    }
}

/// What comes before a closing `or nothing`.
fn before_or_nothing(text: Text<'_>) -> Option<Text<'_>> {
    let (rest, last) = text.as_str().rsplit_once([' ', '\t'])?;
    let (before, or) = rest.trim_end().split_at_checked(rest.trim_end().len().checked_sub(2)?)?;
    let is_word = before.is_empty() || before.ends_with([' ', '\t']);
    (is_word && or.eq_ignore_ascii_case("or") && last.eq_ignore_ascii_case("nothing"))
        .then(|| text.part(before.trim_end()))
}

/// `+ - ×|* ÷|/`, perhaps followed by `or nothing`.
fn clue_symbols(text: Text<'_>) -> Result<Arc<[Vec<String>]>, Diagnostic> {
    let before = before_or_nothing(text).filter(|before| !before.as_str().is_empty());
    let (words, or_nothing) = (Vec::from_iter(before.unwrap_or(text).words()), before.is_some());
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
pub(super) fn head_and_options(
    text: Text<'_>,
) -> (Text<'_>, impl Iterator<Item = (Text<'_>, Text<'_>)>) {
    let all = text.as_str();
    let outside_brackets = |sign: char| {
        let mut depth = 0;
        move |c| {
            depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
            c == sign && depth <= 0
        }
    };
    let (head, options) = all.split_once(outside_brackets(':')).unwrap_or((all, &all[all.len()..]));
    let options =
        options.split(outside_brackets(',')).map(str::trim).filter(|option| !option.is_empty());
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

//! A genre's declarations: its settings, values, lines, regions, clues and hidden values.

use std::sync::Arc;

use super::Genre;
use crate::format::{Diagnostic, Text};
use crate::grid::{Direction, EdgeKind};
use crate::rules::Per;
use crate::rules::check::{Definition, Expected, Scope, Table, TableType, Type};
use crate::rules::formula::{Bounds, Formula};
use crate::rules::syntax::{
    Declaration, Line, Name, Node, Operator, Quantity, Syntax, declaration,
};

const MAX_SYMBOLS: usize = 256;
const MAX_SYMBOL_LENGTH: usize = 8;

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
    pub has_number: bool,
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
    /// `setting stars 1`. An inherited one gets a new default.
    pub(super) fn declare_setting(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let line = declaration(Line::Setting, text, "setting stars 1")?;
        let (name, default) = (line.name(), line.number(&Scope::default())?);
        if let Some(inherited) = self.settings.iter_mut().find(|(it, _)| *it == name.word) {
            inherited.1 = default;
            return Ok(());
        }
        let definition = Definition::Setting(self.settings.len());
        self.declare(name, definition.clone())?;
        self.settings.push((name.word.clone(), default));
        self.formula_scope.declare(name, definition)
    }

    pub(super) fn declare_values(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let line = declaration(Line::Values, text, "values 1..9")?;
        self.values = Some(line.range(&self.formula_scope)?);
        for option in &line.options {
            option.word(&["shaded"]).and(option.switch())?;
            (self.symbols, self.background) = (["·", "■"].map(String::from).into(), Some(0));
            self.task = Some("shade some of the cells".into());
        }
        Ok(())
    }

    /// A puzzle's own `values`.
    pub fn read_values(&self, text: Text<'_>) -> Result<Bounds, Diagnostic> {
        let line = declaration(Line::Values, text, "values 1..9")?;
        match line.options.first() {
            Some(option) => {
                Err(option.name().place.diagnostic("only a genre's values have options"))
            }
            None => line.range(&self.formula_scope),
        }
    }

    pub(super) fn declare_blocks(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let line = declaration(Line::Setting, text, "blocks runs 2..9")?;
        line.word(&["runs"]).map_err(|diagnostic| diagnostic.help("write `blocks runs 2..9`"))?;
        self.runs = Some(line.bounds(&self.formula_scope)?);
        Ok(())
    }

    pub(super) fn declare_lines(
        &mut self,
        kind: EdgeKind,
        text: Text<'_>,
    ) -> Result<(), Diagnostic> {
        let line = declaration(Line::Values, text, "links 0..1")?;
        let range = line.value()?.place.text();
        let max = match (kind, range.range::<u8>()?.into_inner()) {
            (EdgeKind::Link, (0, max @ 1..=2)) | (EdgeKind::Border, (0, max @ 1)) => max,
            _ => return Err(range.expected("`0..1`, or `0..2` for links that may be double")),
        };
        let mut set = LineSet { kind, max, as_walls: false };
        for option in &line.options {
            set.as_walls = option.word(&["walls"]).and(option.switch())?;
            if kind == EdgeKind::Link {
                return Err(option.name().place.diagnostic("only borders can be walls"));
            }
        }
        self.lines.retain(|other| other.kind != kind);
        self.lines.push(set);
        self.lines.sort_by_cached_key(|set| set.kind as usize);
        Ok(())
    }

    pub(super) fn declare_regions(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let line = declaration(Line::Regions, text, "regions cages: cells 2..5")?;
        let Name { word: name, place } = line.name().clone();
        let noun = singular(&name).into();
        if self.regions.iter().any(|map| map.noun == noun) {
            return Err(place.diagnostic(format!("the genre already has regions called `{noun}`")));
        }
        let mut map =
            RegionMap { name, noun, dashed: false, rectangles: false, count: None, cells: None };
        for option in &line.options {
            match option.word(&["count", "cells", "dashed", "rectangles"])? {
                "count" => map.count = Some(option.number(&self.formula_scope)?),
                "cells" => map.cells = Some(option.bounds(&self.formula_scope)?),
                "dashed" => map.dashed = option.switch()?,
                _ => map.rectangles = option.switch()?,
            }
        }
        if map.count.is_none() && map.cells.is_none() {
            let help =
                format!("write `regions {0}: cells 2..5` or `regions {0}: count 6`", map.name);
            return Err(text
                .diagnostic("a generator needs to know how to draw these regions")
                .help(help));
        }
        self.declare(line.name(), Definition::Regions(self.regions.len()))?;
        self.regions.push(map);
        Ok(())
    }

    pub(super) fn declare_hidden(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let line = declaration(Line::Hidden, text, "hidden colour per cell: 1..9")?;
        let set = HiddenSet {
            per: self.per(line.place.unwrap_or(text), Some(("vertex", Per::Vertex)))?,
            values: line.range(&self.formula_scope)?,
        };
        for name in &line.names {
            let table = Table::Hidden(self.hidden.len());
            self.scope
                .declare(name, Definition::Table(table, table_type(set.per, Type::Number)))?;
            self.hidden.push(set.clone());
        }
        Ok(())
    }

    pub(super) fn declare_clues(&mut self, text: Text<'_>) -> Result<(), Diagnostic> {
        let line = declaration(Line::Clue, text, "clue left, right per row")?;
        let per = self.per(line.place.unwrap_or(text), None)?;
        for name in &line.names {
            let set = self.clue_set(name, per, &line.options)?;
            let table = Table::Clues(self.clues.len());
            self.declare(name, Definition::Table(table, table_type(per, clue_type(&set))))?;
            if per == Per::Run && self.clues.iter().any(|other| other.per == Per::Run) {
                let message = "a run can have only one clue, written in the square before it";
                return Err(name.place.diagnostic(message));
            }
            self.clues.push(set);
        }
        Ok(())
    }

    fn per(&self, place: Text<'_>, other: Option<(&str, Per)>) -> Result<Per, Diagnostic> {
        let maps = self.regions.iter().enumerate().map(|(at, map)| (&*map.noun, Per::Region(at)));
        let fixed = [
            ("row", Per::Row),
            ("column", Per::Column),
            ("cell", Per::Cell),
            ("edge", Per::Edge),
            ("run", Per::Run),
        ];
        place.choice(&maps.chain(fixed).chain(other).collect::<Vec<_>>())
    }

    fn clue_set(
        &self,
        name: &Name,
        per: Per,
        options: &[Declaration],
    ) -> Result<ClueSet, Diagnostic> {
        let usual_side = if per == Per::Row { Direction::Left } else { Direction::Up };
        let side = side_named(name.place.text(), per).unwrap_or(usual_side);
        let (mut side, mut symbols, mut bounds) = (side, Vec::new(), None);
        let [mut has_number, mut list, mut always, mut unmarked, mut bare] = [false; 5];
        for option in options {
            match option.word(&["number", "symbols", "list", "always", "at"])? {
                "number" => {
                    bounds = option
                        .value
                        .as_ref()
                        .map(|it| Bounds::check(it, &self.formula_scope))
                        .transpose()?;
                    (has_number, bare) = (true, option.or_nothing);
                }
                "list" => (list, bare) = (option.has_no_value()?, option.or_nothing),
                "symbols" => (symbols, unmarked) = (clue_symbols(option)?, option.or_nothing),
                "always" => always = option.switch()?,
                _ => side = side_named(option.value()?.place.text(), per)?,
            }
            let takes_lists = matches!(per, Per::Row | Per::Column | Per::Cell);
            if list && (has_number || !symbols.is_empty() || !takes_lists) {
                let message = "a list is a clue of a row, column or cell, with no number or symbol";
                return Err(option.name().place.diagnostic(message));
            }
        }
        has_number |= !list && symbols.is_empty();
        always |= unmarked && !bare;
        symbols.extend(vec![vec![String::new()]; if bare { 2 } else { unmarked.into() }]);
        let (name, spellings, symbols) = (name.word.clone(), symbols.concat(), symbols.into());
        Ok(ClueSet { name, per, side, symbols, spellings, list, has_number, bounds, always })
    }
}

impl Declaration<'_> {
    /// Only for an option, or for a line that the grammar starts with a name.
    fn name(&self) -> &Name {
        &self.names[0]
    }

    /// Which of the known words an option starts with.
    fn word(&self, known: &[&'static str]) -> Result<&'static str, Diagnostic> {
        let Name { word, place } = self.name();
        known.iter().copied().find(|it| it == word).ok_or_else(|| {
            place
                .diagnostic(format!("unknown option `{word}`"))
                .suggest(word, known.iter().copied())
        })
    }

    fn has_no_value(&self) -> Result<bool, Diagnostic> {
        self.value
            .as_ref()
            .map_or(Ok(true), |it| Err(it.place.text().expected("`,` before the next option")))
    }

    /// An option that is only a word.
    fn switch(&self) -> Result<bool, Diagnostic> {
        if self.or_nothing {
            return Err(self
                .name()
                .place
                .diagnostic("`or nothing` follows `number`, `symbols` or `list`"));
        }
        self.has_no_value()
    }

    fn value(&self) -> Result<&Quantity, Diagnostic> {
        self.value.as_ref().ok_or_else(|| {
            self.name().place.diagnostic(format!("`{}` needs a value", self.name().word))
        })
    }

    fn number(&self, scope: &Scope) -> Result<Formula, Diagnostic> {
        match self.value()? {
            Quantity { is_open: true, place, .. } => Err(place.text().expected("one number")),
            Quantity { node, .. } => Formula::check(node, Expected::Number, scope),
        }
    }

    fn bounds(&self, scope: &Scope) -> Result<Bounds, Diagnostic> {
        Bounds::check(self.value()?, scope)
    }

    /// Bounds that are written with both ends.
    fn range(&self, scope: &Scope) -> Result<Bounds, Diagnostic> {
        match self.value()? {
            Quantity {
                node: Node { syntax: Syntax::Operation(Operator::Range, _), .. }, ..
            } => self.bounds(scope),
            other => Err(other.place.text().expected("a range such as 1..9")),
        }
    }
}

fn table_type(per: Per, member: Type) -> Arc<TableType> {
    Arc::new(TableType {
        place: if per == Per::Cell { Expected::Cell } else { Expected::Group },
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

/// `+ - ×|* ÷|/`: the spellings of each symbol.
fn clue_symbols(option: &Declaration) -> Result<Vec<Vec<String>>, Diagnostic> {
    let words = option.symbols.iter();
    let spellings = words.map(|&word| word.as_str().split('|').map(move |it| word.part(it)));
    check_symbols(option.name().place.text(), spellings.clone().flatten())?;
    Ok(spellings.map(|all| all.map(|it| it.as_str().to_string()).collect()).collect())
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
        if word.is_empty() || word.contains(is_special) || word.chars().count() > MAX_SYMBOL_LENGTH
        {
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

fn singular(plural: &str) -> String {
    let hisses = ["xes", "ches", "shes", "sses"].iter().any(|ending| plural.ends_with(ending));
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => plural.strip_suffix(if hisses { "es" } else { "s" }).unwrap_or(plural).to_string(),
    }
}

//! A genre: a named set of rules, with the clues and regions that its puzzles have.

mod built_in;
mod declarations;
mod look;

pub(super) use built_in::root;
pub use built_in::{BUILT_IN_GENRES, built_in_genre, built_in_name, built_in_names, variant};
pub use declarations::{ClueSet, HiddenSet, LineSet, RegionMap};

use std::sync::Arc;

use super::block::{BLOCKS, PuzzleRules, Rule, read_patterns, read_rules};
use super::check::{Definition, Expected, Scope};
use super::formula::{Bounds, Formula};
use super::placing::Placing;
use super::syntax::{self, Name};
use super::{Givens, Per};
use crate::format::{Diagnostic, Place, Section, SizeLimits, Text};
use crate::grid::{EdgeKind, Size};

/// The longest side of a board, unless its genre has a `limit`, and the highest limit.
const USUAL_LIMIT: usize = 64;
pub(super) const HIGHEST_LIMIT: usize = 200;

const DECLARATIONS: &[&str] = &[
    "limit",
    "task",
    "links",
    "borders",
    "hidden",
    "aliases",
    "generate",
    "values",
    "symbols",
    "background",
    "givens",
    "needs",
    "setting",
    "regions",
    "clue",
    "blocks",
    "look",
    "rules",
    "patterns",
];

/// The names that a puzzle of any genre may hold, besides those that every kind takes.
const PUZZLE_NAMES: [&str; 4] = ["values", "board", "rules", "solution"];

#[derive(Clone, Debug, Default)]
pub struct Genre {
    pub name: String,
    /// Other names for it, in lower case. They are not inherited.
    pub aliases: Vec<String>,
    pub summary: String,
    /// What a player is to do, which opens the list of rules.
    pub task: Option<String>,
    /// Its own section, as it was written.
    pub source: String,
    /// Its section and those of its ancestors, but for the built-in ones.
    pub definitions: Option<Arc<str>>,
    /// Its `genre` line, unless it is built in.
    pub heading: Option<Place>,
    /// The usual size.
    pub size: Option<Size>,
    /// The value that a player may leave unwritten.
    pub background: Option<i64>,
    pub regions: Vec<RegionMap>,
    pub clues: Vec<ClueSet>,
    /// What the player draws on. Links come first.
    pub lines: Vec<LineSet>,
    pub look: look::Look,
    pub(super) hidden: Vec<HiddenSet>,
    limit: Option<usize>,
    pub(super) values: Option<Bounds>,
    pub symbols: Arc<[String]>,
    pub(super) givens: Option<Givens>,
    pub(super) needs: Vec<Formula>,
    /// Each with its default.
    pub(super) settings: Vec<(String, Formula)>,
    /// The lengths of the runs between the blocked squares that a generator draws.
    pub(super) runs: Option<Bounds>,
    pub(super) rules: Vec<Rule>,
    pub(super) patterns: Vec<Rule>,
    pub(super) placings: Vec<Arc<Placing>>,
    /// The names that its rules see.
    scope: Scope,
    /// Those that the formulas in its declarations see, which are the settings.
    formula_scope: Scope,
}

impl Genre {
    /// Reads a user's `genre` section. `find` gives the genres that it may extend, and `known`
    /// their names.
    pub fn read(
        section: &Section,
        find: impl Fn(&str) -> Option<Arc<Self>>,
        known: impl Fn() -> Vec<String>,
    ) -> Result<Self, Diagnostic> {
        let parent = match heading(section)? {
            (_, None) => root(),
            (_, Some(parent)) => find(&parent.as_str().to_ascii_lowercase()).ok_or_else(|| {
                let diagnostic =
                    parent.diagnostic(format!("there is no genre `{parent}` to extend"));
                diagnostic.suggest(parent.as_str(), known().iter().map(String::as_str))
            })?,
        };
        let mut genre = parent.extended(section)?;
        let earlier =
            parent.definitions.as_ref().map_or(String::new(), |text| format!("{text}\n\n"));
        genre.heading = Some(section.subject().place());
        genre.definitions = Some(format!("{earlier}{}", genre.source).into());
        Ok(genre)
    }

    fn extended(&self, section: &Section) -> Result<Self, Diagnostic> {
        if let Some(board) =
            section.names().find(|name| name.as_str().eq_ignore_ascii_case("board"))
        {
            let diagnostic = board.diagnostic("a genre has no board");
            return Err(diagnostic.help("start a puzzle of it first, with a line `puzzle NAME`"));
        }
        section.allow(DECLARATIONS)?;
        let name = genre_name(heading(section)?.0)?;
        let mut genre = Self { name, source: own_text(section), ..self.clone() };
        let aliases = section.settings("aliases").flat_map(Text::cells);
        let aliases = aliases.filter(|word| !word.as_str().is_empty()).map(genre_name);
        genre.aliases = aliases.collect::<Result<_, _>>()?;
        genre.summary = section.value("note", Text::quoted)?.unwrap_or_default();
        genre.limit = section.value("limit", read_limit)?.or(genre.limit);
        genre.size = section.size(None, genre.limits())?.or(genre.size);
        section.settings("setting").try_for_each(|text| genre.declare_setting(text))?;
        genre.read_settings(section)?;
        for (name, kind) in [("links", EdgeKind::Link), ("borders", EdgeKind::Border)] {
            section.value(name, |text| genre.declare_lines(kind, text))?;
        }
        section.settings("regions").try_for_each(|text| genre.declare_regions(text))?;
        section.settings("clue").try_for_each(|text| genre.declare_clues(text))?;
        section.settings("hidden").try_for_each(|text| genre.declare_hidden(text))?;
        section.block("look")?.map_or(Ok(()), |block| genre.read_look(block))?;
        genre.rules.extend(read_rules(section, &BLOCKS, &mut genre.scope, &mut genre.placings)?);
        genre.patterns.extend(read_patterns(section, &genre.scope)?);
        Ok(genre)
    }

    /// The same with its patterns in place of its rules.
    pub(super) fn only_patterns(&self) -> Self {
        Self { rules: self.patterns.clone(), ..self.clone() }
    }

    fn read_settings(&mut self, section: &Section) -> Result<(), Diagnostic> {
        const GIVENS: [(&str, Givens); 3] = [
            ("never", Givens::Never),
            ("sparingly", Givens::Sparingly),
            ("freely", Givens::Freely),
        ];
        section.value("values", |text| self.declare_values(text))?;
        self.task = section.value("task", Text::quoted)?.or(self.task.take());
        self.background = section.value("background", Text::number)?.or(self.background);
        self.givens = section.value("givens", |text| text.choice(&GIVENS))?.or(self.givens);
        if let Some(text) = section.setting("symbols")? {
            self.symbols = declarations::value_symbols(text)?;
        }
        section.value("blocks", |text| self.declare_blocks(text))?;
        for text in section.settings("needs") {
            let need = syntax::formula(text)?;
            self.needs.push(Formula::check(&need, Expected::Condition, &self.formula_scope)?);
        }
        Ok(())
    }

    /// Takes a name that puzzles will write, and that rules will read.
    fn declare(&mut self, name: &Name, definition: Definition) -> Result<(), Diagnostic> {
        let word = name.word.as_str();
        if !word.is_ascii() || word.starts_with('_') {
            return Err(name
                .place
                .diagnostic("a name that puzzles write starts with a letter, and is ASCII"));
        }
        if self.own_names().any(|it| it == word) || Section::is_reserved(word) {
            return Err(name
                .place
                .diagnostic(format!("the name `{word}` is taken"))
                .help("choose another"));
        }
        self.scope.declare(name, definition)
    }

    /// A puzzle's own rules, which may use all that the genre declares.
    pub fn read_puzzle_rules(
        &self,
        section: &Section,
    ) -> Result<Option<Arc<PuzzleRules>>, Diagnostic> {
        let blocks = if self.takes_taste() { &BLOCKS } else { &BLOCKS[..1] };
        PuzzleRules::in_scope(section, blocks, &self.scope)
    }

    pub fn setting_names(&self) -> impl Iterator<Item = &str> {
        self.settings.iter().map(|(name, _)| name.as_str())
    }

    pub fn limits(&self) -> SizeLimits {
        let longest_side = self.limit.unwrap_or(USUAL_LIMIT);
        SizeLimits { shortest_side: 1, longest_side, fewest_squares: 1 }
    }

    /// The settings and blocks that its puzzles may hold.
    pub fn puzzle_names(&self) -> Vec<&str> {
        let (taste, walls) =
            (self.takes_taste().then_some("generate"), self.takes_walls().then_some("walls"));
        self.own_names().chain(taste).chain(walls).collect()
    }

    /// Whether a puzzle's `generate` is a generator's taste, and nothing of the genre's own.
    pub fn takes_taste(&self) -> bool {
        self.own_names().all(|name| name != "generate")
    }

    /// Whether a puzzle's `walls` are borders inside its regions, and nothing of the genre's own.
    pub fn takes_walls(&self) -> bool {
        !self.regions.is_empty() && self.own_names().all(|name| name != "walls")
    }

    /// Whether its rules can ask which cells have a clue.
    pub fn has_placements(&self) -> bool {
        self.clues.iter().any(|set| set.per == Per::Cell && set.unmarked().is_some())
    }

    fn own_names(&self) -> impl Iterator<Item = &str> {
        let lines = (!self.lines.is_empty()).then_some("lines");
        let regions = self.regions.iter().map(|map| map.name.as_str());
        let clues = self.clues.iter().map(|set| set.name.as_str());
        PUZZLE_NAMES
            .into_iter()
            .chain(lines)
            .chain(self.setting_names())
            .chain(regions)
            .chain(clues)
    }

    /// Whether its values have symbols, each of one character.
    pub fn has_one_letter_symbols(&self) -> bool {
        !self.symbols.is_empty() && self.symbols.iter().all(|symbol| symbol.chars().count() == 1)
    }

    /// Whether a generator draws regions or blocked squares for it.
    pub fn has_drawn_layout(&self) -> bool {
        !self.regions.is_empty() || self.runs.is_some()
    }
}

fn read_limit(text: Text<'_>) -> Result<usize, Diagnostic> {
    let side = Some(text.number()?).filter(|side| (1..=HIGHEST_LIMIT).contains(side));
    side.ok_or_else(|| text.expected(format!("the longest side of a board, up to {HIGHEST_LIMIT}")))
}

/// The genre's name, and that of the one it extends.
pub fn heading(section: &Section) -> Result<(Text<'_>, Option<Text<'_>>), Diagnostic> {
    let words: Vec<Text> = section.subject().words().take(4).collect();
    let (name, parent) = match words[..] {
        [name] => (name, None),
        [name, link, parent] if link.as_str().eq_ignore_ascii_case("extends") => {
            (name, Some(parent))
        }
        _ => return Err(section.diagnostic("expected `genre NAME` or `genre NAME extends OTHER`")),
    };
    Ok((name, parent))
}

pub fn genre_name(name: Text<'_>) -> Result<String, Diagnostic> {
    if !name.as_str().chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') {
        return Err(name.diagnostic("a genre's name has only letters, digits, `-` and `_`"));
    }
    Ok(name.as_str().to_ascii_lowercase())
}

/// The section, without the comments at its end, which belong to what follows.
pub fn own_text(section: &Section) -> String {
    let mut text = section.text().as_str().trim();
    while let Some((before, last)) = text.rsplit_once('\n')
        && last.trim_start().starts_with("//")
    {
        text = before.trim_end();
    }
    text.to_string()
}

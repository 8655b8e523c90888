//! The genres of move puzzles that a file can name: those that it has defined, and the built-in ones.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::generate::Recipe;
use super::level::Floor;
use super::notation::{self, LIMITS};
use super::puzzle::Puzzle;
use super::rules::Rules;
use crate::engine::{Board, Kind};
use crate::format::{Diagnostic, Section, Text};
use crate::grid::{Grid, Size};
use crate::rules::{genre_name, heading, own_text};

const USUAL_SIZE: Size = Size::new(7, 7);
const NAMES: [&str; 6] = ["aliases", "note", "size", "play", "floor", "generate"];

const BUILT_IN: [&str; 5] = [
    include_str!("../../boards/genres/rush-hour.pz"),
    include_str!("../../boards/genres/klotski.pz"),
    include_str!("../../boards/genres/sokoban.pz"),
    include_str!("../../boards/genres/peg-solitaire.pz"),
    include_str!("../../boards/genres/lights-out.pz"),
];

#[derive(Clone)]
pub struct Genre {
    pub name: String,
    aliases: Vec<String>,
    summary: String,
    pub size: Size,
    pub rules: Arc<Rules>,
    /// The walls and marks of generated boards of the genre's own size.
    pub floor: Option<Grid<Floor>>,
    pub recipe: Recipe,
    source: String,
    /// Its text and that of its ancestors, for as far as those are not built in.
    pub definitions: Option<Arc<str>>,
}

impl Genre {
    fn read(section: &Section, parent: Option<&Self>) -> Result<Self, Diagnostic> {
        if let Some(name) =
            section.names().find(|name| !NAMES.contains(&&*name.as_str().to_ascii_lowercase()))
        {
            let message = format!("a genre of moves has no `{name}`");
            return Err(name.diagnostic(message).suggest(name.as_str(), NAMES));
        }
        let mut rules = parent.map(|it| Rules::clone(&it.rules)).unwrap_or_default();
        section.block("play")?.map(|block| rules.read(block)).transpose()?;
        let floor = section
            .block("floor")?
            .map(|block| notation::floor(&rules, block, None))
            .transpose()?;
        let size = section.size(floor.as_ref().map(Grid::size), LIMITS)?;
        let recipe =
            section.block("generate")?.map(|block| Recipe::read(&rules, block)).transpose()?;
        let source = own_text(section);
        let inherited = parent.and_then(|it| it.definitions.as_deref());
        Ok(Self {
            name: genre_name(heading(section)?.0)?,
            aliases: section
                .settings("aliases")
                .flat_map(Text::words)
                .map(genre_name)
                .collect::<Result<_, _>>()?,
            summary: section.value("note", Text::quoted)?.unwrap_or_default(),
            size: size.or(parent.map(|it| it.size)).unwrap_or(USUAL_SIZE),
            rules: Arc::new(rules),
            floor: floor.or_else(|| parent?.floor.clone()),
            recipe: recipe.or_else(|| Some(parent?.recipe.clone())).unwrap_or_default(),
            definitions: Some(
                Vec::from_iter(inherited.into_iter().chain([&*source])).join("\n\n").into(),
            ),
            source,
        })
    }

    fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.aliases.iter().any(|alias| alias == name)
    }
}

fn built_in() -> &'static [Arc<Genre>] {
    static PARSED: OnceLock<[Arc<Genre>; BUILT_IN.len()]> = OnceLock::new();
    PARSED.get_or_init(|| {
        BUILT_IN.map(|text| {
            // A checkout may have turned the line ends into CRLF.
            let section = Section::from_text("<built in>", &text.replace('\r', ""));
            match section.and_then(|section| Genre::read(&section, None)) {
                Ok(genre) => Arc::new(Genre { definitions: None, ..genre }),
                Err(diagnostic) => panic!("a built-in genre is invalid: {}", diagnostic.message()),
            }
        })
    })
}

#[derive(Default)]
pub struct MoveGenres {
    defined: BTreeMap<String, Arc<Genre>>,
}

impl MoveGenres {
    /// Reads a `genre` section if it has a `play` block, or extends a genre that has one. A parent
    /// that `is_other` belongs to another kind of genre, which hides a built-in one of its name.
    pub fn define(
        &mut self,
        section: &Section,
        is_other: impl Fn(&str) -> bool,
    ) -> Result<Option<Arc<dyn Kind>>, Diagnostic> {
        let (name, parent_name) = heading(section)?;
        let parent = parent_name.and_then(|name| {
            let name = name.as_str().to_ascii_lowercase();
            self.own(&name)
                .or_else(|| built_in().iter().find(|it| it.answers_to(&name) && !is_other(&name)))
        });
        if parent.is_none()
            && !section.names().any(|name| name.as_str().eq_ignore_ascii_case("play"))
        {
            self.defined.remove(&name.as_str().to_ascii_lowercase());
            return Ok(None);
        }
        if let (None, Some(name)) = (parent, parent_name) {
            let known = self.names();
            let diagnostic = name.diagnostic(format!("`{name}` is not a genre of moves"));
            return Err(diagnostic.suggest(name.as_str(), known.iter().map(String::as_str)));
        }
        let genre = Arc::new(Genre::read(section, parent.map(|it| &**it))?);
        self.defined.insert(genre.name.clone(), genre.clone());
        Ok(Some(Arc::new(GenreKind(genre))))
    }

    fn own(&self, name: &str) -> Option<&Arc<Genre>> {
        self.defined.get(name).or_else(|| self.defined.values().find(|it| it.answers_to(name)))
    }

    /// One of the file's own. `name` is in lower case, and may be an alias.
    pub fn find_defined(&self, name: &str) -> Option<Arc<dyn Kind>> {
        Some(Arc::new(GenreKind(self.own(name)?.clone())))
    }

    pub fn find_built_in(name: &str) -> Option<Arc<dyn Kind>> {
        Some(Arc::new(GenreKind(built_in().iter().find(|it| it.answers_to(name))?.clone())))
    }

    pub fn names(&self) -> Vec<String> {
        let kept = built_in().iter().filter(|it| !self.defined.contains_key(&it.name));
        kept.chain(self.defined.values()).map(|genre| genre.name.clone()).collect()
    }
}

struct GenreKind(Arc<Genre>);

impl Kind for GenreKind {
    fn name(&self) -> &str {
        &self.0.name
    }

    fn summary(&self) -> &str {
        &self.0.summary
    }

    fn read(&self, section: &Section) -> Result<Arc<dyn Board>, Diagnostic> {
        Ok(Arc::new(notation::read(&self.0, section)?))
    }

    fn template(&self) -> Result<Arc<dyn Board>, Diagnostic> {
        Ok(Arc::new(Puzzle::template(&self.0, self.0.size)))
    }

    fn source(&self) -> Option<&str> {
        Some(&self.0.source)
    }
}

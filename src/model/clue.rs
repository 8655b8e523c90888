//! Clues: variables that a puzzle fixes by showing them.

use std::sync::Arc;

use super::{ANY_LENGTH, Assignment, Site, Var};

/// No clue's number is further from zero, so that two of them can be multiplied.
pub const LARGEST_CLUE: i64 = 999_999_999;

/// A place in [`super::Model::clues`].
pub type ClueId = usize;

/// What may be written at one site: a number, a symbol, a list, or a symbol with one of the others.
#[derive(Clone, Debug)]
pub struct Clue {
    /// Which of the genre's clue declarations it belongs to.
    pub set: usize,
    pub site: Site,
    /// Its value is a place in `symbols`.
    pub symbol: Option<Var>,
    pub number: Option<Var>,
    /// A list of run lengths.
    pub list: Option<Var>,
    /// Each symbol's spellings. It is shown by the first, which may be empty.
    pub symbols: Arc<[Vec<String>]>,
    /// The symbol that says that there is no clue here, if that tells the player something. With
    /// it, the number or list has no value; with another, a hidden one is shown as `?`.
    pub nothing: Option<i64>,
    /// Whether a generator has to show all of it.
    pub always: bool,
}

impl Clue {
    pub fn vars(&self) -> impl Iterator<Item = Var> + Clone + use<> {
        [self.symbol, self.number, self.list].into_iter().flatten()
    }

    /// The symbol of a clue that is either in a cell or not, as an island or a tree is. Such clues
    /// shape the answer, so a generator chooses the two together.
    pub fn placement(&self) -> Option<Var> {
        self.symbol.filter(|_| self.nothing.is_some() && matches!(self.site, Site::Cell(_)))
    }

    pub fn is_absent(&self, values: &Assignment) -> bool {
        self.nothing.is_some() && self.symbol.and_then(|var| values[var]) == self.nothing
    }

    /// As a player sees it: `12+`, `3 1 2`, `<` or `?`. It is empty if nothing is shown.
    pub fn text(&self, values: &Assignment) -> String {
        self.spelled(values, |spellings| &spellings[0])
    }

    /// The same, with a choice among the spellings of its symbol. A list of no runs is `0`.
    pub fn spelled(&self, values: &Assignment, spelling: fn(&[String]) -> &String) -> String {
        let length = |&run: &usize| if run == ANY_LENGTH { "?".into() } else { run.to_string() };
        let has_more = self.number.or(self.list).is_some();
        let figures = match self.list.and_then(|var| values.list(var)).map(|list| &list[..]) {
            Some([]) => "0".to_string(),
            Some(list) => list.iter().map(length).collect::<Vec<_>>().join(" "),
            None => match self.number.and_then(|var| values[var]) {
                Some(number) => number.to_string(),
                None if has_more && self.nothing.is_some() && !self.is_absent(values) => "?".into(),
                None => String::new(),
            },
        };
        let symbol = self.symbol.and_then(|var| self.symbols.get(values[var]? as usize));
        figures + symbol.map_or("", |spellings| spelling(spellings))
    }
}

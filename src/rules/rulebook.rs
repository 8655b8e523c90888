//! A genre's rules and a puzzle's own, at one size.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::block::{PuzzleRules, Rule};
use super::expand::{Bindings, expand, with_settings};
use super::formula::{Bounds, Formula, FormulaInputs};
use super::genre::{ClueSet, HIGHEST_LIMIT, LineSet, RegionMap};
use super::{Blocks, Genre, Givens, Layout, Plan, Precedent, Recipe, RegionPlan};
use crate::format::{Diagnostic, counted};
use crate::grid::{Cell, Edge, EdgeKind, Grid, Size};
use crate::model::{Assignment, Clue, LARGEST_CLUE, Layer, MAX_VALUES, Model, Site};

const ANY_NUMBER: RangeInclusive<i64> = -LARGEST_CLUE..=LARGEST_CLUE;

/// What a puzzle changes of its genre, or adds to it.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub values: Option<Bounds>,
    /// For each of the genre's settings, unless its default holds.
    pub settings: Vec<Option<i64>>,
    pub extra: Option<Arc<PuzzleRules>>,
}

#[derive(Clone, Debug)]
pub struct Rulebook {
    pub genre: Arc<Genre>,
    pub overrides: Overrides,
    pub plan: Plan,
    pub settings: Vec<(String, i64)>,
    /// For each of the genre's clue sets, the bounds of its number if it has one.
    clue_numbers: Vec<Option<RangeInclusive<i64>>>,
}

impl Overrides {
    /// Whether the two were written alike.
    pub fn is_same(&self, other: &Self) -> bool {
        let [values, other_values] =
            [self, other].map(|it| it.values.as_ref().map(|values| values.text().as_str()));
        let [texts, other_texts] = [self, other].map(|it| it.extra.as_ref().map(|it| &it.texts));
        self.settings == other.settings && values == other_values && texts == other_texts
    }

    fn settings_at(&self, genre: &Genre, size: Size) -> Result<Vec<(String, i64)>, Diagnostic> {
        let settings = genre.settings.iter().enumerate().map(|(at, (name, default))| {
            let chosen = self.settings.get(at).copied().flatten();
            let value = chosen.map_or_else(|| default_setting(default, size), Ok);
            Ok((name.clone(), value.map_err(|diagnostic| genre.misfit(&diagnostic, size))?))
        });
        settings.collect()
    }

    /// What a cell may hold on a board of this size, unless the genre has only lines. Where there
    /// is no layout yet, regions are taken to be as large as a generator may draw them.
    pub fn values_at(
        &self,
        genre: &Genre,
        size: Size,
        layout: Option<&Layout>,
    ) -> Result<Option<RangeInclusive<i64>>, Diagnostic> {
        let Some(bounds) = self.values.as_ref().or(genre.values.as_ref()) else {
            let help = "say what a cell may hold, as in `values 1..9`, or what is drawn, as in `links 0..1`";
            return if genre.lines.is_empty() {
                Err(Diagnostic::new("`values` is missing").help(help))
            } else {
                Ok(None)
            };
        };
        let settings = self.settings_at(genre, size)?;
        let values = genre.inputs(size, &settings, layout).and_then(|it| domain(bounds, it));
        values.map(Some).map_err(|diagnostic| {
            if self.values.is_some() { diagnostic } else { genre.misfit(&diagnostic, size) }
        })
    }
}

/// The values of a variable that a solver fills in.
fn domain(bounds: &Bounds, inputs: FormulaInputs) -> Result<RangeInclusive<i64>, Diagnostic> {
    let values = bounds.range(inputs, ANY_NUMBER)?;
    match values.size_hint().0 {
        ..=MAX_VALUES => Ok(values),
        count => Err(bounds
            .text()
            .diagnostic(format!("{count} values are over the limit of {MAX_VALUES}"))),
    }
}

/// What a puzzle shows that bears on how its rules expand.
#[derive(Clone, Copy, Default)]
pub struct Shown<'a> {
    /// The links that a wall inside a region cuts.
    pub walls: &'a [Edge],
    /// Its clues. A generator leaves them out, since it has yet to place them.
    pub clues: Option<&'a Assignment>,
    pub precedent: Option<Precedent<'a>>,
}

impl Genre {
    fn inputs<'a>(
        &self,
        size: Size,
        settings: &'a [(String, i64)],
        layout: Option<&Layout>,
    ) -> Result<FormulaInputs<'a>, Diagnostic> {
        let inputs = FormulaInputs::new(size, settings);
        let drawn = layout.and_then(|it| it.regions.first()?.iter().map(Vec::len).max());
        let largest_region = match (drawn, self.regions.first().and_then(|map| map.cells.as_ref()))
        {
            (Some(largest), _) => largest,
            (None, Some(cells)) => *lengths(cells, inputs)?.end(),
            (None, None) => size.area(),
        };
        Ok(FormulaInputs { largest_region, ..inputs })
    }

    /// Rewords a mistake in the genre's own text that shows only at some sizes. The result has no
    /// location, so the loader points it at the puzzle that asked for that size.
    fn misfit(&self, diagnostic: &Diagnostic, size: Size) -> Diagnostic {
        let origin = diagnostic.location().filter(|_| self.definitions.is_some());
        let origin = origin
            .map_or(String::new(), |(file, line, column)| format!(" ({file}:{line}:{column})"));
        let moved = Diagnostic::new(format!(
            "in {} at {size}{origin}: {}",
            self.name,
            diagnostic.message()
        ));
        diagnostic.advice().into_iter().fold(moved, Diagnostic::help)
    }
}

impl Rulebook {
    pub fn new(genre: Arc<Genre>, size: Size, overrides: Overrides) -> Result<Self, Diagnostic> {
        let settings = overrides.settings_at(&genre, size)?;
        let inputs = FormulaInputs::new(size, &settings);
        let misfit = |diagnostic| genre.misfit(&diagnostic, size);
        for need in &genre.needs {
            if !need.truth(inputs).map_err(misfit)? {
                let (name, need) = (&genre.name, need.place().text().as_str());
                return Err(Diagnostic::new(format!("{name} cannot be {size}: it needs `{need}`")));
            }
        }
        let values = overrides.values_at(&genre, size, None)?;
        let has_values = values.is_some();
        let values = values.unwrap_or(0..=0);
        check_symbols_fit(&genre, &values)?;
        let clue_numbers = genre.clues.iter().map(|set| clue_numbers(set, inputs));
        let clue_numbers = clue_numbers.collect::<Result<_, _>>().map_err(misfit)?;
        let plan = plan(&genre, values, has_values, inputs).map_err(misfit)?;
        Ok(Self { genre, overrides, plan, settings, clue_numbers })
    }

    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.genre.rules.iter().chain(self.overrides.extra.iter().flat_map(|extra| &extra.rules))
    }

    /// Each rule in words, once.
    pub fn sentences(&self) -> Vec<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        let sentences = self
            .rules()
            .filter(|rule| !rule.is_taste && !rule.is_tip && seen.insert(&rule.sentence));
        sentences.map(|rule| with_settings(&rule.sentence, &self.settings)).collect()
    }

    /// How each value looks, unless they are plain numbers.
    pub fn symbols(&self) -> Arc<[String]> {
        self.genre.symbols.iter().take(self.plan.values.size_hint().0).cloned().collect()
    }

    /// Adds a puzzle's rules to what [`Self::variables`] gave for its layout.
    pub fn with_rules(
        &self,
        model: Model,
        layout: &Layout,
        shown: Shown,
    ) -> Result<Model, Diagnostic> {
        self.expanded(model, layout, shown, |rule| !rule.is_taste)
    }

    /// A model for each of the puzzle's own rules, with that rule alone.
    pub fn own_rules(&self, layout: &Layout, shown: Shown) -> Result<Vec<Model>, Diagnostic> {
        let bare = self.variables(layout)?;
        let own = self.rules().skip(self.genre.rules.len()).filter(|rule| !rule.is_taste);
        own.map(|rule| self.expanded(bare.clone(), layout, shown, |it| std::ptr::eq(it, rule)))
            .collect()
    }

    /// The model as far as it goes before any regions or runs are drawn.
    pub fn sketch(&self) -> Result<Model, Diagnostic> {
        let in_margin =
            |cell: Cell| self.genre.runs.is_some() && (cell.row() == 0 || cell.column() == 0);
        let regions = vec![Vec::new(); self.genre.regions.len()];
        let layout = Layout { blocked: Grid::from_fn(self.plan.size, in_margin), regions };
        let is_wanted = |rule: &Rule| !rule.reads_layout || !self.genre.has_drawn_layout();
        self.expanded(self.variables(&layout)?, &layout, Shown::default(), is_wanted)
    }

    /// The model of a layout, with its variables and clues but no rules.
    pub fn variables(&self, layout: &Layout) -> Result<Model, Diagnostic> {
        let (genre, size) = (&self.genre, self.plan.size);
        let cells = size.cells().filter(|&cell| !layout.blocked[cell]).collect();
        let mut model = Model::new(size, cells);
        if let Some(values) = self.overrides.values_at(genre, size, Some(layout))? {
            model = model.with_values(values);
            model.symbols = self.symbols();
        }
        for &set in &genre.lines {
            for edge in edges(set, &layout.blocked) {
                model.add_variable(Site::Edge(edge), Layer::Answer, 0..=set.max.into());
            }
        }
        for set in &genre.hidden {
            let values = domain(&set.values, genre.inputs(size, &self.settings, Some(layout))?);
            let values = values.map_err(|diagnostic| genre.misfit(&diagnostic, size))?;
            for site in set.per.sites(layout) {
                model.add_variable(site, Layer::Auxiliary, values.clone());
            }
        }
        for (at, (set, numbers)) in genre.clues.iter().zip(&self.clue_numbers).enumerate() {
            for site in set.per.sites(layout) {
                let layer = Layer::Clue(model.clues.len());
                let mut part = |values| model.add_variable(site, layer, values);
                let clue = Clue {
                    set: at,
                    site,
                    symbol: set.symbols.len().checked_sub(1).map(|last| part(0..=last as i64)),
                    number: numbers.clone().map(&mut part),
                    list: set.list.then(|| part(0..=0)),
                    symbols: set.symbols.clone(),
                    nothing: set.unmarked().map(|symbol| symbol as i64),
                    always: set.always,
                };
                model.clues.push(clue);
            }
        }
        Ok(model)
    }

    fn expanded(
        &self,
        mut model: Model,
        layout: &Layout,
        shown: Shown,
        wanted: impl Fn(&Rule) -> bool,
    ) -> Result<Model, Diagnostic> {
        let genre = &self.genre;
        let bindings = Bindings {
            largest_region: genre.inputs(model.size, &self.settings, Some(layout))?.largest_region,
            walls: shown.walls,
            placements: shown.clues,
            may_be_reused: shown.clues.is_none() && layout.regions.len() == 1,
            precedent: shown.precedent,
            lines: &genre.lines,
            hidden_sets: genre.hidden.iter().map(|set| set.per).collect(),
            region_nouns: genre.regions.iter().map(|map| map.noun.clone()).collect(),
            clue_sets: genre.clues.iter().map(|set| set.per).collect(),
            ..Bindings::plain(layout, &self.settings)
        };
        let rules: Vec<&Rule> = self.rules().filter(|rule| wanted(rule)).collect();
        let inherited = genre.rules.iter().filter(|rule| wanted(rule)).count();
        match expand(&mut model, &bindings, &rules) {
            Ok(()) => {
                model.patterns = self.pattern_source(layout, shown.walls);
                Ok(model)
            }
            Err(failed) if failed.rule < inherited && genre.definitions.is_none() => {
                Err(genre.misfit(&failed.diagnostic, model.size))
            }
            Err(failed) => Err(failed.diagnostic),
        }
    }
}

/// The edges that a player can draw on.
fn edges(set: LineSet, blocked: &Grid<bool>) -> impl Iterator<Item = Edge> {
    let size = blocked.size();
    let is_inner = move |edge: &Edge| edge.cells(size).filter(|&cell| !blocked[cell]).count() == 2;
    set.kind
        .edges(size)
        .filter(move |it| set.kind == EdgeKind::Border && !set.as_walls || is_inner(it))
}

impl Recipe for Rulebook {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn expand(&self, layout: &Layout, precedent: Option<Precedent>) -> Result<Arc<Model>, String> {
        let model = self.variables(layout);
        model
            .and_then(|model| {
                self.expanded(model, layout, Shown { precedent, ..Shown::default() }, |_| true)
            })
            .map(Arc::new)
            .map_err(|diagnostic| diagnostic.message().to_string())
    }
}

/// A written puzzle spells its settings out, so a default must be one that can be read back.
fn default_setting(formula: &Formula, size: Size) -> Result<i64, Diagnostic> {
    let value = formula.number(FormulaInputs::new(size, &[]))?;
    let too_large =
        |_| formula.place().diagnostic(format!("{value} is out of range for a setting"));
    i32::try_from(value).map(i64::from).map_err(too_large)
}

fn check_symbols_fit(genre: &Genre, values: &RangeInclusive<i64>) -> Result<(), Diagnostic> {
    let (name, count) = (&genre.name, values.size_hint().0);
    if (1..count).contains(&genre.symbols.len()) {
        let symbols = counted(genre.symbols.len(), "symbol");
        return Err(Diagnostic::new(format!("{name} has {symbols} for {count} values"))
            .help("list one symbol for each value"));
    }
    match genre.background.filter(|value| !values.contains(value)) {
        Some(value) => Err(Diagnostic::new(format!(
            "the background of {name}, {value}, is not among its values"
        ))),
        None => Ok(()),
    }
}

fn clue_numbers(
    set: &ClueSet,
    inputs: FormulaInputs,
) -> Result<Option<RangeInclusive<i64>>, Diagnostic> {
    let range = set.bounds.as_ref().map_or(Ok(ANY_NUMBER), |it| it.range(inputs, ANY_NUMBER))?;
    Ok(set.has_number.then_some(range))
}

fn plan(
    genre: &Genre,
    values: RangeInclusive<i64>,
    has_values: bool,
    inputs: FormulaInputs,
) -> Result<Plan, Diagnostic> {
    let usual = if genre.clues.is_empty() { Givens::Freely } else { Givens::Sparingly };
    Ok(Plan {
        size: inputs.size,
        values,
        givens: if has_values { genre.givens.unwrap_or(usual) } else { Givens::Never },
        regions: genre
            .regions
            .iter()
            .map(|map| region_plan(map, inputs))
            .collect::<Result<_, _>>()?,
        blocks: match &genre.runs {
            Some(runs) => Blocks::Drawn { runs: lengths(runs, inputs)? },
            None => Blocks::Fixed(Grid::filled(inputs.size, false)),
        },
    })
}

fn region_plan(map: &RegionMap, inputs: FormulaInputs) -> Result<RegionPlan, Diagnostic> {
    let count = map.count.as_ref().map(|formula| {
        let count = usize::try_from(formula.number(inputs)?).ok();
        let count = count.filter(|count| (1..=inputs.size.area()).contains(count));
        count.ok_or_else(|| {
            formula.place().diagnostic("the board cannot hold this number of regions")
        })
    });
    let cells = map.cells.as_ref().map(|cells| lengths(cells, inputs));
    Ok(RegionPlan {
        count: count.transpose()?,
        cells: cells.transpose()?,
        rectangles: map.rectangles,
    })
}

fn lengths(bounds: &Bounds, inputs: FormulaInputs) -> Result<RangeInclusive<usize>, Diagnostic> {
    let (low, high) = bounds.range(inputs, 1..=HIGHEST_LIMIT.pow(2) as i64)?.into_inner();
    Ok(low as usize..=high as usize)
}

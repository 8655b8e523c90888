//! `place 5 thermometer(line(3..5))`: marks that a generator draws afresh for each puzzle.
//!
//! A random walk is dealt out to the helper's arguments, and kept if the plain evaluator finds the
//! call true of a filled board. The calls become lines of the new puzzle's own `rules`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::block::{PuzzleRules, Rule};
use super::check::{Checker, Expected, Scope};
use super::expand::{Bindings, expand};
use super::syntax::{self, Literal, Node, Operator, Statement, Syntax};
use super::{Layout, Overrides, Rulebook};
use crate::format::{Diagnostic, Section, Source, Text};
use crate::grid::{Cell, Grid};
use crate::model::{Assignment, MAX_VALUES, Model};
use crate::work::{Deadline, Random, TimedOut};

const MAX_MARKS: usize = 500;
const LONGEST_WALK: i64 = 64;
/// How many calls are tested for one mark of one length.
const TESTS_A_MARK: usize = 600;

#[derive(Debug)]
pub struct Placing {
    count: usize,
    helper: String,
    arguments: Vec<Argument>,
    /// The names that a puzzle's `rules` can see.
    scope: Scope,
}

#[derive(Debug)]
enum Argument {
    Cell,
    Walk {
        lengths: RangeInclusive<i64>,
        has_diagonals: bool,
    },
    Number(RangeInclusive<i64>),
    Row,
    Column,
    /// Passed on as it was written.
    Fixed(String),
}

impl Argument {
    fn read(node: &Node) -> Result<Self, Diagnostic> {
        let fixed = || Self::Fixed(node.place.text().as_str().to_string());
        let bounds = |parts: &[Node], allowed: RangeInclusive<i64>| {
            let number = |node: &Node| match node.syntax {
                Syntax::Literal(Literal::Number(number)) => {
                    allowed.contains(&number).then_some(number)
                }
                _ => None,
            };
            let ends = match parts {
                [Node { syntax: Syntax::Operation(Operator::Range, ends), .. }] => &ends[..],
                _ => &parts[..usize::from(parts.len() == 1)],
            };
            let ends = ends.first().and_then(number).zip(ends.last().and_then(number));
            let is_sound =
                |&(low, high): &(i64, i64)| (0..MAX_VALUES as i64).contains(&(high - low));
            ends.filter(is_sound).map(|(low, high)| low..=high).ok_or_else(|| {
                let (low, high) = (allowed.start(), allowed.end());
                let diagnostic =
                    node.place.diagnostic("expected a number or a range here, such as `3..5`");
                diagnostic.help(format!(
                    "it rises, spans at most {MAX_VALUES} numbers, and lies within {low}..{high}"
                ))
            })
        };
        Ok(match &node.syntax {
            Syntax::Name(name) if name.word == "cell" => Self::Cell,
            Syntax::Name(name) if name.word == "row" => Self::Row,
            Syntax::Name(name) if name.word == "column" => Self::Column,
            Syntax::Call(name, parts) => match name.word.as_str() {
                word @ ("path" | "line") => Self::Walk {
                    lengths: bounds(parts, 1..=LONGEST_WALK)?,
                    has_diagonals: word == "line",
                },
                "number" => Self::Number(bounds(parts, 0..=999_999)?),
                _ => fixed(),
            },
            _ => fixed(),
        })
    }
}

/// The arguments of one call.
struct Choice {
    /// How many cells of the walk each argument takes.
    lengths: Vec<usize>,
    /// The number, row or column of each argument that is one.
    numbers: Vec<i64>,
    walk: Vec<Cell>,
}

impl Placing {
    pub(super) fn read(
        count: Text<'_>,
        call: &Node,
        scope: &Scope,
    ) -> Result<Arc<Self>, Diagnostic> {
        let example = "as in `place 5 thermometer(line(3..5))`";
        let Syntax::Call(helper, arguments) = &call.syntax else {
            return Err(call.place.text().expected("a helper with its arguments").help(example));
        };
        let placing = Self {
            count: Some(count.number()?)
                .filter(|count| (1..=MAX_MARKS).contains(count))
                .ok_or_else(|| count.expected(format!("a count from 1 to {MAX_MARKS}")))?,
            helper: helper.word.clone(),
            arguments: arguments.iter().map(Argument::read).collect::<Result<_, _>>()?,
            scope: scope.clone(),
        };
        if placing.arguments.iter().all(|it| matches!(it, Argument::Fixed(_) | Argument::Number(_)))
        {
            let diagnostic = call.place.diagnostic("this has nothing to draw");
            return Err(diagnostic
                .help("an argument may be `cell`, `path(2..4)`, `line(2..4)`, `row` or `column`"));
        }
        let ones = placing.arguments.len();
        let sample = Choice {
            lengths: vec![1; ones],
            numbers: vec![1; ones],
            walk: vec![Cell::new(0, 0); ones],
        };
        placing.rule(&placing.call(&sample)).map_err(|diagnostic| {
            let moved = call.place.diagnostic(diagnostic.message());
            moved.help(diagnostic.advice().unwrap_or(example))
        })?;
        Ok(Arc::new(placing))
    }

    fn call(&self, choice: &Choice) -> String {
        let mut walk = choice.walk.iter().map(Cell::to_string);
        let arguments = self.arguments.iter().enumerate().map(|(at, argument)| {
            let (cells, number) = (
                Vec::from_iter(walk.by_ref().take(choice.lengths[at])).join(", "),
                choice.numbers[at],
            );
            match argument {
                Argument::Cell => cells,
                Argument::Walk { .. } => format!("[{cells}]"),
                Argument::Number(_) => number.to_string(),
                Argument::Row => format!("rows[{number}]"),
                Argument::Column => format!("columns[{number}]"),
                Argument::Fixed(text) => text.clone(),
            }
        });
        format!("{}({})", self.helper, Vec::from_iter(arguments).join(", "))
    }

    fn rule(&self, call: &str) -> Result<Rule, Diagnostic> {
        let node = syntax::formula(Source::of_flag("place", call.to_string()).whole())?;
        let term = Checker::new(&mut self.scope.clone()).expect(&node, Expected::Condition)?;
        Ok(Rule {
            sentence: String::new(),
            term,
            reads_layout: false,
            is_taste: false,
            is_tip: false,
        })
    }

    /// Whether a rule is only a call of its helper, or a loop of them.
    fn replaces(&self, node: &Node) -> bool {
        match &node.syntax {
            Syntax::Call(name, _) => name.word == self.helper,
            Syntax::Loop(repeat) => self.replaces(&repeat.body),
            _ => false,
        }
    }
}

impl Rulebook {
    fn placings(&self) -> impl Iterator<Item = &Arc<Placing>> {
        self.genre.placings.iter().chain(self.overrides.extra.iter().flat_map(|it| &it.placings))
    }

    pub fn places_marks(&self) -> bool {
        self.placings().next().is_some()
    }

    /// The puzzle's own rules, with these calls in place of those that `place` draws afresh.
    pub fn overrides_with(&self, calls: &[String]) -> Result<Overrides, Diagnostic> {
        let block =
            |name| self.overrides.extra.iter().flat_map(|it| &it.texts).find(|it| it.0 == name);
        let old = Source::of_flag("place", block("rules").map_or(String::new(), |it| it.1.clone()));
        let (mut kept, mut sentence) = (String::new(), None);
        let (body, mut done) = (old.whole().as_str(), 0);
        let start_of = |text: Text| text.as_str().as_ptr().addr() - body.as_ptr().addr();
        for statement in syntax::statements(old.whole(), "") {
            match (statement?, sentence.take()) {
                (Statement::Sentence(text), _) => sentence = Some(start_of(text)),
                (Statement::Rule(node), above) if self.placings().any(|it| it.replaces(&node)) => {
                    let (start, length) =
                        (start_of(node.place.text()), node.place.text().as_str().len());
                    kept += body[done..above.unwrap_or(start)]
                        .trim_end_matches(|c: char| c.is_whitespace() || c == '(');
                    done = body[start + length..]
                        .find('\n')
                        .map_or(body.len(), |end| start + length + end);
                }
                _ => {}
            }
        }
        kept = (kept + &body[done..]).trim_end().to_string();
        calls.iter().for_each(|call| kept += &format!("\n  {call}"));
        let mut text = format!("puzzle {}\nrules {{{kept}\n}}\n", self.genre.name);
        text.extend(block("generate").map(|it| format!("generate {{{}}}\n", it.1)));
        let extra: Option<Arc<PuzzleRules>> =
            self.genre.read_puzzle_rules(&Section::from_text("the new puzzle", &text)?)?;
        Ok(Overrides { extra, ..self.overrides.clone() })
    }

    /// Calls that are true of a filled board and share no cell: as many as are asked for, if they
    /// are found.
    pub fn place_marks(
        &self,
        model: &Model,
        filled: &Assignment,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Vec<String>, TimedOut> {
        let mut is_taken = Grid::filled(model.size, true);
        model.cells.iter().for_each(|&cell| is_taken[cell] = false);
        let layout = Layout {
            blocked: is_taken.clone(),
            regions: vec![Vec::new(); self.genre.regions.len()],
        };
        let mut model = model.clone();
        model.clues.clear();
        let bindings = Bindings::plain(&layout, &self.settings);
        let mut placer = Placer {
            model,
            bindings,
            filled,
            is_taken,
            diagonals: Vec::new(),
            calls: Vec::new(),
            random,
        };
        for placing in self.placings() {
            for _ in 0..placing.count {
                deadline.check()?;
                // A second and a third length are tried, and then the board is taken to be full.
                if !(0..3).any(|_| placer.place(placing)) {
                    break;
                }
            }
        }
        Ok(placer.calls)
    }
}

struct Placer<'a> {
    model: Model,
    bindings: Bindings<'a>,
    filled: &'a Assignment,
    is_taken: Grid<bool>,
    /// Each diagonal step so far, by the top left cell of the four that it passes between.
    diagonals: Vec<Cell>,
    calls: Vec<String>,
    random: &'a mut Random,
}

fn diagonal(from: Cell, to: Cell) -> Option<Cell> {
    (from.distance(to) == 2)
        .then(|| Cell::new(from.row().min(to.row()), from.column().min(to.column())))
}

impl Placer<'_> {
    fn within(&mut self, range: &RangeInclusive<i64>) -> i64 {
        range.start() + self.random.below(range.clone().count()) as i64
    }

    fn place(&mut self, placing: &Placing) -> bool {
        let length = |argument: &Argument| match argument {
            Argument::Cell => 1,
            Argument::Walk { lengths, .. } => self.within(lengths) as usize,
            _ => 0,
        };
        let lengths: Vec<usize> = placing.arguments.iter().map(length).collect();
        let (size, mut tests) = (self.model.size, 0);
        for round in 0.. {
            let number = |argument: &Argument| match argument {
                Argument::Number(range) => self.within(range),
                Argument::Row => self.within(&(1..=size.rows as i64)),
                Argument::Column => self.within(&(1..=size.columns as i64)),
                _ => 0,
            };
            let numbers = placing.arguments.iter().map(number).collect();
            let mut choice = Choice { lengths: lengths.clone(), numbers, walk: Vec::new() };
            tests += 1;
            if self.walk(placing, &mut choice, round % 2 == 0, &mut tests)
                && self.holds(placing, &choice)
            {
                let call = placing.call(&choice);
                if !self.calls.contains(&call) {
                    choice.walk.iter().for_each(|&cell| self.is_taken[cell] = true);
                    self.diagonals
                        .extend(choice.walk.windows(2).filter_map(|it| diagonal(it[0], it[1])));
                    self.calls.push(call);
                    return true;
                }
            }
            if tests >= TESTS_A_MARK {
                break;
            }
        }
        false
    }

    /// A `careful` walk takes only steps after which the call still holds. That finds a long
    /// thermometer, which chance seldom would, but never a long arrow.
    fn walk(
        &mut self,
        placing: &Placing,
        choice: &mut Choice,
        careful: bool,
        tests: &mut usize,
    ) -> bool {
        let has_diagonals = placing
            .arguments
            .iter()
            .any(|it| matches!(it, Argument::Walk { has_diagonals: true, .. }));
        let total: usize = choice.lengths.iter().sum();
        let last_part = total - choice.lengths.iter().rfind(|&&it| it > 0).unwrap_or(&0);
        while choice.walk.len() < total {
            let mut steps: Vec<Cell> = match choice.walk.last() {
                None => self.model.cells.clone(),
                Some(&from) => {
                    let own = Vec::from_iter(
                        choice.walk.windows(2).filter_map(|it| diagonal(it[0], it[1])),
                    );
                    let is_free =
                        |at| has_diagonals && !own.contains(&at) && !self.diagonals.contains(&at);
                    self.model
                        .size
                        .around(from)
                        .filter(|&to| diagonal(from, to).is_none_or(is_free))
                        .collect()
                }
            };
            steps.retain(|cell| !self.is_taken[*cell] && !choice.walk.contains(cell));
            self.random.shuffle(&mut steps);
            let is_tested = careful && choice.walk.len() > last_part;
            let mut take = |step: Cell| {
                choice.walk.push(step);
                *tests += usize::from(is_tested);
                let is_kept = !is_tested || self.holds(placing, choice);
                choice.walk.truncate(choice.walk.len() - usize::from(!is_kept));
                is_kept
            };
            if !steps.into_iter().any(&mut take) {
                return false;
            }
        }
        true
    }

    fn holds(&mut self, placing: &Placing, choice: &Choice) -> bool {
        self.model.constraints.clear();
        self.model.marks.clear();
        let Ok(rule) = placing.rule(&placing.call(choice)) else { return false };
        expand(&mut self.model, &self.bindings, &[&rule]).is_ok()
            && self.model.constraints.iter().all(|it| it.condition.truth(self.filled) == Some(true))
    }
}

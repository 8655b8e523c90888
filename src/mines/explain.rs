//! Deduces one step at a time, always by the easiest tier, and says why in words.

use std::collections::BTreeSet;

use super::clue::{Clue, Overlap};
use super::count::{DiagramBuilder, Odds, Stop};
use super::knowledge::{Fact, Knowledge};
use super::padded_grid::{Spot, popcount};
use super::patterns::{self, Pattern};
use super::play::{Play, moves_to_open};
use super::position_analysis::{Advice, AnalysisError, PositionAnalysis, knowledge_of};
use super::unsat_core::minimize;
use super::words;
use crate::engine::{Difficulty, Failure, Hint, Move, Square, Step};
use crate::format::counted;
use crate::grid::{Cell, Grid};
use crate::work::{Context, Deadline};

/// A hint names the mines that it rests on, and proves at most so many of them.
const LONGEST_HINT: usize = 4;

struct Deduction {
    pattern: Pattern,
    text: String,
    numbers: Vec<Cell>,
    mines: Vec<Cell>,
    safe: Vec<Cell>,
    moves: Vec<Move>,
}

impl From<Deduction> for Step {
    fn from(deduction: Deduction) -> Self {
        let Deduction { pattern: (name, tier, ..), text, numbers, mines, safe, moves } = deduction;
        Self {
            text,
            technique: Some(name.to_string()),
            difficulty: Some(tier),
            from: numbers.clone(),
            cells: [numbers, mines, safe].concat(),
            moves,
            ..Self::default()
        }
    }
}

/// How logic plays a game on from where it stands, for as long as it can.
pub fn game(mut play: Play, mines: usize, deadline: &Deadline) -> Result<Vec<Step>, Stop> {
    let mut deducer = Deducer::new(play.squares(), mines, deadline);
    let mut deductions = Vec::new();
    while play.safe_cells_left() > 0
        && let Some(mut deduction) = deducer.next(play.squares())?
    {
        for &cell in &deduction.safe {
            for opened in play.clear(cell, &mut deduction.moves).collect::<Vec<_>>() {
                if let Square::Open(number) = play.squares()[opened] {
                    deducer.knowledge.reveal(deducer.knowledge.grid().spot(opened), number);
                }
            }
        }
        deductions.push(deduction);
    }
    Ok(without_dead_ends(deductions, play.squares()).into_iter().map(Step::from).collect())
}

/// The proof of every certain cell of a consistent position.
pub fn position(seen: &Grid<Square>, mines: usize, deadline: &Deadline) -> Result<Vec<Step>, Stop> {
    let mut deducer = Deducer::new(seen, mines, deadline);
    let mut steps = Vec::new();
    while let Some(deduction) = deducer.next(seen)? {
        let moves = deduction.safe.iter().flat_map(|&cell| moves_to_open(seen, cell)).collect();
        steps.push(Deduction { moves, ..deduction }.into());
    }
    Ok(steps)
}

/// The step that ends an explanation where logic runs out. It has no move: that would be a gamble.
pub fn guess(advice: &Advice) -> Step {
    Step { text: words::forced_guess(advice), cells: vec![advice.cell], ..Step::default() }
}

/// The way to the first safe cell, leaving out the mines that the player has flagged.
pub fn hint(seen: &Grid<Square>, mines: usize, context: &Context) -> Result<Hint, Failure> {
    let mut deducer = Deducer::new(seen, mines, &context.deadline);
    let mut deductions = Vec::new();
    while let Some(deduction) = deducer.next(seen).map_err(AnalysisError::from)? {
        let (first_safe, look_at) = (deduction.safe.first().copied(), deduction.numbers.clone());
        let is_news = deduction.mines.iter().any(|&mine| seen[mine] != Square::Flag);
        deductions.extend((is_news || first_safe.is_some()).then_some(deduction));
        if let Some(cell) = first_safe {
            let chain = without_dead_ends(deductions, seen);
            let texts = chain[chain.len().saturating_sub(LONGEST_HINT)..]
                .iter()
                .map(|link| link.text.as_str());
            let look_at = if look_at.is_empty() { vec![cell] } else { look_at };
            return Ok(Hint {
                technique: chain.last().map(|link| link.pattern.0.to_string()),
                look_at,
                reason: texts.collect::<Vec<_>>().join("; "),
                moves: moves_to_open(seen, cell).collect(),
            });
        }
    }
    let advice = PositionAnalysis::of(seen, mines, context)?.advice(context)?;
    let advice = advice.ok_or_else(|| Failure::no("every safe cell is open"))?;
    Ok(Hint {
        technique: None,
        look_at: vec![advice.cell],
        reason: words::forced_guess(&advice),
        moves: moves_to_open(seen, advice.cell).collect(),
    })
}

/// Drops the deductions that find only mines which no later one uses.
fn without_dead_ends(deductions: Vec<Deduction>, seen: &Grid<Square>) -> Vec<Deduction> {
    let (mut used, mut all_used) = (BTreeSet::new(), false);
    let mut kept = Vec::new();
    for deduction in deductions.into_iter().rev() {
        if all_used
            || !deduction.safe.is_empty()
            || deduction.mines.iter().any(|mine| used.contains(mine))
        {
            used.extend(deduction.numbers.iter().flat_map(|&number| seen.size().around(number)));
            all_used |= deduction.pattern == patterns::MINE_COUNT;
            kept.push(deduction);
        }
    }
    kept.reverse();
    kept
}

struct Deducer<'a> {
    knowledge: Knowledge,
    builder: DiagramBuilder,
    deadline: &'a Deadline,
    /// Cells that the components were last seen to settle, each with whether it is a mine.
    leads: Vec<(Spot, bool)>,
}

impl<'a> Deducer<'a> {
    fn new(seen: &Grid<Square>, mines: usize, deadline: &'a Deadline) -> Self {
        let knowledge = knowledge_of(seen, mines);
        Self {
            builder: DiagramBuilder::new(knowledge.grid()),
            knowledge,
            deadline,
            leads: Vec::new(),
        }
    }

    fn next(&mut self, seen: &Grid<Square>) -> Result<Option<Deduction>, Stop> {
        self.deadline.check()?;
        if let Ok(Some(clue)) = self.knowledge.deduce_from_one() {
            Ok(Some(self.one_number(clue, seen)))
        } else if let Some(overlap) = self.knowledge.deduce_from_two() {
            Ok(Some(self.two_numbers(overlap, seen)))
        } else if let Some(deduction) = self.component(seen)? {
            Ok(Some(deduction))
        } else {
            self.total()
        }
    }

    fn cells(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            spots.into_iter().map(|spot| self.knowledge.grid().cell(spot)).collect();
        cells.sort_unstable();
        cells
    }

    fn among(&self, at: Spot, mask: u8) -> Vec<Cell> {
        self.cells(self.knowledge.grid().among(at, mask))
    }

    fn one_number(&self, clue: Clue, seen: &Grid<Square>) -> Deduction {
        let (numbers, cells) = (self.cells([clue.at]), self.among(clue.at, clue.cells));
        let (mines, safe) = if clue.need > 0 { (cells, Vec::new()) } else { (Vec::new(), cells) };
        let around = self.knowledge.grid().around(clue.at);
        let mut found =
            self.cells(around.into_iter().filter(|&spot| self.knowledge.fact(spot) == Fact::Mine));
        found.retain(|cell| !mines.contains(cell));
        let why = match (clue.need, found.is_empty()) {
            (0, true) => "touches no mine".to_string(),
            (0, false) => format!("is met by {}", words::cells(&found)),
            (need, true) => format!(
                "has only {} for its {}",
                counted(need as usize, "place"),
                if need == 1 { "mine" } else { "mines" }
            ),
            (need, false) => format!(
                "has {}, and only {} for {need} more",
                words::cells(&found),
                counted(need as usize, "place")
            ),
        };
        deduction(
            if clue.need > 0 { patterns::TIGHT_COUNT } else { patterns::FULL_COUNT },
            format!("{} {why}", words::numbers(seen, &numbers)),
            numbers,
            mines,
            safe,
        )
    }

    fn two_numbers(&self, overlap: Overlap, seen: &Grid<Square>) -> Deduction {
        let Overlap { greater, lesser, mines, safe } = overlap;
        let [first, second] =
            [greater, lesser].map(|clue| words::numbers(seen, &self.cells([clue.at])));
        let shared = words::cells(&self.among(greater.at, greater.cells & !mines));
        let more = |clue: Clue| match seen[self.knowledge.grid().cell(clue.at)] {
            Square::Open(number) if number as i8 > clue.need => "more ",
            _ => "",
        };
        let needs = counted(greater.need as usize, &format!("{}mine", more(greater)));
        let why = match popcount(mines) {
            0 => format!("{first} needs {needs} among {shared}, which also meets {second}"),
            _ => format!(
                "{first} needs {needs}, but {second} allows only {} {}among {shared}",
                lesser.need,
                more(lesser)
            ),
        };
        let (mines, safe) = (self.among(greater.at, mines), self.among(lesser.at, safe));
        let [first, second] = [lesser, greater].map(|clue| self.knowledge.grid().cell(clue.at));
        let by = [Cell::row, Cell::column].map(|part| part(second) as isize - part(first) as isize);
        let onward =
            |cell| seen.size().offset(cell, by.into()).filter(|_| first.distance(second) == 1);
        let [third, fourth] = [onward(second), onward(second).and_then(onward)]
            .map(|cell| self.need_before(cell?, &mines, seen));
        let pattern = patterns::of_line([Some(lesser.need), Some(greater.need), third, fourth]);
        deduction(pattern, why, self.cells([greater.at, lesser.at]), mines, safe)
    }

    /// How many mines a number still needed before these were found.
    fn need_before(&self, cell: Cell, found: &[Cell], seen: &Grid<Square>) -> Option<i8> {
        let Square::Open(number) = seen[cell] else { return None };
        let is_mine =
            |it: &Cell| self.knowledge.fact(self.knowledge.grid().spot(*it)) == Fact::Mine;
        let known = seen.size().around(cell).filter(is_mine).filter(|it| !found.contains(it));
        Some(number as i8 - known.count() as i8)
    }

    /// Settles a cell by as few numbers of its component as it takes.
    fn component(&mut self, seen: &Grid<Square>) -> Result<Option<Deduction>, Stop> {
        let Some((spot, mine)) = self.next_lead()? else { return Ok(None) };
        let Self { knowledge, builder, deadline, .. } = self;
        let seeds = knowledge.grid().around(spot).into_iter();
        let (clues, _) = builder.grouper.components(seeds, |at| knowledge.clue(at));
        let clues = minimize(clues, Some(Clue::assuming(spot, !mine)), builder, deadline)?;
        let certain = builder
            .build(&clues, deadline)?
            .iter()
            .flat_map(|component| component.certain())
            .collect();
        let numbers = self.cells(clues.iter().map(|clue| clue.at));
        let why = format!("every way to meet {} agrees", words::numbers(seen, &numbers));
        let [mines, safe] = self.learn(certain);
        let text = format!("{why} that {}", words::conclusion(&mines, &safe));
        Ok(Some(Deduction {
            pattern: patterns::CASE_ANALYSIS,
            text,
            numbers,
            mines,
            safe,
            moves: Vec::new(),
        }))
    }

    fn next_lead(&mut self) -> Result<Option<(Spot, bool)>, Stop> {
        let Self { knowledge, builder, deadline, leads } = self;
        while leads.pop_if(|lead| knowledge.fact(lead.0) != Fact::Unknown).is_some() {}
        if leads.is_empty() {
            let (clues, mut ranges) =
                builder.grouper.components(knowledge.grid().spots(), |at| knowledge.clue(at));
            // The last leads are taken first: safe cells before mines, short components before
            // long.
            ranges.sort_by_cached_key(|range| std::cmp::Reverse(range.len()));
            for range in ranges {
                leads.extend(
                    builder
                        .build(&clues[range], deadline)?
                        .iter()
                        .flat_map(|component| component.certain()),
                );
            }
            leads.sort_by_cached_key(|&(_, mine)| usize::from(!mine));
        }
        Ok(leads.pop())
    }

    fn total(&mut self) -> Result<Option<Deduction>, Stop> {
        let Self { knowledge, builder, deadline, .. } = self;
        let left @ (unknown_cells, mines_left) =
            (knowledge.unknown_cells(), knowledge.mines_left());
        let Ok(odds) =
            Odds::new(knowledge.grid(), |at| knowledge.clue(at), left, builder, deadline)?
        else {
            return Ok(None);
        };
        let certain: Vec<_> = knowledge
            .unknown_spots()
            .filter_map(|spot| Some((spot, odds.certainty(spot)?)))
            .collect();
        if certain.is_empty() {
            return Ok(None);
        }
        let mines_left = mines_left as usize;
        let why = match mines_left {
            0 => "every mine is accounted for".to_string(),
            _ if mines_left == unknown_cells => {
                format!("the total leaves {} for as many cells", counted(mines_left, "mine"))
            }
            _ => format!(
                "the numbers must be met with exactly {} left on the board",
                counted(mines_left, "mine")
            ),
        };
        let [mines, safe] = self.learn(certain);
        Ok(Some(deduction(patterns::MINE_COUNT, why, Vec::new(), mines, safe)))
    }

    /// Returns the mines and the safe cells.
    fn learn(&mut self, certain: Vec<(Spot, bool)>) -> [Vec<Cell>; 2] {
        certain.iter().for_each(|&(spot, mine)| self.knowledge.learn(spot, Fact::certain(mine)));
        [true, false].map(|wanted| {
            self.cells(certain.iter().filter(|&&(_, mine)| mine == wanted).map(|&(spot, _)| spot))
        })
    }
}

fn deduction(
    pattern: Pattern,
    why: String,
    numbers: Vec<Cell>,
    mines: Vec<Cell>,
    safe: Vec<Cell>,
) -> Deduction {
    // What a single number says needs no name.
    let name =
        if pattern.1 == Difficulty::Easy { String::new() } else { format!("{}: ", pattern.0) };
    let text = format!("{name}{why}, so {}", words::conclusion(&mines, &safe));
    Deduction { pattern, text, numbers, mines, safe, moves: Vec::new() }
}

//! Makes levels whose shortest solution has a chosen length.
//!
//! Where pieces come and go, as pegs and lights do, moves are taken back from a win. Otherwise a
//! random board climbs: it is changed a little at a time, and kept if the position furthest from a
//! win among all that it leads to is no nearer than before.

mod draft;
mod recipe;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use recipe::Recipe;

use self::draft::Draft;
use self::recipe::{Supply, Thing};
use super::level::{Floor, Layout, Level, Piece};
use super::notation::LIMITS;
use super::puzzle::Puzzle;
use super::search::{Effort, Outcome, Survey, search};
use crate::engine::{Board, Difficulty, Failure, Generated, Generator, Move, Request};
use crate::format::Text;
use crate::grid::{Cell, Direction, Grid};
use crate::work::{Context, Random};

const MAX_LENGTH: usize = 1000;
/// The most positions that a climbing board may lead to.
const MAX_POSITIONS: usize = 30_000;
/// How many positions may be looked at before a request is given up. A draft counts as some too.
const MAX_WORK: usize = 100_000_000;
const WORK_OF_A_DRAFT: usize = 200;

pub struct LevelGenerator {
    /// With the walls and marks that every board has.
    bare: Puzzle,
    supplies: Vec<Supply>,
    lengths: RangeInclusive<usize>,
    goes_backwards: bool,
}

impl LevelGenerator {
    pub fn new(like: &Puzzle, request: &Request) -> Result<Self, Failure> {
        let (genre, rules, recipe) = (&like.genre, &like.genre.rules, &like.genre.recipe);
        request.allow(&genre.name, &["length"])?;
        let lengths = match (request.value("length", Text::number)?, request.difficulty) {
            (Some(_), Some(_)) => {
                return Err(Failure::invalid(
                    "--length sets the difficulty, so give only one of the two",
                ));
            }
            (Some(length @ 1..=MAX_LENGTH), None) => length..=length,
            (Some(_), None) => {
                return Err(Failure::invalid(format!("--length is from 1 to {MAX_LENGTH}")));
            }
            (None, tier) => recipe.tiers[tier.unwrap_or(Difficulty::Medium) as usize].clone(),
        };
        let size = request.size_or(like.size(), LIMITS)?;
        let goes_backwards = recipe.supplies.is_empty();
        let can_go_back = rules.steered.is_none()
            && !rules.has_slides()
            && !(0..rules.pieces.len()).all(|it| rules.conserves(it));
        if rules.wins.is_empty() {
            return Err(Failure::invalid(format!(
                "`{}` has no `win`, so it makes no puzzles",
                genre.name
            )));
        }
        if goes_backwards && !can_go_back {
            let name = &genre.name;
            return Err(Failure::invalid(format!(
                "`{name}` needs a `generate` block that says what a board holds, such as `4..6 wall`"
            )));
        }
        let mut bare = Puzzle::template(genre, size);
        if goes_backwards && size == like.size() {
            bare.level.floor = like.level.floor.clone();
        }
        for cell in size.cells().filter(|&cell| recipe.has_border && size.beside(cell).count() < 4)
        {
            bare.level.floor[cell] = Floor::Wall;
        }
        // Walls and blocks fill a board, so their amounts go with its area.
        let scaled = |supply: &Supply| {
            let fills = !matches!(supply.thing, Thing::Piece(kind) if !rules.pieces[kind].is_block);
            let scale = |count: usize| count * size.area() / genre.size.area();
            let (least, most) = supply.amount.clone().into_inner();
            Supply {
                amount: if fills && least < most {
                    scale(least)..=scale(most)
                } else {
                    least..=most
                },
                ..supply.clone()
            }
        };
        let mut supplies: Vec<Supply> = recipe.supplies.iter().map(scaled).collect();
        if let Some(thing) = rules
            .steered
            .map(Thing::Piece)
            .filter(|&it| supplies.iter().all(|supply| supply.thing != it))
        {
            supplies.push(Supply::one(thing));
        }
        Ok(Self { bare, supplies, lengths, goes_backwards })
    }

    /// One climb from a random board. It is given up when changes stop helping.
    fn climb(
        &self,
        random: &mut Random,
        work: &mut usize,
        context: &Context,
    ) -> Result<Option<(Draft, usize)>, Failure> {
        const PATIENCE: usize = 300;
        let (pairings, wanted) = (&self.bare.genre.recipe.pairings, self.wanted(random));
        let (mut best, mut idle) = (None::<(Draft, usize)>, 0);
        while idle < PATIENCE && best.as_ref().is_none_or(|it| it.1 < wanted) {
            context.check()?;
            (idle, *work) = (idle + 1, *work + WORK_OF_A_DRAFT);
            let draft = match &best {
                Some((draft, _)) => draft.mutated(&self.supplies, pairings, random),
                None => Draft::random(&self.bare.level, &self.supplies, pairings, random),
            };
            let Some((draft, layout)) = draft.and_then(|it| it.layout().map(|layout| (it, layout)))
            else {
                continue;
            };
            // Boards with few positions are quick to survey, so they get the first chance.
            let most = MAX_POSITIONS.min(2000 + *work / 500);
            let Some(survey) = Survey::new(&draft.level, &layout, most, work) else {
                continue;
            };
            let (depth, so_far) = (survey.depth().min(wanted), best.as_ref().map_or(0, |it| it.1));
            if let Some(pieces) =
                (depth >= so_far.max(1)).then(|| survey.pick(depth, random)).flatten()
            {
                idle = if depth > so_far { 0 } else { idle };
                best = Some((Draft { pieces, ..draft.clone() }, depth));
            }
        }
        Ok(best.filter(|it| self.lengths.contains(&it.1)))
    }

    /// A length from the low end of the tier, whose top may be all but out of reach.
    fn wanted(&self, random: &mut Random) -> usize {
        self.lengths.start() + random.below(self.lengths.clone().count().min(5))
    }

    /// Takes out each piece that makes no difference to the length, with its mark if it is on one.
    fn prune(&self, draft: &mut Draft, length: usize, context: &Context) -> Result<(), Failure> {
        let (rules, mut at) = (&self.bare.level.rules, 0);
        while let Some(piece) = draft.pieces.get(at) {
            let (mut without, cell) = (draft.clone(), piece.cells[0]);
            without.pieces.remove(at);
            let mark = self
                .bare
                .genre
                .recipe
                .pairings
                .iter()
                .find(|it| it.1 == piece.kind)
                .map(|it| Floor::Marked(it.0));
            if mark.is_some() {
                without.level.floor[cell] = Floor::Plain;
            }
            let is_last = without.pieces.iter().all(|it| it.kind != piece.kind);
            let is_needed = is_last
                && (rules.steered == Some(piece.kind)
                    || rules.wins.iter().any(|win| win.piece() == piece.kind));
            let is_idle = match without
                .layout()
                .filter(|_| !is_needed && mark.is_none_or(|it| it == draft.level.floor[cell]))
            {
                Some(layout) => shortest(&without.level, &layout, context)? == Some(length),
                None => false,
            };
            if is_idle { (*draft, at) = (without, 0) } else { at += 1 }
        }
        Ok(())
    }

    /// Takes moves back from a win, for as long as the shortest solution grows.
    fn unwind(
        &self,
        random: &mut Random,
        work: &mut usize,
        context: &Context,
    ) -> Result<Option<(Layout, usize)>, Failure> {
        let (level, wanted) = (&self.bare.level, self.wanted(random));
        let mut cells: Vec<Cell> =
            level.size().cells().filter(|&it| level.floor[it] != Floor::Wall).collect();
        random.shuffle(&mut cells);
        let scattered = cells
            .iter()
            .take(random.below(4))
            .map(|&cell| Piece { kind: random.below(level.rules.pieces.len()), cells: vec![cell] });
        let won = level.layout_of(&Vec::from_iter(scattered)).filter(|layout| level.is_won(layout));
        *work += WORK_OF_A_DRAFT * cells.len().max(1);
        let Some((mut layout, mut length)) = won.map(|layout| (layout, 0)) else { return Ok(None) };
        for _ in 0..40 * wanted {
            context.check()?;
            *work += WORK_OF_A_DRAFT;
            let earlier =
                random.pick(&cells).and_then(|&cell| taken_back(level, &layout, cell, random));
            if let Some(earlier) = earlier.filter(|_| length < wanted)
                && let Some(longer) = shortest(level, &earlier, context)?.filter(|&it| it > length)
            {
                (layout, length) = (earlier, longer);
            }
        }
        Ok(self.lengths.contains(&length).then_some((layout, length)))
    }
}

/// A layout from which a move at `cell` leads to this one, if a random rule and direction allow it.
fn taken_back(level: &Level, layout: &Layout, cell: Cell, random: &mut Random) -> Option<Layout> {
    let mut earlier = layout.clone();
    let Some(pattern) = random.pick(&level.rules.patterns) else {
        return level.play(&mut earlier, Move::Press(cell)).map(|_| earlier);
    };
    let kinds = |row: &Vec<Cell>| {
        row.iter().map(|&it| layout[it].map(|it| it.kind)).eq(pattern.after.iter().copied())
    };
    let rows: Vec<_> = Direction::ALL
        .into_iter()
        .filter_map(|way| level.row(pattern, cell, way))
        .filter(kinds)
        .collect();
    for (&cell, slot) in random.pick(&rows)?.iter().zip(&pattern.before) {
        earlier[cell] = slot.0.map(|kind| level.single(kind));
    }
    Some(earlier)
}

/// The length of the shortest solution, if a brief search proves it.
fn shortest(level: &Level, layout: &Layout, context: &Context) -> Result<Option<usize>, Failure> {
    let searched = search(level, layout, false, Effort::SMALL, &context.deadline);
    context.check()?;
    let Outcome::Solved(moves) = searched.outcome else { return Ok(None) };
    let mut layout = layout.clone();
    let length = moves
        .into_iter()
        .filter_map(|step| level.play(&mut layout, step))
        .filter(|it| !it.is_free)
        .count();
    Ok((length == searched.lower_bound).then_some(length))
}

/// Walls in the floor that a steered piece could not reach even if nothing else stood in its way.
fn wall_up(level: &mut Level, layout: &Layout) {
    let Some((start, kind)) = level.steered_cell(layout).zip(level.rules.steered) else { return };
    let mut alone = Grid::filled(level.size(), None);
    alone[start] = Some(level.single(kind));
    let is_cut_off = |&cell: &Cell| {
        level.floor[cell] == Floor::Plain
            && layout[cell].is_none()
            && level.walk(&alone, cell).is_none()
    };
    for cell in Vec::from_iter(level.size().cells().filter(is_cut_off)) {
        level.floor[cell] = Floor::Wall;
    }
}

impl Generator for LevelGenerator {
    fn generate(&self, random: &mut Random, context: &Context) -> Result<Generated, Failure> {
        let mut work = 0;
        while work < MAX_WORK {
            context.check()?;
            let made = if self.goes_backwards {
                self.unwind(random, &mut work, context)?
                    .map(|(layout, length)| (self.bare.level.clone(), layout, length))
            } else if let Some((mut draft, length)) = self.climb(random, &mut work, context)? {
                self.prune(&mut draft, length, context)?;
                draft.layout().map(|layout| (draft.level, layout, length))
            } else {
                None
            };
            if let Some((mut level, layout, length)) = made {
                wall_up(&mut level, &layout);
                let puzzle = Puzzle { level, start: Some(layout), ..self.bare.clone() };
                let difficulty = Some(puzzle.genre.recipe.tier_of(length));
                return Ok(Generated { board: Arc::new(puzzle), difficulty });
            }
        }
        let (size, name, least) = (self.bare.size(), self.bare.kind(), self.lengths.start());
        Err(Failure::no(format!(
            "found no {size} {name} that takes {least} moves; try another size, or a shorter solution"
        )))
    }
}

//! What the gallery shows of each kind. The app's build asks for it once.

use serde::Serialize;

use super::picture::Picture;
use crate::engine::{
    Controls, Difficulty, Failure, Game, Move, Puzzle, Request, Scene, SeededGenerator,
    SolveOptions,
};
use crate::grid::Size;
use crate::kinds::Kinds;
use crate::loader::{built_in, template};
use crate::session::wording;
use crate::work::Context;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    kind: String,
    summary: String,
    family: Family,
    rules: Vec<String>,
    sizes: Vec<SizeChoice>,
    usual_size: String,
    tiers: Vec<Difficulty>,
    example: Example,
}

/// What the player does, by which the gallery groups its kinds.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Family {
    Numbers,
    Shading,
    Lines,
    Moves,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SizeChoice {
    size: String,
    name: Option<&'static str>,
}

/// One small puzzle at three moments of its solution.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Example {
    start: Picture,
    midway: Picture,
    solved: Picture,
}

pub fn listings(context: &Context) -> Result<Vec<Listing>, Failure> {
    let playable = Kinds::default().names().into_iter().filter(|kind| template(kind).is_ok());
    playable.map(|kind| listing(kind, context)).collect()
}

fn listing(kind: String, context: &Context) -> Result<Listing, Failure> {
    /// Below this many rows, an example is too cramped to show its rules at work.
    const EXAMPLE_ROWS: usize = 6;
    let template = template(&kind)?;
    let (usual, sizes) = (template.board().size(), sizes(&template));
    let is_roomy = |size: &Size| size.rows >= EXAMPLE_ROWS.min(usual.rows);
    let small = sizes.iter().map(|&(_, size)| size).find(is_roomy);
    let puzzle = generator(&template, small, None)?.generate(0, context)?;
    let has_tier = |&tier: &Difficulty| generator(&template, None, Some(tier)).is_ok();
    let choice = |(name, size): (_, Size)| SizeChoice { size: size.to_string(), name };
    Ok(Listing {
        summary: built_in(&kind)?.summary().to_string(),
        kind,
        family: family(&puzzle),
        rules: puzzle.board().rules().iter().map(|rule| wording::sentence(rule)).collect(),
        sizes: sizes.into_iter().map(choice).collect(),
        usual_size: usual.to_string(),
        tiers: Difficulty::ALL.into_iter().filter(has_tier).collect(),
        example: example(puzzle, context)?,
    })
}

fn generator(
    template: &Puzzle,
    size: Option<Size>,
    tier: Option<Difficulty>,
) -> Result<SeededGenerator, Failure> {
    let mut request = Request::default();
    (request.size, request.difficulty) = (size, tier);
    SeededGenerator::new(template, &request, 1)
}

/// The sizes that the kind names, or else a few around its usual one, smallest first.
fn sizes(template: &Puzzle) -> Vec<(Option<&'static str>, Size)> {
    const ROWS: [usize; 10] = [3, 4, 5, 6, 7, 8, 9, 10, 12, 15];
    let (usual, named) = (template.board().size(), template.board().named_sizes());
    if !named.is_empty() {
        return named.iter().map(|&(name, size)| (Some(name), size)).collect();
    }
    let with_rows = |rows| Size::new(rows, (rows + usual.columns).saturating_sub(usual.rows));
    let is_possible = |&size: &Size| generator(template, Some(size), None).is_ok();
    let is_near =
        |rows: &usize| (usual.rows * 3).div_ceil(5) <= *rows && 2 * rows <= 3 * usual.rows;
    let near = ROWS.into_iter().filter(is_near).map(with_rows).filter(is_possible);
    let mut sizes: Vec<Size> = near.filter(|&size| size != usual).chain([usual]).collect();
    sizes.sort_by_cached_key(|size| size.area());
    sizes.into_iter().map(|size| (None, size)).collect()
}

fn family(puzzle: &Puzzle) -> Family {
    match puzzle.board().controls() {
        Controls::Slide | Controls::Steer | Controls::Shift { .. } => Family::Moves,
        Controls::Sweep => Family::Shading,
        Controls::Write(_) if !puzzle.board().scene(&[]).lines.is_empty() => Family::Lines,
        Controls::Write(symbols) if symbols.values.clone().count() <= 2 => Family::Shading,
        Controls::Write(_) => Family::Numbers,
    }
}

fn example(puzzle: Puzzle, context: &Context) -> Result<Example, Failure> {
    let moves: Vec<Move> = puzzle.solve(&SolveOptions::default(), context)?.moves().collect();
    let after = |moves: &[Move], solved: bool| -> Result<Picture, Failure> {
        let mut game = Game::new(puzzle.clone())?;
        game.play_all(moves).map_err(|illegal| Failure::No(illegal.message))?;
        Ok(Picture::of(Scene { solved, ..game.position().scene() }))
    };
    Ok(Example {
        start: after(&[], false)?,
        midway: after(&moves[..moves.len() * 3 / 5], true)?,
        solved: after(&moves, true)?,
    })
}

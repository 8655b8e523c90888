//! The search against a plain one over the plain rules, and the language's refusals.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::MoveGenres;
use super::answer::Solved;
use super::level::{Floor, Layout, Level, Piece};
use super::rules::{Reach, Rules};
use super::search::{Effort, Outcome, search};
use crate::engine::{About, Kind, Move, Notation, Puzzle, Request, SeededGenerator, SolveOptions};
use crate::format::Section;
use crate::grid::{Cell, Direction, Grid, Size};
use crate::work::{Context, Deadline, Random};

const SOKOBAN: &str = "piece player @: steered\npiece box $\nmark goal .\n\
    move [player, _] -> [_, player]: free\nmove [player, box, _] -> [_, player, box]\n";
const PEGS: &str = "piece peg o\nmark hole .\nmove [peg, peg, _] -> [_, _, peg]\n";
const BLOCKS: &str = "block red A\nblock other B..Z\nmark spot .\n";

fn rules(text: &str) -> Result<Rules, String> {
    let section = Section::from_text("test", &format!("genre x\nplay {{\n{text}\n}}")).unwrap();
    let mut rules = Rules::default();
    rules.read(section.block("play").unwrap().unwrap()).map_err(|it| it.message().to_string())?;
    Ok(rules)
}

/// 0-1 breadth-first search, trying every move that could be typed.
fn plain_length(level: &Level, start: &Layout, counts_steps: bool) -> Option<usize> {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(start.clone(), 0)]));
    while let Some((layout, length)) = queue.pop_front() {
        if level.is_won(&layout) {
            return Some(length);
        }
        if !seen.insert(layout.clone()) {
            continue;
        }
        let shifts = level.pieces(&layout).into_iter().flat_map(|Piece { kind, cells }| {
            let slide = level.rules.pieces[kind].slide.as_ref();
            let is_stepped =
                counts_steps && slide.is_some_and(|it| it.reach != Reach::UntilBlocked);
            let open = level.destinations(&layout, cells[0]).into_iter();
            open.filter(|to| !is_stepped || to.distance(cells[0]) == 1)
                .map(|to| Move::Shift(cells[0], to))
                .collect::<Vec<_>>()
        });
        for step in shifts.chain(level.size().cells().map(Move::Press)) {
            let mut next = layout.clone();
            match level.play(&mut next, step) {
                Some(change) if change.is_free && !counts_steps => queue.push_front((next, length)),
                Some(_) => queue.push_back((next, length + 1)),
                None => {}
            }
        }
    }
    None
}

/// With `counts[kind]` pieces of each kind, if they fit, and `marks` of the first mark.
fn random_level(
    rules: &Arc<Rules>,
    size: Size,
    counts: &[usize],
    marks: usize,
    random: &mut Random,
) -> (Level, Layout) {
    let mut floor =
        Grid::from_fn(size, |_| if random.chance(1, 8) { Floor::Wall } else { Floor::Plain });
    let mut cells: Vec<Cell> = size.cells().collect();
    random.shuffle(&mut cells);
    cells.iter().take(marks).for_each(|&cell| floor[cell] = Floor::Marked(0));
    let level = Level { rules: rules.clone(), floor, goal: None };
    cells.retain(|&cell| level.floor[cell] != Floor::Wall);
    random.shuffle(&mut cells);
    let mut pieces = Vec::new();
    for kind in (0..counts.len()).flat_map(|kind| vec![kind; counts[kind]]) {
        let mut own = Vec::from_iter(cells.pop());
        for _ in 0..if rules.pieces[kind].is_block { random.below(3) } else { 0 } {
            let beside = cells.iter().position(|cell| own.iter().any(|it| it.distance(*cell) == 1));
            own.extend(beside.map(|at| cells.remove(at)));
        }
        own.sort_unstable();
        pieces.extend((!own.is_empty()).then_some(Piece { kind, cells: own }));
    }
    let layout = level.layout_of(&pieces).unwrap();
    (level, layout)
}

/// Every third level gets a goal picture, from some random moves.
fn agrees_with_plain_search(text: &str, size: Size, counts: &[usize], marks: usize) {
    let (rules, mut solvable) = (Arc::new(rules(text).unwrap()), 0);
    for seed in 0..36 {
        let random = &mut Random::new(seed, 0);
        let (mut level, layout) = random_level(&rules, size, counts, marks, random);
        if seed % 3 == 0 {
            let mut goal = layout.clone();
            for _ in 0..40 {
                let from = size.cell(random.below(size.area()));
                let to = random.pick(&level.destinations(&goal, from)).copied();
                let steered = rules.steered.map(|_| Move::Slide(Direction::ALL[random.below(4)]));
                level.play(
                    &mut goal,
                    steered.or(to.map(|to| Move::Shift(from, to))).unwrap_or(Move::Press(from)),
                );
            }
            level.goal = Some(
                goal.map(|it| it.filter(|it| seed % 2 == 0 || Some(it.kind) != rules.steered)),
            );
        }
        let counts_steps = seed % 5 == 0;
        let expected = plain_length(&level, &layout, counts_steps);
        for effort in [Effort::SHORTEST, Effort::ANY] {
            let solved = Solved::new(&level, &layout, counts_steps, effort, &Context::default());
            assert_eq!(solved.is_unsolvable(), expected.is_none(), "seed {seed} of\n{text}");
            assert!(solved.is_optimal() || expected.is_none() || effort.alone == 0, "seed {seed}");
            assert!(
                !solved.is_optimal() || Some(solved.length) == expected,
                "seed {seed} of\n{text}"
            );
        }
        solvable += usize::from(expected > Some(0));
    }
    assert!(solvable >= 3, "too few levels can be solved under\n{text}");
}

#[test]
fn pushing_is_searched_exactly() {
    let size = Size::new(4, 4);
    agrees_with_plain_search(&format!("{SOKOBAN}win every box on goal"), size, &[1, 2], 2);
    agrees_with_plain_search(&format!("{SOKOBAN}win every box on goal"), size, &[1, 3], 7);
    agrees_with_plain_search(&format!("{SOKOBAN}win every goal has box"), size, &[1, 2], 1);
    agrees_with_plain_search(&format!("{SOKOBAN}win some player on goal"), size, &[1, 2], 1);
}

#[test]
fn other_patterns_are_searched_exactly() {
    let size = Size::new(4, 4);
    let double = "move [player, box, box, _] -> [_, player, box, box]\nwin every box on goal";
    agrees_with_plain_search(&format!("{SOKOBAN}{double}"), size, &[1, 3], 6);
    let pits = SOKOBAN.replace("box, _]", "box, _ off goal]");
    agrees_with_plain_search(
        &format!("{pits}move [player, box, _ on goal] -> [_, player, _]\nwin no box"),
        size,
        &[1, 2],
        3,
    );
    let shove = SOKOBAN.replace("[_, player, box]", "[_, player, box]: repeated off goal");
    agrees_with_plain_search(&format!("{shove}win every box on goal"), size, &[1, 2], 5);
    let ice = "piece skater @: steered\nmark snow .\nmove [skater, _] -> [_, skater]: repeated\nwin every skater on snow";
    agrees_with_plain_search(ice, Size::new(6, 6), &[1], 2);
    agrees_with_plain_search(&format!("{PEGS}win 1..2 peg"), size, &[6], 0);
    agrees_with_plain_search(&format!("{PEGS}win every peg on hole"), size, &[5], 6);
}

#[test]
fn slides_are_searched_exactly() {
    for (options, win) in [
        ("lengthwise", "some red at right"),
        ("round corners", "every red at bottom middle"),
        ("until blocked", "1 red on spot"),
        ("left, down", "every spot has other"),
    ] {
        let text = format!("{BLOCKS}slide red, other: {options}\nwin {win}");
        agrees_with_plain_search(&text, Size::new(3, 4), &[1, 2], 2);
    }
}

#[test]
fn presses_are_searched_exactly() {
    for (stencil, win) in
        [("_x_ xxx _x_", "no light"), ("xxx", "no light"), ("x_x _x_ x_x", "2 light")]
    {
        agrees_with_plain_search(
            &format!("piece light *\ntoggle light: {stencil}\nwin {win}"),
            Size::new(2, 4),
            &[4],
            0,
        );
    }
}

#[test]
fn a_search_ends_at_its_memory_limit() {
    let rules = Arc::new(rules(&format!("{PEGS}win 1 peg\nwin 1 peg at top")).unwrap());
    let (level, layout) = random_level(&rules, Size::new(7, 7), &[30], 0, &mut Random::new(1, 0));
    let effort = Effort { alone: 10, in_all: 1000, max_bytes: 20_000 };
    assert_eq!(
        search(&level, &layout, false, effort, &Deadline::never()).outcome,
        Outcome::OutOfMemory
    );
}

#[test]
fn rules_with_no_single_meaning_are_refused() {
    for (more, message) in [
        ("move [player, _, _] -> [_, _, player]", "could both apply"),
        ("move [player, box, box] -> [player, _, box]: repeated", "might never end"),
        ("move [player, box, box] -> [_, box, box]", "has it once"),
        ("move [box, _] -> [_, box]", "starts with it"),
        ("move [player, box] -> [player]", "as many cells"),
        ("move [player, bxo] -> [bxo, player]", "no piece is named `bxo`"),
        ("piece crate $", "`$` is taken"),
        ("piece crate #", "cannot be a symbol"),
        ("toggle box: x", "only one kind"),
        ("win every box", "say where"),
        ("win box on goal", "cannot read this `win`"),
        ("push box", "expected a statement"),
    ] {
        let error = rules(&format!("{SOKOBAN}{more}")).unwrap_err();
        assert!(error.contains(message), "`{more}`: {error}");
    }
}

fn read(kind: &dyn Kind, text: &str) -> Puzzle {
    Puzzle::read(kind, &Section::from_text("test", text).unwrap(), Notation::Gap).unwrap()
}

fn length(puzzle: &Puzzle) -> Option<u64> {
    let fields = puzzle.solve(&SolveOptions::default(), &Context::default()).unwrap().fields();
    fields.get("length")?.as_u64()
}

#[test]
fn generated_puzzles_have_the_length_asked_for_and_read_back() {
    for name in MoveGenres::default().names() {
        let kind = MoveGenres::find_built_in(&name).unwrap();
        let like = Puzzle::new(About::default(), kind.template().unwrap());
        let generator =
            SeededGenerator::new(&like, &Request::default().with("length", 6), 1).unwrap();
        let text = generator.generate(0, &Context::default()).unwrap().section().unwrap();
        let puzzle = read(&*kind, &text);
        assert_eq!((puzzle.section().unwrap(), length(&puzzle)), (text.clone(), Some(6)));
        if name == "rush-hour" {
            for car in ('B'..='Z').filter(|&car| text.contains(car)) {
                assert!(
                    length(&read(&*kind, &text.replace(car, "_"))) < Some(6),
                    "{car} is idle in {text}"
                );
            }
        }
    }
}

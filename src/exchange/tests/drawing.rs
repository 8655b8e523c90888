//! Random puzzles as `.pz` text. They need no solution, so they reach shapes that no generator does.

use crate::exchange::draft::{self, Entry, joined, region_label};
use crate::format::Writer;
use crate::grid::{Cell, Grid, Size};
use crate::work::Random;

fn between(random: &mut Random, low: usize, high: usize) -> usize {
    low + random.below(high - low + 1)
}

fn any_size(random: &mut Random, low: usize, high: usize) -> Size {
    Size::new(between(random, low, high), between(random, low, high))
}

fn square(random: &mut Random, sides: &[usize]) -> Size {
    let side = *random.pick(sides).unwrap();
    Size::new(side, side)
}

/// From nearly empty to full, since runs of either have their own spelling.
fn add_givens(out: &mut Writer, size: Size, low: usize, high: usize, random: &mut Random) {
    let density = *random.pick(&[1, 10, 30, 60]).unwrap();
    let mut given = |_| random.chance(density, 60).then(|| between(random, low, high));
    let mut givens = Grid::from_fn(size, &mut given);
    givens.values_mut()[random.below(size.area())] = Some(high);
    out.grid("board", &givens, |&given| Entry(given));
}

/// Cuts a random walk through every cell into regions, and gives their lengths.
fn add_regions(
    out: &mut Writer,
    name: &str,
    size: Size,
    (fewest, most): (usize, usize),
    random: &mut Random,
) -> Vec<usize> {
    let mut walk: Vec<Cell> = size.cells().collect();
    walk.chunks_mut(size.columns).step_by(2).for_each(<[Cell]>::reverse);
    for _ in 0..*random.pick(&[0, 5, 500]).unwrap() {
        let neighbour = *random.pick(&Vec::from_iter(size.beside(walk[0]))).unwrap();
        let joint = walk.iter().position(|&cell| cell == neighbour).unwrap();
        walk[..joint].reverse();
    }
    let (mut map, mut lengths, mut rest) = (Grid::filled(size, 0), Vec::new(), &walk[..]);
    while !rest.is_empty() {
        let length = between(random, fewest, most);
        let length = if length + fewest > rest.len() { rest.len() } else { length };
        rest[..length].iter().for_each(|&cell| map[cell] = lengths.len());
        lengths.push(length);
        rest = &rest[length..];
    }
    out.grid(name, &map, |&region| region_label(region));
    lengths
}

fn add_region_clues(out: &mut Writer, name: &str, clues: impl Iterator<Item = String>) {
    let labelled = |(region, clue)| format!("{}={clue}", region_label(region));
    out.words(name, " ", clues.enumerate().map(labelled));
}

pub fn slider(random: &mut Random) -> Writer {
    let size = any_size(random, 2, 12);
    let mut tiles: Vec<_> = (0..size.area()).map(|tile| (tile > 0).then_some(tile)).collect();
    random.shuffle(&mut tiles);
    draft::board("slider", &Grid::new(size, tiles))
}

fn layout(random: &mut Random) -> (Grid<bool>, Cell) {
    let size = any_size(random, 3, 40);
    let density = between(random, 1, 9);
    let mut layout = Grid::from_fn(size, |_| random.chance(density, 10));
    let safe = random.below(size.area());
    layout.values_mut()[safe] = false;
    layout.values_mut()[(safe + 1) % size.area()] = true;
    (layout, size.cell(safe))
}

pub fn mines_layout(random: &mut Random) -> Writer {
    draft::mines_game(&layout(random).0, None)
}

pub fn mines_game(random: &mut Random) -> Writer {
    let (layout, start) = layout(random);
    draft::mines_game(&layout, Some(start))
}

pub fn mines_position(random: &mut Random) -> Writer {
    let (layout, _) = layout(random);
    let around = |cell| layout.size().around(cell).filter(|&near| layout[near]).count();
    let seen = Grid::from_fn(layout.size(), |cell| match (layout[cell], random.below(3)) {
        (_, 0) => "F".to_string(),
        (false, 1) => around(cell).to_string(),
        _ => "_".to_string(),
    });
    let mut out = Writer::puzzle("mines");
    out.setting("mines", layout.values().iter().filter(|&&is_mine| is_mine).count());
    out.grid("board", &seen, String::clone);
    out
}

pub fn sudoku(random: &mut Random) -> Writer {
    let (size, mut out) = (square(random, &[4, 6, 9, 9, 12, 16]), Writer::puzzle("sudoku"));
    add_givens(&mut out, size, 1, size.rows, random);
    out
}

pub fn sudoku_variant(random: &mut Random) -> Writer {
    let kind = *random.pick(&["sudoku-x", "jigsaw-sudoku", "killer-sudoku"]).unwrap();
    let (size, mut out) = (square(random, &[4, 6, 8, 9]), Writer::puzzle(kind));
    if kind == "jigsaw-sudoku" {
        add_regions(&mut out, "pieces", size, (size.rows, size.rows), random);
    } else if kind == "killer-sudoku" {
        let cages = add_regions(&mut out, "cages", size, (2, 3), random);
        let totals = cages.iter().map(|cells| between(random, 3, cells * size.rows).to_string());
        add_region_clues(&mut out, "total", totals);
    }
    add_givens(&mut out, size, 1, size.rows, random);
    out
}

pub fn calcudoku(random: &mut Random) -> Writer {
    let (size, mut out) = (square(random, &[3, 4, 6, 9]), Writer::puzzle("calcudoku"));
    let most = *random.pick(&[1, 4, 40]).unwrap();
    let cages =
        add_regions(&mut out, "cages", size, (1, most.min(size.area() / 2).min(18)), random);
    let target = |&cells: &usize| {
        let signs: &[&str] = match cells {
            1 => &[""],
            2 => &["+", "*", "-", "/"],
            _ => &["+", "*"],
        };
        format!("{}{}", between(random, 1, size.rows * cells), random.pick(signs).unwrap())
    };
    add_region_clues(&mut out, "target", cages.iter().map(target));
    out
}

pub fn skyscrapers(random: &mut Random) -> Writer {
    let (size, mut out) = (square(random, &[3, 5, 9]), Writer::puzzle("skyscrapers"));
    for side in ["left", "right", "top", "bottom"] {
        let clue = |_| Entry(random.chance(1, 2).then(|| between(random, 1, size.rows)));
        out.lines(side, [joined((0..size.rows).map(clue), " ")]);
    }
    add_givens(&mut out, size, 1, size.rows, random);
    out
}

pub fn futoshiki(random: &mut Random) -> Writer {
    let (size, mut out) = (square(random, &[3, 4, 7, 11]), Writer::puzzle("futoshiki"));
    let edges =
        size.cells().flat_map(|a| size.beside(a).filter(move |&b| a < b).map(move |b| (a, b)));
    let sign = |(a, b)| Some(format!("{a}{}{b}", ["<", ">"].get(random.below(6))?));
    out.words("sign", " ", edges.filter_map(sign));
    add_givens(&mut out, size, 1, size.rows, random);
    out
}

pub fn binairo(random: &mut Random) -> Writer {
    let (half, mut out) = (any_size(random, 3, 8), Writer::puzzle("binairo"));
    add_givens(&mut out, Size::new(2 * half.rows, 2 * half.columns), 0, 1, random);
    out
}

pub fn plain_nonogram(random: &mut Random) -> Writer {
    nonogram_clues(any_size(random, 2, 20), random)
}

pub fn nonogram(random: &mut Random) -> Writer {
    let size = any_size(random, 2, 20);
    let mut out = nonogram_clues(size, random);
    if random.chance(1, 3) {
        add_givens(&mut out, size, 0, 1, random);
    }
    out
}

fn nonogram_clues(size: Size, random: &mut Random) -> Writer {
    let mut out = Writer::puzzle("nonogram");
    let picture = Grid::from_fn(size, |_| random.chance(2, 5));
    let turned = Size::new(size.columns, size.rows);
    let turned = Grid::from_fn(turned, |cell| picture[Cell::new(cell.column(), cell.row())]);
    for (name, lines) in [("left", &picture), ("top", &turned)] {
        let clue = |line: &[bool]| {
            let runs = line.split(|&is_filled| !is_filled).map(<[bool]>::len);
            if line.contains(&true) { joined(runs.filter(|&run| run > 0), " ") } else { "0".into() }
        };
        out.lines(name, lines.rows().map(clue));
    }
    out
}

use super::{any_cell, brute, scattered_position, small_size};
use crate::engine::Square;
use crate::grid::{Cell, Grid, Size};

use crate::mines::count::{DiagramBuilder, LayoutCounts, Weight, WideFloat};
use crate::mines::knowledge::Knowledge;
use crate::mines::position_analysis::{AnalysisError, PositionAnalysis, knowledge_of};
use crate::work::{Context, Deadline, Random};

/// Equal but for rounding, and exactly so where either is a certainty.
#[track_caller]
fn assert_same_risk(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-11, "{found} for {expected}");
    assert_eq!((found == 0.0, found == 1.0), (expected == 0.0, expected == 1.0));
}

fn counts<W: Weight>(knowledge: &Knowledge, builder: &mut DiagramBuilder) -> LayoutCounts<W> {
    let left = (knowledge.unknown_cells(), knowledge.mines_left());
    let taken = LayoutCounts::new(
        knowledge.grid(),
        |at| knowledge.clue(at),
        left,
        builder,
        &Deadline::never(),
    );
    taken.unwrap().unwrap()
}

#[test]
fn probabilities_and_verdicts_are_those_of_brute_force() {
    let (mut possible, mut clashes, mut wrong_totals) = (0, 0, 0);
    for index in 0..1000 {
        let random = &mut Random::new(1, index);
        let size = small_size(16, random);
        let (mut seen, mines) = scattered_position(size, random);
        if random.chance(1, 2) {
            seen[any_cell(size, random)] = Square::Open(random.below(4) as u8);
        }
        let mines = (mines + random.below(3)).saturating_sub(1);
        let layouts = brute::layouts(&seen, mines);
        match PositionAnalysis::of(&seen, mines, &Context::default()) {
            Ok(position_analysis) => {
                possible += 1;
                for cell in size.cells().filter(|&cell| seen[cell] == Square::Covered) {
                    assert_same_risk(
                        position_analysis.risk(cell).unwrap(),
                        brute::risk(size, &layouts, cell),
                    );
                }
                assert!(!layouts.is_empty());
            }
            Err(AnalysisError::Unsolvable(remark))
                if remark.text.contains("total") || remark.text.contains("exactly") =>
            {
                wrong_totals += 1;
                assert!(
                    layouts.is_empty() && !brute::layouts_meeting(&seen, size.cells()).is_empty()
                );
            }
            Err(AnalysisError::Unsolvable(remark)) => {
                clashes += 1;
                let named = || remark.cells.iter().copied();
                assert!(brute::layouts_meeting(&seen, named()).is_empty(), "{}", remark.text);
                for spared in named() {
                    assert!(
                        !brute::layouts_meeting(&seen, named().filter(|&cell| cell != spared))
                            .is_empty()
                    );
                }
            }
            Err(error) => panic!("{error:?}"),
        }
    }
    assert!(possible > 100 && clashes > 100 && wrong_totals > 100);
}

#[test]
fn a_supposition_gives_the_cases_of_brute_force() {
    fn check<W: Weight>(seen: &Grid<Square>, mines: usize, cell: Cell) {
        let (size, knowledge) = (seen.size(), knowledge_of(seen, mines));
        let (grid, layouts) = (knowledge.grid(), brute::layouts(seen, mines));
        let (spot, builder) = (grid.spot(cell), &mut DiagramBuilder::new(grid));
        let mut expected = brute::outcomes(size, &layouts, cell);
        let watched = knowledge.unseen_number(spot);
        let assumed = counts::<W>(&knowledge, builder).assume(
            &[(spot, false)],
            Some(watched),
            builder,
            &Deadline::never(),
            |case| {
                let number = case.watched_mines;
                let place =
                    expected.iter().position(|part| brute::number(size, part[0], cell) == number);
                let part = expected.remove(place.unwrap());
                assert!((case.chance - part.len() as f64 / layouts.len() as f64).abs() < 1e-11);
                for other in knowledge.unknown_spots().filter(|&other| other != spot) {
                    let on_frontier = case.frontier.iter().find(|&&(near, _)| near == other);
                    let risk = on_frontier.map_or(case.interior_risk, |&(_, risk)| risk);
                    assert_same_risk(risk, brute::risk(size, &part, grid.cell(other)));
                }
                true
            },
        );
        assert!(assumed.is_ok() && expected.is_empty());
    }
    for index in 0..300 {
        let random = &mut Random::new(2, index);
        let (seen, mines) = scattered_position(small_size(16, random), random);
        let cell = any_cell(seen.size(), random);
        if seen[cell] == Square::Covered {
            check::<f64>(&seen, mines, cell);
            check::<WideFloat>(&seen, mines, cell);
        }
    }
}

/// The chances must add up to the total, and to each number around it.
fn assert_adds_up(seen: &Grid<Square>, mines: usize) {
    let risks = PositionAnalysis::of(seen, mines, &Context::default()).unwrap().risks();
    let total: f64 = risks.values().iter().flatten().sum();
    assert!((total / mines as f64 - 1.0).abs() < 1e-9, "{total} of {mines}");
    for (cell, square) in seen.iter() {
        if let Square::Open(number) = *square {
            let around: f64 = seen.size().around(cell).filter_map(|near| risks[near]).sum();
            assert!((around - f64::from(number)).abs() < 1e-9, "{cell}");
        }
    }
}

#[test]
fn long_broad_and_many_borders_are_counted() {
    let shown_at = |size, is_open: fn(Cell) -> bool| {
        Grid::from_fn(size, |cell| if is_open(cell) { Square::Open(2) } else { Square::Covered })
    };
    let long = shown_at(Size::new(3, 999), |cell| cell.row() == 1 && cell.column() % 2 == 1);
    assert_adds_up(&long, 700);
    let broad = shown_at(Size::new(7, 61), |cell| cell.row() % 2 == 1 && cell.column() % 2 == 1);
    assert_adds_up(&broad, 100);
    let many = shown_at(Size::new(120, 120), |cell| {
        cell.row() % 3 == 1 && [1, 3].contains(&(cell.column() % 5))
    });
    assert_adds_up(&many, 3400);
}

#[test]
fn the_total_decides_cells_that_rounding_could_not() {
    // Each pair of ones holds one mine between them, or two on its flanks.
    let seen =
        Grid::from_fn(Size::new(90, 100), |cell| match (cell.row() % 3, cell.column() % 5) {
            (1, 1 | 3) => Square::Open(1),
            _ => Square::Covered,
        });
    let certain = |mines| {
        PositionAnalysis::of(&seen, mines, &Context::default()).unwrap().certain(false).count()
    };
    assert_eq!((certain(600), certain(601), certain(1199), certain(1200)), (6000, 0, 0, 1800));
}

#[test]
fn a_sampled_layout_is_any_that_fits_with_an_equal_chance() {
    const DRAWS_EACH: usize = 40;
    let (context, mut squared_error, mut freedom) = (Context::default(), 0.0, 0);
    for index in 0..150 {
        let random = &mut Random::new(7, index);
        let size = small_size(16, random);
        let (seen, mines) = scattered_position(size, random);
        let layouts = brute::layouts(&seen, mines);
        if layouts.len() > 40 {
            continue;
        }
        let position_analysis = PositionAnalysis::of(&seen, mines, &context).unwrap();
        let mut draws = vec![0.0; layouts.len()];
        for _ in 0..DRAWS_EACH * layouts.len() {
            let layout = position_analysis.sample(random, &context).unwrap();
            let mined = size.cells().filter(|&cell| layout.has_mine(cell));
            let mask: u32 = mined.map(|cell| brute::bit(size, cell)).sum();
            draws[layouts.iter().position(|&fits| fits == mask).expect("it fits")] += 1.0;
        }
        squared_error += draws.iter().map(|seen| (seen - DRAWS_EACH as f64).powi(2)).sum::<f64>();
        freedom += layouts.len() - 1;
    }
    // Pearson's chi-squared, over its degrees of freedom.
    let ratio = squared_error / (DRAWS_EACH * freedom) as f64;
    assert!(freedom > 300 && (0.75..1.25).contains(&ratio), "{ratio} with {freedom}");
}

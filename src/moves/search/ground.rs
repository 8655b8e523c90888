//! Grounds a level, as a planner does: a *fact* says that some piece of a class stands at a cell,
//! and an *action* is one rule at one place. A state is a set of facts, so like pieces are
//! interchangeable. Only facts that a relaxed game can reach, and that are not dead, get a bit.

use std::ops::{Range, RangeInclusive};

use super::bits::{count_common, flip, ones};
use crate::engine::Move;
use crate::grid::{Cell, Direction};
use crate::moves::level::{Floor, Layout, Level, Piece};
use crate::moves::rules::{Reach, Win};

/// The pieces of one kind and shape.
pub struct Class {
    pub kind: usize,
    pub shape: Vec<(isize, isize)>,
    pub facts: Range<usize>,
    /// Whether only actions move these pieces, one cell's worth at a time and never off the board,
    /// so that each has a distance to go.
    pub is_tracked: bool,
}

pub struct Fact {
    pub class: usize,
    pub cell: Cell,
    /// What one cell's slide in each direction makes of it.
    pub slides: [Option<usize>; 4],
}

pub struct Action {
    /// The first and second cells of a pattern's row, or the cell that is pressed.
    pub cells: (Cell, Cell),
    /// Where the moved piece lands.
    pub landing: Cell,
    pub needs: Vec<usize>,
    pub empty: Vec<Cell>,
    pub flips: Vec<usize>,
    /// The facts before and after, for each piece that changes its place.
    pub moved: Vec<(usize, usize)>,
    pub cost: u32,
    pub is_walk: bool,
    /// The action that follows at once, if it can.
    pub then: Option<usize>,
}

/// Each mask is a set of facts.
pub struct Goal {
    pub forbidden: Vec<u64>,
    pub required: Vec<u64>,
    pub counts: Vec<(Vec<u64>, RangeInclusive<usize>)>,
}

impl Goal {
    pub fn holds(&self, state: &[u64]) -> bool {
        let mut words = state.iter().zip(&self.forbidden).zip(&self.required);
        words.all(|((word, forbidden), required)| word & forbidden | required & !word == 0)
            && self.counts.iter().all(|(mask, range)| range.contains(&count_common(mask, state)))
    }
}

pub struct Task<'a> {
    pub level: &'a Level,
    pub counts_steps: bool,
    pub classes: Vec<Class>,
    pub facts: Vec<Fact>,
    pub actions: Vec<Action>,
    pub start: Vec<u64>,
    pub goal: Goal,
    /// The class of a piece whose free walks are merged into the actions between them.
    pub walker: Option<usize>,
}

impl<'a> Task<'a> {
    /// There is none if a piece starts on a dead square, or a pictured one can never be there.
    pub fn new(level: &'a Level, layout: &Layout, counts_steps: bool) -> Option<Self> {
        let pieces = level.pieces(layout);
        let goal = Goal { forbidden: Vec::new(), required: Vec::new(), counts: Vec::new() };
        let (classes, facts, actions, start) = Default::default();
        let mut task =
            Self { level, counts_steps, classes, facts, actions, start, goal, walker: None };
        task.add_facts(&pieces);
        task.add_actions();
        task.start = task.mask(pieces.iter().filter_map(|piece| task.fact_of(piece)));
        task.keep(&task.reachable())?;
        task.goal = task.grounded_goal()?;
        let alive = task.alive();
        if alive.contains(&false) {
            task.keep(&alive)?;
            task.keep(&task.reachable())?;
            task.goal = task.grounded_goal()?;
        }
        task.walker = task.merged_walker();
        Some(task)
    }

    pub fn mask(&self, facts: impl IntoIterator<Item = usize>) -> Vec<u64> {
        let mut words = vec![0; self.facts.len().div_ceil(64).max(1)];
        facts.into_iter().for_each(|fact| flip(&mut words, fact));
        words
    }

    pub fn cells(&self, fact: usize) -> impl Iterator<Item = Cell> {
        let Fact { class, cell, .. } = self.facts[fact];
        self.classes[class].shape.iter().filter_map(move |&by| self.level.size().offset(cell, by))
    }

    pub fn piece(&self, fact: usize) -> Piece {
        Piece { kind: self.classes[self.facts[fact].class].kind, cells: self.cells(fact).collect() }
    }

    pub fn reach(&self, fact: usize) -> Option<Reach> {
        let kind = self.classes[self.facts[fact].class].kind;
        Some(self.level.rules.pieces[kind].slide.as_ref()?.reach)
    }

    /// The move that an action stands for, given the last of its repeats.
    pub fn move_of(&self, first: usize, last: usize) -> Move {
        let (from, second) = self.actions[first].cells;
        match from.way_to(second) {
            None => Move::Press(from),
            Some(way) if self.level.rules.steered.is_some() => Move::Slide(way),
            Some(_) => Move::Shift(from, self.actions[last].landing),
        }
    }

    fn fact_at(&self, class: usize, cell: Cell) -> Option<usize> {
        let facts = self.classes[class].facts.clone();
        let at = self.facts[facts.clone()].binary_search_by_key(&cell, |fact| fact.cell);
        Some(facts.start + at.ok()?)
    }

    fn class_of(&self, kind: usize, shape: &[(isize, isize)]) -> Option<usize> {
        self.classes.iter().position(|class| class.kind == kind && class.shape == shape)
    }

    fn fact_of(&self, piece: &Piece) -> Option<usize> {
        self.fact_at(self.class_of(piece.kind, &piece.shape())?, piece.cells[0])
    }

    fn add_facts(&mut self, pieces: &[Piece]) {
        let (level, rules) = (self.level, &self.level.rules);
        let singles = (0..rules.pieces.len()).filter(|&kind| !rules.pieces[kind].is_block);
        let shapes = singles.map(|kind| (kind, vec![(0, 0)]));
        for (kind, shape) in shapes.chain(pieces.iter().map(|piece| (piece.kind, piece.shape()))) {
            if self.class_of(kind, &shape).is_some() {
                continue;
            }
            let (class, first, slide) =
                (self.classes.len(), self.facts.len(), &rules.pieces[kind].slide);
            let fits = |&cell: &Cell| shape.iter().all(|&by| level.floor_at(cell, by).is_some());
            let places = level.size().cells().filter(fits);
            self.facts.extend(places.map(|cell| Fact { class, cell, slides: [None; 4] }));
            let ways =
                Direction::ALL.map(|way| slide.as_ref().is_some_and(|it| it.allows(way, &shape)));
            let is_tracked = rules.conserves(kind)
                && slide.is_none()
                && !rules.pieces[kind].is_block
                && rules.patterns.iter().all(|pattern| pattern.repeat.is_none());
            self.classes.push(Class { kind, shape, facts: first..self.facts.len(), is_tracked });
            for fact in first..self.facts.len() {
                self.facts[fact].slides = Direction::ALL.map(|way| {
                    let next = level.size().step(self.facts[fact].cell, way);
                    self.fact_at(class, next.filter(|_| ways[way as usize])?)
                });
            }
        }
    }

    fn add_actions(&mut self) {
        let (level, size) = (self.level, self.level.size());
        let mut actions: Vec<Action> = Vec::new();
        let single = |kind, cell| self.fact_at(self.class_of(kind, &[(0, 0)])?, cell);
        for (pattern, way) in
            level.rules.patterns.iter().flat_map(|it| it.ways.iter().map(move |&way| (it, way)))
        {
            let first = actions.len();
            for row in size.cells().filter_map(|cell| level.row(pattern, cell, way)) {
                let slots = || row.iter().zip(&pattern.before);
                let needs: Vec<usize> =
                    slots().filter_map(|(&cell, slot)| single(slot.0?, cell)).collect();
                let gives =
                    row.iter().zip(&pattern.after).filter_map(|(&cell, &kind)| single(kind?, cell));
                let (kept, mut added): (Vec<usize>, Vec<usize>) =
                    gives.partition(|it| needs.contains(it));
                let removed = || needs.iter().copied().filter(|fact| !kept.contains(fact));
                let flips = removed().chain(added.iter().copied()).collect();
                let moved = removed().filter_map(|from| {
                    let like = added
                        .iter()
                        .position(|&to| self.facts[to].class == self.facts[from].class)?;
                    Some((from, added.remove(like)))
                });
                actions.push(Action {
                    cells: (row[0], row[1]),
                    landing: row[pattern.landing().unwrap_or(1)],
                    empty: slots()
                        .filter(|(_, slot)| slot.0.is_none())
                        .map(|(&cell, _)| cell)
                        .collect(),
                    moved: moved.collect(),
                    cost: u32::from(self.counts_steps || !pattern.is_free),
                    is_walk: pattern.shoves(1),
                    then: None,
                    needs,
                    flips,
                });
            }
            for at in first..actions.len() {
                let landing = actions[at].landing;
                if pattern.repeat.is_some_and(|under| under.admits(level.floor[landing].mark())) {
                    let next = actions[first..].binary_search_by_key(&landing, |it| it.cells.0);
                    actions[at].then = next.ok().map(|next| first + next);
                }
            }
        }
        if let Some(offsets) = &level.rules.toggle {
            actions.extend(size.cells().filter(|&cell| level.floor[cell] != Floor::Wall).map(
                |cell| {
                    Action {
                        cells: (cell, cell),
                        landing: cell,
                        needs: Vec::new(),
                        empty: Vec::new(),
                        flips: offsets
                            .iter()
                            .filter_map(|&by| single(0, level.floor_at(cell, by)?))
                            .collect(),
                        moved: Vec::new(),
                        cost: 1,
                        is_walk: false,
                        then: None,
                    }
                },
            ));
        }
        self.actions = actions;
    }

    /// The facts that could come true if pieces never stood in each other's way.
    fn reachable(&self) -> Vec<bool> {
        let mut users = vec![Vec::new(); self.facts.len()];
        let mut pending: Vec<usize> = ones(&self.start).collect();
        for action in &self.actions {
            action.needs.iter().for_each(|&fact| users[fact].push(action));
            pending.extend(action.flips.iter().filter(|_| action.needs.is_empty()));
        }
        let mut reached = vec![false; self.facts.len()];
        while let Some(fact) = pending.pop() {
            if !std::mem::replace(&mut reached[fact], true) {
                let ready =
                    users[fact].iter().filter(|it| it.needs.iter().all(|&need| reached[need]));
                pending.extend(ready.flat_map(|action| &action.flips));
                pending.extend(self.facts[fact].slides.iter().flatten());
            }
        }
        reached
    }

    /// For each fact, those from which one action brings a piece to it.
    pub fn sources(&self) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.facts.len()];
        let moves = self.actions.iter().flat_map(|action| &action.moved);
        moves.for_each(|&(from, to)| sources[to].push(from));
        sources
    }

    /// False for each dead square: one from which a piece can reach no place that the goal allows.
    fn alive(&self) -> Vec<bool> {
        let mut alive = vec![true; self.facts.len()];
        let forbidden = ones(&self.goal.forbidden);
        forbidden.for_each(|fact| alive[fact] = !self.classes[self.facts[fact].class].is_tracked);
        let (sources, mut pending) =
            (self.sources(), Vec::from_iter((0..alive.len()).filter(|&it| alive[it])));
        while let Some(fact) = pending.pop() {
            pending.extend(
                sources[fact].iter().filter(|&&it| !std::mem::replace(&mut alive[it], true)),
            );
        }
        alive
    }

    /// Drops all other facts, and the actions that involve them. It fails if the start has one.
    fn keep(&mut self, kept: &[bool]) -> Option<()> {
        let numbers = |kept: &[bool]| -> Vec<usize> {
            let before = kept
                .iter()
                .scan(0, |count, &it| Some(std::mem::replace(count, *count + usize::from(it))));
            before.chain([kept.iter().filter(|&&it| it).count()]).collect()
        };
        let number = numbers(kept);
        let start: Vec<usize> =
            ones(&self.start).map(|it| kept[it].then_some(number[it])).collect::<Option<_>>()?;
        let mut flags = kept.iter();
        self.facts.retain(|_| flags.next() == Some(&true));
        self.start = self.mask(start);
        for fact in &mut self.facts {
            fact.slides = fact.slides.map(|next| next.filter(|&it| kept[it]).map(|it| number[it]));
        }
        for class in &mut self.classes {
            class.facts = number[class.facts.start]..number[class.facts.end];
        }
        let is_whole =
            |action: &Action| action.needs.iter().chain(&action.flips).all(|&it| kept[it]);
        let whole: Vec<bool> = self.actions.iter().map(is_whole).collect();
        let action_number = numbers(&whole);
        self.actions.retain(is_whole);
        for action in &mut self.actions {
            let moved = action.moved.iter_mut().flat_map(|(from, to)| [from, to]);
            action
                .needs
                .iter_mut()
                .chain(&mut action.flips)
                .chain(moved)
                .for_each(|it| *it = number[*it]);
            action.then = action.then.filter(|&it| whole[it]).map(|it| action_number[it]);
        }
        Some(())
    }

    fn grounded_goal(&self) -> Option<Goal> {
        let level = self.level;
        let of = |kind| {
            self.classes.iter().filter(move |it| it.kind == kind).flat_map(|it| it.facts.clone())
        };
        let (mut forbidden, mut required, mut counts) = (Vec::new(), Vec::new(), Vec::new());
        if let Some(picture) = &level.goal {
            let pictured = level.pieces(picture);
            required = pictured.iter().map(|piece| self.fact_of(piece)).collect::<Option<_>>()?;
            required.sort_unstable();
            for kind in
                (0..level.rules.pieces.len()).filter(|&it| level.is_pictured_whole(&pictured, it))
            {
                forbidden.extend(of(kind).filter(|fact| required.binary_search(fact).is_err()));
                let shown = pictured.iter().filter(|piece| piece.kind == kind).count();
                counts.push((self.mask(of(kind)), shown..=shown));
            }
        }
        for win in level.rules.wins.iter().filter(|_| level.goal.is_none()) {
            let is_at = |fact: usize, place| level.is_at(&self.piece(fact).cells, place);
            match *win {
                Win::Every { piece, place } => {
                    forbidden.extend(of(piece).filter(|&it| !is_at(it, place)))
                }
                Win::Count { piece, place, ref range } => {
                    let there = || of(piece).filter(|&it| is_at(it, place));
                    forbidden.extend(there().filter(|_| *range.end() == 0));
                    counts.push((self.mask(there()), range.clone()));
                }
                Win::Covered { mark, piece } => {
                    for cell in
                        level.size().cells().filter(|&it| level.floor[it] == Floor::Marked(mark))
                    {
                        match of(piece)
                            .filter(|&fact| self.cells(fact).any(|it| it == cell))
                            .collect::<Vec<_>>()[..]
                        {
                            [] => return None,
                            [only] => required.push(only),
                            ref several => counts.push((self.mask(several.iter().copied()), 1..=1)),
                        }
                    }
                }
            }
        }
        let [forbidden, required] = [forbidden, required].map(|mut facts| {
            facts.sort_unstable();
            facts.dedup();
            self.mask(facts)
        });
        Some(Goal { forbidden, required, counts })
    }

    /// Walks can be merged if they are free and can be walked back, and the goal ignores the walker.
    fn merged_walker(&self) -> Option<usize> {
        let (rules, goal) = (&self.level.rules, &self.goal);
        let class = self.class_of(rules.steered?, &[(0, 0)])?;
        let own = self.mask(self.classes[class].facts.clone());
        let mut masks =
            [&goal.forbidden, &goal.required].into_iter().chain(goal.counts.iter().map(|it| &it.0));
        let is_merged = !self.counts_steps
            && self.classes[class].is_tracked
            && rules.patterns.iter().any(|pattern| pattern.is_free && pattern.shoves(1))
            && masks.all(|mask| count_common(mask, &own) == 0);
        is_merged.then_some(class)
    }
}

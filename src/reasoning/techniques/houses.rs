//! Houses, the groups of cells whose values all differ, and the candidates of their cells as bits.

use super::catalogue::Technique;
use super::deduction::{ALL_VALUES, Argument, Grounds, Values, members};
use crate::grid::{Cell, Size};
use crate::model::{Model, Var};
use crate::solver::{Conflict, ConstraintId, Fact, Solver};

/// What the houses need to know of a model.
pub struct Cells {
    size: Size,
    /// The cell of each of the first variables.
    places: Vec<Cell>,
    low: i64,
    pub value_count: usize,
}

impl Cells {
    pub fn of(model: &Model) -> Self {
        let places = model.cell_vars().map(|(cell, _)| cell).collect();
        let (low, value_count) = (*model.values.start(), model.values.clone().count());
        Self { size: model.size, places, low, value_count }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Row,
    Column,
    Other,
}

pub struct House {
    pub id: ConstraintId,
    pub vars: Vec<Var>,
    pub shape: Shape,
}

pub struct Houses {
    pub all: Vec<House>,
    /// The houses that are the board's rows and columns, in order, if all of those are houses.
    pub lines: Option<[Vec<usize>; 2]>,
    pub low: i64,
    pub value_count: usize,
    cell_count: usize,
    /// For each cell, a row of bits for those that it shares a house with.
    peers: Vec<u64>,
    stride: usize,
}

/// An argument, and the values that it rules out.
pub struct Find {
    pub argument: Argument,
    pub removals: Vec<(Var, Values)>,
}

impl Houses {
    pub fn new(cells: &Cells, solver: &Solver) -> Self {
        let (cell_count, place) = (cells.places.len(), |var: &Var| cells.places[var.index()]);
        let house = |id| {
            let vars = solver.scope(id).to_vec();
            let share = |part: fn(Cell) -> usize| {
                vars.iter().all(|var| part(place(var)) == part(place(&vars[0])))
            };
            let shape = match (share(Cell::row), share(Cell::column)) {
                (true, _) => Shape::Row,
                (_, true) => Shape::Column,
                _ => Shape::Other,
            };
            House { id, vars, shape }
        };
        let is_house = |&id: &ConstraintId| {
            solver.is_distinct(id) && solver.scope(id).iter().all(|var| var.index() < cell_count)
        };
        let all: Vec<House> = solver.constraints().filter(is_house).map(house).collect();
        let stride = if all.is_empty() { 0 } else { cell_count.div_ceil(64) };
        let mut peers = vec![0; cell_count * stride];
        for House { vars, .. } in &all {
            for (own, var) in vars.iter().flat_map(|own| vars.iter().map(move |var| (own, var))) {
                peers[own.index() * stride + var.index() / 64] |=
                    u64::from(own != var) << (var.0 % 64);
            }
        }
        let whole = |shape, count, length, part: fn(Cell) -> usize| {
            let is_line = |at: usize, it: &House| {
                it.shape == shape && it.vars.len() == length && part(place(&it.vars[0])) == at
            };
            let lines = (0..count).map(|at| all.iter().position(|it| is_line(at, it)));
            lines.collect::<Option<Vec<usize>>>()
        };
        let Size { rows, columns } = cells.size;
        let lines = whole(Shape::Row, rows, columns, Cell::row)
            .zip(whole(Shape::Column, columns, rows, Cell::column))
            .map(Into::into);
        let (low, value_count) = (cells.low, cells.value_count);
        Self { all, lines, low, value_count, cell_count, peers, stride }
    }

    /// Whether there are houses, and few enough values for [`Candidates`].
    pub fn have_candidates(&self) -> bool {
        !self.all.is_empty() && self.value_count <= Values::BITS as usize
    }

    pub fn with_id(&self, id: ConstraintId) -> Option<&House> {
        self.all.binary_search_by_key(&id, |house| house.id).ok().map(|at| &self.all[at])
    }

    /// Whether two cells must differ.
    pub fn see(&self, a: Var, b: Var) -> bool {
        a.max(b).index() < self.cell_count
            && self.stride > 0
            && self.peers[a.index() * self.stride + b.index() / 64] >> (b.0 % 64) & 1 == 1
    }

    pub fn value(&self, bit: usize) -> i64 {
        self.low + bit as i64
    }

    pub fn values(&self, bits: Values) -> Vec<i64> {
        members(bits).map(|bit| self.value(bit)).collect()
    }

    pub fn remove(&self, removals: &[(Var, Values)], solver: &mut Solver) -> Result<(), Conflict> {
        removals.iter().try_for_each(|&(var, values)| {
            members(values).try_for_each(|bit| solver.remove(Fact { var, value: self.value(bit) }))
        })
    }
}

/// The candidates of every cell at one moment. A cell that is filled in has none.
pub struct Candidates<'a> {
    pub houses: &'a Houses,
    bits: Vec<Values>,
}

impl<'a> Candidates<'a> {
    /// The value of a filled cell must already be gone from its peers.
    pub fn new(houses: &'a Houses, solver: &Solver, is_filled: impl Fn(Var) -> bool) -> Self {
        let bits = |var| if is_filled(var) { 0 } else { solver.domain(var).bits() };
        Self { houses, bits: Var::first(houses.cell_count).map(bits).collect() }
    }

    pub fn of(&self, var: Var) -> Values {
        self.bits[var.index()]
    }

    pub fn cells(&self) -> impl Iterator<Item = Var> + Clone {
        Var::first(self.bits.len()).filter(|&var| self.of(var) != 0)
    }

    /// The values that a house must still take: all its candidates, if it has none to spare.
    pub fn needs(&self, house: &House) -> Values {
        let (all, empty) = (house.vars.iter().map(|&var| self.of(var)))
            .fold((0, 0), |(all, empty), bits| (all | bits, empty + u32::from(bits != 0)));
        if all.count_ones() == empty { all } else { 0 }
    }

    /// The cells of a house that have any of these values.
    pub fn places(&self, house: &House, values: Values) -> impl Iterator<Item = Var> + Clone {
        house.vars.iter().copied().filter(move |&var| self.of(var) & values != 0)
    }

    /// The same as a bit for each place in the house.
    pub fn spots(&self, house: &House, values: Values) -> u64 {
        let has = |&var: &Var| u64::from(self.of(var) & values != 0);
        house.vars.iter().rev().fold(0, |spots, var| spots << 1 | has(var))
    }

    /// Takes a value from each cell that sees all of some others.
    pub fn seeing(
        &self,
        all: impl Iterator<Item = Var> + Clone,
        value: Values,
    ) -> Vec<(Var, Values)> {
        let Houses { peers, stride, .. } = self.houses;
        let mut removals = Vec::new();
        for word in 0..*stride {
            let rows = all.clone().map(|var| peers[var.index() * stride + word]);
            let common = members(rows.reduce(|common, row| common & row).unwrap_or(0));
            let vars = common.map(|bit| Var((64 * word + bit) as u32));
            removals.extend(vars.filter(|&var| self.of(var) & value != 0).map(|var| (var, value)));
        }
        removals
    }

    /// The plainest full house or hidden single, as its argument and what it places.
    pub fn hidden_single(&self) -> Option<(Argument, Fact)> {
        /// A line is harder to scan than a box, and a cell's own candidates harder still.
        const IN_LINE: f64 = 1.5;
        let mut best: Option<(f64, &House, Var, Values)> = None;
        let mut is_single = vec![false; self.bits.len()];
        for house in &self.houses.all {
            let (once, twice) = (house.vars.iter().map(|&var| self.of(var)))
                .fold((0, 0), |(once, twice), bits| (once | bits, twice | once & bits));
            let singles = self.needs(house) & !twice;
            for var in self.places(house, singles) {
                let is_whole = house.vars.len() == self.houses.value_count;
                let rating = match (once.is_power_of_two(), house.shape) {
                    (true, _) if is_whole => Technique::FullHouse.entry().rating,
                    // That is a naked single, unless the house is known to need the value.
                    _ if !is_whole && self.of(var).is_power_of_two() => continue,
                    (_, Shape::Other) => Technique::HiddenSingle.entry().rating,
                    _ => IN_LINE,
                };
                is_single[var.index()] = true;
                if best.is_none_or(|(least, ..)| rating < least) {
                    best = Some((rating, house, var, self.of(var) & singles));
                }
            }
        }
        let (rating, house, var, value) = best?;
        let is_last = self.places(house, ALL_VALUES).count() == 1;
        let technique = if is_last { Technique::FullHouse } else { Technique::HiddenSingle };
        let others = || house.vars.iter().copied().filter(|&other| other != var);
        let is_whole = house.vars.len() == self.houses.value_count;
        let argument = Argument::new(technique, Grounds::OnlyPlace(house.id), others().collect())
            .reading(house.vars.iter().copied(), if is_whole { value } else { ALL_VALUES });
        let choices = is_single.iter().filter(|&&is_single| is_single).count() as f64;
        let value = self.houses.value(value.trailing_zeros() as usize);
        Some((Argument { rating, choices, ..argument }, Fact { var, value }))
    }
}

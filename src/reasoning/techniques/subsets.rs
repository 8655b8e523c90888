//! The techniques that count candidates in houses: locked candidates, subsets, fish and wings.
//!
//! They expect that no single is left.

use super::catalogue::Technique::{self, *};
use super::deduction::{ALL_VALUES, Argument, Grounds, Values, members};
use super::houses::{Candidates, Find, House, Shape};
use crate::model::Var;

/// Tries each choice of `count` sets, none of them empty, that have `most` members between them.
/// `see` is given a bit for each set chosen, and their union.
fn choose<T>(
    sets: &[u64],
    count: u32,
    most: u32,
    see: &mut impl FnMut(u64, u64) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        sets: &[u64],
        (chosen, union): (u64, u64),
        (count, most): (u32, u32),
        see: &mut impl FnMut(u64, u64) -> Option<T>,
    ) -> Option<T> {
        if count == 0 {
            return if union.count_ones() == most { see(chosen, union) } else { None };
        }
        let next = (u64::BITS - chosen.leading_zeros()) as usize;
        let fits = |&at: &usize| sets[at] != 0 && (union | sets[at]).count_ones() <= most;
        (next..sets.len()).filter(fits).find_map(|at| {
            extend(sets, (chosen | 1 << at, union | sets[at]), (count - 1, most), see)
        })
    }
    extend(sets, (0, 0), (count, most), see)
}

fn cells_at(house: &House, spots: u64) -> impl Iterator<Item = Var> + Clone {
    members(spots).map(|at| house.vars[at])
}

impl Candidates<'_> {
    /// Those of the values that the cells still have, unless they have none.
    fn losses(
        &self,
        vars: impl Iterator<Item = Var>,
        values: Values,
    ) -> Option<Vec<(Var, Values)>> {
        let losses = vars.map(|var| (var, self.of(var) & values)).filter(|&(_, lost)| lost != 0);
        Some(losses.collect::<Vec<_>>()).filter(|losses| !losses.is_empty())
    }

    /// The houses that are large enough for a subset, and small enough for a bit a cell.
    fn roomy(&self, size: u32) -> impl Iterator<Item = &House> {
        self.houses.all.iter().filter(move |house| {
            house.vars.len() <= 64 && self.places(house, ALL_VALUES).count() > size as usize
        })
    }

    /// What an argument may rely on in knowing that a house needs these values.
    fn evidence(&self, house: &House, values: Values) -> Values {
        if house.vars.len() == self.houses.value_count { values } else { ALL_VALUES }
    }

    pub fn locked_candidates(&self) -> Option<Find> {
        let of_shape = |is_line: bool| {
            self.houses.all.iter().filter(move |it| (it.shape != Shape::Other) == is_line)
        };
        of_shape(false)
            .chain(of_shape(true))
            .find_map(|house| members(self.needs(house)).find_map(|bit| self.locked(house, bit)))
    }

    fn locked(&self, house: &House, bit: usize) -> Option<Find> {
        let places = self.places(house, 1 << bit);
        let mut removals = self.seeing(places.clone(), 1 << bit);
        let &(first, _) = removals.first()?;
        let holds_all =
            |it: &&House| places.clone().chain([first]).all(|var| it.vars.contains(&var));
        let within = self.houses.all.iter().find(holds_all);
        removals.retain(|(var, _)| within.is_none_or(|it| it.vars.contains(var)));
        let technique = match (house.shape, within.map(|it| it.shape)) {
            (Shape::Other, Some(Shape::Row | Shape::Column)) => Pointing,
            (Shape::Row | Shape::Column, Some(Shape::Other)) => Claiming,
            _ => LockedCandidates,
        };
        let (value, within) = (self.houses.value(bit), within.map(|it| it.id));
        let grounds = Grounds::Locked { house: house.id, value, within };
        let argument = Argument::new(technique, grounds, places.collect())
            .reading(house.vars.iter().copied(), self.evidence(house, 1 << bit));
        Some(Find { argument, removals })
    }

    /// A naked subset of two to four cells, or else a hidden one.
    pub fn subset(&self, size: u32) -> Option<Find> {
        let [naked, hidden] = match size {
            2 => [NakedPair, HiddenPair],
            3 => [NakedTriple, HiddenTriple],
            _ => [NakedQuad, HiddenQuad],
        };
        (self.roomy(size).find_map(|house| self.naked(house, size, naked)))
            .or_else(|| self.roomy(size).find_map(|house| self.hidden(house, size, hidden)))
    }

    fn candidates_in(&self, house: &House) -> Vec<Values> {
        house.vars.iter().map(|&var| self.of(var)).collect()
    }

    fn naked(&self, house: &House, size: u32, technique: Technique) -> Option<Find> {
        choose(&self.candidates_in(house), size, size, &mut |spots, values| {
            let others = cells_at(house, self.spots(house, values) & !spots);
            let removals = self.losses(others, values)?;
            let grounds = Grounds::Naked(house.id, self.houses.values(values));
            let argument = Argument::new(technique, grounds, cells_at(house, spots).collect());
            Some(Find { argument, removals })
        })
    }

    fn hidden(&self, house: &House, size: u32, technique: Technique) -> Option<Find> {
        let needs = self.needs(house);
        let spots = (0..self.houses.value_count).map(|bit| self.spots(house, needs & 1 << bit));
        choose(&spots.collect::<Vec<_>>(), size, size, &mut |values, spots| {
            let removals = self.losses(cells_at(house, spots), !values)?;
            let grounds = Grounds::Hidden(house.id, self.houses.values(values));
            let argument = Argument::new(technique, grounds, cells_at(house, spots).collect())
                .reading(house.vars.iter().copied(), self.evidence(house, values));
            Some(Find { argument, removals })
        })
    }

    /// An x-wing, a swordfish or a jellyfish, by its number of lines.
    pub fn fish(&self, size: u32) -> Option<Find> {
        let [rows, columns] = self.houses.lines.as_ref()?;
        let house = |&at: &usize| &self.houses.all[at];
        [(rows, columns), (columns, rows)].into_iter().find_map(|(bases, covers)| {
            let bases: Vec<&House> = bases.iter().map(house).collect();
            let covers: Vec<&House> = covers.iter().map(house).collect();
            let needs: Vec<Values> = bases.iter().map(|base| self.needs(base)).collect();
            (0..self.houses.value_count).find_map(|bit| {
                let spots = |(base, needs): (&&House, &Values)| self.spots(base, needs & 1 << bit);
                let spots: Vec<u64> = bases.iter().zip(&needs).map(spots).collect();
                choose(&spots, size, size, &mut |chosen, crossed| {
                    self.fish_of(bit, (&bases, chosen), (&covers, crossed))
                })
            })
        })
    }

    fn fish_of(
        &self,
        bit: usize,
        (bases, chosen): (&[&House], u64),
        (covers, crossed): (&[&House], u64),
    ) -> Option<Find> {
        let value = 1 << bit;
        let (bases, covers) =
            (members(chosen).map(|at| bases[at]), members(crossed).map(|at| covers[at]));
        let others = covers.clone().flat_map(|it| cells_at(it, self.spots(it, value) & !chosen));
        let removals = self.losses(others, value)?;
        let grounds = Grounds::Fish {
            value: self.houses.value(bit),
            bases: bases.clone().map(|it| it.id).collect(),
            covers: covers.map(|it| it.id).collect(),
        };
        let technique = [XWing, Swordfish, Jellyfish][chosen.count_ones() as usize - 2];
        let corners = bases.clone().flat_map(|it| self.places(it, value)).collect();
        let evidence = bases.clone().fold(0, |all, it| all | self.evidence(it, value));
        let argument = Argument::new(technique, grounds, corners)
            .reading(bases.flat_map(|it| it.vars.iter().copied()), evidence);
        Some(Find { argument, removals })
    }

    /// A wing of three to six cells: one with two candidates, and an almost locked set, which is
    /// some cells of a house with one value to spare.
    pub fn wing(&self, size: u32) -> Option<Find> {
        let pairs: Vec<Var> = self.cells().filter(|&var| self.of(var).count_ones() == 2).collect();
        self.roomy(size - 1).find_map(|house| {
            choose(&self.candidates_in(house), size - 1, size, &mut |spots, values| {
                let fits = |var: &&Var| self.of(**var) & !values == 0 && !house.vars.contains(var);
                pairs.iter().filter(fits).find_map(|&tip| self.wing_of(tip, house, spots, values))
            })
        })
    }

    fn wing_of(&self, tip: Var, house: &House, spots: u64, values: Values) -> Option<Find> {
        let holders = |value| cells_at(house, spots).filter(move |&var| self.of(var) & value != 0);
        members(self.of(tip)).find_map(|link| {
            let value = self.of(tip) & !(1 << link);
            holders(1 << link).all(|var| self.houses.see(var, tip)).then_some(())?;
            let removals = self.seeing(holders(value).chain([tip]), value);
            removals.first()?;
            let technique = match values.count_ones() {
                3 => XyzWing,
                4 => WxyzWing,
                _ => LargeWing,
            };
            let grounds = Grounds::Wing {
                house: house.id,
                values: self.houses.values(values),
                link: self.houses.value(link),
                value: self.houses.value(value.trailing_zeros() as usize),
            };
            let premises = [tip].into_iter().chain(cells_at(house, spots)).collect();
            Some(Find { argument: Argument::new(technique, grounds, premises), removals })
        })
    }
}

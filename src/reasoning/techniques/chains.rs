//! Alternating inference chains, found shortest first by breadth-first search over candidates.
//!
//! Two candidates are *strongly* linked if one of them is true, and *weakly* if one is false. A
//! chain that starts and ends with a strong link shows that one of its ends is true, so whatever
//! is weakly linked to both is false. Turbot fish, xy-wings and colouring are its short forms.

use smallvec::SmallVec;

use super::catalogue::Technique::{self, *};
use super::deduction::{ALL_VALUES, Argument, Grounds, members};
use super::houses::{Candidates, Find, House, Shape};
use crate::model::Var;
use crate::solver::{ConstraintId, Fact};

/// With more candidates than this, the search costs too much for a hint.
const MAX_CANDIDATES: usize = 2_000;
/// What each doubling of a chain's length adds to its rating.
const RATING_A_DOUBLING: f64 = 0.6;

/// If `off` is false, `on` is true: they are all that a house has for a value, or that a cell has.
#[derive(Clone, Copy)]
pub struct Link {
    pub off: Fact,
    pub on: Fact,
    pub house: Option<ConstraintId>,
}

/// The strong links that a chain may use.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    InHouses,
    InCells,
    Any,
}

/// The other end of a link, and the house that makes it unless both are in one cell.
type Partner<'a> = (usize, Option<&'a House>);

pub struct LinkGraph<'a> {
    candidates: &'a Candidates<'a>,
    /// Each candidate, as its cell and its bit.
    nodes: Vec<(Var, usize)>,
    strong: Vec<SmallVec<[Partner<'a>; 4]>>,
    /// For each node, a row of bits for those that are weakly linked to it.
    weak: Vec<u64>,
    stride: usize,
}

/// A strong link between nodes, and the place in the search of the one before it.
#[derive(Clone, Copy)]
struct Hop<'a> {
    off: usize,
    on: usize,
    house: Option<&'a House>,
    previous: Option<usize>,
}

impl<'a> LinkGraph<'a> {
    pub fn new(candidates: &'a Candidates<'a>) -> Option<Self> {
        let of_cell = |var| members(candidates.of(var)).map(move |bit| (var, bit));
        let nodes: Vec<(Var, usize)> = candidates.cells().flat_map(of_cell).collect();
        if nodes.len() > MAX_CANDIDATES {
            return None;
        }
        let stride = nodes.len().div_ceil(64);
        let mut strong = vec![SmallVec::new(); nodes.len()];
        let mut weak = vec![0; nodes.len() * stride];
        let mut holders = vec![Vec::new(); candidates.houses.value_count];
        for (node, &(var, bit)) in nodes.iter().enumerate() {
            let own = (0..node).rev().take_while(|&other| nodes[other].0 == var);
            let sees = |&other: &usize| candidates.houses.see(var, nodes[other].0);
            for other in holders[bit].iter().copied().filter(sees).chain(own) {
                weak[node * stride + other / 64] |= 1 << (other % 64);
                weak[other * stride + node / 64] |= 1 << (node % 64);
            }
            holders[bit].push(node);
        }
        let mut link = |ends: [(Var, usize); 2], house| {
            let [first, second] = ends.map(|end| nodes.partition_point(|&node| node < end));
            strong[first].push((second, house));
            strong[second].push((first, house));
        };
        for var in candidates.cells() {
            the_two(of_cell(var)).into_iter().for_each(|ends| link(ends, None));
        }
        for house in &candidates.houses.all {
            for bit in members(candidates.needs(house)) {
                let places = candidates.places(house, 1 << bit).map(|var| (var, bit));
                the_two(places).into_iter().for_each(|ends| link(ends, Some(house)));
            }
        }
        Some(Self { candidates, nodes, strong, weak, stride })
    }

    fn weak_row(&self, node: usize) -> &[u64] {
        &self.weak[node * self.stride..][..self.stride]
    }

    fn links_from(&self, off: usize, links: Links) -> impl Iterator<Item = Hop<'a>> {
        let is_allowed = move |hop: &Hop| {
            links == Links::Any || (links == Links::InHouses) == hop.house.is_some()
        };
        let hop = move |&(on, house)| Hop { off, on, house, previous: None };
        self.strong[off].iter().map(hop).filter(is_allowed)
    }

    /// The shortest chain of at most so many strong links that rules something out.
    pub fn shortest(&self, links: Links, mut longest: usize) -> Option<Find> {
        let mut linked = vec![0u64; self.stride];
        let starts =
            (0..self.nodes.len()).filter(|&it| self.links_from(it, links).next().is_some());
        starts.clone().for_each(|node| linked[node / 64] |= 1 << (node % 64));
        let (mut best, mut hops, mut unseen) = (None, Vec::new(), Vec::new());
        for start in starts {
            unseen.clone_from(&linked);
            if let Some(end) = self.search(start, links, longest, &mut hops, &mut unseen) {
                let back = std::iter::successors(Some(hops[end]), |hop| Some(hops[hop.previous?]));
                let mut chain: Vec<Hop> = back.collect();
                chain.reverse();
                longest = chain.len() - 1;
                best = Some(chain);
            }
        }
        best.map(|chain| self.find(&chain))
    }

    /// Gives the place among the hops of the first that ends a useful chain.
    fn search(
        &self,
        start: usize,
        links: Links,
        longest: usize,
        hops: &mut Vec<Hop<'a>>,
        unseen: &mut [u64],
    ) -> Option<usize> {
        hops.clear();
        hops.extend(self.links_from(start, links));
        unseen[start / 64] &= !(1 << (start % 64));
        let mut level = 0..hops.len();
        for length in 1..=longest {
            let is_useful = |&at: &usize| self.victims(start, hops[at].on).next().is_some();
            if let found @ Some(_) = level.clone().find(is_useful) {
                return found;
            } else if level.is_empty() || length == longest {
                break;
            }
            for at in level.clone() {
                let on = hops[at].on;
                for (word, &weak) in self.weak_row(on).iter().enumerate() {
                    for off in members(weak & unseen[word]).map(|bit| 64 * word + bit) {
                        if links == Links::Any || self.nodes[off].1 == self.nodes[on].1 {
                            unseen[word] &= !(1 << (off % 64));
                            let onward = self.links_from(off, links).filter(|hop| hop.on != on);
                            hops.extend(onward.map(|hop| Hop { previous: Some(at), ..hop }));
                        }
                    }
                }
            }
            level = level.end..hops.len();
        }
        None
    }

    /// The nodes that are weakly linked to both.
    fn victims(&self, first: usize, last: usize) -> impl Iterator<Item = usize> {
        let words = self.weak_row(first).iter().zip(self.weak_row(last)).enumerate();
        words.flat_map(|(word, (a, b))| members(a & b).map(move |bit| 64 * word + bit))
    }

    fn find(&self, chain: &[Hop]) -> Find {
        let fact = |node: usize| {
            let (var, bit) = self.nodes[node];
            Fact { var, value: self.candidates.houses.value(bit) }
        };
        let link = |hop: &Hop| Link {
            off: fact(hop.off),
            on: fact(hop.on),
            house: hop.house.map(|it| it.id),
        };
        let cells = chain.iter().flat_map(|hop| [hop.off, hop.on]).map(|node| self.nodes[node].0);
        let technique = self.name(chain);
        let grounds = Grounds::Chain(chain.iter().map(link).collect());
        let mut argument = Argument::new(technique, grounds, cells.collect());
        argument.reads.clear();
        for hop in chain {
            let (var, bit) = self.nodes[hop.off];
            match hop.house {
                Some(house) => argument.reads.extend(house.vars.iter().map(|&it| (it, 1 << bit))),
                None => argument.reads.push((var, ALL_VALUES)),
            }
        }
        argument.rating += RATING_A_DOUBLING * (chain.len() as f64 / 3.0).log2().max(0.0);
        let victims = self.victims(chain[0].off, chain[chain.len() - 1].on);
        let removals = victims.map(|node| (self.nodes[node].0, 1 << self.nodes[node].1)).collect();
        Find { argument, removals }
    }

    fn name(&self, chain: &[Hop]) -> Technique {
        let bit = |node: usize| self.nodes[node].1;
        let keeps_value = chain.windows(2).all(|pair| bit(pair[0].on) == bit(pair[1].off));
        let ends_alike = bit(chain[0].off) == bit(chain[chain.len() - 1].on);
        let is_strong = |pair: &[Hop]| self.strong[pair[0].on].iter().any(|it| it.0 == pair[1].off);
        let shapes: Vec<Option<Shape>> = chain.iter().map(|hop| Some(hop.house?.shape)).collect();
        match shapes[..] {
            _ if !keeps_value || !ends_alike => Chain,
            [Some(Shape::Other), Some(_)] | [Some(_), Some(Shape::Other)] => TurbotFish,
            [Some(first), Some(second)] if first == second => Skyscraper,
            [Some(_), Some(_)] => Kite,
            [None, None, None] => XyWing,
            [None, Some(_), None] => WWing,
            _ if shapes.iter().all(Option::is_none) => XyChain,
            _ if shapes.contains(&None) => Chain,
            _ if chain.windows(2).all(is_strong) => Colouring,
            _ => XChain,
        }
    }
}

/// The items, if there are exactly two.
fn the_two<T>(mut items: impl Iterator<Item = T>) -> Option<[T; 2]> {
    let two = [items.next()?, items.next()?];
    items.next().is_none().then_some(two)
}

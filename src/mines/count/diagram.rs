//! Every layout of one component, as a path through a layered decision diagram. A forward pass
//! counts the paths, and a backward pass gives each cell's chance of a mine.

use std::ops::Range;

use super::Stop;
use super::groups::UpToEight;
use super::polynomial::Polynomial;
use super::weight::{Split, Weight, weighted_index};
use crate::mines::padded_grid::Spot;
use crate::work::Random;

/// Counting and weighing take two arrays of this many weights: 400 MB at the most.
const MAX_WEIGHTS: usize = 12_000_000;

/// The ways to put so many mines in a group of so many cells.
const CHOOSE: [[f64; 9]; 9] = {
    let mut table = [[0.0; 9]; 9];
    let mut entry = 0;
    while entry < 81 {
        let (cells, mines) = (entry / 9, entry % 9);
        if mines == 0 {
            table[cells][0] = 1.0;
        } else if cells > 0 {
            table[cells][mines] = table[cells - 1][mines - 1] + table[cells - 1][mines];
        }
        entry += 1;
    }
    table
};

/// One way to fill a layer's group: with so many mines.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub mines: u8,
}

/// A group of alike cells. Its edges follow those of the layer before.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub spots: UpToEight,
    pub edges_end: usize,
}

/// Node 0 is the start, and every edge lies on a path from there to an ending.
#[derive(Debug)]
pub struct Diagram {
    layers: Vec<Layer>,
    edges: Vec<Edge>,
    endings: Range<usize>,
}

impl Diagram {
    /// Drops the edges that lead to no ending.
    pub fn new(
        mut layers: Vec<Layer>,
        mut edges: Vec<Edge>,
        first_ending: usize,
        endings: usize,
    ) -> Self {
        let mut alive = vec![false; first_ending + endings];
        alive[first_ending..].fill(true);
        for edge in edges.iter().rev() {
            alive[edge.from as usize] |= alive[edge.to as usize];
        }
        let (mut read, mut kept) = (0, 0);
        for layer in &mut layers {
            for index in read..layer.edges_end {
                edges[kept] = edges[index];
                kept += usize::from(alive[edges[index].to as usize]);
            }
            read = std::mem::replace(&mut layer.edges_end, kept);
        }
        edges.truncate(kept);
        if edges.capacity() > 4096 {
            edges.shrink_to_fit();
        }
        Self { layers, edges, endings: first_ending..first_ending + endings }
    }

    #[inline]
    fn edges_of(&self, layer: usize) -> &[Edge] {
        let start = layer.checked_sub(1).map_or(0, |before| self.layers[before].edges_end);
        &self.edges[start..self.layers[layer].edges_end]
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.layers.iter().flat_map(|layer| layer.spots.indices())
    }

    /// The cells that hold the same in every layout, each with whether that is a mine.
    pub fn certain(&self) -> impl Iterator<Item = (Spot, bool)> {
        self.layers.iter().enumerate().flat_map(|(index, layer)| {
            let always =
                |mines| self.edges_of(index).iter().all(|edge| usize::from(edge.mines) == mines);
            let mine =
                if always(0) { Some(false) } else { always(layer.spots.len()).then_some(true) };
            mine.into_iter().flat_map(|mine| layer.spots.indices().map(move |spot| (spot, mine)))
        })
    }

    /// Counts the paths to each node, by the mines along them.
    pub fn count<W: Weight>(self) -> Result<Counted<W>, Stop> {
        let mut nodes = vec![Node { fewest: u32::MAX, end: 0, first_weight: 0 }; self.endings.end];
        nodes[0] = Node { fewest: 0, end: 1, first_weight: 0 };
        for edge in &self.edges {
            let (from, to) = (nodes[edge.from as usize], &mut nodes[edge.to as usize]);
            to.fewest = to.fewest.min(from.fewest + u32::from(edge.mines));
            to.end = to.end.max(from.end + u32::from(edge.mines));
        }
        let mut weights = 0;
        for node in &mut nodes {
            node.first_weight = weights as u32;
            weights += node.end.saturating_sub(node.fewest) as usize;
            if weights > MAX_WEIGHTS {
                return Err(Stop::TooHard);
            }
        }

        let mut paths = vec![W::ZERO; weights];
        paths[0] = W::of(1.0);
        for (index, layer) in self.layers.iter().enumerate() {
            for edge in self.edges_of(index) {
                let ways = W::of(CHOOSE[layer.spots.len()][usize::from(edge.mines)]);
                let (sources, first_target) = span(&nodes, edge);
                let (before, after) = paths.split_at_mut(first_target);
                after
                    .iter_mut()
                    .zip(&before[sources])
                    .for_each(|(sum, &paths)| *sum += paths * ways);
            }
        }
        Ok(Counted { diagram: self, nodes, paths })
    }
}

/// The paths to a node have `fewest..end` mines, and a weight for each from `first_weight` on.
#[derive(Clone, Copy, Debug)]
struct Node {
    fewest: u32,
    end: u32,
    first_weight: u32,
}

impl Node {
    #[inline]
    fn weights(self) -> Range<usize> {
        self.first_weight as usize..(self.first_weight + self.end - self.fewest) as usize
    }
}

/// The weights that an edge leads from, and the first of those that it leads to.
#[inline]
fn span(nodes: &[Node], edge: &Edge) -> (Range<usize>, usize) {
    let (from, to) = (nodes[edge.from as usize], nodes[edge.to as usize]);
    (from.weights(), (to.first_weight + from.fewest + u32::from(edge.mines) - to.fewest) as usize)
}

#[derive(Debug)]
pub struct Counted<W> {
    diagram: Diagram,
    nodes: Vec<Node>,
    paths: Vec<W>,
}

impl<W: Weight> Counted<W> {
    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    /// How many weights it keeps.
    pub fn footprint(&self) -> usize {
        self.paths.len() + self.nodes.len()
    }

    /// The layouts that reach an ending, by their mines.
    pub fn polynomial(&self, ending: usize) -> Polynomial<W> {
        let node = self.nodes[self.diagram.endings.start + ending];
        Polynomial { fewest: node.fewest as usize, weights: self.paths[node.weights()].into() }
    }

    /// Reports each group with its chance of a mine in a cell, among the layouts that reach an
    /// ending. `outside` has the ways to fill the rest of the board, in step with the polynomial.
    pub fn weigh(
        &self,
        ending: usize,
        outside: &[W],
        onward: &mut Vec<W>,
        mut report: impl FnMut(&UpToEight, f64),
    ) {
        onward.clear();
        onward.resize(self.paths.len(), W::ZERO);
        onward[self.nodes[self.diagram.endings.start + ending].weights()].copy_from_slice(outside);
        for (index, layer) in self.diagram.layers.iter().enumerate().rev() {
            let mut split = Split::ZERO;
            for edge in self.diagram.edges_of(index) {
                let (cells, mines) = (layer.spots.len(), usize::from(edge.mines));
                let ways = W::of(CHOOSE[cells][mines]);
                let (sources, first_target) = span(&self.nodes, edge);
                let (before, after) = onward.split_at_mut(first_target);
                let mut through = W::ZERO;
                let sums = before[sources.clone()].iter_mut().zip(&self.paths[sources]);
                for ((sum, &paths), &rest) in sums.zip(after.iter()) {
                    *sum += rest * ways;
                    through += paths * rest * ways;
                }
                split.add(through, mines, cells);
            }
            report(&layer.spots, split.risk());
        }
    }

    /// Adds to `found` the mines of one layout with so many, drawn uniformly by walking back from
    /// the ending.
    pub fn sample(&self, mut mines: usize, random: &mut Random, found: &mut Vec<Spot>) {
        let mut node = self.diagram.endings.start;
        for (index, layer) in self.diagram.layers.iter().enumerate().rev() {
            let layouts_through = |edge: &Edge| {
                let from = self.nodes[edge.from as usize];
                let earlier = mines.checked_sub(usize::from(edge.mines) + from.fewest as usize)?;
                let paths = *self.paths[from.weights()].get(earlier)?;
                let ways = W::of(CHOOSE[layer.spots.len()][usize::from(edge.mines)]);
                (edge.to as usize == node).then(|| paths * ways)
            };
            let edges = self.diagram.edges_of(index);
            let weights = edges.iter().map(|edge| layouts_through(edge).unwrap_or(W::ZERO));
            let edge = edges[weighted_index(weights, random)];
            let mut spots: Vec<Spot> = layer.spots.indices().collect();
            random.shuffle(&mut spots);
            found.extend(&spots[..edge.mines.into()]);
            (node, mines) = (edge.from as usize, mines - usize::from(edge.mines));
        }
    }

    /// Lists the layouts with so many mines, each as the union of `bit` over its mines.
    pub fn list(&self, mines: usize, bit: &impl Fn(Spot) -> u64, layouts: &mut Vec<u64>) {
        let mut pending = vec![(self.diagram.layers.len(), self.diagram.endings.start, mines, 0)];
        while let Some((layers_left, node, mines, chosen)) = pending.pop() {
            let Some(layer) = layers_left.checked_sub(1) else {
                layouts.push(chosen);
                continue;
            };
            let cells =
                self.diagram.layers[layer].spots.indices().fold(0, |all, spot| all | bit(spot));
            for edge in self.diagram.edges_of(layer).iter().filter(|edge| edge.to as usize == node)
            {
                let from = self.nodes[edge.from as usize];
                let Some(earlier) = mines.checked_sub(edge.mines.into()) else { continue };
                if (from.fewest..from.end).contains(&(earlier as u32)) {
                    for_each_subset(cells, edge.mines.into(), chosen, &mut |chosen| {
                        pending.push((layer, edge.from as usize, earlier, chosen));
                    });
                }
            }
        }
    }
}

/// Visits `base` joined with each choice of `count` bits of `from`.
pub fn for_each_subset(mut from: u64, count: usize, base: u64, visit: &mut impl FnMut(u64)) {
    if count == 0 {
        return visit(base);
    }
    for _ in count..=from.count_ones() as usize {
        let lowest = from & from.wrapping_neg();
        from ^= lowest;
        for_each_subset(from, count - 1, base | lowest, visit);
    }
}

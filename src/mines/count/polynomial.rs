//! Joins the components and the interior under one mine total, by multiplying generating functions.

use smallvec::{SmallVec, smallvec};

use super::weight::{Split, Weight, weighted_index};
use crate::work::{Deadline, Random, TimedOut};

/// The layouts with each number of mines from `fewest` up: the coefficients of a polynomial.
#[derive(Clone, Debug)]
pub struct Polynomial<W> {
    pub fewest: usize,
    pub weights: SmallVec<[W; 8]>,
}

/// Rows of a product that are shorter than this take less time than reading the clock.
const LONG_ROW: usize = 1000;

impl<W: Weight> Polynomial<W> {
    /// One way to place no mines.
    pub fn unit() -> Self {
        Self { fewest: 0, weights: smallvec![W::of(1.0)] }
    }

    fn zeros(fewest: usize, length: usize) -> Self {
        Self { fewest, weights: smallvec![W::ZERO; length] }
    }

    /// The layouts of two independent parts together.
    fn times(&self, other: &Self, deadline: &Deadline) -> Result<Self, TimedOut> {
        let (left, right) = (&self.weights[..], &other.weights[..]);
        let mut product = Self::zeros(self.fewest + other.fewest, left.len() + right.len() - 1);
        let sums = &mut product.weights[..];
        for (shift, &weight) in left.iter().enumerate() {
            if right.len() > LONG_ROW {
                deadline.check()?;
            }
            sums[shift..].iter_mut().zip(right).for_each(|(sum, &other)| *sum += weight * other);
        }
        Ok(product)
    }

    /// Given what lies outside two parts together, what lies outside the one that is not `other`.
    fn without_sibling(&self, other: &Self, deadline: &Deadline) -> Result<Self, TimedOut> {
        let (outside, right) = (&self.weights[..], &other.weights[..]);
        let mut result = Self::zeros(self.fewest - other.fewest, outside.len() + 1 - right.len());
        for (shift, sum) in result.weights.iter_mut().enumerate() {
            if right.len() > LONG_ROW {
                deadline.check()?;
            }
            *sum = dot(&outside[shift..], right);
        }
        Ok(result)
    }
}

#[inline]
pub fn dot<W: Weight>(left: &[W], right: &[W]) -> W {
    left.iter().zip(right).fold(W::ZERO, |sum, (&left, &right)| sum + left * right)
}

/// The unknown cells that no number touches, and the mines that they share with the frontier.
#[derive(Clone, Copy, Debug)]
pub struct Interior {
    pub cells: usize,
    pub mines_left: isize,
}

impl Interior {
    /// How many mines it holds when the frontier holds so many, if they fit.
    pub fn mines_beside(self, frontier: usize) -> Option<usize> {
        usize::try_from(self.mines_left - frontier as isize)
            .ok()
            .filter(|&mines| mines <= self.cells)
    }

    /// The ways to fill it, for each number of mines that the frontier can hold.
    fn ways<W: Weight>(self, frontier: &Polynomial<W>) -> Polynomial<W> {
        let mut ways = Polynomial::zeros(frontier.fewest, frontier.weights.len());
        let mut next = None;
        for (index, way) in ways.weights.iter_mut().enumerate() {
            if let Some(mines) = self.mines_beside(frontier.fewest + index) {
                *way = next.unwrap_or_else(|| W::choose(self.cells, mines));
                next = Some(*way * W::of(mines as f64 / (self.cells - mines + 1) as f64));
            }
        }
        ways
    }
}

/// The whole board's layouts, as each part sees them.
pub struct Joined<W> {
    pub layouts: W,
    pub interior_risk: f64,
    /// For each part and each number of mines in it, the ways to fill the rest of the board.
    pub outside: Vec<Polynomial<W>>,
}

/// Multiplies the parts up a balanced tree and hands the rest of the board back down it, so
/// that thousands of parts cost little more than their product. `None` if the total cannot be met.
pub fn join<W: Weight>(
    parts: &[&Polynomial<W>],
    interior: Interior,
    deadline: &Deadline,
) -> Result<Option<Joined<W>>, TimedOut> {
    let unit = Polynomial::unit();
    let leaves = if parts.is_empty() { &[&unit] } else { parts };
    // Node 1 is the root, node `i` has children `2i` and `2i + 1`, and the leaves come last.
    let count = leaves.len();
    let mut products = Vec::with_capacity(count);
    fn node<'a, W>(
        inner: &'a [Polynomial<W>],
        leaves: &[&'a Polynomial<W>],
        index: usize,
    ) -> &'a Polynomial<W> {
        let count = leaves.len();
        if index < count { &inner[count - 1 - index] } else { leaves[index - count] }
    }
    for index in (1..count).rev() {
        let [left, right] = [2 * index, 2 * index + 1].map(|child| node(&products, leaves, child));
        products.push(left.times(right, deadline)?);
    }

    let frontier = node(&products, leaves, 1);
    let ways = interior.ways(frontier);
    let layouts = dot(&frontier.weights, &ways.weights);
    if layouts.is_zero() {
        return Ok(None);
    }
    let mut split = Split::ZERO;
    for (index, (&on_frontier, &behind)) in frontier.weights.iter().zip(&ways.weights).enumerate() {
        if let Some(mines) = interior.mines_beside(frontier.fewest + index) {
            split.add(on_frontier * behind, mines, interior.cells);
        }
    }

    let mut outside = Vec::with_capacity(2 * count);
    outside.push(ways);
    for index in 2..2 * count {
        let sibling = node(&products, leaves, index ^ 1);
        outside.push(outside[index / 2 - 1].without_sibling(sibling, deadline)?);
    }
    outside.drain(..count - 1);
    Ok(Some(Joined { layouts, interior_risk: split.risk(), outside }))
}

/// Draws how many mines each part holds, in proportion to the whole board's layouts. The total must
/// be one that can be met.
pub fn share_out<W: Weight>(
    parts: &[&Polynomial<W>],
    interior: Interior,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Vec<usize>, TimedOut> {
    let count = parts.len();
    if count == 0 {
        return Ok(Vec::new());
    }
    // The same tree as in `join`. A node's share is counted from its `fewest`.
    let mut tree = vec![Polynomial::unit(); count];
    tree.extend(parts.iter().map(|&part| part.clone()));
    for index in (1..count).rev() {
        tree[index] = tree[2 * index].times(&tree[2 * index + 1], deadline)?;
    }
    let mut shares = vec![0; 2 * count];
    let ways = interior.ways(&tree[1]);
    let totals =
        tree[1].weights.iter().zip(&ways.weights).map(|(&frontier, &rest)| frontier * rest);
    shares[1] = weighted_index(totals, random);
    for index in 1..count {
        let (both, right) = (shares[index], &tree[2 * index + 1].weights);
        let splits = tree[2 * index].weights.iter().take(both + 1).enumerate();
        let splits = splits.map(|(own, &left)| left * *right.get(both - own).unwrap_or(&W::ZERO));
        shares[2 * index] = weighted_index(splits, random);
        shares[2 * index + 1] = both - shares[2 * index];
    }
    Ok(parts.iter().zip(&shares[count..]).map(|(part, share)| part.fewest + share).collect())
}

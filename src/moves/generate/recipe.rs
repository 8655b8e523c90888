//! A genre's `generate` block: what a board is made of, and how long each tier's solutions are.

use std::ops::RangeInclusive;

use crate::engine::Difficulty;
use crate::format::{Block, Diagnostic};
use crate::grid::Size;
use crate::moves::notation::LIMITS;
use crate::moves::rules::Rules;
use crate::moves::syntax::{Node, Rule};

#[derive(Clone, Debug)]
pub struct Recipe {
    pub has_border: bool,
    pub supplies: Vec<Supply>,
    /// Each mark of which there is one for each piece of some kind, with that kind.
    pub pairings: Vec<(usize, usize)>,
    pub tiers: [RangeInclusive<usize>; 4],
}

#[derive(Clone, Debug)]
pub struct Supply {
    pub thing: Thing,
    pub amount: RangeInclusive<usize>,
    /// One that is listed twice comes twice as often.
    pub shapes: Vec<Size>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Wall,
    Mark(usize),
    Piece(usize),
}

impl Default for Recipe {
    fn default() -> Self {
        let tiers = [3..=5, 6..=9, 10..=14, 15..=30];
        Self { has_border: false, supplies: Vec::new(), pairings: Vec::new(), tiers }
    }
}

impl Recipe {
    pub fn read(rules: &Rules, block: Block) -> Result<Self, Diagnostic> {
        let mut recipe = Self::default();
        for line in block.lines() {
            let node = Node::parse(Rule::generate, line).map_err(|rest| {
                let help = "it goes like `4..6 wall`, `2 car of 1x2`, `goal for each box`, `border` or `easy 5..9`";
                rest.diagnostic("cannot read this statement").help(help)
            })?;
            match node.rule {
                Rule::border => recipe.has_border = true,
                Rule::tier => {
                    let (tier, lengths): (Difficulty, _) =
                        (node.parts[0].text.parse()?, node.parts[1].amount()?);
                    if *lengths.start() == 0 || *lengths.end() > super::MAX_LENGTH {
                        return Err(
                            line.diagnostic(format!("a length is from 1 to {}", super::MAX_LENGTH))
                        );
                    }
                    recipe.tiers[tier as usize] = lengths;
                }
                Rule::pairing => {
                    let pairing = (
                        rules.mark_named(node.parts[0].text)?,
                        rules.piece_named(node.parts[2].text)?,
                    );
                    if recipe.pairings.iter().any(|it| it.0 == pairing.0) {
                        return Err(line.diagnostic("this mark is already paired"));
                    }
                    recipe.pairings.push(pairing);
                }
                _ => {
                    let supply = Supply::read(rules, &node)?;
                    if recipe.supplies.iter().any(|it| it.thing == supply.thing) {
                        return Err(
                            line.diagnostic(format!("`{}` is given twice", node.parts[1].text))
                        );
                    }
                    recipe.supplies.push(supply);
                }
            }
        }
        if !recipe.tiers.is_sorted_by(|easier, harder| easier.end() < harder.start()) {
            let diagnostic =
                block.name.diagnostic("each tier's lengths must be above those of the one before");
            return Err(diagnostic.help("give all four: easy, medium, hard and extreme"));
        }
        Ok(recipe)
    }

    pub fn tier_of(&self, length: usize) -> Difficulty {
        let reached =
            Difficulty::ALL.into_iter().rfind(|&tier| *self.tiers[tier as usize].start() <= length);
        reached.unwrap_or(Difficulty::Easy)
    }
}

impl Supply {
    pub fn one(thing: Thing) -> Self {
        Self { thing, amount: 1..=1, shapes: vec![Size::new(1, 1)] }
    }

    fn read(rules: &Rules, node: &Node) -> Result<Self, Diagnostic> {
        let (amount, name) = (node.parts[0].amount()?, node.parts[1].text);
        let thing = match name.as_str() {
            "wall" => Thing::Wall,
            _ => rules
                .mark_named(name)
                .map(Thing::Mark)
                .or_else(|_| rules.piece_named(name).map(Thing::Piece))?,
        };
        let mut shapes: Vec<Size> =
            node.all(Rule::shape).map(|it| it.text.parse()).collect::<Result<_, _>>()?;
        let most = LIMITS.longest_side;
        if !shapes.is_empty() && !matches!(thing, Thing::Piece(kind) if rules.pieces[kind].is_block)
        {
            return Err(name.diagnostic(format!("`{name}` is no block, so it has no shapes")));
        }
        if *amount.end() > most * most
            || shapes.iter().any(|it| it.area() == 0 || it.rows.max(it.columns) > most)
        {
            return Err(node.text.diagnostic("this fits on no board"));
        }
        if rules.steered.map(Thing::Piece) == Some(thing) && amount != (1..=1) {
            return Err(node
                .text
                .diagnostic(format!("`{name}` is steered, so there is exactly one")));
        }
        shapes.extend(shapes.is_empty().then_some(Size::new(1, 1)));
        Ok(Self { thing, amount, shapes })
    }
}

//! Random rule sets on small boards, with every solution found by the evaluator alone.

use crate::grid::{Cell, Size};
use crate::model::Relation;
use crate::model::{
    Assignment, Condition, Graph, GraphRule, Lengths, Model, Number, Site, Subject, Var,
};
use crate::work::Random;

pub struct Case {
    pub model: Model,
    pub givens: Assignment,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let random = &mut Random::new(seed, 0);
        let (rows, columns, values) = [(2, 2, 5), (2, 3, 3), (3, 3, 2), (1, 5, 4)][random.below(4)];
        let low = random.below(4) as i64 - 2;
        let size = Size::new(rows, columns);
        let mut model = Model::new(size, size.cells().collect());
        if random.chance(1, 4) {
            model.cells.remove(random.below(model.cells.len()));
        }
        let mut model = model.with_values(low..=low + values - 1);
        let mut dice = Dice { random, model: model.clone() };
        // Most rules are made to hold on one board, or nearly every case would be unsolvable.
        let planted: Vec<i64> = model.cells.iter().map(|_| dice.value()).collect();
        let planted = model.blank().with_first(&planted);
        for rule in 0..1 + dice.random.below(9) {
            let mut condition = dice.condition(2);
            if condition.truth(&planted) == Some(false) && dice.random.chance(7, 8) {
                condition = Condition::Not(Box::new(condition));
            }
            model.add_rule(format!("rule {rule}"), [(Subject::Cells, condition)]);
        }
        let mut givens = planted;
        model.answer().filter(|_| !dice.random.chance(1, 4)).for_each(|var| givens[var] = None);
        Self { model, givens }
    }

    pub fn solutions(&self) -> Vec<Assignment> {
        let mut boards = vec![self.givens.clone()];
        for cell in self.model.answer().filter(|&cell| self.givens[cell].is_none()) {
            let filled = |board: Assignment| {
                self.model.values.clone().map(move |value| {
                    let mut board = board.clone();
                    board[cell] = Some(value);
                    board
                })
            };
            boards = boards.into_iter().flat_map(filled).collect();
        }
        boards.retain(|board| self.model.is_solved_by(board));
        boards
    }
}

struct Dice<'a> {
    random: &'a mut Random,
    model: Model,
}

impl Dice<'_> {
    fn condition(&mut self, depth: usize) -> Condition {
        use Relation::*;
        match self.random.below(if depth == 0 { 11 } else { 14 }) {
            0 => Condition::Distinct(self.group()),
            1 => Condition::Increasing(self.group()),
            2 => {
                let line = self.group();
                Condition::Differ(line.iter().map(|_| self.cell()).collect(), line)
            }
            3 => {
                let mut cells = Vec::from_iter(self.model.answer());
                cells.retain(|_| self.random.chance(5, 6));
                let value = self.value();
                let node = |cell: Cell| {
                    let var =
                        self.model.answer_at(Site::Cell(cell)).filter(|it| cells.contains(it));
                    Ok::<_, ()>(var.map_or(Condition::Const(false), |it| Condition::is(it, value)))
                };
                let graph = Graph::new(self.model.size, node, |_, _| Ok(Condition::Const(true)));
                Condition::Graph(GraphRule::Connected, graph.unwrap())
            }
            4 => {
                let lengths = (0..self.random.below(3)).map(|_| 1 + self.random.below(2)).collect();
                Condition::Runs(self.group(), self.value(), Lengths::Const(lengths))
            }
            5 => Condition::Compare(Number::Var(self.cell()), NotEqual, Number::Var(self.cell())),
            6..=10 => {
                let relation =
                    [Equal, NotEqual, Less, AtMost, Greater, AtLeast][self.random.below(6)];
                Condition::Compare(self.number(2), relation, self.number(1))
            }
            11 => Condition::Not(Box::new(self.condition(depth - 1))),
            12 => Condition::All(self.several(|dice| dice.condition(depth - 1))),
            _ => Condition::Any(self.several(|dice| dice.condition(depth - 1))),
        }
    }

    fn number(&mut self, depth: usize) -> Number {
        let part = |dice: &mut Self| dice.number(depth - 1);
        let boxed = |dice: &mut Self| Box::new(part(dice));
        match self.random.below(if depth == 0 { 3 } else { 14 }) {
            0 => Number::Const(self.random.below(9) as i64 - 3),
            1 | 2 => Number::Var(self.cell()),
            3 => Number::Negate(boxed(self)),
            4 => Number::Abs(boxed(self)),
            5 => Number::Sum(self.several(part)),
            6 => Number::Product(self.several(part)),
            7 => Number::Quotient(boxed(self), boxed(self)),
            8 => Number::Remainder(boxed(self), boxed(self)),
            9 => Number::Min(self.several(part)),
            10 => Number::Max(self.several(part)),
            11 => Number::Count(self.group(), boxed(self)),
            12 => Number::Visible(self.group()),
            _ => Number::SumBetween(self.group(), boxed(self), boxed(self)),
        }
    }

    fn several<T>(&mut self, mut draw: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.below(4)).map(|_| draw(self)).collect()
    }

    fn group(&mut self) -> Vec<Var> {
        let mut cells = Vec::from_iter(self.model.answer());
        self.random.shuffle(&mut cells);
        cells.truncate(self.random.below(6));
        if self.random.chance(1, 8) {
            cells.push(self.cell());
        }
        cells
    }

    fn cell(&mut self) -> Var {
        Var(self.random.below(self.model.cells.len()) as u32)
    }

    fn value(&mut self) -> i64 {
        self.model.values.start() + self.random.below(self.model.values.clone().count()) as i64
    }
}

//! Random small models, with every kind of condition in them.

use std::convert::Infallible;

use crate::grid::{Cell, Size};
use crate::model::*;
use crate::work::Random;

const RELATIONS: [Relation; 8] = {
    use Relation::*;
    [Equal, Equal, Equal, NotEqual, Less, AtMost, Greater, AtLeast]
};

/// Draws conditions of which many hold for one planted solution.
pub struct Drawing {
    pub random: Random,
    pub model: Model,
    pub planted: Assignment,
}

impl Drawing {
    /// One model in eight has a variable too wide for one word, and one in eight has bits that do
    /// not line up.
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed, 0);
        let low = [1, 1, 0, 0, -2, 70][random.below(6)];
        let (count, width) = [(8, 2), (6, 3), (6, 4), (5, 5), (4, 6), (4, 4)][random.below(6)];
        let mut ranges = vec![(low, width); count];
        match random.below(8) {
            0 => ranges = vec![(low, 3), (low, 3), (low, 3), (low, 100)],
            1 => ranges[1].0 += 1,
            _ => {}
        }
        let answer = if random.chance(1, 4) { ranges.len() - 2 } else { ranges.len() };
        Self::over(&ranges, answer, random)
    }

    /// With a variable for each lowest value and number of values. Those past `answer` are auxiliary.
    pub fn over(ranges: &[(i64, i64)], answer: usize, mut random: Random) -> Self {
        let mut model = Model::new(Size::new(1, ranges.len()), Vec::new());
        let mut planted = Vec::new();
        for (at, &(low, width)) in ranges.iter().enumerate() {
            let layer = if at < answer { Layer::Answer } else { Layer::Auxiliary };
            model.add_variable(Site::Cell(Cell::new(0, at)), layer, low..=low + width - 1);
            let values = (0..3).map(|_| low + random.below(width as usize) as i64);
            planted.push(values.reduce(|a, b| if planted.contains(&a) { b } else { a }).unwrap());
        }
        Self { random, planted: model.blank().with_first(&planted), model }
    }

    pub fn post(&mut self, condition: Condition) {
        self.model.add_rule("", [(Subject::Cells, condition)]);
    }

    pub fn var(&mut self) -> Var {
        Var(self.random.below(self.model.variables().len()) as u32)
    }

    /// Two variables or more, seldom with a repeat.
    pub fn vars(&mut self) -> Vec<Var> {
        let mut vars: Vec<Var> = self.model.unknowns().collect();
        self.random.shuffle(&mut vars);
        vars.truncate(2 + self.random.below(vars.len()));
        if self.random.chance(1, 10) {
            vars[0] = self.var();
        }
        vars
    }

    pub fn value(&mut self) -> i64 {
        let var = self.var();
        self.planted[var].unwrap()
    }

    pub fn equation_on(&mut self, vars: Vec<Var>) -> Condition {
        use Operator::*;
        let operator = |_| [Add, Subtract, Multiply, Divide][self.random.below(4)];
        let mut equation = Equation {
            operators: (1..vars.len()).map(operator).collect(),
            vars,
            order: [Order::Standard, Order::LeftToRight][self.random.below(2)],
            division: [Division::Exact, Division::Rational][self.random.below(2)],
            result: 0,
        };
        let total = equation.total(equation.vars.iter().filter_map(|&var| self.planted[var]));
        equation.result = total.and_then(|total| total.to_string().parse().ok()).unwrap_or(3);
        Condition::Equation(Box::new(equation))
    }

    pub fn as_planted(&self, number: Number) -> Condition {
        let value = number.value(&self.planted).unwrap_or(1);
        Condition::Compare(number, Relation::Equal, Number::Const(value))
    }

    /// The number compared with about what it comes to, or with a variable.
    fn comparison(&mut self, left: Number) -> Condition {
        let right = match self.random.below(5) {
            0 => Number::Var(self.var()),
            _ => Number::Const(left.value(&self.planted).unwrap_or(1)),
        };
        Condition::Compare(left, RELATIONS[self.random.below(RELATIONS.len())], right)
    }

    fn test(&mut self) -> Condition {
        let var = Number::Var(self.var());
        self.comparison(var)
    }

    /// Tests of which each has all those before it, as along a line of sight.
    fn chain(&mut self) -> Vec<Condition> {
        let tests: Vec<Condition> = (0..4).map(|_| self.test()).collect();
        (1..=4).map(|length| Condition::all(tests[..length].to_vec())).collect()
    }

    pub fn number(&mut self, depth: usize) -> Number {
        let boxed = |this: &mut Self| Box::new(this.number(depth - 1));
        let parts = |this: &mut Self| vec![this.number(depth - 1), this.number(depth - 1)];
        let cells = |this: &mut Self| this.vars().into_iter().map(Number::Var).collect();
        let value = |this: &mut Self| Box::new(Number::Const(this.value()));
        match self.random.below(if depth == 0 { 3 } else { 23 }) {
            0 => Number::Const(self.random.below(7) as i64 - 2),
            1 | 2 => Number::Var(self.var()),
            3 => Number::Negate(boxed(self)),
            4 => Number::Abs(boxed(self)),
            5 | 6 => Number::Sum(parts(self)),
            7 => Number::Product(vec![self.number(0), self.number(depth - 1)]),
            8 => Number::Quotient(boxed(self), boxed(self)),
            9 => Number::Remainder(boxed(self), boxed(self)),
            10 => Number::Min(parts(self)),
            11 => Number::Max(cells(self)),
            12 | 13 => Number::Sum(cells(self)),
            14 => Number::Product(cells(self)),
            15 => Number::Count(self.vars(), value(self)),
            16 => Number::Count(self.vars(), boxed(self)),
            17 => Number::Visible(self.vars()),
            18 | 19 => Number::Sum((0..3).map(|_| Number::truth(self.condition(0))).collect()),
            20 => Number::Sum(self.chain().into_iter().map(Number::truth).collect()),
            _ => Number::SumBetween(self.vars(), value(self), value(self)),
        }
    }

    /// `x + 1 in list`, perhaps with a way out.
    fn membership(&mut self) -> Condition {
        let (vars, added) = (self.vars(), self.random.below(3) as i64 - 1);
        let subject = Number::Sum(vec![Number::Var(vars[0]), Number::Const(added)]);
        let matches = |&var| Condition::Compare(subject.clone(), Relation::Equal, Number::Var(var));
        let way_out = self.random.chance(1, 2).then(|| self.test());
        Condition::any(vars[1..].iter().map(matches).chain(way_out))
    }

    pub fn runs(&mut self) -> Condition {
        let (vars, value) = (self.vars(), self.value());
        let lengths = run_lengths(&vars, value, &self.planted).unwrap();
        Condition::Runs(vars, value, Lengths::Const(lengths.into()))
    }

    pub fn condition(&mut self, depth: usize) -> Condition {
        let parts = |this: &mut Self| {
            (0..2 + this.random.below(2)).map(|_| this.condition(depth - 1)).collect()
        };
        match self.random.below(if depth == 0 { 13 } else { 21 }) {
            0 => Condition::Distinct(self.vars()),
            1 => Condition::Increasing(self.vars()),
            2 => {
                let first = self.vars();
                let second = first.iter().map(|_| self.var()).collect();
                Condition::Differ(first, second)
            }
            3 => Condition::Ring(
                self.vars().into_iter().map(Some).collect(),
                self.value(),
                Lengths::Const([ANY_LENGTH].into()),
            ),
            4 => self.runs(),
            5 | 6 => {
                let vars = self.vars();
                self.equation_on(vars)
            }
            kind @ 7..13 => {
                let left = self.number([0, 1, 1, 1, 2, 2][kind - 7].min(depth + 1));
                self.comparison(left)
            }
            13 | 14 => Condition::Not(Box::new(self.condition(depth - 1))),
            15 => Condition::All(parts(self)),
            16 => Condition::any(
                (0..3).map(|_| Condition::all([self.test(), self.test(), self.test()])),
            ),
            17 => self.membership(),
            _ => Condition::Any(parts(self)),
        }
    }

    /// A model of one of the rules about graphs, on a small lattice whose variables are its nodes,
    /// its edges, or values that join where they are equal.
    pub fn of_graph(seed: u64) -> Self {
        let mut random = Random::new(seed, 1);
        let (form, lattice, count, width) = [
            (0, Size::new(3, 4), 12, 2),
            (1, Size::new(3, 3), 12, 2),
            (1, Size::new(2, 4), 10, 2),
            (2, Size::new(2, 3), 6, 4),
        ][random.below(4)];
        let mut this = Self::over(&vec![(i64::from(form == 2), width); count], count, random);
        let at = |cell| Var(lattice.index(cell) as u32);
        let graph = |value| {
            let mut edges = (0..).map(|edge| Condition::is(Var(edge), 1));
            let node = |cell| {
                Ok(if form == 0 { Condition::is(at(cell), value) } else { Condition::Const(true) })
            };
            Graph::new::<Infallible>(lattice, node, |a, b| {
                Ok(match form {
                    0 => Condition::Const(true),
                    1 => edges.next().unwrap(),
                    _ => {
                        Condition::Compare(Number::Var(at(a)), Relation::Equal, Number::Var(at(b)))
                    }
                })
            })
            .unwrap()
        };
        let (graph, others) = (graph(1), graph(0));
        let nodes = 0..lattice.area() as u32;
        let census = |counted| Shared::new(Census { graph: graph.clone(), counted });
        let all = census(vec![Condition::Const(true); nodes.len()]);
        let total = |census: &Shared<Census>, node, relation, total| {
            Condition::Compare(Number::InComponent(census.clone(), node), relation, total)
        };
        let if_present =
            |node: u32, then| Condition::any([graph.nodes[node as usize].clone().negated(), then]);
        let rule = |rule| Condition::Graph(rule, graph.clone());
        match this.random.below(10) {
            0 => this.post(rule(GraphRule::Connected)),
            1 => this.post(Condition::all([
                rule(GraphRule::Connected),
                Condition::Graph(GraphRule::Connected, others),
            ])),
            2 => this.post(rule(GraphRule::Loop)),
            3 => this.post(rule(GraphRule::Acyclic)),
            4 => {
                let rule = rule(
                    [
                        GraphRule::Connected,
                        GraphRule::Loop,
                        GraphRule::Acyclic,
                        GraphRule::Rectangles,
                    ][seed as usize % 4],
                );
                let test = this.test();
                this.post(Condition::any([
                    test,
                    if seed.is_multiple_of(3) { rule.negated() } else { rule },
                ]));
            }
            5 if form == 2 => nodes.for_each(|node| {
                this.post(total(&all, node, Relation::Equal, Number::Var(Var(node))))
            }),
            5 | 6 => {
                let some = census(nodes.clone().map(|_| this.test()).collect());
                for census in [&all, &some, &some] {
                    let count =
                        Number::InComponent(census.clone(), this.random.below(nodes.len()) as u32);
                    let condition = this.comparison(count);
                    this.post(condition);
                }
            }
            kind => {
                let roots: Vec<u32> = nodes.clone().filter(|_| this.random.chance(1, 4)).collect();
                let rooted = census(
                    nodes.clone().map(|node| Condition::Const(roots.contains(&node))).collect(),
                );
                nodes.for_each(|node| {
                    this.post(if_present(
                        node,
                        total(&rooted, node, Relation::Equal, Number::Const(1)),
                    ))
                });
                for root in roots {
                    let size = total(
                        &all,
                        root,
                        Relation::Equal,
                        Number::Const(1 + this.random.below(4) as i64),
                    );
                    match this.random.below(4) {
                        0 => {}
                        1 => this.post(if_present(root, size)),
                        _ => this.post(size),
                    }
                }
                this.post(if kind == 9 {
                    rule(GraphRule::Rectangles)
                } else {
                    Condition::Const(true)
                });
            }
        }
        this
    }

    /// A Latin square with cages that cut it up, or with sandwiches.
    pub fn of_sums(seed: u64) -> Self {
        let mut this = Self::over(&[(1, 3); 9], 9, Random::new(seed, 2));
        this.planted = this
            .planted
            .with_first(&Vec::from_iter((0..9).map(|at| 1 + (at / 3 + at + seed as i64) % 3)));
        let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8]]
            .map(|line| line.map(Var).to_vec());
        lines.iter().for_each(|line| this.post(Condition::Distinct(line.clone())));
        let mut cells: Vec<Var> = Var::first(9).collect();
        cells.rotate_left(this.random.below(9));
        for cage in cells.chunks(2 + seed as usize % 3).take(3) {
            let sum = match this.random.below(5) {
                0 => Number::SumBetween(
                    lines[seed as usize % 6].clone(),
                    Box::new(Number::Const(1)),
                    Box::new(Number::Const(3)),
                ),
                _ => Number::Sum(cage.iter().copied().map(Number::Var).collect()),
            };
            this.post(this.as_planted(sum));
        }
        this
    }
}

/// Every way to fill the model's unknowns that keeps its rules, by the plain evaluator alone.
pub fn brute_force(model: &Model) -> Vec<Vec<i64>> {
    fn extend(model: &Model, values: &mut Assignment, next: usize, found: &mut Vec<Vec<i64>>) {
        if next < model.unknowns().len() {
            for value in model.variables()[next].values.clone() {
                values[Var(next as u32)] = Some(value);
                if model.broken(values).next().is_none() {
                    extend(model, values, next + 1, found);
                }
            }
            values[Var(next as u32)] = None;
        } else if model.constraints.iter().all(|it| it.condition.truth(values) == Some(true)) {
            found.push(values.iter().map(|(_, value)| value).collect());
        }
    }
    let mut found = Vec::new();
    extend(model, &mut model.blank(), 0, &mut found);
    found
}

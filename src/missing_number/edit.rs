//! Setting a Missing-Number puzzle: its givens, its operators and its results.

use std::str::FromStr;
use std::sync::Arc;

use super::board::Puzzle;
use crate::declared::number_grid;
use crate::engine::{Board, Edit, Editable, Failure, Reach, SolveOptions, SolveResult, Tool};
use crate::format::Writer;
use crate::model::Operator;
use crate::work::Context;

impl Editable for Puzzle {
    fn analyse(
        self: Arc<Self>,
        options: &SolveOptions,
        context: &Context,
    ) -> Result<Box<dyn SolveResult>, Failure> {
        self.advised(number_grid::analyse(self.clone(), options, context)?, context)
    }

    fn tools(&self) -> Vec<Tool> {
        vec![
            Tool::typed("given", Reach::Cells),
            Tool::pointed("operator", Reach::Edge),
            Tool::typed("row result", Reach::Row),
            Tool::typed("column result", Reach::Column),
        ]
    }

    fn write_edited(&self, edit: &Edit, out: &mut Writer, _: &Context) -> Result<(), Failure> {
        let mut equations =
            self.equations.clone().ok_or_else(|| Failure::no("there is no board"))?;
        let mut givens = self.grid.model.grid_of(&self.grid.givens);
        let tool = &self.tools()[edit.tool];
        let word = edit.change.applied(None, tool);
        for &cell in &edit.cells {
            match tool.reach {
                Reach::Row => equations.rows[cell.row()].result = number(&word)?,
                Reach::Column => equations.columns[cell.column()].result = number(&word)?,
                Reach::Edge => {
                    let [first, second] = edit.neighbours()?;
                    let operator = match first.row() == second.row() {
                        true => &mut equations.rows[first.row()].operators[first.column()],
                        false => &mut equations.columns[first.column()].operators[first.row()],
                    };
                    *operator = next(*operator);
                    break;
                }
                _ => givens[cell] = number(&word)?,
            }
        }
        Self::new(self.rules.clone(), equations, &givens)?.write(out);
        Ok(())
    }
}

fn number<T: FromStr>(word: &Option<String>) -> Result<Option<T>, Failure> {
    let read =
        |word: &String| word.parse().map_err(|_| Failure::no(format!("`{word}` is no number")));
    word.as_ref().map(read).transpose()
}

fn next(operator: Operator) -> Operator {
    match operator {
        Operator::Add => Operator::Subtract,
        Operator::Subtract => Operator::Multiply,
        Operator::Multiply => Operator::Divide,
        Operator::Divide => Operator::Add,
    }
}

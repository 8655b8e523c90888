//! Reads a `board` block: rows, the operators between them, and the results of the columns.

use std::ops::RangeInclusive;

use super::Entries;
use super::equations::{Equations, Line};
use super::settings::{LIMITS, dotted};
use super::tokens::{Token, Tokens, tokens};
use crate::format::{Block, Diagnostic, Text, counted};
use crate::grid::{Cell, Grid, Size, row_name};
use crate::model::Operator;

const EXAMPLE_ROW: &str = "a row looks like `_ + _ * 8 = 13`, with `_` for what is not given";

/// A board whose numbers are not yet held against `values`, which may depend on its size.
pub struct Written<'a> {
    pub equations: Equations,
    numbers: Grid<Option<Text<'a>>>,
}

struct Row<'a> {
    text: Text<'a>,
    numbers: Vec<Option<Text<'a>>>,
    line: Line,
}

impl<'a> Written<'a> {
    pub fn read(block: Block<'a>) -> Result<Self, Diagnostic> {
        let mut lines = block.lines().filter(|line| line.cells().any(|it| !it.as_str().is_empty()));
        let mut last = block.name;
        let mut next = |missing: &str| {
            let line =
                lines.next().ok_or_else(|| last.diagnostic(format!("{missing} must follow")))?;
            last = line;
            Ok::<_, Diagnostic>((line, tokens(line)?))
        };
        let (mut rows, mut between) = (Vec::new(), Vec::new());
        let (mut text, mut found) = loop {
            let (text, found) = next("a row such as `_ + _ = 5`")?;
            if rows.len() == LIMITS.longest_side {
                return Err(text.diagnostic("this row is over the limit of 8x8"));
            }
            rows.push(read_row(text, &found, rows.len())?);
            let (text, found) = next("a line with the result of each column")?;
            match read_operators(text, &found)? {
                Some(operators) => between.push((text, operators)),
                None => break (text, found),
            }
        };
        if found.iter().all(|(token, _)| matches!(token, Token::Equals | Token::EmptyField)) {
            (text, found) = next("a line with the result of each column")?;
        }
        let size = Size::new(rows.len(), common_width(&rows, &between)?);
        let results = read_results(text, &found, size.columns)?;
        if let Some(extra) = lines.next() {
            let diagnostic = extra.diagnostic("nothing may follow the results of the columns");
            return Err(diagnostic.help("they are the last line of the board"));
        }
        LIMITS.check(size).map_err(|message| block.name.diagnostic(message))?;
        let column = |(index, result): (usize, _)| Line {
            operators: between.iter().map(|(_, operators)| operators[index]).collect(),
            result,
        };
        let columns = results.into_iter().enumerate().map(column).collect();
        let numbers = Grid::from_fn(size, |cell| rows[cell.row()].numbers[cell.column()]);
        let rows = rows.into_iter().map(|row| row.line).collect();
        Ok(Self { equations: Equations { rows, columns }, numbers })
    }

    pub fn givens(&self, values: &RangeInclusive<i64>) -> Result<Entries, Diagnostic> {
        let given = |(cell, text): (Cell, &Option<Text>)| {
            let Some(text) = text else { return Ok(None) };
            match text.number()? {
                value if values.contains(&value) => Ok(Some(value)),
                0 => Ok(None),
                value => Err(text
                    .diagnostic(format!("{cell} is {value}, but the values are {}", dotted(values)))
                    .help("correct it, or say what a cell may hold with `values`")),
            }
        };
        let givens = self.numbers.iter().map(given).collect::<Result<_, Diagnostic>>()?;
        Ok(Grid::new(self.numbers.size(), givens))
    }
}

fn read_row<'a>(text: Text<'a>, found: &Tokens<'a>, index: usize) -> Result<Row<'a>, Diagnostic> {
    let mut parts = found.split_inclusive(|(token, _)| is_sign(*token));
    let (mut numbers, mut operators) = (Vec::new(), Vec::new());
    loop {
        let part = parts.next().unwrap_or_default();
        let Some(((sign @ (Token::Operator(_) | Token::Equals), place), cell)) = part.split_last()
        else {
            let diagnostic =
                text.diagnostic(format!("row {} has no `=` and result", row_name(index)));
            return Err(diagnostic.help(EXAMPLE_ROW));
        };
        numbers.push(read_place(cell, *place, "an operator or `=`")?);
        match sign {
            Token::Operator(operator) => operators.push(*operator),
            _ => break,
        }
    }
    let rest = parts.next().unwrap_or_default();
    if let Some((_, sign)) = rest.last().filter(|(token, _)| is_sign(*token)) {
        let diagnostic = sign.diagnostic("only the result may follow `=`");
        return Err(diagnostic.help("it is one whole number, with no space after a minus"));
    }
    let end = text.slice(text.as_str().len()..text.as_str().len());
    let result = read_place(rest, end, "the end of the row")?.map(Text::number).transpose()?;
    Ok(Row { text, numbers, line: Line { operators, result } })
}

fn is_sign(token: Token) -> bool {
    matches!(token, Token::Operator(_) | Token::Equals)
}

/// The number, if any, in the one cell or result that `part` must hold. `after` comes next.
fn read_place<'a>(
    part: &[(Token, Text<'a>)],
    after: Text,
    wanted_after: &str,
) -> Result<Option<Text<'a>>, Diagnostic> {
    let mut written = part.iter().filter(|(token, _)| *token != Token::EmptyField);
    match (written.next(), written.next()) {
        (_, Some((_, second))) => Err(second.expected(wanted_after).help(EXAMPLE_ROW)),
        (Some((token, text)), None) => Ok((*token == Token::Number).then_some(*text)),
        (None, _) if part.is_empty() => Err(after.expected("a number or `_`").help(EXAMPLE_ROW)),
        (None, _) => Ok(None),
    }
}

/// The operators of a line that stands between two rows. None if the rows have ended.
fn read_operators(text: Text, found: &Tokens) -> Result<Option<Vec<Operator>>, Diagnostic> {
    let has = |wanted: fn(&Token) -> bool| found.iter().any(|(token, _)| wanted(token));
    if !has(|token| matches!(token, Token::Operator(_))) {
        return Ok(None);
    }
    if has(|token| *token == Token::Equals)
        && has(|token| matches!(token, Token::Gap | Token::Number))
    {
        let diagnostic = text.diagnostic("a line of operators must stand between two rows");
        return Err(
            diagnostic.help("add one above, with an operator for each column and spaces between")
        );
    }
    let written = found.iter().filter(|(token, _)| *token != Token::EmptyField);
    let operators = written.map(|(token, text)| match token {
        Token::Operator(operator) => Ok(*operator),
        _ => Err(text.expected("an operator").help(
            "a line between rows holds only operators; a negative result has no space after its minus",
        )),
    });
    operators.collect::<Result<_, _>>().map(Some)
}

/// How many columns most lines have. Any line that differs is at fault.
fn common_width(rows: &[Row], between: &[(Text, Vec<Operator>)]) -> Result<usize, Diagnostic> {
    let row_widths = rows.iter().map(|row| row.numbers.len());
    let widths: Vec<usize> = row_widths.chain(between.iter().map(|(_, line)| line.len())).collect();
    let frequency = |width: &&usize| widths.iter().filter(|other| other == width).count();
    let usual = widths.iter().rev().max_by_key(frequency).copied().unwrap_or_default();
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.numbers.len() != usual)
    {
        let cells = counted(row.numbers.len(), "cell");
        let message = format!("row {} has {cells}, the others have {usual}", row_name(index));
        return Err(row.text.diagnostic(message).help(EXAMPLE_ROW));
    }
    match between.iter().find(|(_, operators)| operators.len() != usual) {
        Some((text, operators)) => {
            Err(one_for_each_column(*text, operators.len(), "operator", usual))
        }
        None => Ok(usual),
    }
}

fn read_results(
    text: Text,
    found: &Tokens,
    columns: usize,
) -> Result<Vec<Option<i128>>, Diagnostic> {
    let mut fields: Tokens =
        found.iter().filter(|(token, _)| *token != Token::Equals).copied().collect();
    let is_written = |(token, _): &(Token, Text)| *token != Token::EmptyField;
    let written = fields.iter().filter(|field| is_written(field)).count();
    // A spreadsheet leaves a field empty under each operator, and for a result that is not given.
    let under_cells: Tokens = fields.iter().step_by(2).take(columns).copied().collect();
    if written == columns {
        fields.retain(is_written);
    } else if under_cells.len() == columns
        && under_cells.iter().filter(|it| is_written(it)).count() == written
    {
        fields = under_cells;
    } else if fields.len() != columns {
        return Err(one_for_each_column(text, written, "result", columns));
    }
    let result = |(token, text): (Token, Text)| match token {
        Token::Gap | Token::EmptyField => Ok(None),
        _ => text.number().map(Some),
    };
    fields.into_iter().map(result).collect()
}

fn one_for_each_column(line: Text, count: usize, noun: &str, columns: usize) -> Diagnostic {
    let (has, needs) = (counted(count, noun), counted(columns, "column"));
    let diagnostic = line.diagnostic(format!("this line has {has}, but the board has {needs}"));
    diagnostic.help(format!("write one {noun} under each column"))
}

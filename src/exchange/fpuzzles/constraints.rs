//! Each constraint of f-puzzles as lines of rules. One that has no mark of its own on our boards
//! gets a sentence that names its cells, so that a player can still find it.

use serde_json::Value;

use super::read::Fields;
use crate::exchange::draft::joined;
use crate::format::listed;
use crate::grid::{Cell, Size};

/// Why a constraint cannot be read.
pub enum Unread {
    /// We have no rule for it.
    Unknown,
    Damaged,
}

/// What constraints are read against.
pub struct Sudoku<'a> {
    pub fields: &'a Fields,
    pub size: Size,
    /// The cells of each box or piece, in reading order.
    pub regions: Vec<Vec<Cell>>,
}

pub fn group(cells: &[Cell]) -> String {
    format!("[{}]", joined(cells, ", "))
}

fn said(sentence: String, rule: String) -> String {
    format!("\"{sentence}\"\n  {rule}")
}

pub fn is_set(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Bool(false))
        && value != ""
        && value.as_array().is_none_or(|it| !it.is_empty())
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number, which may be in quotes.
pub fn number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}

/// Row and column from 1, so that 0 is outside the board.
fn position(name: &Value) -> Option<(isize, isize)> {
    let name = name.as_str()?.to_ascii_uppercase();
    let (row, column) = name.strip_prefix('R')?.split_once('C')?;
    Some((row.parse::<u8>().ok()?.into(), column.parse::<u8>().ok()?.into()))
}

impl Sudoku<'_> {
    fn at(&self, (row, column): (isize, isize)) -> Option<Cell> {
        self.size.offset(Cell::new(0, 0), (row - 1, column - 1))
    }

    fn cells(&self, names: &Value) -> Option<Vec<Cell>> {
        let cells = names.as_array().filter(|it| !it.is_empty())?.iter();
        cells.map(|name| self.at(position(name)?)).collect()
    }

    /// The cells that a clue outside the board looks along.
    fn ray(&self, entry: &Value) -> Option<Vec<Cell>> {
        let (from, side) = (position(&entry["cell"])?, self.size.rows as isize);
        let inwards = |at: isize| isize::from(at == 0) - isize::from(at > side);
        let step = match entry["direction"].as_str() {
            None => Some((inwards(from.0), inwards(from.1)))
                .filter(|it| it.0.abs() + it.1.abs() == 1)?,
            Some(way) => {
                [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))]
                    .into_iter()
                    .find(|it| it.0 == way)?
                    .1
            }
        };
        let cells = (1..).map_while(|far| self.at((from.0 + far * step.0, from.1 + far * step.1)));
        Some(Vec::from_iter(cells)).filter(|it| !it.is_empty())
    }

    fn entries(&self, name: &str) -> &[Value] {
        self.fields.get(name).map_or(&[], items)
    }

    /// The rules that one field of the puzzle stands for.
    pub fn rules(&self, name: &str, value: &Value) -> Result<Vec<String>, Unread> {
        if value.is_boolean() {
            return self.switch(name).map(|rule| vec![rule]).ok_or(Unread::Unknown);
        }
        let mut rules = Vec::new();
        for entry in value.as_array().ok_or(Unread::Unknown)? {
            if name == "negative" {
                rules.push(entry.as_str().and_then(|it| self.unmarked(it)).ok_or(Unread::Unknown)?);
            } else if let Some(lines) = entry["lines"].as_array() {
                for line in lines.iter().filter(|line| items(line).len() > 1) {
                    rules.push(self.line(
                        name,
                        entry,
                        &self.cells(line).ok_or(Unread::Damaged)?,
                    )?);
                }
            } else {
                rules.extend(self.mark(name, entry)?);
            }
        }
        Ok(rules)
    }

    fn switch(&self, name: &str) -> Option<String> {
        let diagonal = |at| {
            let rule = format!("distinct(diagonals[{at}]) and draw(\"shade\", diagonals[{at}])");
            said("no digit repeats on a shaded diagonal".into(), rule)
        };
        Some(match name {
            "diagonal-" => diagonal(1),
            "diagonal+" => diagonal(2),
            "antiknight" => "anti_knight".into(),
            "antiking" => "anti_king".into(),
            "nonconsecutive" => self.unmarked(name)?,
            "disjointgroups" => {
                let alike =
                    |at: usize| group(&Vec::from_iter(self.regions.iter().map(|it| it[at])));
                let groups = joined((0..self.size.rows).map(alike), ",\n    ");
                said(
                    "no digit repeats in the same place of two boxes".into(),
                    format!("for places in [{groups}]: distinct(places)"),
                )
            }
            _ => return None,
        })
    }

    /// A rule for all neighbours that have no mark between them.
    fn unmarked(&self, name: &str) -> Option<String> {
        let dots = ["difference", "ratio"];
        let (marks, sentence, test) = match name {
            "nonconsecutive" => (&dots[..], "with no dot are not consecutive", "abs(a - b) != 1"),
            "ratio"
                if self
                    .entries("ratio")
                    .iter()
                    .all(|it| number(&it["value"]).is_none_or(|it| it == 2)) =>
            {
                (
                    &dots[..],
                    "with no dot are not a digit and its double",
                    "a != 2 * b and b != 2 * a",
                )
            }
            "xv" => (
                &["xv"][..],
                "with no X or V add up to neither 5 nor 10",
                "a + b != 5 and a + b != 10",
            ),
            _ => return None,
        };
        let mut filters = Vec::new();
        for entry in marks.iter().flat_map(|name| self.entries(name)) {
            let pair = self.cells(&entry["cells"])?;
            filters.push(format!(
                "not (a is {} and b is {})",
                pair.iter().min()?,
                pair.iter().max()?
            ));
        }
        let filter = if filters.is_empty() {
            String::new()
        } else {
            format!(" if {}", filters.join(" and\n    "))
        };
        Some(said(format!("neighbours {sentence}"), format!("for a, b in edges{filter}: {test}")))
    }

    fn line(&self, name: &str, entry: &Value, cells: &[Cell]) -> Result<String, Unread> {
        let (line, count, side) = (group(cells), cells.len(), self.size.rows as i64);
        let (first, last) = (cells[0], cells[count - 1]);
        let drawn = |clause: &str, rule: String| {
            said(
                format!("on the line from {first} to {last}, {clause}"),
                format!("draw(\"line\", {line}) and {rule}"),
            )
        };
        let each = |parts: Vec<String>| {
            if parts.is_empty() { "0 == 0".into() } else { parts.join(" and ") }
        };
        Ok(match name {
            "thermometer" => format!("thermometer({line})"),
            "arrow" => match self.cells(&entry["cells"]).ok_or(Unread::Damaged)?[..] {
                [circle] if circle == first => format!("arrow({circle}, {})", group(&cells[1..])),
                ref pill @ ([_, _] | [_, _, _]) if side <= 9 => {
                    let mut pill = pill.to_vec();
                    pill.sort_unstable();
                    let digits = pill.iter().rev().zip([1, 10, 100]).map(|(cell, unit)| format!("{unit} * {cell}"));
                    said(
                        format!("the arrow from {first} adds up to the number that {} spell", listed(&pill, "and")),
                        format!("sum({}) == {} and draw(\"arrow\", {line}) and draw(\"circle\", {})", group(&cells[1..]), joined(digits, " + "), group(&pill)),
                    )
                }
                _ => return Err(Unread::Unknown),
            },
            "whispers" => match number(&entry["value"]).filter(|&gap| gap != (side + 1) / 2) {
                None => format!("whisper({line})"),
                Some(gap) => drawn(&format!("neighbours differ by {gap} or more"), format!("for a, b in pairs({line}): abs(a - b) >= {gap}")),
            },
            "renban" => drawn(
                "the digits are consecutive, in any order",
                format!("distinct({line}) and for a, b in all_pairs({line}): abs(a - b) < {count}"),
            ),
            "palindrome" => drawn(
                "the digits read the same both ways",
                each((0..count / 2).map(|at| format!("{} == {}", cells[at], cells[count - 1 - at])).collect()),
            ),
            "betweenline" => drawn(
                "the digits lie strictly between those in the circles",
                each([format!("draw(\"circle\", [{first}, {last}])")].into_iter().chain(cells[1..count - 1].iter().map(|it| {
                    format!("({first} < {it} and {it} < {last} or {last} < {it} and {it} < {first})")
                })).collect()),
            ),
            "regionsumline" if first != last => {
                let region = |cell: &Cell| self.regions.iter().position(|it| it.contains(cell));
                let parts = Vec::from_iter(cells.chunk_by(|a, b| region(a) == region(b)).map(group));
                drawn("each stretch within a box has the same sum", each(parts.windows(2).map(|it| format!("sum({}) == sum({})", it[0], it[1])).collect()))
            }
            _ => return Err(Unread::Unknown),
        })
    }

    /// Nothing for a mark that says nothing, such as a clue outside with no number.
    fn mark(&self, name: &str, entry: &Value) -> Result<Option<String>, Unread> {
        let cells = || self.cells(&entry["cells"]).ok_or(Unread::Damaged);
        let cell = || position(&entry["cell"]).and_then(|it| self.at(it)).ok_or(Unread::Damaged);
        let pair = || <[Cell; 2]>::try_from(cells()?).map_err(|_| Unread::Damaged);
        let value = || {
            Some(&entry["value"])
                .filter(|it| is_set(it))
                .map(|it| number(it).ok_or(Unread::Unknown))
                .transpose()
        };
        Ok(Some(match name {
            "killercage" | "extraregion" => match (group(&cells()?), value()?) {
                (cage, Some(total)) => format!("cage({cage}, {total})"),
                (cage, None) => said(
                    "no digit repeats in a dashed cage".into(),
                    format!("distinct({cage}) and draw(\"cage\", {cage})"),
                ),
            },
            "difference" => match (pair()?, value()?.unwrap_or(1)) {
                ([a, b], 1) => format!("white_dot({a}, {b})"),
                ([a, b], gap) => {
                    said(format!("{a} and {b} differ by {gap}"), format!("abs({a} - {b}) == {gap}"))
                }
            },
            "ratio" => match (pair()?, value()?.unwrap_or(2)) {
                ([a, b], 2) => format!("black_dot({a}, {b})"),
                ([a, b], by) => said(
                    format!("one of {a} and {b} is {by} times the other"),
                    format!("{a} == {by} * {b} or {b} == {by} * {a}"),
                ),
            },
            "xv" => {
                let ([a, b], letter) =
                    (pair()?, entry["value"].as_str().unwrap_or_default().to_uppercase());
                let total = [("X", 10), ("V", 5)]
                    .into_iter()
                    .find(|it| it.0 == letter)
                    .ok_or(Unread::Unknown)?
                    .1;
                said(
                    format!("{a} and {b} add up to {total} ({letter})"),
                    format!("{a} + {b} == {total}"),
                )
            }
            "odd" | "even" => said(
                format!("{} is {name}", cell()?),
                format!("{} % 2 == {}", cell()?, u8::from(name == "odd")),
            ),
            "minimum" | "maximum" => {
                let (cell, (word, sign)) =
                    (cell()?, if name == "minimum" { ("lower", '<') } else { ("higher", '>') });
                let is_alike = |&next: &Cell| {
                    self.entries(name)
                        .iter()
                        .any(|it| position(&it["cell"]).and_then(|it| self.at(it)) == Some(next))
                };
                let others = Vec::from_iter(self.size.beside(cell).filter(|it| !is_alike(it)));
                if others.is_empty() {
                    return Ok(None);
                }
                said(
                    format!("{cell} is {word} than {}", listed(&others, "and")),
                    format!("for next in {}: {cell} {sign} next", group(&others)),
                )
            }
            "clone" => {
                let (cells, copies) =
                    (cells()?, self.cells(&entry["cloneCells"]).ok_or(Unread::Damaged)?);
                said(
                    format!(
                        "{} repeat {}, in that order",
                        listed(&copies, "and"),
                        listed(&cells, "and")
                    ),
                    format!("{} == {}", group(&cells), group(&copies)),
                )
            }
            "quadruple" => {
                let digits: Vec<i64> = items(&entry["values"])
                    .iter()
                    .map(number)
                    .collect::<Option<_>>()
                    .ok_or(Unread::Damaged)?;
                if digits.is_empty() {
                    return Ok(None);
                }
                let (cells, list) = (cells()?, joined(&digits, ", "));
                let distinct = std::collections::BTreeSet::from_iter(&digits);
                let times = |digit| digits.iter().filter(|&it| it == digit).count();
                let tests = distinct
                    .into_iter()
                    .map(|it| format!("count({}, {it}) >= {}", group(&cells), times(it)));
                said(
                    format!("{} hold {list} among them", listed(&cells, "and")),
                    joined(tests, " and "),
                )
            }
            "sandwichsum" | "littlekillersum" | "skyscraper" | "xsum" => {
                let (ray, Some(total)) = (self.ray(entry).ok_or(Unread::Damaged)?, value()?) else {
                    return Ok(None);
                };
                let (first, last) = (ray[0], ray[ray.len() - 1]);
                let outside = |clause, rule| {
                    said(
                        format!("seen from {first} towards {last}, {clause}"),
                        format!("{rule} and draw(\"outside\", {first}..{last}, {total})"),
                    )
                };
                match name {
                    "sandwichsum" => format!("sandwich({first}..{last}, {total})"),
                    "littlekillersum" => said(
                        format!("the diagonal from {first} to {last} adds up to {total}"),
                        format!("sum({}) == {total}", group(&ray)),
                    ),
                    "skyscraper" => outside(
                        format!("{total} digits are higher than all before them"),
                        format!("visible({first}..{last}) == {total}"),
                    ),
                    _ => outside(
                        format!("the first X digits add up to {total}, where X is the first"),
                        format!(
                            "(some x in values: {first} == x and sum(for c in {first}..{last} if distance(c, {first}) < x: c) == {total})"
                        ),
                    ),
                }
            }
            _ => return Err(Unread::Unknown),
        }))
    }
}

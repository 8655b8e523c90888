//! What stands around a grid and is no part of it: its size, and the names of its rows and columns.

use super::cut::Cut;
use super::{guess, row};
use crate::format::{Text, whole_number};

/// The two sides in `4`, `3 4` or `3x4`.
pub fn stated_size(line: &str) -> Option<[usize; 2]> {
    let words = row::cells(line).flat_map(|word| word.split(['x', 'X', '×']));
    let words = words.filter(|word| !word.is_empty()).take(3);
    match words.map(|word| word.parse().ok()).collect::<Option<Vec<u16>>>()?[..] {
        [side] => Some([side.into(); 2]),
        [first, second] => Some([first.into(), second.into()]),
        _ => None,
    }
}

/// Whether the first line gives the size of the square whose cells are all on the second.
pub fn is_size_of_list(size: Text<'_>, list: Text<'_>) -> bool {
    let cells = row::flat(list, guess::MAX_TILES + 1).len();
    stated_size(size.as_str()).is_some_and(|[a, b]| a == b && a > 1 && a * b == cells)
}

/// Whether the first row could be the size of the rest, or a number such as `12.` above them.
pub fn is_heading(rows: &[Text<'_>]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let has_width = |width| rest.iter().any(|row| row::width(row.as_str()) == width);
    let fits =
        |[a, b]: [usize; 2]| rest.len() == a && has_width(b) || rest.len() == b && has_width(a);
    let number = first.as_str().trim_matches([' ', '\t', ',', ';', '"', '(', ')', '.', ':']);
    let is_number = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
        && number.contains(|c| ('1'..='9').contains(&c))
        && rest
            .iter()
            .all(|row| row.trim().as_str().len().abs_diff(first.trim().as_str().len()) > 1);
    rest.len() > 1 && (is_number || stated_size(first.as_str()).is_some_and(fits))
}

/// A label's place in its run, from 0 or 1: `3`, `C`, `r3`, `col3` and `3:` all have one.
fn rank(label: &str) -> Option<usize> {
    match label.trim_matches(['*', ':', ')']).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter & 31)),
        _ => whole_number(label.trim_matches(|c: char| c.is_alphabetic() || "*:)_".contains(c))),
    }
}

pub fn is_run(labels: &[&str]) -> bool {
    let ranks = || labels.iter().map(|label| rank(label));
    let counts_from = |first: usize| ranks().eq((first..first + labels.len()).map(Some));
    // In Go's and some sudoku forums' coordinates, `J` follows `H`.
    labels.len() > 1 && (counts_from(0) || counts_from(1) || labels.concat() == "ABCDEFGHJ")
}

/// The cut with and without what could be labels. A row of a board can look like them too, so
/// they are dropped first only where both kinds are there or a square remains.
pub fn readings(cut: Cut<'_>) -> Vec<Cut<'_>> {
    let headless = without_header(&cut);
    let bare = headless.as_ref().and_then(without_index);
    let has_both = bare.is_some();
    let stripped = [bare, headless, without_index(&cut)].into_iter().flatten().enumerate();
    let (sure, doubtful): (Vec<_>, Vec<_>) =
        stripped.partition(|(at, it)| has_both && *at == 0 || it.rows.len() == it.usual_width());
    let cuts = |list: Vec<(usize, _)>| list.into_iter().map(|(_, cut)| cut);
    cuts(sure).chain([cut]).chain(cuts(doubtful)).collect()
}

fn without_header<'a>(cut: &Cut<'a>) -> Option<Cut<'a>> {
    let is_margin = |(line, _): &&(Text, _)| {
        !line.as_str().contains('|') && row::filled_cells(line.as_str()).is_empty()
    };
    let margin = cut.rows.iter().take_while(is_margin).count();
    let [(line, header), rest @ ..] = &cut.rows[margin..] else { return None };
    let names: Vec<&str> =
        header.iter().map(|it| it.as_str()).filter(|it| !it.is_empty()).collect();
    let is_header = match names[..] {
        // A Markdown table must have a header, so people leave it empty.
        [] => line.as_str().contains('|'),
        [corner, ..] => is_run(&names) || rank(corner).is_none() && is_run(&names[1..]),
    };
    let mut rows = rest.to_vec();
    rows.pop_if(|(last, _)| !names.is_empty() && last.as_str().trim() == line.as_str().trim());
    (is_header && rows.len() > 1).then_some(Cut { rows, ..*cut })
}

fn without_index<'a>(cut: &Cut<'a>) -> Option<Cut<'a>> {
    let column = cut.rows.first()?.1.iter().position(|cell| !cell.as_str().is_empty())?;
    let labels = cut.rows.iter().map(|(_, cells)| Some(cells.get(column)?.as_str()));
    if !is_run(&labels.collect::<Option<Vec<_>>>()?) {
        return None;
    }
    let is_repeated =
        |cells: &[Text]| cells.last().is_some_and(|it| it.as_str() == cells[column].as_str());
    let right =
        usize::from(cut.rows.iter().all(|(_, it)| it.len() > column + 2 && is_repeated(it)));
    let rows =
        cut.rows.iter().map(|(row, cells)| (*row, cells[column + 1..cells.len() - right].to_vec()));
    Some(Cut { rows: rows.collect(), ..*cut })
}

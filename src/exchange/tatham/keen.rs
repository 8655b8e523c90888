//! Keen: the walls of the cages, then each cage's operation as a letter and its target.

use super::Game;
use super::id::{Id, digits, parts};
use super::walls::KEEN;
use crate::exchange::Format;
use crate::exchange::draft::{Translation, region_label};
use crate::exchange::regions::{add_map, areas};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Writer, counted};

pub const GAME: Game = Game { format: Format::TathamKeen, resembles, read, write };

/// His letter, our sign, and whether it takes exactly two cells.
const OPERATIONS: [(&str, &str, bool); 4] =
    [("a", "+", false), ("m", "*", false), ("s", "-", true), ("d", "/", true)];

fn resembles(id: &Id) -> bool {
    !id.has_height() && !id.options.contains(['j', 'k']) && id.description.as_str().contains(',')
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let side = id.side(9, "denhxum")?;
    let parts = parts(id.description, ',', 2, "part")?;
    let (cages, mut rest) = (KEEN.read(parts[0], side)?, parts[1]);
    let mut targets = Vec::new();
    for (cage, area) in areas(&cages).into_iter().enumerate() {
        let letter = rest.characters().next().unwrap_or(rest);
        let (_, sign, takes_two) = OPERATIONS
            .into_iter()
            .find(|(known, ..)| *known == letter.as_str())
            .ok_or_else(|| letter.expected("a cage's operation: `a`, `m`, `s` or `d`"))?;
        if takes_two && area != 2 {
            return Err(
                letter.diagnostic(format!("`{letter}` needs a cage of 2 cells, not {area}"))
            );
        }
        let (target, after) = digits(rest.slice(1..rest.as_str().len()));
        let sign = if area == 1 { "" } else { sign };
        targets.push(format!("{}={}{sign}", region_label(cage), target.number::<u64>()?));
        rest = after;
    }
    if !rest.as_str().is_empty() {
        return Err(
            rest.diagnostic(format!("too many clues for {}", counted(targets.len(), "cage")))
        );
    }
    let mut out = Writer::puzzle("calcudoku");
    add_map(&mut out, "cages", &cages);
    out.words("target", " ", targets);
    Ok(out.into())
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    written.expect_kind(&["calcudoku"])?;
    let side = written.expect_sides(3..=9)?.rows;
    if written.latin_givens()?.values().iter().any(Option::is_some) {
        return Err(Lacking::room("given numbers; make each a cage of one cell"));
    }
    let cages = written.regions("cages")?;
    let mut id = format!("{side}:{},", KEEN.write(&cages.map));
    for (clue, area) in written.region_clues("target", &cages)?.iter().zip(areas(&cages.map)) {
        let (target, sign) = clue.split_at(clue.bytes().take_while(u8::is_ascii_digit).count());
        let fits = |&(_, known, takes_two): &(&str, &str, bool)| {
            area == 1 || known == sign && (area == 2 || !takes_two)
        };
        match OPERATIONS.into_iter().find(fits).filter(|_| target.parse::<i32>().is_ok()) {
            Some((letter, ..)) => id.extend([letter, target]),
            None => return Err(Lacking::room(format!("`{clue}` on {}", counted(area, "cell")))),
        }
    }
    Ok(id)
}

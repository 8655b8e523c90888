//! Mines: `9x9:4,4,m1f03...`, the first cell opened (column first, from 0) and a bit for each cell
//! in hexadecimal. After `m` the bits are masked, so that a player cannot read them; after `u` not.

use sha1_smol::Sha1;

use super::Game;
use super::id::{Id, number, parts};
use crate::exchange::Format;
use crate::exchange::draft::{self, Translation};
use crate::exchange::written::{Lacking, Written};
use crate::format::{Diagnostic, Text, counted};
use crate::grid::{Cell, Grid, Size};

pub const GAME: Game = Game { format: Format::TathamMines, resembles, read, write };

fn resembles(id: &Id) -> bool {
    let bits = id.description.as_str().rsplit(',').next().unwrap_or_default();
    let is_hex = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
    id.has_height() && (bits.strip_prefix(['m', 'u']).is_some_and(is_hex) || is_unlaid(id))
}

/// Until the first click, his program knows only how it will lay the mines.
fn is_unlaid(id: &Id) -> bool {
    let after_count = id.description.as_str().strip_prefix('r').map(|it| it.split_once(','));
    after_count.flatten().is_some_and(|(_, rest)| rest.starts_with("u,") || rest.starts_with("a,"))
}

fn read(id: &Id) -> Result<Translation, Diagnostic> {
    let size = id.size(1000, "naXY")?;
    if is_unlaid(id) {
        let diagnostic = id.description.diagnostic("the mines of this game have not been laid yet");
        return Err(diagnostic.help("open a square in it, and then copy its ID again"));
    }
    let (start, bits) = match id.description.as_str().contains(',') {
        true => {
            let parts = parts(id.description, ',', 3, "part")?;
            let column = number(parts[0], 0..=size.columns - 1)?;
            (Some(Cell::new(number(parts[1], 0..=size.rows - 1)?, column)), parts[2])
        }
        false => (first_click(id, size)?, id.description),
    };
    let hex = match bits.as_str().strip_prefix(['m', 'u']) {
        Some(hex) => bits.part(hex),
        // Bare digits could as well be the start of another game's ID.
        None if id.is_named => bits,
        None => return Err(bits.expected("`m` or `u` before the layout")),
    };
    let mut bytes = read_hex(hex, size)?;
    if bits.as_str().starts_with('m') {
        unmask(&mut bytes, size.area());
    }
    let is_mine = |index: usize| bytes[index / 8] & (0x80 >> (index % 8)) != 0;
    let layout = Grid::new(size, (0..size.area()).map(is_mine).collect());
    check_count(id, layout.values().iter().filter(|&&is_mine| is_mine).count())?;
    Ok(draft::mines_game(&layout, start).into())
}

/// Newer versions can be told where the first click will be, as in `9x9n10X4Y4`.
fn first_click(id: &Id, size: Size) -> Result<Option<Cell>, Diagnostic> {
    let (Some(column), Some(row)) = (id.option('X'), id.option('Y')) else { return Ok(None) };
    Ok(Some(Cell::new(number(row, 0..=size.rows - 1)?, number(column, 0..=size.columns - 1)?)))
}

/// One wrong digit scrambles a masked layout, and only a stated count can show it.
fn check_count(id: &Id, found: usize) -> Result<(), Diagnostic> {
    let Some(stated) = id.option('n') else { return Ok(()) };
    if stated.number::<usize>()? != found {
        return Err(
            stated.diagnostic(format!("the layout has {}, not {stated}", counted(found, "mine")))
        );
    }
    Ok(())
}

fn read_hex(hex: Text<'_>, size: Size) -> Result<Vec<u8>, Diagnostic> {
    let (wanted, found) = (size.area().div_ceil(4), hex.as_str().chars().count());
    if found != wanted {
        return Err(hex.diagnostic(format!("expected {}, found {found}", counted(wanted, "digit"))));
    }
    let mut bytes = vec![0; size.area().div_ceil(8)];
    for (at, digit) in hex.characters().enumerate() {
        let value = u8::from_str_radix(digit.as_str(), 16);
        let value = value.map_err(|_| digit.expected("a hexadecimal digit"))?;
        bytes[at / 2] |= if at % 2 == 0 { value << 4 } else { value };
    }
    Ok(bytes)
}

fn write(written: &mut Written) -> Result<String, Lacking> {
    let layout = written.layout()?;
    let size = layout.size();
    if size.area() < 9 {
        return Err(Lacking::room("a board of fewer than 9 cells"));
    }
    let byte =
        |eight: &[bool]| (0..).zip(eight).map(|(at, &bit)| u8::from(bit) << (7 - at)).sum::<u8>();
    let mut bytes: Vec<u8> = layout.values().chunks(8).map(byte).collect();
    mask(&mut bytes, size.area());
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let start = written.start()?.map(|cell| format!("{},{},", cell.column(), cell.row()));
    let (start, hex) = (start.unwrap_or_default(), &hex[..size.area().div_ceil(4)]);
    Ok(format!("{}x{}:{start}m{hex}", size.columns, size.rows))
}

/// Each half of the bytes is scrambled by the other, the first half first.
fn mask(bytes: &mut [u8], bits: usize) {
    let (first, second) = bytes.split_at_mut(bytes.len() / 2);
    scramble(first, second);
    scramble(second, first);
    clear_padding(second, bits);
}

fn unmask(bytes: &mut [u8], bits: usize) {
    let (first, second) = bytes.split_at_mut(bytes.len() / 2);
    scramble(second, first);
    clear_padding(second, bits);
    scramble(first, second);
}

/// XORs `target` with the SHA-1 hashes of `key` followed by `0`, `1`, `2` and so on.
fn scramble(target: &mut [u8], key: &[u8]) {
    let keyed = Sha1::from(key);
    let stream = (0u32..).flat_map(|count| {
        let mut hash = keyed.clone();
        hash.update(count.to_string().as_bytes());
        hash.digest().bytes()
    });
    target.iter_mut().zip(stream).for_each(|(byte, noise)| *byte ^= noise);
}

fn clear_padding(bytes: &mut [u8], bits: usize) {
    if let Some(last) = bytes.last_mut() {
        *last &= u8::MAX << (bits.next_multiple_of(8) - bits);
    }
}

//! A PNG as a nonogram, with its dark pixels as the stored solution.

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::nonogram::{Clues, LONGEST_SIDE};
use crate::format::{Diagnostic, MAX_SECTION_BYTES, Source};
use crate::grid::{Cell, Grid, Size};

/// The longest side of a picture, which may be an enlargement.
const MAX_PIXELS_A_SIDE: u32 = 4096;
/// Squares of two pixels may well be meant as such, so only larger ones count as an enlargement.
const LEAST_ENLARGEMENT: usize = 3;

pub fn is_png(opening: &[u8]) -> bool {
    opening.starts_with(b"\x89PNG")
}

pub fn read(file: &Arc<str>, reader: impl Read) -> Result<Arc<Source>, Diagnostic> {
    let picture = pixels(reader).and_then(|(size, pixels)| squares(size, &pixels));
    let picture = picture
        .map_err(|why| Diagnostic::new(format!("cannot make a nonogram of {file}: {why}")))?;
    let size = picture.size();
    let runs = |line: &[bool]| {
        line.split(|&is_dark| !is_dark).map(<[bool]>::len).filter(|&it| it > 0).collect()
    };
    let turned = Grid::from_fn(Size::new(size.columns, size.rows), |it| {
        picture[Cell::new(it.column(), it.row())]
    });
    let mut out = Clues {
        rows: picture.rows().map(runs).collect(),
        columns: turned.rows().map(runs).collect(),
    }
    .writer();
    out.grid("solution", &picture, |&is_dark| u8::from(is_dark));
    Ok(Source::in_file(file, 1, format!("(a {size} picture)")).translated(out.finish()))
}

/// How light each pixel is, on white paper.
fn pixels(reader: impl Read) -> Result<(Size, Vec<u8>), String> {
    let mut bytes = Vec::new();
    reader
        .take(MAX_SECTION_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| error.to_string())?;
    if bytes.len() > MAX_SECTION_BYTES {
        return Err(format!("it is over the limit of {} MiB", MAX_SECTION_BYTES >> 20));
    }
    let damaged = |error: png::DecodingError| format!("it is not a whole PNG ({error})");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) > MAX_PIXELS_A_SIDE {
        return Err(too_large(width as usize, height as usize));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let lightness = |pixel: &[u8]| {
        let sample = |at: usize| u32::from(pixel[at]);
        // The weights of ITU-R BT.601.
        let grey = if pixel.len() < 3 {
            sample(0)
        } else {
            (299 * sample(0) + 587 * sample(1) + 114 * sample(2)) / 1000
        };
        let opacity = if pixel.len().is_multiple_of(2) { sample(pixel.len() - 1) } else { 255 };
        (255 - (255 - grey) * opacity / 255) as u8
    };
    let pixels =
        samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(lightness);
    Ok((Size::new(frame.height as usize, frame.width as usize), pixels.collect()))
}

fn too_large(width: usize, height: usize) -> String {
    format!(
        "it is {width} by {height} pixels; scale it down to at most {LONGEST_SIDE} a side, one for each square"
    )
}

/// Whether each square is nearer to the darkest shade than to the lightest.
fn squares(size: Size, pixels: &[u8]) -> Result<Grid<bool>, String> {
    let (darkest, lightest) =
        pixels.iter().fold((u8::MAX, 0), |(low, high), &it| (it.min(low), it.max(high)));
    if darkest >= lightest {
        return Err("it is all of one shade, where it is laid on white".into());
    }
    let rows: Vec<Vec<bool>> = pixels
        .chunks(size.columns)
        .map(|row| row.iter().map(|&it| it - darkest < lightest - it).collect())
        .collect();
    let fits = |&scale: &usize| {
        let is_even =
            |row: &Vec<bool>| row.chunks(scale).all(|part| part.iter().all(|&it| it == part[0]));
        size.rows.is_multiple_of(scale)
            && size.columns.is_multiple_of(scale)
            && rows
                .chunks(scale)
                .all(|band| is_even(&band[0]) && band.iter().all(|row| *row == band[0]))
    };
    let longest = size.rows.max(size.columns);
    let least = if longest > LONGEST_SIDE { 2 } else { LEAST_ENLARGEMENT };
    let scale = (least..longest).rev().find(fits).unwrap_or(1);
    if longest / scale > LONGEST_SIDE {
        return Err(too_large(size.columns, size.rows));
    }
    let shrunk = Size::new(size.rows / scale, size.columns / scale);
    Ok(Grid::from_fn(shrunk, |cell| rows[cell.row() * scale][cell.column() * scale]))
}

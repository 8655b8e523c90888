//! Pages as pictures, one to a file.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::png;
use super::worksheets::Format;
use super::writer::{Credits, Page, PageWriter, Part};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Svg,
    Png { dots_per_inch: u16 },
}

/// Holds the pictures till all are made, so that a job that fails replaces no file.
pub struct Pictures {
    format: PictureFormat,
    spool: SpooledTempFile,
    lengths: Vec<(Part, usize)>,
}

impl Pictures {
    pub fn new(format: PictureFormat) -> Self {
        Self { format, spool: SpooledTempFile::new(4 << 20), lengths: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.lengths.len()
    }

    /// The contents of each file. The pages of each part come in their order.
    pub fn into_files(mut self) -> io::Result<impl Iterator<Item = io::Result<(Part, Vec<u8>)>>> {
        self.spool.rewind()?;
        Ok(self.lengths.into_iter().map(move |(part, length)| {
            let mut bytes = vec![0; length];
            self.spool.read_exact(&mut bytes).map(|()| (part, bytes))
        }))
    }
}

impl PageWriter for &mut Pictures {
    fn add(&mut self, part: Part, page: &Page) -> io::Result<()> {
        let bytes = match self.format {
            PictureFormat::Png { dots_per_inch } => png::encode(page, dots_per_inch)?,
            PictureFormat::Svg => {
                let mut bytes = Vec::new();
                let mut svg = Format::Svg.writer(&mut bytes, false);
                svg.add(part, page)?;
                let title = if part == Part::Answers { "Answers" } else { "Puzzles" };
                svg.finish(&Credits { title, author: None })?;
                bytes
            }
        };
        self.lengths.push((part, bytes.len()));
        self.spool.write_all(&bytes)
    }

    fn finish(self: Box<Self>, _: &Credits) -> io::Result<()> {
        Ok(())
    }
}

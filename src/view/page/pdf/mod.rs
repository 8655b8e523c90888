//! Pages as a PDF file. Each is written at once; the fonts and the order of the pages come last.

mod content;
mod file;
mod fonts;

use std::io::{self, Write};

use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Rect, Ref, TextStr};

use super::drawing::{Page, PageWriter, Part};
use super::font::Weight;
use crate::format::printable;
use file::File;
use fonts::Subset;

pub struct Pdf<'a> {
    file: File<'a>,
    tree: Ref,
    pages: [Vec<Ref>; 2],
    subsets: [Subset; 2],
}

impl<'a> Pdf<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> Self {
        let mut file = File::new(out);
        let tree = file.reserve();
        Self { file, tree, pages: Default::default(), subsets: Weight::ALL.map(Subset::new) }
    }
}

impl PageWriter for Pdf<'_> {
    fn add(&mut self, part: Part, page: &Page) -> io::Result<()> {
        let contents = self.file.stream(&content::encode(page, &mut self.subsets), |_| {})?;
        let id = self.file.object(|chunk, id| {
            let paper = Rect::new(0.0, 0.0, page.size.x, page.size.y);
            chunk.page(id).parent(self.tree).media_box(paper).contents(contents);
        })?;
        self.pages[part as usize].push(id);
        Ok(())
    }

    fn finish(self: Box<Self>, title: &str) -> io::Result<()> {
        let Self { mut file, tree, pages, subsets } = *self;
        let mut fonts = Vec::new();
        for subset in subsets.iter().filter(|subset| subset.is_used()) {
            fonts.push((subset.resource(), subset.embed(&mut file)?));
        }
        let pages = pages.concat();
        file.fill(tree, |chunk| {
            let mut tree = chunk.pages(tree);
            tree.count(pages.len() as i32).kids(pages);
            tree.resources().fonts().pairs(fonts);
        })?;
        let catalog = file.object(|chunk, id| {
            chunk.indirect(id).start::<Catalog>().pages(tree);
        })?;
        // No date and no version, so that the same puzzles give the same bytes.
        let info = file.object(|chunk, id| {
            let mut info = chunk.indirect(id).start::<DocumentInfo>();
            info.title(TextStr(&printable(title))).producer(TextStr("engine"));
        })?;
        file.finish(catalog, info)
    }
}

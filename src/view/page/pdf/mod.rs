//! Pages as a PDF file. Each is written at once; the fonts and the order of the pages come last.

mod content;
mod file;
mod fonts;
mod outline;

use std::io::{self, Write};

use pdf_writer::types::{ActionType, AnnotationType, PageLayout, PageMode};
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Rect, Ref, TextStr};

use super::drawing::Item;
use super::writer::{Bookmark, Credits, Page, PageWriter, Part};
use crate::format::printable;
use file::File;
use fonts::Subsets;

pub struct Pdf<'a> {
    file: File<'a>,
    tree: Ref,
    /// Of each [`Part`]: the pages that are written, and then those that links lead on to.
    pages: [Vec<Ref>; 2],
    written: [usize; 2],
    subsets: Subsets,
    bookmarks: Vec<(Bookmark, Ref)>,
}

impl<'a> Pdf<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> Self {
        let mut file = File::new(out);
        let (pages, written, subsets, bookmarks) = Default::default();
        Self { tree: file.reserve(), file, pages, written, subsets, bookmarks }
    }

    /// The object of a page, counted from 1, which need not be written yet.
    fn page(&mut self, part: Part, number: usize) -> Ref {
        let pages = &mut self.pages[part as usize];
        pages.resize_with(number.max(pages.len()), || self.file.reserve());
        pages[number - 1]
    }

    fn links(&mut self, part: Part, page: &Page) -> io::Result<Vec<Ref>> {
        let mut links = Vec::new();
        for layer in &page.layers {
            for item in &layer.drawing.0 {
                let &Item::Link { size, page: number } = item else { continue };
                let (near, far) = (layer.origin.rounded(), (layer.origin + size).rounded());
                let area = Rect::new(near.x, page.size.y - far.y, far.x, page.size.y - near.y);
                let target = self.page(part, number);
                links.push(self.file.object(|chunk, id| {
                    let mut link = chunk.annotation(id);
                    link.subtype(AnnotationType::Link).rect(area).border(0.0, 0.0, 0.0, None);
                    link.action().action_type(ActionType::GoTo).destination().page(target).fit();
                })?);
            }
        }
        Ok(links)
    }
}

impl PageWriter for Pdf<'_> {
    fn add(&mut self, part: Part, page: &Page) -> io::Result<()> {
        let contents = self.file.stream(&content::encode(page, &mut self.subsets), |_| {})?;
        let links = self.links(part, page)?;
        self.written[part as usize] += 1;
        let id = self.page(part, self.written[part as usize]);
        self.bookmarks.extend(page.bookmarks.iter().map(|bookmark| (bookmark.clone(), id)));
        self.file.fill(id, |chunk| {
            let paper = Rect::new(0.0, 0.0, page.size.x, page.size.y);
            let mut page = chunk.page(id);
            page.parent(self.tree).media_box(paper).trim_box(paper).contents(contents);
            if !links.is_empty() {
                page.annotations(links);
            }
        })
    }

    fn finish(self: Box<Self>, credits: &Credits) -> io::Result<()> {
        let Self { mut file, tree, pages, subsets, bookmarks, .. } = *self;
        let mut fonts = Vec::new();
        for subset in &subsets.0 {
            fonts.push((subset.resource(), subset.embed(&mut file)?));
        }
        let pages = pages.concat();
        file.fill(tree, |chunk| {
            let mut tree = chunk.pages(tree);
            tree.count(pages.len() as i32).kids(pages);
            tree.resources().fonts().pairs(fonts);
        })?;
        let outline = outline::write(&mut file, &bookmarks)?;
        let catalog = file.object(|chunk, id| {
            let mut catalog = chunk.indirect(id).start::<Catalog>();
            catalog.pages(tree);
            // Only a book has bookmarks, and it opens as it will be bound.
            if let Some(outline) = outline {
                catalog.outlines(outline).page_mode(PageMode::UseOutlines);
                catalog.page_layout(PageLayout::TwoPageRight);
            }
        })?;
        // No date and no version, so that the same puzzles give the same bytes.
        let info = file.object(|chunk, id| {
            let mut info = chunk.indirect(id).start::<DocumentInfo>();
            info.title(TextStr(&printable(credits.title))).producer(TextStr("engine"));
            if let Some(author) = credits.author {
                info.author(TextStr(&printable(author)));
            }
        })?;
        file.finish(catalog, info)
    }
}

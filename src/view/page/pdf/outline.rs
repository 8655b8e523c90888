//! The bookmarks that a viewer lists beside the pages.

use std::io;

use pdf_writer::{Ref, TextStr};

use super::file::File;
use crate::format::printable;
use crate::view::page::writer::Bookmark;

/// A bookmark and its page.
type Placed = (Bookmark, Ref);

pub fn write(file: &mut File, bookmarks: &[Placed]) -> io::Result<Option<Ref>> {
    if bookmarks.is_empty() {
        return Ok(None);
    }
    let root = file.reserve();
    let families = Vec::from_iter(bookmarks.chunk_by(|_, next| next.0.is_nested));
    let ids = siblings(file, root, &families)?;
    file.fill(root, |chunk| {
        chunk.outline(root).first(ids[0]).last(ids[ids.len() - 1]).count(ids.len() as i32);
    })?;
    Ok(Some(root))
}

/// Writes the first of each family under `parent`, and the rest under that first.
fn siblings(file: &mut File, parent: Ref, families: &[&[Placed]]) -> io::Result<Vec<Ref>> {
    let ids = Vec::from_iter(families.iter().map(|_| file.reserve()));
    for (index, (family, &id)) in families.iter().zip(&ids).enumerate() {
        let (bookmark, page) = &family[0];
        let children = siblings(file, id, &Vec::from_iter(family[1..].chunks(1)))?;
        file.fill(id, |chunk| {
            let mut item = chunk.outline_item(id);
            item.parent(parent).title(TextStr(&printable(&bookmark.title)));
            if let Some(&before) = ids[..index].last() {
                item.prev(before);
            }
            if let Some(&after) = ids.get(index + 1) {
                item.next(after);
            }
            if let Some((&first, &last)) = children.first().zip(children.last()) {
                // A count below zero leaves the children folded away.
                item.first(first).last(last).count(-(children.len() as i32));
            }
            item.dest().page(*page).fit();
        })?;
    }
    Ok(ids)
}

//! The pages before the first chapter: the title, the copyright, the contents and an introduction.

use super::design::BookDesign;
use super::leaf::{Leaf, fill_last_sheet};
use crate::view::page::drawing::{Anchor, Drawing, Grey, Item, Paint, point};
use crate::view::page::flow::Flow;
use crate::view::page::font::{TextStyle, Typeface};

/// A line of the contents.
pub struct Listing {
    title: String,
    description: String,
    pub page: usize,
}

impl Listing {
    pub fn new(title: &str, description: String) -> Self {
        Self { title: title.into(), description, page: 1 }
    }
}

/// Ends on a left-hand page, so that the first chapter opens on the right.
pub fn matter(design: &BookDesign, listings: &[Listing]) -> Vec<Leaf> {
    let unnumbered =
        |flow: Flow| flow.into_pages().into_iter().map(|layers| Leaf { layers, ..Leaf::default() });
    let mut leaves =
        Vec::from_iter(unnumbered(title_page(design)).chain(unnumbered(copyright(design))));
    fill_last_sheet(&mut leaves);
    leaves.extend(Leaf::run(contents(design, listings), "Contents"));
    if !design.introduction.is_empty() {
        let mut flow = design.opening("Introduction", "");
        for paragraph in &design.introduction {
            flow.paragraph(design.body(), Anchor::Start, paragraph);
            flow.gap(0.6 * design.body().size);
        }
        leaves.extend(Leaf::run(flow, "Introduction"));
    }
    fill_last_sheet(&mut leaves);
    leaves
}

fn title_page(design: &BookDesign) -> Flow {
    let room = design.room();
    let least = design.subheading().size;
    let style = |typeface, share: f32| {
        TextStyle::new(typeface, (room.x * share).round().max(least)).for_titles()
    };
    let mut title = style(Typeface::SerifBold, 0.1);
    // No word of the title is broken, and a long title still leaves room for the rest.
    let is_too_large = |style: TextStyle| {
        let height = style.lines(&design.title, room.x).count() as f32 * style.leading();
        let mut words = design.title.split(' ').filter(|word| word.is_ascii());
        height > room.y / 3.0 || words.any(|word| style.width(word) > room.x)
    };
    while title.size > least + 1.0 && is_too_large(title) {
        title.size -= 1.0;
    }
    let mut flow = Flow::new(room);
    flow.skip(room.y * 0.18);
    centre(&mut flow, title, &design.title);
    flow.put(room.x * 0.14, [ornament(design).into()]);
    centre(&mut flow, style(Typeface::Serif, 0.04), design.subtitle.as_deref().unwrap_or(""));
    flow.skip(flow.left() * 0.6);
    centre(&mut flow, style(Typeface::Serif, 0.046), design.author.as_deref().unwrap_or(""));
    flow
}

/// Centres `words` in lines of about one length.
fn centre(flow: &mut Flow, style: TextStyle, words: &str) {
    let (full, middle) = (flow.room.x, flow.room.x / 2.0);
    let count = |width| style.lines(words, width).count();
    let longest_word = words.split(' ').map(|word| style.width(word)).fold(0.0, f32::max);
    let mut narrower = (5..10).map(|tenths| full * tenths as f32 / 10.0);
    let width = narrower.find(|&width| width > longest_word && count(width) == count(full));
    for line in style.lines(words, width.unwrap_or(full)) {
        flow.line(style, |drawing, y| drawing.text(point(middle, y), Anchor::Middle, style, line));
    }
}

/// A row of cells, every second one shaded.
fn ornament(design: &BookDesign) -> Drawing {
    let width = design.room().x;
    let side = (width * 0.03).round();
    let mut drawing = Drawing::default();
    for place in -3..=3 {
        let centre = point(width / 2.0 + place as f32 * side, width * 0.07);
        let fill = if place % 2 == 0 { Grey::WHITE } else { Grey::BLACK };
        drawing.path(Paint::Fill(fill), |path| path.square(centre, side));
        drawing.path(design.rule(), |path| path.square(centre, side));
    }
    drawing
}

/// At the foot of its page.
fn copyright(design: &BookDesign) -> Flow {
    let style = design.print().sized(TextStyle::new(Typeface::Serif, 8.5));
    let set = |above: f32| {
        let mut flow = Flow::new(design.room());
        flow.skip(above);
        for line in &design.copyright {
            flow.paragraph(style, Anchor::Start, line);
            flow.gap(0.5 * style.size);
        }
        flow
    };
    match set(0.0) {
        flow if flow.page() > 0 => flow,
        flow => set(flow.left().max(0.0)),
    }
}

fn contents(design: &BookDesign, listings: &[Listing]) -> Flow {
    let mut flow = design.opening("Contents", "");
    let width = flow.room.x;
    let style = design.print().sized(TextStyle::new(Typeface::Serif, 11.5));
    let small = design
        .print()
        .sized(TextStyle { grey: Grey::DARK, ..TextStyle::new(Typeface::Serif, 8.5) });
    let number_room = style.width(" 0000");
    for Listing { title, description, page } in listings {
        let lines = Vec::from_iter(style.for_titles().lines(title, width - number_room));
        flow.gap(0.5 * style.size);
        flow.keep_together(lines.len() as f32 * style.leading() + small.leading());
        for (index, line) in lines.iter().enumerate() {
            flow.line(style, |drawing, y| {
                drawing.text(point(0.0, y), Anchor::Start, style.for_titles(), line);
                drawing.0.push(Item::Link { size: point(width, style.leading()), page: *page });
                if index + 1 == lines.len() {
                    let free = width - number_room - style.for_titles().width(line);
                    let leader = " .".repeat((free / style.width(" .")) as usize);
                    let leader_style = TextStyle { grey: Grey::DARK, ..style };
                    drawing.text(
                        point(width - number_room, y),
                        Anchor::End,
                        leader_style,
                        leader.trim(),
                    );
                    drawing.text(point(width, y), Anchor::End, style, &page.to_string());
                }
            });
        }
        flow.paragraph(small, Anchor::Start, description);
    }
    flow
}

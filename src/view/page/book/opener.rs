//! The page of rules that opens a chapter.

use super::design::BookDesign;
use crate::view::page::drawing::Anchor;
use crate::view::page::flow::Flow;

pub fn rules(
    design: &BookDesign,
    title: &str,
    summary: &str,
    note: Option<&str>,
    rules: &[String],
) -> Flow {
    let mut flow = design.opening(title, summary);
    flow.paragraph(design.body(), Anchor::Start, note.unwrap_or(""));
    if !rules.is_empty() {
        subheading(design, &mut flow, "Rules");
    }
    for rule in rules {
        flow.item(design.body(), "•", rule);
        flow.gap(0.15 * design.body().size);
    }
    flow
}

pub fn subheading(design: &BookDesign, flow: &mut Flow, words: &str) {
    flow.heading(design.subheading(), words);
    flow.gap(0.2 * design.body().size);
}

use super::drawing::{Item, Paint, Point, Segment, point};
use super::entry::Answer;
use super::figure::Figure;
use super::writer::Page;
use super::*;
use crate::engine::{About, Scene};
use crate::view::samples;

fn entry(scene: &Scene) -> Entry {
    Entry::of("sample", About::default(), &[], Figure::new(scene, false))
}

fn svg(design: Design, entries: impl IntoIterator<Item = Entry>) -> String {
    let mut bytes = Vec::new();
    let mut sheets = Worksheets::new(Format::Svg, design, &mut bytes);
    entries.into_iter().for_each(|entry| sheets.add(entry).unwrap());
    assert_eq!(sheets.finish().unwrap(), [""; 0]);
    String::from_utf8(bytes).unwrap()
}

/// Every point of every path, and two corners of every text.
fn ink(items: &[Item]) -> Vec<Point> {
    let points = |item: &Item| match item {
        Item::Path(path, _) => Vec::from_iter(path.0.iter().filter_map(|segment| match *segment {
            Segment::Move(to) | Segment::Line(to) | Segment::Curve([_, _, to]) => Some(to),
            Segment::Close => None,
        })),
        Item::Text(text) => {
            let size = point(text.kind.width(&text.words), -text.kind.digit_height());
            let start = text.set().0;
            vec![start, start + size]
        }
        Item::Link { .. } => Vec::new(),
    };
    items.iter().flat_map(points).collect()
}

fn within(place: Point, low: Point, high: Point) -> bool {
    (low.x..=high.x).contains(&place.x) && (low.y..=high.y).contains(&place.y)
}

#[test]
fn every_mark_has_its_picture() {
    let picture = svg(Design { bare: true, ..Design::default() }, samples::all().iter().map(entry));
    insta::with_settings!({ snapshot_path => "../../../snapshots", omit_expression => true }, {
        insta::assert_snapshot!("marks", picture);
    });
}

#[test]
fn a_figure_keeps_within_its_size() {
    for (scene, labelled) in
        samples::with_pencil_puzzles().iter().flat_map(|it| [(it, false), (it, true)])
    {
        let figure = Figure::new(scene, labelled);
        for place in ink(&figure.drawing.0) {
            assert!(within(place, Point::default(), figure.size), "{place:?} in {scene:?}");
        }
    }
}

#[test]
fn a_cage_with_a_bend_and_a_hole_has_closed_outlines() {
    let mut scene = samples::ruled("____/____/____");
    scene.marks = vec![samples::cage("A1 A2 A3 B1 B3 C1 C2 C3 C4", "")];
    let mut items = Figure::new(&scene, false).drawing.0;
    items.retain(|item| matches!(item, Item::Path(_, Paint::Dashed(..))));
    let ends = ink(&items);
    assert_eq!(ends.len(), 2 * (6 + 4));
    assert!(ends.iter().all(|end| ends.iter().filter(|other| *other == end).count() == 2));
}

#[test]
fn nothing_strays_into_the_margins_however_long_the_words() {
    let paper = point(612.0, 792.0);
    let check = |page: Page| {
        for layer in &page.layers {
            for place in ink(&layer.drawing.0) {
                let place = layer.origin + place * layer.scale;
                assert!(within(place, point(36.0, 36.0), paper - point(36.0, 36.0)), "{place:?}");
            }
        }
    };
    let words = |count| "Wide words ".repeat(count) + &"W".repeat(count);
    let packings = [1, 2, 5, 64].map(sheet::Packing::Exactly);
    for packing in packings.into_iter().chain([sheet::Packing::Comfortably { max: 6, share: 1.0 }])
    {
        let (heading, foot) = (Some(words(90)), "Page".into());
        let form = sheet::Form { paper, packing, heading, has_name_line: true, foot };
        let mut sheet = sheet::Sheet::new(form);
        for (number, scene) in samples::all().iter().enumerate() {
            let (title, remark) = (words(number), words(number % 3));
            let card = card::Card::new(number, Figure::new(scene, true), print::Print::ORDINARY);
            let (rules, notes) = (vec![words(number % 3)], vec![words(number % 4 / 3 * 450)]);
            let told = instructions::Instructions { kind: words(number % 2), rules, notes };
            let pages = sheet.add_card(card::Card { title, remark, ..card }, Some(told));
            pages.into_iter().for_each(check);
        }
        sheet.finish().into_iter().for_each(check);
    }
}

fn ruled(kind: &str, rules: &[&str]) -> Entry {
    let rules = Vec::from_iter(rules.iter().map(|rule| rule.to_string()));
    Entry::of(kind, About::default(), &rules, Figure::new(&samples::slider(), false))
}

/// The texts of a picture that end in a full stop or name rules, and the numbers of its puzzles.
fn outline(picture: &str) -> Vec<&str> {
    let texts = picture.lines().filter_map(|line| {
        let (attributes, words) = line.strip_suffix("</text>")?.split_once('>')?;
        let is_number = attributes.contains(r#"font-size="11""#);
        (is_number || words.ends_with('.') || words.starts_with("Rules")).then_some(words)
    });
    texts.collect()
}

#[test]
fn shared_rules_head_every_page_and_the_others_go_under_their_puzzles() {
    let entries = [&["add", "be odd"][..], &["add"], &["add"]].map(|rules| ruled("sums", rules));
    let picture = svg(Design { per_page: Some(2), ..Design::default() }, entries);
    let head = ["Rules for sums", "Add."];
    assert_eq!(outline(&picture), [&head[..], &["1", "Be odd.", "2"], &head, &["3"]].concat());
}

#[test]
fn on_a_mixed_page_no_rule_stands_above_another_kind() {
    let entries = || ["add", "shade", "add"].map(|kind| ruled(kind, &[kind]));
    let beneath = ["1", "Add.", "2", "Shade.", "3", "The rules are those of puzzle 1."];
    assert_eq!(outline(&svg(Design::default(), entries())), beneath);
    let long = "shade ".repeat(30);
    let crowded = Design { per_page: Some(64), ..Design::default() };
    let picture = svg(crowded, entries().into_iter().chain([ruled("long", &[&long])]));
    assert_eq!(outline(&picture)[..2], ["Rules for add (puzzles 1 and 3)", "Add."]);
}

#[test]
fn a_long_answer_runs_on_over_pages_and_loses_nothing() {
    let answer = Some(Answer::Text("zq".repeat(10_000)));
    let picture = svg(Design::default(), [Entry { answer, ..entry(&samples::slider()) }]);
    assert_eq!(picture.matches('q').count() - picture.matches("square").count(), 10_000);
    assert!(picture.contains(">Answers, page 4<"));
}

#[test]
fn a_title_too_long_for_its_caption_is_also_given_in_full() {
    let title = "Long ".repeat(14) + "end";
    let about = About { title: Some(title.clone()), ..About::default() };
    let design = Design { per_page: Some(6), ..Design::default() };
    let picture =
        svg(design, [Entry::of("sudoku", about, &[], Figure::new(&samples::sudoku(), false))]);
    assert!(picture.contains("Long…<") && picture.contains(&format!(">{title}<")));
}

#[test]
fn every_piece_of_a_pencil_puzzle_has_its_picture() {
    let entries = samples::pencil::all().into_iter().map(|(_, scene)| entry(&scene));
    let picture = svg(Design { per_page: Some(24), ..Design::default() }, entries);
    insta::with_settings!({ snapshot_path => "../../../snapshots", omit_expression => true }, {
        insta::assert_snapshot!("pencil", picture);
    });
}

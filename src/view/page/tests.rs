use super::drawing::{Anchor, Item, Page, Paint, Part, Point, Segment, point};
use super::entry::Answer;
use super::figure::Figure;
use super::*;
use crate::engine::{About, Scene};
use crate::view::samples;

fn entry(scene: &Scene) -> Entry {
    let (kind, figure) = ("sample".to_string(), Figure::new(scene, false));
    Entry { kind, about: About::default(), rules: Vec::new(), figure, answer: None }
}

fn svg(design: Design, entries: impl IntoIterator<Item = Entry>) -> String {
    let mut bytes = Vec::new();
    let mut book = Book::new(Format::Svg, design, &mut bytes);
    entries.into_iter().for_each(|entry| book.add(entry).unwrap());
    assert_eq!(book.finish().unwrap(), [""; 0]);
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
            let before = match text.anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => size.x / 2.0,
                Anchor::End => size.x,
            };
            let start = text.at - point(before, 0.0);
            vec![start, start + size]
        }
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
        Ok::<(), ()>(())
    };
    let words = |count| "Wide words ".repeat(count) + &"W".repeat(count);
    let packings = [1, 2, 5, 12, 64].map(sheet::Packing::Exactly);
    for packing in packings.into_iter().chain([sheet::Packing::Comfortably { max: 6, share: 1.0 }])
    {
        let mut sheet = sheet::Sheet::new(Part::Puzzles, paper, packing, Some(&words(90)));
        for (number, scene) in samples::all().iter().enumerate() {
            let (title, remark) = (words(number), words(number % 3));
            let card = card::CaptionedFigure {
                title,
                remark,
                ..card::CaptionedFigure::plain(number, Figure::new(scene, true))
            };
            let words = words(number % 4 * 150);
            let text =
                sheet::Paragraph { kind: font::TextStyle::regular(9.5), bulleted: true, words };
            sheet.add(&[text], Some(card), check).unwrap();
        }
        check(sheet.finish().unwrap()).unwrap();
    }
}

#[test]
fn each_set_of_rules_is_printed_once_and_named_by_its_puzzles() {
    let ruled = |rule: &str| Entry { rules: vec![rule.into()], ..entry(&samples::sudoku()) };
    let picture = svg(Design::default(), ["be odd", "be even", "be odd", "be even"].map(ruled));
    let count = |words| picture.matches(words).count();
    assert_eq!([count(">Be odd.<"), count(">Be even.<")], [1, 1]);
    assert_eq!([count(">sample<"), count(">sample, variant 2<")], [2, 2]);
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
    let picture = svg(design, [Entry { about, ..entry(&samples::sudoku()) }]);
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

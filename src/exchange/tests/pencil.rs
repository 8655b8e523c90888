//! puzz.link's addresses and the IDs of Tatham's pencil games, against what they mean.

use std::io::Cursor;

use super::drawing::{plain_nonogram, skyscrapers};
use super::{clean, load_one, outline};
use crate::exchange::{Format, export, import_encoded};
use crate::work::Random;

/// The `.pz` text that a reader makes, with one space between words and `/` between lines.
fn translated(text: &str, from: Option<Format>) -> String {
    let mut sources =
        import_encoded(&"test".into(), Box::new(Cursor::new(text.to_string())), from, None);
    let source = sources.next().unwrap().unwrap_or_else(|diagnostic| panic!("{diagnostic}"));
    let lines =
        source.whole().as_str().lines().map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
    lines.collect::<Vec<_>>().join("/").replace("{/", "{").replace("/}", "}")
}

fn address(code: &str) -> String {
    let site = if code.starts_with("suguru") { "pzprxs.vercel.app" } else { "puzz.link" };
    format!("https://{site}/p?{code}")
}

/// Each address, with its kind, its size and its blocks.
const ADDRESSES: &[(&str, &str, &str)] = &[
    ("slither/4/2/36ch", "slitherlink/size 2x4", "number {3 1 _ 2/_ _ _ _}"),
    ("mashu/3/2/b6", "masyu/size 2x3", "pearl {o _ */_ * _}"),
    ("yajilin/3/2/21a3.0.b", "yajilin/size 2x3", "arrow {1v _ ?</? _ _}"),
    ("country/3/2/i82g", "country-road/size 2x3", "rooms {a b b/a a b}/number {a=2}"),
    ("numlin/3/2/1g22g1", "numberlink/size 2x3", "number {1 _ 2/2 _ 1}"),
    ("hashi/3/2/2g.i", "hashi/size 2x3", "island {2 _ ?/_ _ _}"),
    (
        "nurikabe/6/4/-10u.m",
        "nurikabe/size 4x6",
        "island {16 _ _ _ _ _/_ _ _ _ _ _/_ _ _ _ ? _/_ _ _ _ _ _}",
    ),
    ("heyawake/3/2/s4g0g", "heyawake/size 2x3", "rooms {a b c/a b b}/number {b=0}"),
    ("lits/3/2/g0", "lits/size 2x3", "rooms {a a a/a a a}/walls {A1-A2}"),
    ("akari/3/2/.g5a", "akari/size 2x3", "wall {# _ 0/_ 0 _}"),
    ("tapa/3/2/a8g9blab./", "tapa/size 2x3", "runs {12 _ 1111/111 15 ?}"),
    ("norinori/2/2/o0", "norinori/size 2x2", "rooms {a b/a b}"),
    ("nurimisaki/2/2/.h2", "nurimisaki/size 2x2", "cape {? _/_ 2}"),
    ("kurodoko/2/2/3i", "kurodoko/size 2x2", "number {3 _/_ _}"),
    ("hitori/2/2/1121", "hitori/size 2x2", "number {1 1/2 1}"),
    ("tents/3/2/1g01gi12", "tents/size 2x3", "top {1 _ 0}/left {1 _}/tree {_ T _/T _ _}"),
    ("shikaku/2/2/2h2", "shikaku/size 2x2", "number {2 _/_ 2}"),
    ("fillomino/2/2/3h1", "fillomino/size 2x2", "board {3 _/_ 1}"),
    ("ripple/2/2/o01i", "ripple-effect/size 2x2", "rooms {a b/a b}/board {1 _/_ _}"),
    ("suguru/2/2/001i", "suguru/size 2x2", "rooms {a a/a a}/board {1 _/_ _}"),
    ("sudoku/4/4/1t4", "sudoku/size 4x4", "board {1 _ _ _/_ _ _ _/_ _ _ _/_ _ _ 4}"),
    ("kakuro/3/2/57o43c", "kakuro/size 3x4", r"board {# # 4\ 3\/# 5\7 _ _/\12 _ _ _}"),
    ("nonogram/4/2/2g11211g", "nonogram/size 2x4", "left {1 2/1}/top {2/0/1/1}"),
    ("starbattle/2/2/2/o0", "star-battle/size 2x2", "stars 2/areas {a b/a b}"),
    ("yinyang/2/2/b9", "yin-yang/size 2x2", "board {0 _/1 0}"),
    ("minarism/2/2/gjh", "futoshiki/size 2x2", "sign {A1 < A2 A2 > B2}"),
    ("kropki/2/2/b0", "kropki/size 2x2", "dot {A1 o A2 A1 * B1}"),
    (
        "skyscrapers/2/2/1h2i1g2h",
        "skyscrapers/size 2x2",
        "top {1 _}/bottom {_ 2}/left {_ _}/right {_ 1}/board {_ 2/_ _}",
    ),
];

const IDS: &[(Format, &str, &str)] = &[
    (Format::TathamLoopy, "4x3t0:b03g2", "slitherlink/size 3x4/number {_ _ 0 3/_ _ _ _/_ _ _ 2}"),
    (Format::TathamBridges, "3x3m2:1a2e1", "hashi/size 3x3/island {1 _ 2/_ _ _/_ _ 1}"),
    (
        Format::TathamPearl,
        "5x5:BaWv",
        "masyu/size 5x5/pearl {* _ o _ _/_ _ _ _ _/_ _ _ _ _/_ _ _ _ _/_ _ _ _ _}",
    ),
    (Format::TathamLightup, "3x2:Bc0a", "akari/size 2x3/wall {# _ _/_ 0 _}"),
    (Format::TathamRect, "3x2:1_5d", "shikaku/size 2x3/number {1 5 _/_ _ _}"),
    (Format::TathamRange, "3x2:4_3d", "kurodoko/size 2x3/number {4 3 _/_ _ _}"),
    (Format::TathamFilling, "3x2:16d", "fillomino/size 2x3/board {1 6 _/_ _ _}/values 1..9"),
    (Format::TathamSingles, "3x2:112321", "hitori/size 2x3/number {1 1 2/3 2 1}"),
    (
        Format::TathamTents,
        "4x4:a_m,1,0,0,1,2,0,0,0",
        "tents/size 4x4/tree {_ T T _/_ _ _ _/_ _ _ _/_ _ _ _}/top {1 0 0 1}/left {2 0 0 0}",
    ),
];

#[test]
fn clues_land_in_their_places() {
    for (code, head, blocks) in ADDRESSES {
        assert_eq!(translated(&address(code), None), format!("puzzle {head}/{blocks}"), "{code}");
    }
    for &(format, id, text) in IDS {
        for from in [Some(format), None] {
            assert_eq!(translated(id, from), format!("puzzle {text}"), "{id}");
        }
    }
}

#[test]
fn a_puzzle_is_written_as_it_was_read() {
    let addresses = ADDRESSES.iter().map(|(code, ..)| (Format::Puzzlink, address(code)));
    for (format, text) in addresses.chain(IDS.iter().map(|&(format, id, _)| (format, id.into()))) {
        let puzzle = &load_one(&text, None);
        let exported = export(puzzle, format).unwrap_or_else(|it| panic!("{text}: {it}"));
        assert_eq!(
            (String::from_utf8(exported.bytes).unwrap(), exported.left_out),
            (text + "\n", None)
        );
    }
}

#[test]
fn clues_beside_the_board_come_back_whole() {
    for case in 0..20 {
        let text =
            [plain_nonogram, skyscrapers][case % 2](&mut Random::new(7, case as u64)).finish();
        assert_eq!(
            clean(export(&load_one(&text, None), Format::Puzzlink).unwrap().bytes),
            clean(&text)
        );
    }
}

#[test]
fn an_address_is_found_however_it_was_passed_on() {
    let plain = translated(&address("yajilin/3/2/21a3.0.b"), None);
    for text in [
        "http://pzv.jp/p.html?yajirin/3/2/21a3.0.b",
        "puzz.link/p?yajilin/b/3/2/21a3.0.b/",
        "<https://pzprxs.vercel.app/p?yajilin_edit/3/2/21a3.0.b>",
        "\"https://puzz.link/p?type=editor&yajilin/3/2/21a3.0.b&from=mail\",",
        "My list,\n,\nurl,done\nhttps://puzz.link/p?yajilin/3/2/21a3.0.b,",
        "url\nhttps://puzz.link/p?yajilin/3/2/21a3.0.b%22",
        "# My list\n\n  https://puzz.link/p?yajilin/3/2/21a3.0.b.",
    ] {
        assert_eq!(translated(text, None), plain, "{text}");
    }
    let noted = translated("Monday,https://puzz.link/p?yajilin/3/2/21a3.0.b,hard", None);
    assert_eq!(noted, plain + "/note \"Monday hard\"");
}

#[test]
fn a_bad_address_or_a_variant_is_refused() {
    for (code, message) in [
        ("slither/4/2/36", "this ends before the board is full"),
        ("slither/4/2/36ch1", "this goes on after the board is full"),
        ("slither/4/2/3!c", "`!` means nothing here"),
        ("nurikabe/2/2/1z", "this gap goes past the end of the board"),
        ("slither/4/2", "this address has no board"),
        ("slither/0/2/g", "a side must be from 1 to 200, not 0"),
        ("slither/99999999/2/g", "a side must be from 1 to 200, not 99999999"),
        ("slither/f/4/2/36c", "`f` marks a variant of slitherlink, which cannot be read"),
        ("yajilin/ob/2/2/d", "`ob` marks a variant of yajilin, which cannot be read"),
        ("mashu/v:/3/2/b6", "`v:` marks a variant of masyu, which cannot be read"),
        ("fillomino/2/2/3h1g0", "cannot read a variant with walls that are given"),
        ("minarism/2/2/1k", "only signs can be read, and not differences"),
        ("numlin/2/2/.h1", "a `?` cannot be read in this genre"),
        ("yajilin/2/2/01c", "this clue has a number but no arrow"),
        ("sudoku/8/8/zzzj", "cannot read a 8x8 sudoku, whose boxes puzz.link draws otherwise"),
        ("shakashaka/2/2/j", "the engine does not read `shakashaka` addresses"),
    ] {
        assert_eq!(outline(address(code), None), [format!("1: {message}")]);
    }
    for (id, message) in [
        ("4x4t1:0_b10d21a", "cannot read a variant with a grid that is not of squares"),
        ("3x3m4:1a2e1", "cannot read a variant with another limit than two bridges side by side"),
        ("3x3m2L:1a2e1", "cannot read a variant that forbids loops"),
        (
            "3x2:4d2",
            "this could be `tatham-lightup`, `tatham-rect`, `tatham-range` or `tatham-filling`",
        ),
    ] {
        assert_eq!(outline(id, None), [format!("1: {message}")]);
    }
}

#[test]
fn what_an_address_cannot_hold_is_refused() {
    for (text, what) in [
        ("puzzle futoshiki\nboard {1 _\n_ _}", "this puzzle's `board`"),
        ("puzzle nonogram\nleft {1\n1}\ntop {1\n1}\nboard {1 _\n_ _}", "this puzzle's `board`"),
        (
            "puzzle sudoku\nboard {1...\n....\n....\n....}\nrules { A2 < A3 }",
            "this puzzle's `rules`",
        ),
        ("puzzle yin-yang\nboard {1 #\n_ _}", "the clue `#`"),
        ("1 2/0 3", "`slider`, which puzz.link lacks"),
    ] {
        let refusal = export(&load_one(text, None), Format::Puzzlink).err().unwrap();
        assert_eq!(refusal.message(), format!("the `puzzlink` format cannot hold {what}"));
    }
}

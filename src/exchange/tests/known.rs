//! Texts as the other tools write them, against what they mean. A round trip cannot show a mistake
//! that the reader and the writer share.

use super::{clean, load, load_one, outline};
use crate::exchange::{Format, export};

/// `foreign` means `pz`, and is how `pz` is written.
#[track_caller]
fn is_both_ways(format: Format, foreign: &str, pz: &str) {
    assert_eq!(clean(foreign), clean(pz));
    is_written_back(format, foreign);
}

#[track_caller]
fn is_written_back(format: Format, foreign: &str) {
    let written = export(&load_one(foreign, None), format).unwrap().bytes;
    assert_eq!(String::from_utf8(written).unwrap().trim_end(), foreign);
}

#[test]
fn sizes_are_width_first() {
    is_both_ways(Format::TathamFifteen, "3x2:1,2,3,4,0,5", "puzzle slider\nboard {1 2 3\n4 # 5}");
    is_both_ways(Format::Mine, "3x2x1\n01H\n01F", "puzzle mines\nmines 1\nboard {0 1 _\n0 1 F}");
    let nonogram = "puzzle nonogram\nleft {1 1\n1}\ntop {2\n0\n1}";
    is_both_ways(Format::TathamPattern, "3x2:2//1/1.1/1", nonogram);
    assert_eq!(clean([3, 2, 0, 1, 2, 0]), clean("puzzle mines\nlayout {..*\n...}"));
}

#[test]
fn a_masked_layout_has_the_mines_that_his_program_laid() {
    // From `mines --generate 1 9x5n8#1`. A wrong mask would give about 22 mines.
    let game = clean("9x5n8:7,4,mf0d41ffcc6a0");
    assert!(game.contains("mines 8\nstart E8\n"), "{game}");
    is_written_back(Format::TathamMines, "9x5:7,4,mf0d41ffcc6a0");
    assert_eq!(clean("4x3:1,2,u801"), clean("puzzle mines\nstart C2\nlayout {*...\n....\n...*}"));
    assert!(outline("9x5n8:7,4,mf0d41ffcc6b0", None)[0].ends_with("mines, not 8"));
}

#[test]
fn clues_land_in_their_places() {
    let towers = "puzzle skyscrapers\ntop {1 _ _}\nbottom {_ 2 _}\nleft {_ _ 3}\nright {_ 2 _}";
    is_both_ways(Format::TathamTowers, "3:1////2////3//2/", towers);
    let signs = "puzzle futoshiki\nsign {A1>B1 A2<A3}\nboard {...\n.2.\n...}";
    is_both_ways(Format::TathamUnequal, "3:0D,0,0L,0,2,0,0,0,0,", signs);
    let cages = "puzzle calcudoku\ncages {a a b\nc d b\nc d e}\ntarget {a=3+ b=3/ c=1- d=6* e=2}";
    is_both_ways(Format::TathamKeen, "3:a_5ab_,a3d3s1m6a2", cages);
}

#[test]
fn each_variant_has_a_genre_of_its_own() {
    for (format, id, genre) in [
        (Format::TathamUnruly, "8x6u:cbFdBcBGEbFAf", "binairo 6x8"),
        (Format::TathamUnruly, "8x6:cbFdBcBGEbFAf", "unruly 6x8"),
        (Format::TathamUnequal, "3a:1R,0L,0,0,0,0,0,0,0,", "adjacent 3x3"),
        (Format::TathamSolo, "2x3x:a4d1_5_6g4b2g5_3_6d1a", "sudoku-x 6x6"),
        (Format::TathamSolo, "5j:a4_2f2e3f3_1a,a_ba__aaaadbdaad_", "jigsaw-sudoku 5x5"),
        (Format::TathamSolo, "5jx:a4_2f2e3f3_1a,a_ba__aaaadbdaad_", "jigsaw-sudoku-x 5x5"),
        (Format::TathamSolo, KILLER, "killer-sudoku 6x6"),
        (Format::TathamSolo, &KILLER.replace("2x3k", "2x3xk"), "killer-sudoku-x 6x6"),
        (Format::TathamSolo, KILLER_JIGSAW, "killer-jigsaw 6x6"),
        (Format::TathamSolo, &KILLER_JIGSAW.replace("6jk", "6jxk"), "killer-jigsaw-x 6x6"),
    ] {
        assert_eq!(outline(id, None), [genre]);
        is_written_back(format, id);
        for through in [Format::Pz, Format::Json] {
            let exported = export(&load_one(id, None), through).unwrap();
            let bytes = crate::exchange::Collection::default().add(&exported).unwrap();
            assert_eq!(
                export(&load_one(bytes, None), format).unwrap().bytes,
                format!("{id}\n").as_bytes()
            );
        }
    }
}

const KILLER: &str =
    "2x3k:zj,abaa___a__a____a___c_aaa_a______a__aaaaa,5a15b5_12a4a8a9a6b8a8b7a3_7_11b18f";
const KILLER_JIGSAW: &str = "6jk:zj,cb_fda_eb__b__aaa_____a__cb,\
    aaa___a____a___a_caaa_baaaa_b___a___a__,10a9a6a5a8_12_4b11b7_7b6c16b12d5a8a";

#[test]
fn upright_boxes_become_pieces() {
    let puzzle = clean("3x2:1zi");
    assert!(
        puzzle.contains("a a b b c c\n  a a b b c c\n  a a b b c c\n  d d e e f f"),
        "{puzzle}"
    );
}

#[test]
fn a_link_names_its_game() {
    assert_eq!(clean("https://example.org/js/fifteen.html#2x2%3A1,2,0,3"), clean("1 2/0 3"));
}

#[test]
fn a_video_gives_its_board_and_first_click() {
    let video = "RawVF_Version: Rev6\nPlayer: Ann\nWidth: 3\nHeight: 2\nMines: 1\nBoard:\n00*\n000\n\
        Events:\n0.00 start\n0.00 lc 3 1 (40 8)\n0.00 lr 1 2 (8 24)\n0.51 lr 3 2 (40 24)\n";
    let note = "note \"the board of a video by Ann, without its moves\"";
    assert_eq!(clean(video), clean(format!("puzzle mines\n{note}\nstart B1\nlayout {{..*\n...}}")));
}

#[test]
fn a_video_may_lack_its_headings_or_its_squares() {
    let game = clean("puzzle mines\nstart B1\nlayout {..*\n...}");
    for rest in ["00*\n000\nEvents:\n0.0 lr 1 2 (8 24)", "Board:\n00*\n000\n0,00 lr (15 16)"] {
        assert_eq!(clean(format!("RawVF_Version: Rev6\nWidth: 3\nHeight: 2\n{rest}")), game);
    }
}

#[test]
fn what_a_lost_game_shows_is_still_covered() {
    assert_eq!(clean("3x2x2\n1M?\n1 m H"), clean("3x2x2\n1HH\n1HH"));
}

#[test]
fn mines_may_name_the_first_click_among_its_parameters() {
    for id in ["4x3n2X1Y2:1,2,u801", "4x3n2aX1Y2:u801"] {
        assert_eq!(clean(id), clean("4x3:1,2,u801"));
    }
}

#[test]
fn a_saved_game_of_his_gives_its_puzzle() {
    let save = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\n\
        GAME    :7:Fifteen\nPARAMS  :3:4x4\nCPARAMS :3:3x2\nDESC    :11:1,2,3,4,0,5\n";
    assert_eq!(clean(save), clean("1 2 3/4 0 5"));
    assert!(clean(format!("{save}MOVE    :4:M0,1")).contains("without its moves"));
    let other = save.replace("7:Fifteen", "7:Sixteen");
    assert_eq!(
        outline(other + save, None),
        ["3: the engine does not play `Sixteen`", "slider 2x3"]
    );
}

#[test]
fn a_nonogram_reads_the_same_from_each_of_its_files() {
    let pz = "puzzle nonogram\nleft {1 1\n0\n1\n3}\ntop {1 2\n1\n1 1}";
    is_both_ways(
        Format::Non,
        "width 3\nheight 4\n\nrows\n1,1\n0\n1\n3\n\ncolumns\n1,2\n1\n1,1",
        pz,
    );
    for text in [
        "license CC0\nheight 4\nwidth 3\ncolumns\n1 2\n1\n1 1\n\nrows\n1 1\n\n1\n3\n\n",
        "rows\n1, 1\n0\n1\n3\n\ncolumns\n1, 2\n1\n1, 1",
        "3 4\n1 1\n0\n1\n3\n1 2\n1\n1 1",
        "# a comment\n3 4\n1 1\n0\n1\n3\n\n1 2\n1\n1 1",
        "3 4\n\n1 1\n0\n1\n3\n\n1 2\n1\n1 1\n\n",
    ] {
        assert_eq!(clean(text), clean(pz), "{text}");
    }
    let credited = clean(
        "title \"Dot\"\nby \"Ann\"\nwidth 2\nheight 2\nrows\n1\n0\ncolumns\n0\n1\ngoal \"0100\"",
    );
    assert!(credited.contains("title \"Dot\"\nauthor \"Ann\"") && credited.contains("solution {"));
}

#[test]
fn a_list_is_read_item_by_item_however_long_its_lines() {
    let good = r#"{"kind":"slider","title":"]},{\"é","board":[[1,2],[null,3]]}"#;
    let (bad, many) = (r#"{"board":[]}"#, vec![good; 3000].join(","));
    let read = load(format!("[{many},{bad},\n{good}]"), None);
    let faults: Vec<_> = read.iter().filter_map(|it| it.as_ref().err()?.location()).collect();
    assert_eq!((read.len(), faults), (3002, vec![("test", 1, many.chars().count() + 3)]));

    let read = outline(format!("[\n  {good},\n  {{\"kind\":\n  {bad},\n  {good},\n"), None);
    let lines: Vec<_> = read.iter().map(|it| it.split(':').next().unwrap()).collect();
    assert_eq!(lines, ["slider 2x2", "3", "4", "slider 2x2", "1"]);
}

#[test]
fn a_damaged_file_is_not_read_as_something_else() {
    for (text, diagnostic) in [
        (&b"3x3:a3d"[..], "1: expected 81 cells, found 6"),
        (b"3x3:1,2,3,4,5,6,7,0", "1: expected 9 tiles, found 8"),
        (b"2x2:1,1,0,3", "1: 1 is there twice"),
        (b"3x3#1234", "1: this is a random seed, which only his own program can expand"),
        (b"9x9:r10,u,abc", "1: the mines of this game have not been laid yet"),
        (b"99999x99999:m00", "1: a side must be from 1 to 1000, not 99999"),
        (
            b"width 2\nheight 1\nrows\n1a,1b\ncolumns\n1a\n1b",
            "4: this clue has colours, and the engine's nonograms have one",
        ),
        (b"width 2\nheight 2\nrows\n1\ncolumns\n1\n0", "3: `rows` has 1 clue, not 2"),
        (b"width 201\nheight 1\nrows\n1\ncolumns\n1", "1: a side must be from 1 to 200, not 201"),
        (&[b'1'; 729], "1: these 729 characters look like the pencil marks of a 9x9 sudoku"),
        (b"3x3q:a3d", "1: unknown option `q`"),
        (b"3:0R,0L,0,0,0,0,0,0,0,", "1: A1 and A2 contradict each other"),
        (b"3:0U,0,0,0,0,0,0,0,0,", "1: this points off the grid"),
        (b"3:_9999999,a1", "1: expected a number from 1 to 13, found `9999999`"),
        (b"3x2x1\n01H\n01H\n01H\n", "4: one row too many: the height is 2"),
        (b"3x2x1\n01H\n01\n", "3: this row has 2 cells, but the width is 3"),
        (
            b"RawVF_Version: Rev6\nWidth: 2\nHeight: 1\nMines: 2\nBoard:\n0*\n",
            "4: the board has 1 mine, not 2",
        ),
        (
            b"\x03\x03\x00\x02\x01\x01",
            "0: test is not valid MBF: it ends before the last of its 2 mines",
        ),
        (
            b"\x03\x03\x00\x01\x03\x00",
            "0: test is not valid MBF: the mine at A4 is off its 3x3 board",
        ),
        (
            b"\x03\x03\x00\x02\x01\x01\x01\x01",
            "0: test is not valid MBF: it lists the mine at B2 twice",
        ),
        (
            b"{\"kind\":\"slider\",\n\"board\":[[1,2],[3,]]}",
            "2: this is not valid JSON: trailing comma",
        ),
        (b"{\"board\":[[1,2],[3,0]]}", "1: a puzzle in JSON is an object with a `kind`"),
        (
            b"{\"kind\":\"slider\",\"size\":\"2\\nseed 1\"}",
            "1: `size` cannot hold a line break, a brace, a quote or `//`",
        ),
        (
            b"{\"kind\":\"x\",\"definitions\":\"use \\\"x.pz\\\"\"}",
            "1: `definitions` must be the text of one or more `genre` sections",
        ),
    ] {
        assert_eq!(outline(text, None), [diagnostic]);
    }
}

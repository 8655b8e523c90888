//! The settings of a book and of its sections.

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::lengths::{self, INCH};
use super::{
    BookPlan, ExampleSource, MAX_PUZZLES, MAX_SECTIONS, NamedFile, PuzzleSource, SectionPlan,
};
use crate::engine::{Difficulty, Request};
use crate::format::{Diagnostic, Section, Text};
use crate::kinds::Kinds;
use crate::loader::hyphenated;
use crate::view::page::BookDesign;

const BOOK_NAMES: &str =
    "title subtitle author copyright note trim margin gutter print font seed section version";
const SECTION_NAMES: &str = "title note per-page example seed count file";

/// What a section says of the puzzles to generate, and the flags of `generate` that it may add.
const RECIPE_NAMES: &str = "genre size difficulty tier";
const FLAG_NAMES: &str =
    "symmetry givens needs length mines values distinct order division operators results";

/// In characters.
const LONGEST_TITLE: usize = 200;
const LONGEST_PARAGRAPH: usize = 5000;

/// The least width and height between the margins.
const LEAST_ROOM: f32 = 2.5 * INCH;

impl BookPlan {
    /// Files are named from `folder`.
    pub fn read(book: &Section, kinds: &Kinds, folder: &Path) -> Result<Self, Diagnostic> {
        let is_misplaced = |name: &Text| {
            RECIPE_NAMES
                .split(' ')
                .chain(["count", "file"])
                .any(|it| it.eq_ignore_ascii_case(name.as_str()))
        };
        if let Some(name) = book.names().find(is_misplaced) {
            let advice = "put it in `section { ... }`; the size of the page is `trim`";
            return Err(name.diagnostic(format!("`{name}` belongs to a section")).help(advice));
        }
        book.allow_only(BOOK_NAMES.split(' '))?;
        let design = design(book)?;
        // Two books differ unless they ask not to.
        let seed = book
            .value("seed", Text::number)?
            .unwrap_or(xxh3_64(design.title.as_bytes()) % 1_000_000);
        let (mut sections, mut count) = (Vec::new(), 0);
        for section in book.nested("section") {
            let section = section?;
            if sections.len() == MAX_SECTIONS {
                return Err(
                    section.diagnostic(format!("over the limit of {MAX_SECTIONS} sections"))
                );
            }
            let plan = SectionPlan::read(&section, kinds, folder, seed)?;
            count += plan.count();
            if count > MAX_PUZZLES {
                return Err(plan
                    .place
                    .diagnostic(format!("over the limit of {MAX_PUZZLES} puzzles in a book")));
            }
            sections.push(plan);
        }
        if sections.is_empty() {
            let advice = "write `section {`, then `genre sudoku` and `count 20` on lines of their own, and `}`";
            return Err(book.diagnostic("this book has no sections").help(advice));
        }
        let fonts =
            book.settings("font").map(|text| named_file(text, folder)).collect::<Result<_, _>>()?;
        Ok(Self { design, fonts, sections })
    }
}

fn design(book: &Section) -> Result<BookDesign, Diagnostic> {
    let in_heading = Some(book.subject()).filter(|text| !text.as_str().is_empty());
    let named = match (in_heading, book.setting("title")?) {
        (Some(_), Some(again)) => {
            return Err(again.diagnostic("the title is given twice").help("remove one"));
        }
        (first, second) => first.or(second),
    };
    let untitled =
        || book.diagnostic("this book has no title").help("add a line `title \"My puzzles\"`");
    let trim = book.value("trim", lengths::trim)?.unwrap_or([6.0 * INCH, 9.0 * INCH]);
    let margin = book
        .value("margin", lengths::margin)?
        .unwrap_or((trim[0] / 12.0).clamp(0.4 * INCH, 0.7 * INCH).round());
    let gutter = book.value("gutter", lengths::margin)?.unwrap_or(margin + 0.25 * INCH);
    if (trim[0] - margin - gutter).min(trim[1] - 2.0 * margin) < LEAST_ROOM {
        let advice = "lower `margin` or `gutter`, or choose a larger `trim`";
        return Err(book
            .diagnostic("the margins leave less than 2.5 in (64 mm) to print on")
            .help(advice));
    }
    let paragraphs = |name| book.settings(name).map(paragraph).collect::<Result<_, _>>();
    let is_large = |text: Text| text.choice(&[("large", true), ("normal", false)]);
    Ok(BookDesign {
        title: title(named.ok_or_else(untitled)?)?,
        subtitle: book.value("subtitle", title)?,
        author: book.value("author", title)?,
        copyright: paragraphs("copyright")?,
        introduction: paragraphs("note")?,
        trim,
        margin,
        gutter,
        is_large_print: book.value("print", is_large)?.unwrap_or(false),
    })
}

impl SectionPlan {
    fn read(
        section: &Section,
        kinds: &Kinds,
        folder: &Path,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        section.allow_only(
            [SECTION_NAMES, RECIPE_NAMES, FLAG_NAMES].iter().flat_map(|it| it.split(' ')),
        )?;
        let count =
            section.value("count", |text| within(text, MAX_PUZZLES, "puzzles in a book"))?;
        let files: Vec<_> = section
            .settings("file")
            .map(|text| named_file(text, folder))
            .collect::<Result<_, _>>()?;
        let is_recipe = |name: &Text| {
            RECIPE_NAMES
                .split(' ')
                .chain(FLAG_NAMES.split(' '))
                .any(|it| it.eq_ignore_ascii_case(name.as_str()))
        };
        let source = match section.names().find(is_recipe) {
            _ if files.is_empty() => recipe(section, kinds, count)?,
            None => PuzzleSource::Files { files, count },
            Some(name) => {
                let advice =
                    "a section either generates its puzzles or takes them from files: make two";
                return Err(name
                    .diagnostic(format!("`{name}` does not go with `file`"))
                    .help(advice));
            }
        };
        let example = match section.setting("example")? {
            None => ExampleSource::Generated,
            Some(text) if text.as_str().eq_ignore_ascii_case("none") => ExampleSource::None,
            Some(text) => ExampleSource::File(named_file(text, folder)?),
        };
        Ok(Self {
            place: section.heading().place(),
            title: section.value("title", title)?,
            note: section.value("note", paragraph)?,
            per_page: section.value("per-page", |text| within(text, 12, "puzzles on a page"))?,
            seed: section.value("seed", Text::number)?.unwrap_or(seed),
            example,
            source,
        })
    }
}

fn recipe(
    section: &Section,
    kinds: &Kinds,
    count: Option<usize>,
) -> Result<PuzzleSource, Diagnostic> {
    let Some(name) = section.setting("genre")? else {
        let advice = "add a line such as `genre sudoku`, or `file \"puzzles.pz\"`";
        return Err(section.diagnostic("this section has no puzzles").help(advice));
    };
    let word = hyphenated(&name.quoted()?);
    let kind = kinds.find(&word).ok_or_else(|| {
        let unknown = name.diagnostic(format!("unknown genre `{name}`"));
        match word.contains([',', ';']) || word.contains(|it: char| it.is_ascii_digit()) {
            true => unknown.help("write each setting on a line of its own, such as `size 9x9`"),
            false => kinds.suggest(&word, unknown),
        }
    })?;
    let uncounted =
        || section.diagnostic("this section has no count").help("add a line such as `count 20`");
    let count = count.ok_or_else(uncounted)?;
    let mut request = Request::default();
    request.size = section.value("size", Text::parse)?.or(crate::kinds::slider_size(&word));
    for flag in FLAG_NAMES.split(' ') {
        if let Some(value) = section.value(flag, Text::quoted)? {
            request = request.with(flag, value);
        }
    }
    let tiers = match (section.setting("difficulty")?, section.setting("tier")?) {
        (Some(_), Some(again)) => {
            return Err(again
                .diagnostic("`tier` and `difficulty` are the same setting")
                .help("remove one"));
        }
        (first, second) => first.or(second).map(tiers).transpose()?.unwrap_or(vec![None]),
    };
    // The easier tiers take what does not divide evenly.
    let share = |index| count / tiers.len() + usize::from(index < count % tiers.len());
    let counts = tiers.iter().enumerate().map(|(index, &tier)| (tier, share(index)));
    Ok(PuzzleSource::Generated { kind, request, counts: counts.filter(|it| it.1 > 0).collect() })
}

/// `hard`, `easy..hard` or `easy, extreme`, from the easiest up.
fn tiers(text: Text) -> Result<Vec<Option<Difficulty>>, Diagnostic> {
    let words = text.quoted()?.to_lowercase();
    let ends =
        ["...", "..", "…", " to ", "-", "–"].into_iter().find_map(|dots| words.split_once(dots));
    let tier = |word: &str| word.trim().parse::<Difficulty>().ok();
    let tiers = match ends {
        Some((low, high)) => tier(low).zip(tier(high)).map(|(low, high)| {
            Vec::from_iter(
                Difficulty::ALL
                    .into_iter()
                    .filter(|it| (low.min(high)..=low.max(high)).contains(it)),
            )
        }),
        None => words.split([',', ';', ' ']).filter(|word| !word.is_empty()).map(tier).collect(),
    };
    let advice = "write easy, medium, hard or extreme, a range such as `easy..hard`, or a list";
    let tiers = tiers
        .filter(|it| !it.is_empty())
        .ok_or_else(|| text.expected("a difficulty").help(advice))?;
    Ok(Difficulty::ALL.into_iter().filter(|it| tiers.contains(it)).map(Some).collect())
}

fn within(text: Text, most: usize, what: &str) -> Result<usize, Diagnostic> {
    match text.number::<u64>()? {
        0 => Err(text.expected("1 or more")),
        count if count > most as u64 => {
            Err(text.diagnostic(format!("over the limit of {most} {what}")))
        }
        count => Ok(count as usize),
    }
}

fn title(text: Text) -> Result<String, Diagnostic> {
    words(text, LONGEST_TITLE)
}

fn paragraph(text: Text) -> Result<String, Diagnostic> {
    words(text, LONGEST_PARAGRAPH)
}

fn words(text: Text, most: usize) -> Result<String, Diagnostic> {
    let words = text.quoted()?.trim().to_string();
    if words.is_empty() || words.contains('\n') {
        return Err(text.expected("text in quotes, on one line"));
    }
    if words.chars().nth(most).is_some() {
        return Err(text.diagnostic(format!("over the limit of {most} characters")));
    }
    Ok(words)
}

fn named_file(text: Text, folder: &Path) -> Result<NamedFile, Diagnostic> {
    Ok(NamedFile { path: folder.join(paragraph(text)?), place: text.place() })
}

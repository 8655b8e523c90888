//! Holds `docs/genres.md` to the genre files. `INSTA_UPDATE=always` rewrites it.

use std::fs;
use std::path::Path;

use crate::engine::Kind;
use crate::kinds::Kinds;
use crate::view::page::{as_sentence, title_case};

const OPENING: &str = "\
# The genres

<!-- Made from the genre files: INSTA_UPDATE=always cargo test --lib genres_page -->

`engine play NAME` plays any of these, and `engine generate NAME` makes one. `engine list NAME` prints the file of a
genre, to start [your own](tutorial.md) from. [Writing puzzles down](writing-puzzles.md) shows how to type one in.
The rules are those of the usual size, and most pictures show a smaller board beside its answer.
";

fn entry(kind: &dyn Kind, docs: &Path) -> String {
    let (name, template) = (kind.name(), kind.template().unwrap());
    let paths = ["", "-answer"].map(|end| format!("images/gallery/{name}{end}.svg"));
    assert!(docs.join(&paths[0]).exists(), "{name} has no picture: run scripts/gallery.sh");
    let shown = paths.iter().zip(["A puzzle", "Its answer"]).filter(|it| docs.join(it.0).exists());
    let pictures =
        shown.map(|(path, alt)| format!(r#"<img src="{path}" height="160" alt="{alt}">"#));
    let aliases = kind.source().and_then(|text| {
        let own = text.rsplit("\ngenre ").next()?;
        own.lines().find_map(|line| line.strip_prefix("aliases "))
    });
    let aliases = aliases.map(|names| format!(", also `{}`", names.replace(' ', "`, `")));
    let rules = template.rules().into_iter().map(|rule| format!("- {}\n", as_sentence(&rule)));
    format!(
        "\n## {}\n\n`{name}`{}; usually {}. {}\n\n{}\n\n{}",
        title_case(name),
        aliases.unwrap_or_default(),
        template.size(),
        as_sentence(kind.summary()),
        pictures.collect::<Vec<_>>().join(" &emsp; "),
        rules.collect::<String>(),
    )
}

#[test]
fn the_page_lists_every_genre_as_its_file_has_it() {
    let (kinds, docs) = (Kinds::default(), Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"));
    let mut names = kinds.names();
    names.retain(|name| name != "grid");
    names.sort();
    let links = names.iter().map(|name| format!("[{}](#{name})", title_case(name)));
    let entries = names.iter().map(|name| entry(&*kinds.find(name).unwrap(), &docs));
    let page = format!(
        "{OPENING}\n{}\n{}",
        links.collect::<Vec<_>>().join(" ·\n"),
        entries.collect::<String>()
    );
    let path = docs.join("genres.md");
    if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        fs::write(&path, &page).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap().replace('\r', "") == page;
    assert!(is_current, "docs/genres.md is out of date: run this test with INSTA_UPDATE=always");
}

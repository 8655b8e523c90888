//! Links: whole puzzles as one word, to stand after the `#` of the web app's address.
//!
//! A link is `pz`, its version, a dot, and the data. In version 1 that is `.pz` text, compressed as
//! a zlib stream, in unpadded base64url, and then a `z`. The last letter is there because chat
//! programs take a final `-` or `_` for punctuation.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{Diagnostic, Head, Lines, Sections, after_head};

const MAX_LINK_BYTES: usize = 100_000;
const MAX_TEXT_BYTES: usize = 1 << 20;

/// Whether this is meant as a link, whole or not, with or without an address before it.
pub fn is_link(text: &str) -> bool {
    version_and_data(text).is_some()
}

fn version_and_data(link: &str) -> Option<(&str, &str)> {
    let fragment = link.trim().rsplit('#').next()?;
    let (version, data) = fragment.strip_prefix("pz")?.split_once('.')?;
    let is_number = !version.is_empty() && version.bytes().all(|byte| byte.is_ascii_digit());
    // Every zlib stream that we write starts so, and a file called `pz1.txt` does not.
    let is_file = fragment.len() == link.trim().len() && !data.starts_with("eN");
    (is_number && !is_file).then_some((version, data))
}

/// The link to some `.pz` text, from its `#` on.
pub fn pack(text: &str) -> Result<String, Diagnostic> {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 10);
    let link = format!("#pz1.{}z", URL_SAFE_NO_PAD.encode(bytes));
    if text.len() > MAX_TEXT_BYTES || link.len() > MAX_LINK_BYTES {
        return Err(Diagnostic::new("this is too large for a link").help("send it as a file"));
    }
    Ok(link)
}

/// The text of each section that a link holds. It may come from a stranger.
pub fn unpack(link: &str) -> Result<Vec<String>, Diagnostic> {
    let refused = |message: &str, help: &str| Diagnostic::new(message).help(help);
    let oversized = || {
        let limits = "a link has at most 100,000 characters, which hold at most 1 MiB of text";
        refused("this link is too large to open", limits)
    };
    let cut = || refused("this link is cut short", "copy all of it, or ask for it again");
    let damaged =
        || refused("this link is damaged", "some of it has been changed or lost: ask for it again");
    let data = match version_and_data(link) {
        Some(("1", data)) if data.len() > MAX_LINK_BYTES => return Err(oversized()),
        Some(("1", data)) => data,
        Some(_) => {
            return Err(refused("this link needs a newer engine", "this one reads `pz1` links"));
        }
        None => return Err(refused("this is no link to a puzzle", "one has `#pz1.` in it")),
    };
    // What follows the data, such as the number of a puzzle in a set, is for the page.
    let data = data.split(['?', '&']).next().unwrap_or(data);
    // Mail wraps long lines, and a sentence may end just after a link.
    let mut data =
        ["%20", "%0A", "%0D"].iter().fold(data.to_string(), |it, gap| it.replace(gap, ""));
    data.retain(|letter| !letter.is_whitespace());
    let data = data.trim_end_matches(['.', ',', ';', ':', '!', ')', ']', '>', '"', '\'']);
    let data = data.strip_suffix('z').ok_or_else(cut)?;
    let bytes = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
    let text = decompress_to_vec_zlib_with_limit(&bytes, MAX_TEXT_BYTES).map_err(|it| match it
        .status
    {
        TINFLStatus::HasMoreOutput => oversized(),
        TINFLStatus::FailedCannotMakeProgress => cut(),
        _ => damaged(),
    })?;
    sections(&text)
}

/// The sections of the text in a link, which may name no file.
pub fn sections(text: &[u8]) -> Result<Vec<String>, Diagnostic> {
    let name = "<link>".into();
    let mut sections = Vec::new();
    for source in Sections::new(&name, Lines::of_utf8(&name, text)) {
        let text = source?.whole().as_str().to_string();
        if matches!(after_head(text.trim_start()), Some((Head::Use, _))) {
            let refusal = Diagnostic::new("this link asks for a file");
            return Err(refusal.help("a link must hold its genres itself"));
        }
        sections.push(text);
    }
    if sections.is_empty() {
        Err(Diagnostic::new("this link holds no puzzle"))
    } else {
        Ok(sections)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "puzzle slider\ntitle \"Zoë's\"\nboard {\n1 2\n# 3\n}";

    fn refusal(link: &str) -> String {
        unpack(link).unwrap_err().message().to_string()
    }

    #[test]
    fn a_link_opens_however_it_was_passed_on() {
        let link = pack(TEXT).unwrap();
        let (start, end) = link.split_at(20);
        for passed in [
            link[1..].to_string(),
            format!("https://example.org/puzzles/?a=b{link}"),
            format!("(see {link})."),
            format!("{link}?2"),
            format!(" {start}\r\n {end}\n"),
            format!("{start}%20{end}"),
        ] {
            assert_eq!(unpack(&passed).unwrap(), [TEXT], "{passed}");
        }
    }

    #[test]
    fn no_cut_or_changed_link_opens_as_another_puzzle() {
        let link = pack(TEXT).unwrap();
        for at in "#pz1.".len()..link.len() {
            let said = refusal(&link[..at]);
            let ends_in_z = link[..at].ends_with('z');
            assert!(said == "this link is cut short" || ends_in_z, "{at}: {said}");
            let changed = format!("{}A{}", &link[..at], &link[at + 1..]);
            assert!(unpack(&changed).map_or(true, |text| text == [TEXT]), "{at}");
        }
    }

    #[test]
    fn a_bomb_and_an_endless_link_are_refused() {
        let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 2 << 20], 1);
        for data in [URL_SAFE_NO_PAD.encode(bomb), "A".repeat(MAX_LINK_BYTES)] {
            assert_eq!(refusal(&format!("#pz1.{data}z")), "this link is too large to open");
        }
        assert!(pack(&" ".repeat(MAX_TEXT_BYTES + 1)).is_err());
    }

    #[test]
    fn a_link_reads_no_files_and_says_when_it_is_too_new() {
        for text in
            ["use \"a.pz\"\npuzzle a", "puzzle a\r USE: \"a.pz\"", "puzzle a\nsize 2use \"a\""]
        {
            assert_eq!(refusal(&pack(text).unwrap()), "this link asks for a file");
        }
        assert_eq!(refusal("#pz2.anything"), "this link needs a newer engine");
        assert!(!is_link("pz1.txt"));
    }
}

//! Cuts a stream of lines into sections, holding one at a time.

use std::sync::Arc;

use super::{Diagnostic, Head, Line, MAX_SECTION_BYTES, Source, grammar};

/// The text of each section of a file. A fault spoils only the section that it is in.
pub struct Sections<L> {
    file: Arc<str>,
    lines: L,
    /// The start of the next section, or the rest of a line that held two.
    ahead: Option<Line>,
}

impl<L: Iterator<Item = Result<Line, Diagnostic>>> Sections<L> {
    pub fn new(file: &Arc<str>, lines: L) -> Self {
        Self { file: file.clone(), lines, ahead: None }
    }

    fn next_line(&mut self) -> Result<Option<Line>, Diagnostic> {
        let line = match self.ahead.take() {
            Some(line) => Some(line),
            None => self.lines.next().transpose()?,
        };
        Ok(line)
    }

    /// Leaves for later whatever a joined file added to this line.
    fn unglue(&mut self, mut line: Line) -> Line {
        if let Some(joint) = joint(&line.text) {
            let text = line.text.split_off(joint).trim_start_matches('\u{feff}').to_string();
            self.ahead = Some(Line { number: line.number, text });
        }
        line
    }

    fn next_section(&mut self) -> Result<Option<Arc<Source>>, Diagnostic> {
        let first = loop {
            let Some(line) = self.next_line()? else { return Ok(None) };
            let line = self.unglue(line);
            let content = line.text.trim_start();
            if !content.is_empty() && !content.starts_with("//") {
                break line;
            }
        };
        let (mut text, mut last_number) = (first.text, first.number);
        let is_book = is_book(&text);
        let mut is_in_block = false;
        while let Some(line) = self.next_line()? {
            // In a book's `section { }`, `genre` is a setting.
            let is_setting = is_in_block
                && matches!(after_head(line.text.trim_ascii_start()), Some((Head::Genre, _)));
            if starts_section(&line.text) && !is_setting {
                self.ahead = Some(line);
                break;
            }
            let line = self.unglue(line);
            is_in_block = is_book && leaves_block_open(&line.text).unwrap_or(is_in_block);
            if text.len() <= MAX_SECTION_BYTES {
                text.push(if line.number == last_number { ' ' } else { '\n' });
                text.push_str(&line.text);
            }
            last_number = line.number;
        }
        Source::in_file(&self.file, first.number, text).within_limit().map(Some)
    }
}

impl<L: Iterator<Item = Result<Line, Diagnostic>>> Iterator for Sections<L> {
    type Item = Result<Arc<Source>, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_section().transpose()
    }
}

/// Whether the last brace of a line opens a block, if it has one outside its quotes and comment.
fn leaves_block_open(mut line: &str) -> Option<bool> {
    let mut is_open = None;
    while let Some(at) = line.find(['{', '}', '/', '"', '“', '”', '„']) {
        line = &line[at..];
        let length = match grammar::quotation(line) {
            Some(quotation) => quotation.end.unwrap_or(line.len()),
            None if line.starts_with("//") => break,
            None => 1,
        };
        is_open = Some(line.starts_with('{')).filter(|_| line.starts_with(['{', '}'])).or(is_open);
        line = &line[length..];
    }
    is_open
}

/// Whether this is a `puzzle`, `genre`, `use` or `book` line.
pub fn starts_section(line: &str) -> bool {
    after_head(line.trim_ascii_start()).is_some()
}

/// Whether a section that has been cut out is a book, whatever follows the word on its line.
pub fn is_book(section: &str) -> bool {
    let word = section.trim_ascii_start().split(|it: char| !it.is_ascii_alphanumeric()).next();
    word.is_some_and(|word| word.eq_ignore_ascii_case("book"))
}

/// The head that `text` starts with, and what follows it.
pub fn after_head(text: &str) -> Option<(Head, &str)> {
    let (word, head) = Head::WORDS.into_iter().find(|(word, _)| {
        text.as_bytes().get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    })?;
    let rest = &text[word.len()..];
    let ends_word = rest.is_empty() || rest.starts_with([' ', '\t', ':', '=', '"', '“']);
    let rest = rest.trim_start_matches([' ', '\t', ':', '=']);
    // `Book 3` may head a pasted grid, and `book { }` may be a clue of someone's genre.
    let is_bare = rest.is_empty() || rest.starts_with("//") || rest.starts_with(['"', '“', '„']);
    (ends_word && (head != Head::Book || is_bare)).then_some((head, rest))
}

/// Where a second file starts in this line, if the first had no final newline.
fn joint(line: &str) -> Option<usize> {
    const LONGEST_JOINED_LINE: usize = 4096;
    if line.len() > LONGEST_JOINED_LINE {
        return None;
    }
    let mark = line.find('\u{feff}').filter(|&at| at > 0);
    let mut quoted_until = 0;
    for (at, character) in line[..mark.unwrap_or(line.len())].char_indices() {
        match character {
            _ if at < quoted_until => {}
            '/' if line[at..].starts_with("//") => break,
            '"' | '“' | '”' | '„' => {
                let end = grammar::quotation(&line[at..]).and_then(|quotation| quotation.end);
                quoted_until = end.map_or(line.len(), |end| at + end);
            }
            'p' | 'P' | 'g' | 'G' | 'u' | 'U' if is_joint(&line[..at], &line[at..]) => {
                return Some(at);
            }
            _ => {}
        }
    }
    mark
}

fn is_joint(before: &str, after: &str) -> bool {
    let Some((head, rest)) = after_head(after) else { return false };
    let Some(last) = before.trim_end().chars().next_back() else { return false };
    let ends_entry = matches!(last, '}' | '"' | '”') || last.is_ascii_digit();
    let words = rest.split("//").next().unwrap_or_default().split_ascii_whitespace().count();
    let glued_to_word = last.is_ascii_alphabetic() && !before.ends_with([' ', '\t']);
    match head {
        Head::Puzzle => (ends_entry || glued_to_word) && words == 1,
        Head::Genre => ends_entry && (words == 1 || words == 3),
        Head::Use => ends_entry && rest.starts_with(['"', '“']),
        Head::Book => false,
    }
}

#[cfg(test)]
mod tests {
    use super::super::Lines;
    use super::*;

    fn split(text: &str) -> Vec<String> {
        let file = "test".into();
        let sections = Sections::new(&file, Lines::new(&file, text.as_bytes()));
        sections.map(|source| source.unwrap().text.clone()).collect()
    }

    #[test]
    fn a_head_starts_a_section_even_in_an_open_block() {
        let sections = split("// hello\n\npuzzle a\nboard {\n PUZZLE: b\nuse \"c\"");
        assert_eq!(sections, ["puzzle a\nboard {", " PUZZLE: b", "use \"c\""]);
    }

    #[test]
    fn only_a_bare_book_line_starts_a_book_and_genre_is_a_setting_in_its_blocks() {
        let book = "book\nsection { // }\ntitle \"}\"\ngenre b\n}";
        assert_eq!(
            split(&format!("puzzle a\nbook {{ 1 }}\nbook 3\n{book}\ngenre c"))[1..],
            [book, "genre c"]
        );
    }

    #[test]
    fn files_joined_without_a_newline_come_apart() {
        for end in ["}", "start A1", "title \"x\"", "distinct all", "} "] {
            for start in ["puzzle b", "\u{feff}puzzle b"] {
                let expected = [format!("puzzle a\n{end}"), "puzzle b".to_string()];
                assert_eq!(split(&format!("puzzle a\n{end}{start}")), expected);
            }
        }
        assert_eq!(split("puzzle a\n// end\u{feff}puzzle b").len(), 2);
    }

    #[test]
    fn the_word_puzzle_elsewhere_starts_nothing() {
        for line in ["title \"15 puzzle one\"", "// 15puzzle one", "note a puzzle book", "used 1"] {
            assert_eq!(split(&format!("puzzle a\n{line}")).len(), 1, "{line}");
        }
    }
}

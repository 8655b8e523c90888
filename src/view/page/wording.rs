//! Rules and names as a page spells them.

use crate::engine::Controls;

/// Rules are written as phrases. One that is no phrase, such as `sum(row) == 15`, stays as it is.
pub fn as_sentence(rule: &str) -> String {
    let is_in_word = |letter: char| letter.is_alphabetic() || "'’,:-".contains(letter);
    let starts_with_a_word = rule.split(' ').next().is_some_and(|it| it.chars().all(is_in_word));
    if !starts_with_a_word || rule.contains(['=', '<', '>']) {
        return rule.to_string();
    }
    let is_ended = rule.ends_with(['.', '!', '?', '。']);
    capitalised(&rule.replace('`', "")) + if is_ended { "" } else { "." }
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A sentence to go on with. One that starts with a name such as `B4` stays as it is.
pub fn uncapitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    match (letters.next(), letters.clone().next()) {
        (Some(first), Some(second)) if second.is_lowercase() || second == ' ' => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => sentence.to_string(),
    }
}

/// `killer-sudoku` as `Killer Sudoku`.
pub fn title_case(kind: &str) -> String {
    kind.split('-').map(capitalised).collect::<Vec<_>>().join(" ")
}

/// How to read an answer that is a list of moves.
pub fn notation(controls: &Controls) -> Option<&'static str> {
    Some(match controls {
        Controls::Slide => {
            "The letters say which way the empty square goes: u is up, d down, l left and r right."
        }
        Controls::Steer => {
            "The letters say which way you go: u is up, d down, l left and r right. A capital is a step that moves something."
        }
        Controls::Shift { presses: true } => {
            "A letter and a number name a cell by its row and column. Press the cells in this order."
        }
        Controls::Shift { presses: false } => {
            "A letter and a number name a cell by its row and column. B2-B4 moves the piece on B2 so that this part of it lands on B4."
        }
        Controls::Sweep | Controls::Write(_) => return None,
    })
}

/// The rules that all of `sets` have, in the order of the first.
pub fn common_rules<'a>(sets: impl Iterator<Item = &'a [String]> + Clone) -> Vec<String> {
    let first = sets.clone().next().unwrap_or_default();
    let is_common = |rule: &&String| sets.clone().all(|set| set == first || set.contains(rule));
    first.iter().filter(is_common).cloned().collect()
}

/// The rules that are not `common`, as one paragraph if there are any.
pub fn own_rules(rules: &[String], common: &[String]) -> Option<String> {
    if rules == common {
        return None;
    }
    let own = rules.iter().filter(|rule| !common.contains(rule));
    let ended = |rule: &String| {
        if rule.ends_with(['.', '!', '?', '。']) { rule.clone() } else { format!("{rule};") }
    };
    let own = own.map(ended).collect::<Vec<_>>().join(" ");
    (!own.is_empty()).then(|| own.trim_end_matches(';').to_string())
}

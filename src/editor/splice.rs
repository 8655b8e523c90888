//! Carries a change of a puzzle's clean form over into the text that its setter typed.

use crate::format::{Part, Section};

/// What was true only of the board as it stood.
const OUTDATED: [&str; 7] =
    ["seed", "index", "difficulty", "elapsed", "assisted", "start", "mines"];

/// The text of `typed` with the blocks of `clean`. Its other settings and its comments stay.
pub fn splice(typed: &Section, clean: &Section) -> String {
    let (old, new) = (typed.text().as_str(), clean.text().as_str());
    let mut wanted = Vec::from_iter(clean.parts());
    let (mut text, mut copied) = (String::new(), 0);
    for Part { name, is_block, span } in typed.parts() {
        text += &old[copied..span.start];
        copied = span.end;
        match wanted.iter().position(|part| part.name == name) {
            // New parts that come before this one in the clean form come before it here too.
            Some(at) => {
                let is_new = |part: &mut Part| typed.parts().all(|own| own.name != part.name);
                let part = wanted.remove(at);
                wanted
                    .extract_if(..at, is_new)
                    .for_each(|it| text += &format!("{}\n", &new[it.span]));
                let is_kept = !is_block && !OUTDATED.contains(&&*name);
                text += if is_kept { &old[span] } else { &new[part.span] };
            }
            None if is_block || OUTDATED.contains(&&*name) => {
                copied += usize::from(old[copied..].starts_with('\n'));
            }
            None => text += &old[span],
        }
    }
    text += &old[copied..];
    // Blank lines at the end stand between this section and the next.
    let gap = &old[old.trim_end().len()..];
    let added = wanted.into_iter().map(|part| format!("\n{}", &new[part.span]));
    text.trim_end().to_string() + &String::from_iter(added) + gap
}

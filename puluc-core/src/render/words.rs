//! Putting words into lines.

use alloc::{format, string::String, vec::Vec};

/// The widest line of a text picture.
pub(super) const COLUMNS: usize = 80;

/// Breaks a list after its commas, into lines of at most `width`. Later lines are indented.
pub(super) fn wrap(list: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in list.split_inclusive(',') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + item.chars().count() <= width => {
                line.push_str(item)
            }
            Some(_) => lines.push(format!(" {item}")),
            None => lines.push(item.into()),
        }
    }
    lines
}

/// Joins the paragraphs that have lines, with an empty line between them.
pub(super) fn page(paragraphs: impl IntoIterator<Item = Vec<String>>) -> String {
    let join = |lines: Vec<String>| {
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    };
    let paragraphs = paragraphs.into_iter().filter(|lines| !lines.is_empty());
    paragraphs.map(join).collect::<Vec<_>>().join("\n\n")
}

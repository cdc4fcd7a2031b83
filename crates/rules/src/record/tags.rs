//! A record's `[Name "value"]` pairs.

use serde::{Deserialize, Serialize};

use super::{Fault, RecordError};
use crate::text::excerpt;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// The tags that describe the game itself, which are always written afresh.
pub const GAME_TAGS: [&str; 14] = [
    "Variant",
    "FEN",
    "Resigned",
    "Withdrew",
    "Options",
    "Target",
    "Scores",
    "Hands",
    "Stock",
    "Lead",
    "Flagged",
    "Agreed",
    "SouthPits",
    "Rounds",
];
const OTHER_TAGS: [&str; 9] =
    ["Event", "Site", "Date", "Round", "South", "North", "Result", "Hand", "Worth"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    #[serde(skip)]
    pub line: usize,
    pub name: String,
    pub value: String,
}

pub fn find<'a>(tags: &'a [Tag], name: &str) -> Option<&'a Tag> {
    tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
}

/// Warns of each unknown tag whose name is nearly that of a known tag which the record lacks.
pub fn misspelt(tags: &[Tag]) -> Vec<RecordError> {
    let known = || GAME_TAGS.into_iter().chain(OTHER_TAGS);
    let doubt = |tag: &Tag| {
        let is_near = |name: &&str| {
            let slips = if name.len() > 5 { 2 } else { 1 };
            tag.name.len() <= 2 * name.len()
                && strsim::osa_distance(&tag.name.to_lowercase(), &name.to_lowercase()) <= slips
        };
        let meant = known().filter(is_near).find(|name| find(tags, name).is_none())?;
        Some(RecordError::new(tag.line, Fault::MisspeltTag { written: excerpt(&tag.name), meant }))
    };
    let is_known = |tag: &&Tag| known().any(|name| name.eq_ignore_ascii_case(&tag.name));
    tags.iter().filter(|tag| !is_known(tag)).filter_map(doubt).collect()
}

/// Reads a tag from the start of `text`: its name, its value, and the text after it.
pub fn parse(text: &str) -> Option<(&str, String, &str)> {
    let rest = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        rest.split_at(rest.find(|c: char| c.is_whitespace() || QUOTES.contains(&c))?);
    let mut chars = rest.trim_start().chars();
    let straight = chars.next().filter(|c| QUOTES.contains(c) && !name.is_empty())? == '"';
    let mut value = String::new();
    loop {
        let c = chars.next()?;
        let after = chars.as_str();
        if QUOTES.contains(&c)
            && let Some(rest) = after.trim_start().strip_prefix(']')
            // Inside straight quotes a curly one is text, unless nothing else can close the value.
            && (c == '"' || !straight || !rest.contains('"'))
        {
            return Some((name, value, rest));
        }
        let escapes = c == '\\' && after.starts_with(|next| next == '\\' || QUOTES.contains(&next));
        value.push(if escapes { chars.next()? } else { c });
    }
}

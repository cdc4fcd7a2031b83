//! A record's tags, comments, variations and result, which are shown and written out again.

use serde::{Deserialize, Serialize};

use super::spelling::{plain_dashes, result, split_at_marks};
use super::tags::{self, Tag};
use crate::game::Outcome;
use crate::games::{Moment, Move, Variation};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub tags: Vec<Tag>,
    /// The comments, marks and variations, in the order of the record.
    pub remarks: Vec<Remark>,
    /// The moves that come after the end of play.
    pub unplayed: Vec<Move>,
    /// The result that is written after the moves, unless it is `*`.
    pub result: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    /// How many moves come before the remark.
    pub after: usize,
    pub kind: RemarkKind,
    /// The remark as one line, without its brackets.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RemarkKind {
    /// Such as `+3`, `!?` or `±`.
    Mark,
    Comment,
    Variation,
}

impl Notes {
    /// The main line of each variation, as far as it reads as moves, and the comments within it.
    /// `hand` is the index of this record's hand or round in its match.
    pub fn variations(&self, hand: usize) -> impl Iterator<Item = (Variation, Vec<&str>)> {
        let written = self.remarks.iter().filter(|remark| remark.kind == RemarkKind::Variation);
        written.filter_map(move |Remark { after, text, .. }| {
            let (from, moves) = (Moment { hand, moves: after.checked_sub(1)? }, main_line(text));
            let comments = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
            (!moves.is_empty()).then(|| (Variation { from, moves }, comments.collect()))
        })
    }

    /// Writes a variation after the move that it replaces.
    pub fn add_variation(&mut self, variation: &Variation) {
        let text = variation.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        let after = variation.from.moves + 1;
        let index = self.remarks.partition_point(|remark| remark.after <= after);
        self.remarks.insert(index, Remark { after, kind: RemarkKind::Variation, text });
    }

    /// A tag's value, unless it is empty or unknown. Oware programs write `?` for unknown.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let value = tags::find(&self.tags, name)?.value.trim();
        Some(value).filter(|value| !value.is_empty() && !value.starts_with('?'))
    }

    /// The result that the record gives a game of Ayo, and how it is written.
    pub fn outcome(&self) -> Option<(Outcome, &str)> {
        let mut given = self.result.as_deref().into_iter().chain(self.tag("Result"));
        given.find_map(|text| Some((result(text)??, text)))
    }
}

/// The moves of a variation, without its numbers, marks, comments and inner variations.
fn main_line(text: &str) -> Vec<Move> {
    let mut depth = 0_usize;
    let outermost = text.chars().map(|letter| {
        let inside = depth > 0 || "({".contains(letter);
        depth = (depth + usize::from("({".contains(letter)))
            .saturating_sub(")}".contains(letter).into());
        if inside { ' ' } else { letter }
    });
    let moves = |word: &str| {
        let (word, _) = split_at_marks(word.rsplit('.').next().unwrap_or_default());
        // Moves of Ayo may be joined.
        let joined = || word.chars().map(|pit| pit.to_string().parse().ok()).collect();
        word.parse().ok().map(|mv| vec![mv]).or_else(joined)
    };
    plain_dashes(&outermost.collect::<String>())
        .split_whitespace()
        .map_while(moves)
        .flatten()
        .collect()
}

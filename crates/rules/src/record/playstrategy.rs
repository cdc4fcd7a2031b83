//! How PlayStrategy, the main site for Oware, writes moves and positions.

use super::Fault;
use super::spelling::mark;
use crate::ayo::Pit;

const ROW: usize = Pit::COUNT / 2;

/// Reads a move such as `c1f2`: the square that is sown from, then the square where the sowing
/// ends. Only marks may follow the move, and they are returned with its pit.
pub fn pit_at_start(word: &str) -> Option<(Pit, &str)> {
    let (from, rest) = word.split_at_checked(2)?;
    let (to, marks) = rest.strip_prefix('-').unwrap_or(rest).split_at_checked(2)?;
    let pit = square(to).and(square(from))?;
    (marks.is_empty() || mark(marks).is_some()).then_some((pit, marks))
}

/// `a1` to `f1` are South's pits, and `f2` to `a2` North's.
fn square(name: &str) -> Option<Pit> {
    let &[file, rank] = name.as_bytes() else { return None };
    let column = b"abcdef".iter().position(|&letter| letter == file.to_ascii_lowercase())?;
    match rank {
        b'1' => Pit::all().nth(column),
        b'2' => Pit::all().nth(Pit::COUNT - 1 - column),
        _ => None,
    }
}

/// Respells `6S,1S,5S,5S,1,5S/1,6S,2S,6S,6S,6S 0 0 S 9` as OGN. It has North's row and South's from
/// left to right, the scores, the side to move and a move number.
pub fn position(text: &str) -> Result<String, Fault> {
    let parts: Vec<_> = text.split(['/', '_']).flat_map(str::split_whitespace).collect();
    let [north, south, south_score, north_score, turn, ..] = parts[..] else {
        return Err(Fault::ShortPosition);
    };
    let rows = row(south).zip(row(north)).ok_or(Fault::NotARow)?;
    let pits = rows.0.into_iter().chain(rows.1.into_iter().rev());
    Ok(pits.chain([south_score, north_score, turn]).collect::<Vec<_>>().join("-"))
}

/// `4S` is a pit of four seeds, and a bare number is so many empty pits.
fn row(text: &str) -> Option<Vec<&str>> {
    let mut pits = Vec::new();
    for cell in text.split(',') {
        match cell.strip_suffix(['S', 's']) {
            Some(seeds) => pits.push(seeds),
            None => pits.extend(["0"; ROW].get(..cell.parse().ok()?)?),
        }
    }
    (pits.len() == ROW).then_some(pits)
}

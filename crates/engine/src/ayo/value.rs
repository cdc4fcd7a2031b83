/// How good a board is for the side to move, in hundredths of a seed.
pub type Value = i32;
pub const SEED: Value = 100;
/// The value of a game won now. A win is worth one less for each move that it is further off.
pub const WIN: Value = 10_000;
/// Values beyond this are wins and losses that a search has seen to their end.
pub const DECIDED: Value = WIN - 1000;

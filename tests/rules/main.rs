//! The engines and the table, over seeded random games and chosen positions.

mod ayo;
mod computer;
mod dominoes;
mod layout;
#[path = "../support/mod.rs"]
mod support;
mod table;

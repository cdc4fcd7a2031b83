//! The engines and the table, over seeded random games and chosen positions.

mod ayo;
mod computer;
mod dominoes;
mod layout;
mod records;
#[path = "../support/mod.rs"]
mod support;
mod table;

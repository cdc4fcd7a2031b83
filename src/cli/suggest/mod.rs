pub mod lines;
mod question;

pub use self::question::Question;
use super::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> Result<(), Failure> {
    Err(Failure::WrongCall("not built yet".into()))
}

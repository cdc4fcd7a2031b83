//! A lesson for each rule set, and lessons in strategy, from `assets/lessons.json`.

use std::sync::LazyLock;

use pipseed_rules::games::{Move, RuleSet};
use pipseed_rules::record::{self, Reader};
use serde::{Deserialize, Serialize};

use super::Exercise;

/// What a step shows. The markup has the words for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Sow,
    Relay,
    Four,
    PassingFour,
    Feed,
    LastEight,
    TwosAndThrees,
    SkipOrigin,
    GrandSlam,
    Majority,
    Facing,
    Open,
    Match,
    Draw,
    Pass,
    GoOut,
    Blocked,
    Fives,
    DoubleCounts,
    Spinner,
    GoOutInFives,
    Partners,
    ReadPasses,
    TeamOut,
    DoubleNine,
    LowestHand,
    Capicua,
    Chuchazo,
    PaseCorrido,
    BlockerOrNext,
    Carroca,
    LaELo,
    SixthPoint,
    BackToLove,
    OnePoint,
    AllHaveWon,
    DoubleBlank,
    Penalties,
    Fifteen,
    ExactTarget,
    BuildPit,
    EmptyBigPit,
    KeepSeeds,
    Starve,
    OwnTheEnd,
    CountToBlock,
    PartnersNumber,
    FeedPartner,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Written")]
pub struct Step {
    pub topic: Topic,
    pub exercise: Exercise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Strategy {
    BigPit,
    Starving,
    Counting,
    Partner,
}

#[derive(Debug, Deserialize)]
pub struct Lesson {
    pub rules: RuleSet,
    /// The strategy that the lesson teaches; `None` if it teaches the rules.
    pub strategy: Option<Strategy>,
    pub steps: Vec<Step>,
}

pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/lessons.json"))
        .expect("the tests play every lesson")
});

#[derive(Deserialize)]
struct Written {
    topic: Topic,
    /// The lines of a record that leads up to the step.
    record: Vec<String>,
    line: Vec<Move>,
}

impl TryFrom<Written> for Step {
    type Error = Box<dyn std::error::Error>;

    fn try_from(Written { topic, record, line }: Written) -> Result<Self, Self::Error> {
        let record =
            Reader::new(record.join("\n").as_bytes())?.next_record()?.ok_or("no record")??;
        Ok(Self { topic, exercise: Exercise { start: record::replay(&record)?.state, line } })
    }
}

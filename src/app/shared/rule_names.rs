//! Rule sets and options as the markup names them, and a table's rules in a line.

use pipseed_rules::ayo;
use pipseed_rules::dominoes::Variant;
use pipseed_rules::games::{RuleSet, Start};
use pipseed_rules::options::RuleOption;
use pipseed_rules::table::TimeControl;

use super::convert::Convert;
use super::models::int;
use crate::app::ui::{self, RuleWords};

/// The matches have no fallback arm, so that a rule set which is missing here does not compile.
macro_rules! pair_rule_sets {
    ($($game:ident($ours:path) => $theirs:ident),*) => {
        impl Convert<ui::RuleSet> for RuleSet {
            fn convert(self) -> ui::RuleSet {
                match self { $(RuleSet::$game($ours) => ui::RuleSet::$theirs),* }
            }
        }

        impl Convert<RuleSet> for ui::RuleSet {
            fn convert(self) -> RuleSet {
                match self { $(ui::RuleSet::$theirs => RuleSet::$game($ours)),* }
            }
        }
    };
}

pair_rule_sets!(
    Ayo(ayo::Rules::Jerin) => Jerin,
    Ayo(ayo::Rules::OwareAbapa) => Abapa,
    Ayo(ayo::Rules::Ayoayo) => Ayoayo,
    Dominoes(Variant::Draw) => Draw,
    Dominoes(Variant::Block) => Block,
    Dominoes(Variant::AllFives) => AllFives,
    Dominoes(Variant::Partnership) => Partnership,
    Dominoes(Variant::Cuban) => Cuban,
    Dominoes(Variant::PuertoRican) => PuertoRican,
    Dominoes(Variant::Dominican) => Dominican,
    Dominoes(Variant::Brazilian) => Brazilian,
    Dominoes(Variant::SixLove) => SixLove,
    Dominoes(Variant::CutThroat) => CutThroat,
    Dominoes(Variant::Gaple) => Gaple,
    Dominoes(Variant::FivesAndThrees) => FivesAndThrees
);

mirror!(
    RuleOption,
    ui::RuleOption,
    [
        FreePass,
        ReserveTwo,
        CountAll,
        Teams,
        LowestHand,
        WinnerLeads,
        NoBonuses,
        TakeLast,
        NoSlam,
        SlamTakes,
        Rounds
    ]
);

/// The chosen options that apply to this rule set.
pub fn options(start: &Start) -> impl Iterator<Item = ui::RuleOption> + use<> {
    start.options().within(start.allowed_options()).iter().map(Convert::convert)
}

/// As in `To 100 · Winner leads · 30 s a turn`. Empty for a plain game of Ayo.
pub fn house_rules(start: &Start, time: Option<TimeControl>, words: &RuleWords) -> String {
    let length = match start {
        Start::Ayo(start) => start.round_limit().map(|rounds| words.invoke_rounds(rounds.into())),
        Start::Dominoes(start) => Some(words.invoke_target(start.rules.target.map_or(0, int))),
    };
    let seconds = |millis: u64| millis as f32 / 1000.0;
    let time = time.map(|time| match time {
        TimeControl::Clock { game, increment } => {
            words.invoke_clock(seconds(game) / 60.0, seconds(increment))
        }
        TimeControl::TurnTimer(turn) => words.invoke_turn_timer(seconds(turn)),
    });
    let options = options(start).map(|option| words.invoke_option(option));
    length.into_iter().chain(options).chain(time).map(String::from).collect::<Vec<_>>().join(" · ")
}

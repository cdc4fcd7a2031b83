//! The text of options, and which of them a set-up keeps.

use pipseed_rules::games::GameSetup;
use pipseed_rules::options::{Options, RuleOption};

/// The names are derived from the variants, and saves and records hold them in this order.
#[test]
fn options_keep_their_names_and_order() {
    let all_but = |left_out| {
        let chosen = RuleOption::ALL.into_iter().rev().filter(|&option| option != left_out);
        chosen.collect::<Options>().to_string()
    };
    let first =
        "free-pass reserve-two count-all teams lowest-hand winner-leads no-bonuses take-last";
    assert_eq!(all_but(RuleOption::SlamTakes), format!("{first} no-slam rounds"));
    assert_eq!(all_but(RuleOption::NoSlam), format!("{first} slam-takes rounds"));
}

#[test]
fn a_setup_leaves_out_the_options_that_do_not_apply() {
    for (rules, players, expected) in [
        ("jerin", 2, "rounds"),
        ("ayoayo", 2, ""),
        ("all-fives", 3, "free-pass"),
        ("all-fives", 4, "free-pass teams"),
    ] {
        let setup = GameSetup {
            rule_set: rules.parse().unwrap(),
            players,
            options: "free-pass teams rounds".parse().unwrap(),
            target: None,
            rounds: None,
            first: None,
        };
        assert_eq!(setup.start().options().to_string(), expected, "{rules} for {players}");
    }
}

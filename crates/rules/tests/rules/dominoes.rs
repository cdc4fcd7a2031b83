use pipseed_rules::dominoes::{Ending, Event, Match, Move, Rules, Start, Tile, Variant, View};
use pipseed_rules::game::{Game, Outcome};
use pipseed_rules::options::{Options, RuleOption};
use pipseed_test_support::{random_rules, rng, seat};
use rand::RngExt;
use rand::seq::IndexedRandom;

fn new(rules: Rules) -> Match {
    Match::new(Start::new(rules)).unwrap()
}

/// Plays seeded matches of a rule set, and calls `check` with the events of every move.
pub fn play_matches(
    variant: Variant,
    count: u64,
    mut check: impl FnMut(&Match, &[Event]),
) -> Vec<Match> {
    let play = |seed| {
        let mut rng = rng(seed);
        let mut game = new(random_rules(variant, &mut rng));
        while game.outcome().is_none() {
            if game.awaits_deal() {
                game.deal(game.next_deal(rng.random())).unwrap();
            }
            let events = game.play(*game.legal_moves().choose(&mut rng).unwrap()).unwrap();
            check(&game, &events);
            assert!(game.hands().len() < 300 && game.hands().last().unwrap().turns().len() < 200);
        }
        game
    };
    (0..count).map(play).collect()
}

#[test]
fn random_matches_keep_every_tile_end_and_are_rebuilt_by_their_events() {
    for variant in Variant::ALL {
        let (mut hands, mut stock, mut line, mut scores) = (vec![], vec![], vec![], vec![]);
        play_matches(variant, 60, |game, events| {
            let hand = game.hands().last().unwrap();
            if hand.turns().len() == 1 {
                (hands, stock, line) =
                    (hand.deal().hands.clone(), hand.deal().stock.clone(), vec![]);
                scores = hand.opening().scores().to_vec();
            }
            for event in events {
                match *event {
                    Event::Moved(turn) => {
                        hands[turn.seat.index()].retain(|&tile| Some(tile) != turn.mv.tile());
                        line.extend(turn.mv.tile());
                        scores[game.rules().side_of(turn.seat).index()] += turn.points;
                        if let Some(bonus) = turn.bonus {
                            scores[game.rules().side_of(bonus.seat).index()] += bonus.points;
                        }
                    }
                    Event::Received { seat, tile } => {
                        assert_eq!(stock.remove(0), tile);
                        hands[seat.index()].push(tile);
                    }
                    Event::Ended(end) => {
                        if let Outcome::Won(side) = end.outcome {
                            scores[side.index()] += end.total();
                        }
                        if variant == Variant::Gaple {
                            scores
                                .iter_mut()
                                .zip(end.pips)
                                .for_each(|(score, pips)| *score += pips);
                        }
                        if end.reset {
                            scores.fill(0);
                        }
                    }
                }
            }
            let mut all: Vec<Tile> =
                hands.iter().flatten().chain(&stock).chain(&line).copied().collect();
            all.sort();
            assert!(game.rules().set().iter().eq(all));
            for seat in game.rules().seats() {
                assert_eq!(
                    hand.round().held_by(seat),
                    hands[seat.index()].iter().copied().collect()
                );
            }
            assert_eq!(hand.round().board().laid(), line.iter().copied().collect());
            assert_eq!(
                (hand.round().board().stock(), game.scores()),
                (stock.len(), scores.clone())
            );
        });
    }
}

#[test]
fn matches_end_at_the_target_and_the_lead_moves_as_the_rules_say() {
    for variant in [Variant::Draw, Variant::Block, Variant::AllFives, Variant::Partnership] {
        for game in play_matches(variant, 60, |_, _| {}) {
            let winner_leads = game.rules().has(RuleOption::WinnerLeads);
            let best = *game.scores().iter().max().unwrap();
            let last = game.hands().last().unwrap();
            match game.rules().target {
                None => assert_eq!(game.hands().len(), 1),
                Some(target) => {
                    assert!(best >= target && last.opening().scores().iter().all(|&s| s < target))
                }
            }
            assert_eq!(game.hands()[0].deal().lead.is_some(), variant == Variant::AllFives);
            for pair in Vec::from_iter(game.hands().iter()).windows(2) {
                let lead = pair[1].deal().lead;
                match (variant, pair[0].round().hand_result().unwrap().ending) {
                    _ if winner_leads => {
                        assert_eq!(lead, pair[0].round().hand_result().unwrap().winner)
                    }
                    (Variant::Draw | Variant::Block, _) => assert_eq!(lead, None),
                    (Variant::Partnership, _) => {
                        assert_eq!(lead, Some(pair[0].turns()[0].seat.next(4)))
                    }
                    (_, Ending::Out(seat)) => assert_eq!(lead, Some(seat)),
                    _ => assert!(lead.is_some()),
                }
            }
        }
    }
}

#[test]
fn a_view_of_a_hand_in_play_names_no_hidden_tile() {
    for variant in Variant::ALL {
        play_matches(variant, 8, |game, _| {
            let hand = game.hands().last().unwrap();
            for seat in game.rules().seats().filter(|_| hand.turn().is_some()) {
                let view = View::of(game, Some(seat));
                let json = serde_json::to_value(&view).unwrap();
                let known = hand.round().held_by(seat).union(hand.round().board().laid());
                let live = json["live"].to_string();
                assert!(
                    game.rules()
                        .set()
                        .without(known)
                        .iter()
                        .all(|tile| !live.contains(&tile.to_string()))
                );
                assert_eq!(json["past"].as_array().unwrap().len(), game.hands().len() - 1);
                assert_eq!(serde_json::from_value::<View>(json).unwrap(), view);
            }
        });
    }
}

#[test]
fn all_fives_scores_the_ends_as_the_rules_example_does() {
    let rules =
        Rules { variant: Variant::AllFives, players: 2, options: Options::default(), target: None };
    let mut game = new(rules);
    let tiles = |text: &str| text.split(' ').map(|tile| tile.parse().unwrap()).collect();
    let mut deal = game.next_deal([0; 32]);
    deal.hands = vec![tiles("5-5 5-3 1-1 2-2 3-3 4-4 6-6"), tiles("5-0 5-2 1-0 2-0 3-0 4-0 6-0")];
    (deal.stock, deal.lead) = (deal.undealt(&rules).iter().collect(), Some(seat(0)));
    game.deal(deal).unwrap();
    for mv in ["5-5", "5-0L", "5-3R", "5-2U"] {
        game.play(mv.parse::<Move>().unwrap()).unwrap();
    }
    assert_eq!(
        game.hands()[0].turns().iter().map(|turn| turn.points).collect::<Vec<_>>(),
        [10, 10, 0, 5]
    );
}

/// The expected tiles come from a separate implementation of the method in `docs/rules.md`.
#[test]
fn a_seed_gives_the_same_deal_for_ever() {
    let rules =
        Rules { variant: Variant::Draw, players: 2, options: Options::default(), target: None };
    let deal = new(rules).next_deal([7; 32]);
    let tiles: Vec<_> =
        deal.hands.iter().flatten().chain(&deal.stock).map(Tile::to_string).collect();
    assert_eq!(
        tiles.join(" "),
        "6-2 5-1 6-5 4-0 6-1 3-3 3-2 5-5 4-1 0-0 1-1 6-0 2-2 2-1 5-2 2-0 4-4 1-0 5-0 4-3 3-0 5-3 3-1 6-6 5-4 6-3 6-4 4-2"
    );
}

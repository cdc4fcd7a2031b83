//! Whole matches at the regional tables: what carries from one hand to the next.

use pipseed_rules::dominoes::{Ending, Hand, HandResult, Match, Move, Rules, Start, Tile, Variant};
use pipseed_rules::game::{Game, Outcome, Seat, Side};
use pipseed_rules::options::RuleOption;
use pipseed_test_support::seat;

use crate::dominoes::play_matches;

fn matches(variant: Variant) -> Vec<Match> {
    play_matches(variant, 300, |_, _| {})
}

fn result(hand: &Hand) -> HandResult {
    *hand.round().hand_result().unwrap()
}

/// A hand's winner, worked out from the moves and the pips alone.
fn winner(hand: &Hand) -> Option<Seat> {
    let (rules, HandResult { ending, outcome, pips, .. }) = (hand.opening().rules(), result(hand));
    if let Ending::Out(seat) = ending {
        return Some(seat);
    }
    let blocker = hand.turns().iter().rfind(|turn| turn.mv.tile().is_some())?.seat.index();
    let from_blocker = (0..rules.players).map(|step| seat((blocker + step) % rules.players));
    let winners: Vec<_> =
        from_blocker.filter(|&it| outcome == Outcome::Won(rules.side_of(it))).collect();
    let fewest = winners.iter().map(|it| pips[it.index()]).min()?;
    winners.into_iter().find(|it| pips[it.index()] == fewest)
}

#[test]
fn each_hand_is_led_as_its_table_says_after_a_win_a_block_and_a_tie() {
    use Variant::*;
    for variant in
        [Cuban, PuertoRican, Dominican, Brazilian, SixLove, CutThroat, Gaple, FivesAndThrees]
    {
        let by_lot = matches!(variant, Cuban | FivesAndThrees);
        let opens_as_first = |hand: &Hand| match variant {
            _ if by_lot => hand.deal().lead.is_some(),
            Gaple => hand.deal().lead.is_none() && hand.turns()[0].mv.to_string() == "0-0",
            _ => hand.deal().lead.is_none() && hand.turns()[0].mv.to_string() == "6-6",
        };
        let mut ties = 0;
        for game in matches(variant) {
            assert!(opens_as_first(&game.hands()[0]), "{variant:?}");
            let in_turn = matches!(variant, Brazilian | FivesAndThrees)
                && !game.rules().has(RuleOption::WinnerLeads);
            for (last, next) in game.hands().iter().zip(game.hands().iter_from(1)) {
                ties += usize::from(winner(last).is_none());
                match winner(last) {
                    _ if in_turn => assert_eq!(
                        next.deal().lead,
                        Some(last.opening().turn().next(game.rules().players))
                    ),
                    Some(seat) => assert_eq!(next.deal().lead, Some(seat), "{variant:?}"),
                    None => assert!(opens_as_first(next), "{variant:?}"),
                }
            }
        }
        assert!(ties > 0 || matches!(variant, Brazilian | Dominican), "{variant:?}");
    }
}

#[test]
fn six_love_resets_when_the_leaders_lose_and_carries_the_point_of_a_tie() {
    let (mut resets, mut carried) = (0, 0);
    for game in matches(Variant::SixLove) {
        let (mut scores, mut worth) = ([0, 0], 1);
        for hand in game.hands().iter() {
            match result(hand).outcome {
                Outcome::Drawn => worth += 1,
                Outcome::Won(side) if scores[1 - side.index()] > 0 => {
                    (scores, worth, resets) = ([0, 0], 1, resets + 1)
                }
                Outcome::Won(side) => {
                    carried += worth - 1;
                    scores[side.index()] += std::mem::replace(&mut worth, 1);
                }
            }
            assert_eq!(hand.scores(), scores);
        }
        assert!(
            game.rules()
                .target
                .is_none_or(|target| scores.contains(&0) && scores[0] + scores[1] >= target)
        );
    }
    assert!(resets > 0 && carried > 0);
}

#[test]
fn cut_throat_resets_once_everyone_has_a_point_and_three_never_hold_the_double_blank() {
    let mut resets = 0;
    for game in matches(Variant::CutThroat) {
        let mut scores = vec![0; game.rules().players];
        for hand in game.hands().iter() {
            winner(hand).into_iter().for_each(|seat| scores[seat.index()] += 1);
            if !scores.contains(&0) {
                scores.fill(0);
                resets += 1;
            }
            assert_eq!(hand.scores(), scores);
            assert_eq!(hand.deal().stock, [Tile::DOUBLE_BLANK][..scores.len() % 2]);
        }
    }
    assert!(resets > 0);
}

#[test]
fn gaple_is_won_by_the_one_lowest_score_and_a_tie_for_it_plays_on() {
    let mut played_on = 0;
    for game in matches(Variant::Gaple) {
        let Some(target) = game.rules().target else { continue };
        for (number, hand) in (1..).zip(game.hands().iter()) {
            let scores = hand.scores();
            let lowest: Vec<_> =
                (0..4).filter(|&it| Some(&scores[it]) == scores.iter().min()).collect();
            let reached = scores.iter().any(|&score| score >= target);
            played_on += usize::from(reached && lowest.len() > 1);
            assert_eq!(number == game.hands().len(), reached && lowest.len() == 1);
            assert!(
                number < game.hands().len()
                    || game.outcome() == Some(Outcome::Won(Side(seat(lowest[0]))))
            );
        }
    }
    assert!(played_on > 0);
}

#[test]
fn fives_and_threes_ends_on_its_target_exactly_and_at_once() {
    for game in matches(Variant::FivesAndThrees) {
        let Some(target) = game.rules().target else { continue };
        let last = game.hands().last().unwrap();
        assert_eq!(
            (game.scores().into_iter().max(), result(last).ending),
            (Some(target), Ending::Target)
        );
        assert!(last.turns().last().unwrap().points > 0);
    }
}

#[test]
fn the_first_four_puerto_rican_hands_add_their_bonus_and_a_tie_uses_one_up() {
    let rules = Rules {
        variant: Variant::PuertoRican,
        players: 4,
        options: Default::default(),
        target: Some(5000),
    };
    let mut ties = 0;
    for seed in 0..120 {
        let mut game = Match::new(Start::new(rules)).unwrap();
        for (hand, expected) in [100, 75, 50, 25, 0].into_iter().enumerate() {
            let mut deal = [seed; 32];
            deal[0] = hand as u8;
            game.deal(game.next_deal(deal)).unwrap();
            while let Some(&mv) = game.legal_moves().first() {
                game.play(mv).unwrap();
            }
            let result = result(&game.hands()[hand]);
            ties += usize::from(result.winner.is_none());
            assert_eq!(
                result.bonuses[0].map_or(0, |it| it.points),
                result.winner.map_or(0, |_| expected)
            );
        }
    }
    assert!(ties > 0);
}

#[test]
fn a_dominican_hand_is_played_out_though_a_pass_has_reached_the_target() {
    let mut played_on = 0;
    play_matches(Variant::Dominican, 300, |game, _| {
        let reached = game.scores().into_iter().max() >= game.rules().target.or(Some(u32::MAX));
        played_on += usize::from(reached && game.turn().is_some() && game.outcome().is_none());
    });
    assert!(played_on > 0);
}

#[test]
fn two_ends_come_to_the_same_only_if_every_later_score_does() {
    let (mut alike, mut unlike) = (0, 0);
    for variant in [Variant::Block, Variant::AllFives, Variant::FivesAndThrees, Variant::Brazilian]
    {
        play_matches(variant, 20, |game, _| {
            let (round, moves) = (*game.hands().last().unwrap().round(), game.legal_moves());
            for [one, other] in moves.windows(2).map(|pair| [pair[0], pair[1]]) {
                let future = |mv: Move| {
                    let after = pipseed_test_support::after(&round, mv);
                    let reply = |reply: Move| {
                        (reply.tile(), pipseed_test_support::after(&after, reply).scores())
                    };
                    let mut replies: Vec<_> = after.legal_moves().into_iter().map(reply).collect();
                    replies.sort();
                    (after.scores(), replies)
                };
                if round.board().comes_to_the_same(one, other) {
                    assert_eq!(future(one), future(other), "{one} and {other} in {round:?}");
                    alike += 1;
                } else {
                    unlike += usize::from(one.tile() == other.tile());
                }
            }
        });
    }
    assert!(alike > 50 && unlike > 50);
}

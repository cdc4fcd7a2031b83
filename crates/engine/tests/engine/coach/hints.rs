use std::collections::HashSet;
use std::mem::discriminant;

use pipseed_engine::Budget;
use pipseed_engine::coach::hint::{HintReason, hint, reason};
use pipseed_rules::ayo::{Ayo, Pit, opponent};
use pipseed_rules::dominoes::{self, Match};
use pipseed_rules::game::{Game, Seat};
use pipseed_rules::games::{Move, RuleSet, View};
use pipseed_test_support::{
    after, draw_table, legal_moves, people, play, random_table, rng, seat, step,
};

/// What a move captures, counted from the scores and not, as the hint does, from events. `None` if
/// the game's end cleared the board.
fn gain(game: &Ayo, pit: Pit) -> Option<u8> {
    let next = after(game, pit);
    next.turn().map(|_| {
        next.board().score(game.board().owner(pit)) - game.board().score(game.board().owner(pit))
    })
}

fn gains(game: &Ayo, seat: Seat) -> Vec<Option<u8>> {
    game.legal_moves()
        .into_iter()
        .filter(|&pit| game.board().owner(pit) == seat)
        .map(|pit| gain(game, pit))
        .collect()
}

fn holds_in_ayo(reason: HintReason, game: &Ayo, pit: Pit) -> bool {
    let (mover, next) = (game.board().owner(pit), after(game, pit));
    let can_take = |game: &Ayo, seat, seeds| {
        gains(game, seat).iter().any(|gain| gain.is_none_or(|gain| gain >= seeds))
    };
    match reason {
        HintReason::OnlyMove => game.legal_moves() == [pit],
        HintReason::Wins => next.board().score(mover) >= 25,
        HintReason::Captures(seeds) => {
            seeds > 0 && gain(game, pit).is_none_or(|gain| gain == seeds)
        }
        HintReason::Feeds(seat) => seat == opponent(mover) && game.board().in_row(seat) == 0,
        HintReason::Stops(seat, seeds) => {
            gains(&next, seat).iter().all(|gain| gain.is_none_or(|gain| gain == 0))
                && game
                    .legal_moves()
                    .into_iter()
                    .any(|other| can_take(&after(game, other), seat, seeds))
        }
        HintReason::Prepares(seeds) => {
            next.legal_moves().into_iter().all(|reply| can_take(&after(&next, reply), mover, seeds))
        }
        other => other == HintReason::LooksBest,
    }
}

/// Whether a hint's reason is true of the real hands, which the hint never saw.
fn holds_in_dominoes(reason: HintReason, game: &Match, mv: dominoes::Move) -> bool {
    let (mover, next) = (game.turn().unwrap(), after(game, mv));
    let hand = next.hands().last().unwrap();
    let (round, held) = (hand.round(), hand.round().held_by(mover));
    let shows = |pips| round.board().ends().iter().any(|(_, end)| end == pips);
    let with = |seat, pips| {
        round.held_by(seat).iter().filter(|tile| tile.other_half(pips).is_some()).count()
    };
    match reason {
        HintReason::OnlyMove => game.legal_moves() == [mv],
        HintReason::GoesOut => held.is_empty(),
        HintReason::Scores(points) => points > 0 && hand.turns().last().unwrap().points == points,
        HintReason::Lacks(seat, pips) => {
            shows(pips)
                && with(seat, pips) == 0
                && game.rules().side_of(seat) != game.rules().side_of(mover)
        }
        HintReason::Keeps(pips, tiles) => shows(pips) && with(mover, pips) == tiles,
        HintReason::Double => mv.tile().unwrap().is_double(),
        HintReason::Heaviest => held.iter().all(|tile| tile.pips() <= mv.tile().unwrap().pips()),
        other => other == HintReason::LooksBest,
    }
}

#[test]
fn every_kind_of_reason_comes_up_and_is_always_true() {
    let mut kinds = HashSet::new();
    for (rule_set, seed) in RuleSet::all().flat_map(|rules| (0..6).map(move |seed| (rules, seed))) {
        let mut rng = rng(seed);
        let mut table = random_table(rule_set, &mut rng);
        let mut asked = vec![];
        while !table.is_over() {
            let view = table.view(table.turn()).game;
            asked.extend(
                legal_moves(&table)
                    .into_iter()
                    .map(|mv| (view.present(), mv, reason(&view, mv).unwrap())),
            );
            step(&mut table, &mut rng);
        }
        for (moment, mv, reason) in asked {
            let holds = match (table.view(None).game, mv) {
                (View::Ayo(game), Move::Ayo(pit)) => {
                    holds_in_ayo(reason, &game.rounds()[moment.hand].rewound(moment.moves), pit)
                }
                (View::Dominoes(view), Move::Dominoes(mv)) => {
                    let played = &view.past().hands()[moment.hand];
                    let start = dominoes::Start {
                        scores: played.opening().scores().to_vec(),
                        stakes: played.opening().stakes(),
                        ..view.past().start().clone()
                    };
                    let mut game = Match::new(start).unwrap();
                    game.deal(played.deal().clone()).unwrap();
                    played.turns()[..moment.moves]
                        .iter()
                        .for_each(|turn| game = after(&game, turn.mv));
                    holds_in_dominoes(reason, &game, mv)
                }
                _ => false,
            };
            assert!(holds, "{rule_set}, seed {seed}, {moment:?}: {mv} {reason:?}");
            kinds.insert(discriminant(&reason));
        }
    }
    assert_eq!(kinds.len(), 13);
}

#[test]
fn a_hint_in_dominoes_is_the_same_however_the_hidden_tiles_lie() {
    let own = "6-6 6-4 5-4 4-3 2-1 5-0 3-3";
    let hints = ["6-5 5-5 4-4 5-2 2-0 3-0 1-1", "6-5 0-0 1-0 2-2 3-1 6-1 6-2"].map(|other| {
        let mut table = draw_table([own, other], "", "", people(2));
        play(&mut table, "6-6 6-5L");
        assert_eq!(
            hint(&table.view(Some(seat(1))).game, &Budget::of_nodes(100), &mut rng(1)),
            None
        );
        hint(&table.view(Some(seat(0))).game, &Budget::of_nodes(3000), &mut rng(1)).unwrap()
    });
    assert_eq!(hints[0], hints[1]);
}

//! Ayo's house rules, rounds, and an end by agreement.

use pipseed_rules::ayo::{Ayo, Frame, Pit, Rules, Start};
use pipseed_rules::game::{Game, Outcome, Side, Silent};
use pipseed_rules::games::{self, View};
use pipseed_rules::record::{self, Games};
use pipseed_rules::table::{Name, Refusal, Table};
use pipseed_test_support::{OPENING, people, play, random_options, rng, seat, step};
use rand::RngExt;
use rand::seq::IndexedRandom;

fn in_rounds(position: &str, south_pits: u8, rounds: u8) -> Start {
    let start = Start::new(Rules::Jerin, position.parse().unwrap());
    Start {
        options: "rounds".parse().unwrap(),
        south_pits: Some(south_pits),
        rounds: Some(rounds),
        ..start
    }
}

#[test]
fn every_house_rule_keeps_48_seeds_ends_and_is_rebuilt_by_its_events() {
    for (rules, seed) in
        Rules::ALL.into_iter().flat_map(|rules| (0..200).map(move |seed| (rules, seed)))
    {
        let rng = &mut rng(seed);
        let start = Start {
            rules,
            options: random_options(rng),
            ..in_rounds(OPENING, rng.random_range(1..=11), 3)
        };
        let mut game = Ayo::new(start).unwrap();
        while game.match_outcome().is_none() {
            _ = game.begin_round();
            let mut frame = Frame::new(*game.board());
            let events = game.play(*game.legal_moves().choose(rng).unwrap()).unwrap();
            events.into_iter().for_each(|event| frame.apply(event));
            assert_eq!(frame, Frame::new(*game.board()));
            assert_eq!(game.board().pits().iter().sum::<u8>(), game.board().in_play());
            assert!(game.moves().len() < 2000 && game.rounds().len() <= 3, "{start:?}");
        }
        assert_eq!(
            serde_json::from_value::<Ayo>(serde_json::to_value(&game).unwrap()).unwrap(),
            game
        );
    }
}

#[test]
fn winnings_fill_pits_in_sowing_order_rounded_toward_those_held_before() {
    for (south_seeds, held, owned) in
        [(28, 6, "ABCDEFa"), (16, 6, "CDEF"), (26, 6, "ABCDEF"), (26, 8, "ABCDEFa"), (2, 3, "F")]
    {
        let over = format!("0-0-0-0-0-0-0-0-0-0-0-0-{south_seeds}-{}-S", 48 - south_seeds);
        let mut game = Ayo::new(in_rounds(&over, held, 3)).unwrap();
        game.begin_round().unwrap();
        assert_eq!(game.board().row(seat(0)).map(Pit::letter).collect::<String>(), owned);
        assert_eq!((game.board().pits(), game.turn()), ([4; 12], Some(seat(1))));
    }
}

#[test]
fn a_match_is_won_by_every_pit_or_by_the_most_after_its_last_round() {
    let won = |side| Some(Outcome::Won(Side(seat(side))));
    for (seeds, rounds, outcome) in [
        ("48-0", 3, won(0)),
        ("0-48", 3, won(1)),
        ("44-4", 3, None),
        ("20-28", 1, won(1)),
        ("26-22", 1, Some(Outcome::Drawn)),
    ] {
        let game =
            Ayo::new(in_rounds(&format!("0-0-0-0-0-0-0-0-0-0-0-0-{seeds}-S"), 6, rounds)).unwrap();
        assert_eq!(
            (game.match_outcome(), game.next_round().is_some()),
            (outcome, outcome.is_none()),
            "{seeds}"
        );
    }
}

#[test]
fn an_agreed_end_gives_each_their_own_row_and_survives_a_save_and_a_record() {
    let mut table = Table::new(games::Start::Ayo(in_rounds(OPENING, 7, 2)), people(2)).unwrap();
    play(&mut table, "a");
    let View::Ayo(mut before) = table.view(None).game else { unreachable!() };
    let expected = [0, 1]
        .map(|it| u32::from(before.board().score(seat(it)) + before.board().in_row(seat(it))));
    table.agree_to_end().unwrap();
    assert_eq!(table.view(None).game.scores(), expected);
    assert!(table.awaits_round() && table.undo(seat(0)) == Err(Refusal::CannotUndo));
    before.agree_to_end(&mut Silent).unwrap();
    assert!(before.agree_to_end(&mut Silent).is_err());
    (0..3).for_each(|_| step(&mut table, &mut rng(1)));
    table.flag().unwrap();

    let view = table.view(None);
    assert_eq!(
        serde_json::from_value::<Table>(serde_json::to_value(&table).unwrap()).unwrap(),
        table
    );
    let text = record::write(&view, &[]);
    assert!(
        text.contains("[Agreed \"yes\"]")
            && text.contains("[Flagged ")
            && !text.contains("Resigned"),
        "{text}"
    );
    let read = Games::after(0, text.as_bytes()).unwrap().next_game().unwrap().unwrap().unwrap();
    let read = read.table(|_| Name::known("Nobody")).view(None);
    assert_eq!((read.game, read.resigned, read.flagged), (view.game, view.resigned, true));
}

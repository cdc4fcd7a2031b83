//! How a referee on one device differs from a host's.

use pipseed_rules::games::{RuleSet, Start};
use pipseed_rules::table::Table;
use pipseed_session::host::{Effect, Host, Input};
use pipseed_session::message::Request;
use pipseed_session::{Command, Now, Referee};
use pipseed_test_support::{OPENING, jerin, legal_moves, people, play, random_table, rng, seat};

fn table(referee: &Referee) -> &Table {
    referee.room().table.as_ref().unwrap()
}

#[test]
fn a_move_is_taken_back_without_asking_the_other_player() {
    let mut played = jerin(OPENING, people(2));
    play(&mut played, "A");
    let revision = played.revision();
    let referee = Referee::on_one_device(played, [0; 32]);
    let mut host = Host::new(referee, Vec::new(), Now::default());
    let effects = host.handle(Input::Command(Command::AskTakeBack(revision)), Now::default());
    let Some(Effect::Save(saving)) = effects.last() else { panic!("{effects:?}") };
    assert_eq!(saving.room.table.as_ref().unwrap().view(None).game.moves(), []);
    assert!(saving.room.door.is_none() && saving.room.deals.is_empty());
}

#[test]
fn each_hand_waits_to_be_dealt_even_after_a_resume() {
    let rules: RuleSet = "block".parse().unwrap();
    let mut start = random_table(rules, &mut rng(1)).view(None).game.start();
    let Start::Dominoes(dominoes) = &mut start else { unreachable!() };
    dominoes.rules.target = Some(1000);
    let players = people(start.players());
    let mut saved = Table::new(start, players).unwrap();
    for hand in 1..=3 {
        let mut referee = Referee::on_one_device(saved, [hand; 32]);
        assert!(table(&referee).awaits_deal());
        referee.request(seat(0), Request::Ask(Command::NextHand));
        while let Some(turn) = table(&referee).turn() {
            let (revision, mv) = (table(&referee).revision(), legal_moves(table(&referee))[0]);
            assert!(referee.request(turn, Request::Ask(Command::Play { revision, mv })));
        }
        saved = table(&referee).clone();
        assert_eq!(saved.view(None).game.deals().made, usize::from(hand));
    }
}

#[test]
fn undoing_again_and_again_gains_no_time_even_after_a_resume() {
    let mut saved = jerin(OPENING, people(2)).timed("0.2+5".parse().ok()).unwrap();
    for _ in 0..3 {
        ["A", "e"].into_iter().for_each(|pit| play(&mut saved, pit));
        let resumed = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
        let mut referee = Referee::on_one_device(resumed, [0; 32]);
        referee.request(seat(0), Request::Ask(Command::AskTakeBack(saved.revision())));
        saved = table(&referee).clone();
    }
    assert_eq!([0, 1].map(|it| saved.clock().unwrap().left(seat(it)).as_millis()), [12_000; 2]);
}

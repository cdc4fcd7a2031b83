//! Clocks and turn timers at a hosted table. The simulation has crashes and lag.

use std::time::Duration;

use pipseed_rules::game::{Outcome, Side};
use pipseed_rules::games::Start;
use pipseed_rules::table::{Clock, Level, Name, TableView};
use pipseed_session::message::Request;
use pipseed_session::{Referee, Room, Token};
use pipseed_test_support::{rng, seat};

const SECOND: Duration = Duration::from_secs(1);

/// Oware, with the guest to play after the host's first move.
fn table(time: &str, guest_animates: bool) -> Referee {
    let start = Start::usual("oware".parse().unwrap(), 2);
    let room = Room::new(start, Name::known("Host"), [None], &mut rng(1));
    let mut referee =
        Referee::new(Room { time: time.parse().ok(), auto_start: true, ..room }, [0; 32]).unwrap();
    referee.admit(Token([1; 16]), Some(Name::known("Guest"))).unwrap();
    if guest_animates {
        referee.request(seat(1), Request::Animate);
    }
    let revision = view(&referee).revision;
    referee.request(seat(0), Request::Play { revision, mv: "A".parse().unwrap() });
    referee.take_effects();
    referee
}

fn view(referee: &Referee) -> TableView {
    referee.snapshot(seat(1)).view.unwrap()
}

#[test]
fn running_out_on_a_clock_loses_and_is_saved() {
    let mut referee = table("1+0", false);
    referee.pass_time(59 * SECOND);
    assert_eq!((referee.time_to_deadline(), referee.take_effects().publish), (Some(SECOND), false));
    referee.pass_time(SECOND);
    let view = view(&referee);
    assert_eq!((view.flagged, view.outcome()), (true, Some(Outcome::Won(Side(seat(0))))));
    assert!(referee.take_effects().save && referee.time_to_deadline().is_none());
}

#[test]
fn a_turn_timer_gives_one_move_to_the_computer_at_easy_and_starts_again() {
    let mut referee = table("10", false);
    referee.pass_time(9 * SECOND);
    assert!(referee.computer_to_move().is_none());
    referee.pass_time(SECOND);
    let (level, seen) = referee.computer_to_move().unwrap();
    assert!(level == Level::Easy && referee.take_effects().publish);
    referee.computer_plays(seen.revision, "a".parse().unwrap());
    assert!(referee.computer_to_move().is_none() && !view(&referee).is_over());
    assert_eq!(referee.time_to_deadline(), Some(10 * SECOND));
}

#[test]
fn animation_and_up_to_a_second_of_lag_are_free() {
    let mut referee = table("10", true);
    referee.set_lag(seat(1), 5 * SECOND);
    assert_eq!(referee.time_to_deadline(), Some(11 * SECOND + Clock::ANIMATION));
    referee.pass_time(Clock::ANIMATION + 3 * SECOND);
    assert_eq!(view(&referee).clock.unwrap().left(seat(1)), 8 * SECOND);
}

#[test]
fn a_take_back_takes_the_increment_with_it_even_after_a_resume() {
    let mut referee = table("0.2+5", false);
    for _ in 0..3 {
        let saved = serde_json::to_string(referee.room()).unwrap();
        referee = Referee::new(serde_json::from_str(&saved).unwrap(), [0; 32]).unwrap();
        referee.admit(Token([1; 16]), Some(Name::known("Guest"))).unwrap();
        let revision = view(&referee).revision;
        referee.request(seat(0), Request::AskTakeBack { revision });
        referee.request(seat(1), Request::AnswerTakeBack { revision, accept: true });
        let TableView { revision, clock, game, .. } = view(&referee);
        assert_eq!((game.moves().len(), clock.unwrap().left(seat(0))), (0, 12 * SECOND));
        referee.request(seat(0), Request::Play { revision, mv: "A".parse().unwrap() });
    }
}

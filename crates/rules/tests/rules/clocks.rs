use std::time::Duration;

use pipseed_rules::games::Start;
use pipseed_rules::table::{Refusal, Table, TableError, TimeControl, TimeError};
use pipseed_test_support::{OPENING, jerin, people, play, seat};

fn left(table: &Table) -> [u128; 2] {
    [0, 1].map(|it| table.clock().unwrap().left(seat(it)).as_millis())
}

#[test]
fn time_controls_are_read_as_people_write_them_and_written_back() {
    for (typed, written) in
        [("15+5", "15+5"), (" 15 + 5 ", "15+5"), ("0.5+0.25", "0.5+0.25"), ("10", "10+0")]
    {
        assert_eq!(TimeControl::clock(typed).unwrap().to_string(), written);
    }
    for bad in ["", "0+5", "-1+0", "15+", "15+-1", "nan+1", "inf+0", "1e30+0", "15+3601", "a+b"] {
        assert_eq!(TimeControl::clock(bad), Err(TimeError::Clock), "{bad}");
    }
    assert_eq!("30".parse(), Ok(TimeControl::TurnTimer(30_000)));
    assert_eq!(TimeControl::turn_timer("0"), Err(TimeError::TurnTimer));
}

#[test]
fn a_clock_charges_the_mover_and_an_undo_takes_its_increment_and_gives_no_time_back() {
    let mut table = jerin(OPENING, people(2)).timed("1+5".parse().ok()).unwrap();
    table.pass_time(Duration::from_secs(8));
    play(&mut table, "A");
    table.pass_time(Duration::from_secs(2));
    assert_eq!(left(&table), [57_000, 58_000]);
    table.undo(seat(0)).unwrap();
    let saved: Table = serde_json::from_value(serde_json::to_value(&table).unwrap()).unwrap();
    assert_eq!((left(&saved), left(&table.rematch())), ([52_000, 58_000], [60_000; 2]));
}

#[test]
fn a_move_whose_increment_has_been_spent_cannot_be_taken_back() {
    let mut table = jerin(OPENING, people(2)).timed("0.2+5".parse().ok()).unwrap();
    ["A", "e"].into_iter().for_each(|pit| play(&mut table, pit));
    table.pass_time(Duration::from_millis(11_999));
    assert!(table.can_undo(seat(0)));
    table.pass_time(Duration::from_millis(1));
    assert_eq!((table.can_undo(seat(0)), table.undo(seat(0))), (false, Err(Refusal::CannotUndo)));
    assert_eq!(left(&table), [5_000, 17_000]);
    table.undo(seat(1)).unwrap();
    assert_eq!(left(&table), [5_000, 12_000]);
}

#[test]
fn each_round_starts_the_clock_afresh() {
    let Start::Ayo(mut start) = Start::usual("jerin".parse().unwrap(), 2) else { unreachable!() };
    start.options = "rounds".parse().unwrap();
    let mut table =
        Table::new(Start::Ayo(start), people(2)).unwrap().timed("1+0".parse().ok()).unwrap();
    table.pass_time(Duration::from_secs(8));
    table.agree_to_end().unwrap();
    table.begin_round().unwrap();
    assert_eq!(left(&table), [60_000; 2]);
}

#[test]
fn dominoes_can_have_a_turn_timer_but_no_clock() {
    let table = Table::new(Start::usual("draw".parse().unwrap(), 2), people(2)).unwrap();
    assert!(table.clone().timed("30".parse().ok()).is_ok());
    assert_eq!(table.timed("5+3".parse().ok()), Err(TableError::Clock));
}

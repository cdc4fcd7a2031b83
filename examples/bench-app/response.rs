//! How soon a tap is answered, and what a frame costs.

use std::time::Duration;

use pipseed_rules::ayo::{self, Ayo, Event, Rules};
use pipseed_rules::dominoes::{Hand, Move, Variant};
use pipseed_rules::game::Game;
use pipseed_rules::games::Start;
use pipseed_rules::table::{self, Level, Table};
use pipseed_test_support::{OPENING, against_computer, ayo_start, people, rng};
use rand::seq::IndexedRandom;

use crate::figures::{REST, processor_time, report, report_rest};
use crate::labels::Labelled;
use crate::player::{Player, pause};
use crate::tables::{about_to_end, has_four_arms, is_long};

const ROUNDS: usize = 3;
const TOUR: &str = "Learn, Games, Settings, Play, Play Dominoes, Back, Play Ayò Ọlọ́pọ́n, Start, Menu, Close, \
    How to play, Close, Back, Host a table, Back, Join a table, Back";

pub fn measure() {
    Player::run(async |player| {
        between_screens(player).await;
        against_master(player).await;
        report("frames of a long relay", &long_relay(player).await);
        report("frames of a full line being refitted", &refits(player).await);
        let (process, before) = (std::process::id(), processor_time(std::process::id()));
        pause(REST.as_millis() as u64).await;
        report_rest("after all that", process, before);
    });
}

async fn between_screens(player: &Player) {
    let mut taps = Vec::new();
    for label in (0..ROUNDS).flat_map(|_| TOUR.split(", ")) {
        taps.push((player.tap(label).await, label));
        // Sooner, a tap near the last would be ignored as half of a double tap.
        pause(450).await;
    }
    report("taps between screens", &taps.iter().map(|tap| tap.0).collect::<Vec<_>>());
    taps.sort();
    println!("  the slowest: {:.1?}", &taps[taps.len() - 8..]);
}

/// Master thinks for 600 ms from the moment of a move, in which two more taps are made.
async fn against_master(player: &Player) {
    let players = vec![people(1).remove(0), table::Player::computer(Level::Master)];
    player.open(Table::new(ayo_start(Rules::OwareAbapa, OPENING), players).unwrap()).await;
    let (mut moves, mut meanwhile) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        moves.push(player.tap(&player.live("Pit ")[0]).await);
        meanwhile.extend([player.tap("Menu").await, player.tap("Close").await]);
        while player.live("Pit ").is_empty() {
            player.key(' ');
            pause(200).await;
        }
    }
    report("taps that make a move", &moves);
    report("taps while the computer thinks", &meanwhile);
}

/// The move that sows most in 200 random games of Ayoayo.
async fn long_relay(player: &Player) -> Vec<Duration> {
    let (rng, rules, mut moves) = (&mut rng(0), Rules::Ayoayo, Vec::new());
    for _ in 0..200 {
        let mut game = Ayo::new(ayo::Start::new(rules, OPENING.parse().unwrap())).unwrap();
        while let Some(&pit) = game.legal_moves().choose(rng) {
            let (position, events) = (game.position(), game.play(pit).unwrap());
            let drops = events.iter().filter(|event| matches!(event, Event::Dropped { .. }));
            moves.push((drops.count(), position, pit));
        }
    }
    let (_, position, pit) = moves.into_iter().max_by_key(|mv| mv.0).unwrap();
    player.open(Table::new(Start::Ayo(ayo::Start::new(rules, position)), people(2)).unwrap()).await;
    player.tap(&format!("Pit {pit}")).await;
    pause(10_000).await;
    player.frames()
}

/// Lines of 24 tiles or more are zoomed, fitted again, and given their last tile.
async fn refits(player: &Player) -> Vec<Duration> {
    let lines = [
        (Variant::Draw, is_long as fn(&Hand) -> bool),
        (Variant::AllFives, is_long),
        (Variant::AllFives, has_four_arms),
    ];
    let mut frames = Vec::new();
    for (variant, wanted) in lines {
        let (table, last) = about_to_end(variant, against_computer(), wanted);
        let Move::Lay(tile, end) = last else { unreachable!("these lines end with a tile") };
        player.open(table).await;
        player.forget_frames();
        for key in "+0++0u0".chars() {
            player.key(key);
            pause(450).await;
        }
        frames.extend(player.frames());
        player.tap(&format!("Tile {tile}")).await;
        pause(450).await;
        frames.extend(player.frames());
        for end in player.live(["Left end", "Right end", "Upper arm", "Lower arm"][end as usize]) {
            player.tap(&end).await;
        }
        pause(1500).await;
        frames.extend(player.frames());
        assert!(player.shows("Next hand"));
    }
    frames
}

//! The ratings, and who is next to play. They are counted from the saved games.

use std::fmt::Write;
use std::rc::Rc;

use pipseed_engine::coach::rating::{self, FIRST, GameKind, RatedGame, Standing};
use pipseed_rules::table::{Character, Name};
use pipseed_store::{Save, counted};
use slint::{ModelRc, VecModel};

use crate::app::shared::action::Route;
use crate::app::shared::choices::unnamed;
use crate::app::shared::context::Context;
use crate::app::shared::models::{int, nth};
use crate::app::ui::{Ladder, Opponent, RatingRow, Screen};

/// A rating that is less sure than this is shown with a question mark.
const SETTLED_DEVIATION: f64 = 110.0;
const GAMES_IN_A_GRAPH: usize = 100;
/// The least that a graph spans, in points.
const LEAST_SPAN: f32 = 100.0;

pub struct LadderScreen {
    cx: Rc<Context>,
    /// In the order that they were played.
    games: Vec<RatedGame>,
}

impl LadderScreen {
    pub fn new(cx: Rc<Context>) -> Self {
        on!(cx, Ladder.on_play, |ladder, opponent, dominoes| {
            let opponent = nth(Character::ALL, opponent);
            ladder.cx.go(Route::SuggestGame { dominoes, rules: None, opponent })
        });
        let opponent = |character: Character| Opponent {
            name: character.name().into(),
            ayo: GameKind::Ayo.rating_of(character) as i32,
            dominoes: GameKind::Dominoes.rating_of(character) as i32,
        };
        cx.ui::<Ladder>().set_cast(ModelRc::from(Character::ALL.map(opponent)));
        let ladder = Self { cx, games: Vec::new() };
        ladder.show();
        ladder.count();
        ladder
    }

    /// Games are deleted only in the list of games, so the ratings are counted again on leaving it.
    pub fn follow(&self, left: Screen, entered: Screen) {
        if left == Screen::Games {
            self.count();
        }
        if entered == Screen::Ladder {
            self.show();
        }
    }

    fn count(&self) {
        let store = self.cx.disk.store().clone();
        let read = move || {
            let rated = |save: Save| {
                let view = save.summary().filter(|_| !save.helped)?;
                Some((save.played_at, RatedGame::of(&view)?))
            };
            let mut games: Vec<_> = counted(store.games()).filter_map(rated).collect();
            games.reverse();
            games.sort_by_key(|&(played_at, _)| played_at);
            games.into_iter().map(|(_, game)| game).collect()
        };
        self.cx.in_background(read, |ladder: &mut Self, games| {
            ladder.games = games.unwrap_or_default();
            ladder.show();
        });
    }

    /// Counts a game that has just ended, and says what it changed.
    pub fn add(&mut self, game: RatedGame) {
        let (kind, people) = (game.kind, game.people().map(self.known_as()).collect::<Vec<_>>());
        self.games.push(game);
        let standings = self.show();
        let changed = standings.iter().filter(|it| it.kind == kind && people.contains(&it.name));
        let changes = changed.filter_map(|standing| {
            let [before, now] = standing.history.last_chunk()?.map(|rating| rating.round() as i32);
            let name = if people.len() > 1 { format!("{} ", standing.name) } else { String::new() };
            Some(format!("{name}{now}\u{A0}({:+})", now - before).replace("(-", "(−"))
        });
        self.cx.ui::<Ladder>().set_changes(changes.collect::<Vec<_>>().join(" · ").into());
    }

    pub fn show(&self) -> Vec<Standing> {
        let (ladder, owner) = (self.cx.ui::<Ladder>(), self.owner());
        let standings = rating::standings(&self.games, self.known_as());
        let next = |kind: GameKind| {
            let own = standings.iter().find(|it| (it.kind, &it.name) == (kind, &owner));
            kind.next_opponent(own.map_or(FIRST, |it| it.rating).rating) as i32
        };
        ladder.set_next(ModelRc::from(GameKind::ALL.map(next)));
        let rows = |kind| {
            ModelRc::new(
                standings.iter().filter(|it| it.kind == kind).map(row).collect::<VecModel<_>>(),
            )
        };
        ladder.set_ratings(ModelRc::from(GameKind::ALL.map(rows)));
        standings
    }

    fn owner(&self) -> Name {
        self.cx.settings().own_name().cloned().unwrap_or_else(|| unnamed(0, &self.cx.ui()))
    }

    /// The first player of a set-up is the device's owner, named or not.
    fn known_as(&self) -> impl Fn(&Name) -> Name + use<> {
        let (owner, nameless) =
            (self.owner(), [unnamed(0, &self.cx.ui()), Name::known("Player 1")]);
        move |name| if nameless.contains(name) { owner.clone() } else { name.clone() }
    }
}

fn row(Standing { name, rating, history, .. }: &Standing) -> RatingRow {
    let shown = &history[history.len().saturating_sub(GAMES_IN_A_GRAPH + 1)..];
    let low = shown.iter().copied().fold(f32::MAX, f32::min);
    let high = shown.iter().copied().fold(low + LEAST_SPAN, f32::max);
    let mut graph = String::new();
    for (index, rating) in shown.iter().enumerate() {
        let (x, y) =
            (index as f32 / (shown.len() - 1).max(1) as f32, (high - rating) / (high - low));
        _ = write!(graph, "{} {x} {y} ", if index == 0 { 'M' } else { 'L' });
    }
    RatingRow {
        name: name.as_str().into(),
        rating: rating.rating.round() as i32,
        settled: rating.deviation <= SETTLED_DEVIATION,
        games: int(history.len() - 1),
        graph: graph.into(),
        low: low.round() as i32,
        high: high.round() as i32,
    }
}

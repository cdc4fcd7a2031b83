//! Looking back at earlier moves, and playing on from one of them in a new game.

use std::cmp::Ordering;

use pipseed_rules::game::Seat;
use pipseed_rules::games::{Moment, State, View};
use pipseed_rules::table::{Control, Name, Player, Table, name_computers};
use slint::ComponentHandle;

use super::state::PlayState;
use super::{PlayScreen, Stage, names};
use crate::app::action::Action;
use crate::app::choices::unnamed;
use crate::app::context::Context;
use crate::app::models::{self, int};
use crate::app::records::word_table_error;
use crate::app::ui::{AppWindow, ForkSeat, History, Screen, ToastKind};

impl PlayScreen {
    pub(super) fn moment(&self) -> Moment {
        self.past.as_ref().map_or_else(|| self.stage.moment(), |(moment, _)| *moment)
    }

    pub(super) fn show_history(&self, state: &PlayState, window: &AppWindow) {
        let (game, moment) = (&state.view.game, self.moment());
        let history = window.global::<History>();
        history.set_looking_back(self.past.is_some());
        history.set_of_record(self.kept().is_some());
        let comments = self.kept().map(|game| match &self.branch {
            Some(branch) => game.comments_on(branch.from, &branch.line),
            None => game.comments_at(moment).collect(),
        });
        let comments = comments.into_iter().flatten().map(Into::into);
        models::update(&history.get_comments(), comments, |model| history.set_comments(model));
        history.set_finished(state.view.is_over());
        history.set_moves_shown(int(moment.moves));
        history.set_can_go_back(moment > Moment::default());
        let at_the_end =
            state.view.is_over() && state.view.resigned.is_none() && moment >= game.present();
        let forkable = self.forkable(state).filter(|_| !at_the_end || self.branch.is_some());
        history.set_can_fork(forkable.is_some());
        // Finding the seat replays the game, so it is not done for each frame of a game in play.
        let is_browsing = self.past.is_some() || self.branch.is_some() || self.kept().is_some();
        if let Some(game) = forkable.filter(|_| is_browsing) {
            let from = self.branch.as_ref().map_or(moment, |branch| branch.from);
            let seat = seat_to_take(&game, from, &state.here);
            history.set_fork_name(names::of(&state.view, seat).into());
            history.set_fork_seat(match state.here[..] {
                [own] if own == seat => ForkSeat::Own,
                [_, ..] if !state.here.contains(&seat) => ForkSeat::Rival,
                _ => ForkSeat::Any,
            });
        }
        history.set_can_export(game.disclosed().is_some());
    }

    pub(super) fn connect_history(cx: &Context) {
        let count = |number: i32| usize::try_from(number).ok();
        on!(cx, History.on_back, |play| play.look_at(|game, now| game.before(now)));
        on!(cx, History.on_forward, |play| match play.branch {
            Some(_) => play.go_in_branch(|branch| branch.made() + 1),
            None => play.look_at(|game, now| Some(game.after(now))),
        });
        on!(cx, History.on_first, |play| play.look_at(|_, now| Some(Moment { moves: 0, ..now })));
        on!(cx, History.on_present, |play| play.look_at(|_, _| Some(Moment::LAST)));
        on!(cx, History.on_go_to_move, |play, moves| play
            .look_at(|_, now| Some(Moment { moves: count(moves)?, ..now })));
        on!(cx, History.on_go_to_hand, |play, hand| {
            play.look_at(|game, _| {
                count(hand).map(|hand| Moment { hand, moves: game.moves_in(hand) })
            })
        });
        on!(cx, History.on_fork, |play, alone| play.fork(alone));
    }

    pub(super) fn stop_looking_back(&mut self) {
        if self.past.take().is_some() {
            self.step();
            self.cx.refocus();
        }
    }

    pub(super) fn look_at(&mut self, wanted: impl FnOnce(&View, Moment) -> Option<Moment>) {
        let game = self.state().view.game;
        let Some(moment) = wanted(&game, self.moment()) else { return };
        if self.branch.is_some() {
            return self.go_in_branch(|branch| match moment.hand.cmp(&branch.from.hand) {
                Ordering::Less => 0,
                Ordering::Equal => moment.moves.saturating_sub(branch.from.moves),
                Ordering::Greater => usize::MAX,
            });
        }
        // What was played meanwhile is still to be shown, so the present is where the stage waits.
        if moment >= self.stage.moment().min(game.present()) {
            self.stop_looking_back();
            return;
        }
        self.timer.stop();
        self.past = Some((moment, Stage::looking_back(&game, moment)));
        self.draw();
        self.cx.refocus();
    }

    /// With `alone`, the person takes the seat that is to move, and the computer the rest.
    fn fork(&mut self, alone: bool) {
        self.leave_branch();
        let state = self.state();
        let Some(game) = self.forkable(&state) else { return };
        let (moment, sitting) = (self.moment(), state.view.players);
        let own = seat_to_take(&game, moment, &state.here);
        let players = if alone { self.alone_in(own, &sitting) } else { self.people(&sitting) };
        match Table::replayed_to(&game, moment, players) {
            Ok(table) => self.cx.ask(Action::PlayCopy(Box::new(table))),
            Err(why) => {
                self.cx.toasts.show(ToastKind::Refused, &word_table_error(&why, &self.cx.ui()))
            }
        }
    }

    /// The person at this device in seat `own`, under their own name, and the computer in the rest.
    fn alone_in(&self, own: Seat, sitting: &[Player]) -> Vec<Player> {
        let settings = self.cx.settings();
        let usual = sitting.iter().find_map(Player::shown_as);
        let usual = usual.unwrap_or(settings.opponent(self.cx.screen() == Screen::Dominoes));
        let mut players: Vec<_> =
            sitting.iter().map(|it| Player::of(it.shown_as().unwrap_or(usual))).collect();
        let mut people = [&sitting[own.index()]].into_iter().chain(sitting);
        let name = people.find(|player| player.control == Control::Here).map(|player| &player.name);
        let name = name.or(settings.own_name()).cloned().unwrap_or(unnamed(0, &self.cx.ui()));
        players[own.index()] = Player::new(name, Control::Here);
        name_computers(&mut players);
        players
    }

    /// A person in every seat. One who takes over from the computer does not take its name.
    fn people(&self, sitting: &[Player]) -> Vec<Player> {
        let is_free = |name: &Name| sitting.iter().all(|player| player.name != *name);
        let mut free_names = (1..=Seat::MAX).map(|at| unnamed(at, &self.cx.ui())).filter(is_free);
        let person = |player: &Player| {
            let is_computer = matches!(player.control, Control::Computer(_));
            let name = is_computer.then(|| free_names.next()).flatten();
            Player::new(name.unwrap_or(player.name.clone()), Control::Here)
        };
        sitting.iter().map(person).collect()
    }
}

/// The seat of a person who plays on against the computer: the one to move or, between hands, their own.
fn seat_to_take(game: &State, from: Moment, here: &[Seat]) -> Seat {
    game.at(from).turn().or(here.first().copied()).unwrap_or(Seat::FIRST)
}

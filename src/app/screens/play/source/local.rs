//! A game on this device: its referee, its computer player and its save.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use pipseed_engine::coach::rating::RatedGame;
use pipseed_engine::{Answer, Computer, DEFAULT_THINK_TIME};
use pipseed_rules::game::Seat;
use pipseed_rules::games::Variation;
use pipseed_rules::table::{Clock, Control, Table};
use pipseed_session::Referee;
use pipseed_session::message::{Notice, Request};
use pipseed_store::{Save, Saved, Slot};
use rand::SeedableRng;
use rand::rngs::ChaCha20Rng;

use super::revealed::{LocalSeats, RevealedSeat};
use crate::app::screens::play::PlayScreen;
use crate::app::screens::play::state::{PlayState, PlayerAction};
use crate::app::shared::action::Action;
use crate::app::shared::context::Context;
use crate::app::ui::ToastKind;
use crate::platform::in_background;

pub struct LocalGame {
    cx: Rc<Context>,
    referee: Referee,
    computer: Computer,
    slot: Arc<Slot>,
    /// As it was last written.
    save: Save,
    revealed: RevealedSeat,
}

impl LocalGame {
    pub fn begin(cx: Rc<Context>, table: Table, copied_moves: Option<usize>) -> Self {
        let slot = Arc::new(cx.disk.store().create());
        let save = Save { copied_moves, ..Save::now(Saved::Local(table.clone())) };
        let mut game = Self::resume(cx, table, slot, save);
        game.referee.deal_next_hand();
        game.referee.changed();
        game.apply_effects();
        game
    }

    pub fn resume(cx: Rc<Context>, table: Table, slot: Arc<Slot>, save: Save) -> Self {
        let events = cx.events.clone();
        let deliver = move |answer| events.post(|play: &mut PlayScreen| play.take_answer(answer));
        let mut game = Self {
            cx,
            referee: Referee::on_one_device(table, rand::random()),
            computer: Computer::new(DEFAULT_THINK_TIME, in_background, deliver),
            slot,
            save,
            revealed: RevealedSeat::default(),
        };
        game.follow_turn();
        game
    }

    pub fn state(&self, resting: bool) -> PlayState {
        let table = self.table();
        PlayState {
            can_undo: self.undoer().is_some_and(|seat| table.can_undo(seat)),
            hints: true,
            helped: self.save.helped,
            order: table.order().to_vec(),
            ..self.revealed.state(self.local_seats(), resting, |seat| table.view(seat))
        }
    }

    /// True if there is something new to show. The screen offers only what is legal, so a refusal
    /// means a stale or doubled request, and is ignored.
    pub fn request(&mut self, action: PlayerAction) -> bool {
        let (turn, revision) = (self.table().turn(), self.table().revision());
        // Anyone might have pressed these, so the tiles are covered again.
        let covers =
            matches!(action, PlayerAction::Undo | PlayerAction::NextHand | PlayerAction::Rematch);
        match action {
            PlayerAction::Play(revision, mv) => self.ask(turn, Request::Play { revision, mv }),
            PlayerAction::Resign(seat) => self.ask(Some(seat), Request::Resign),
            PlayerAction::OfferEnd(seat) => self.ask(Some(seat), Request::OfferEnd { revision }),
            PlayerAction::Undo => {
                let was_over = self.table().is_over();
                self.ask(self.undoer(), Request::AskTakeBack { revision });
                if was_over && !self.table().is_over() {
                    self.start_new_save(Some(self.table().view(None).game.moves().len()));
                    self.cx.toasts.show(ToastKind::CopyBegun, "");
                }
                self.save.helped |= self.table().revision() != revision;
                let present = self.table().view(None).game.present();
                self.save.variations.retain(|variation| variation.from <= present);
            }
            PlayerAction::Arrange(hand) => self.referee.arrange(&hand),
            PlayerAction::NextHand => self.referee.deal_next_hand(),
            PlayerAction::Rematch => {
                self.referee.request(Seat::FIRST, Request::Rematch);
                if self.table().revision() != revision {
                    self.start_new_save(None);
                    self.referee.deal_next_hand();
                }
            }
            PlayerAction::Uncover => {
                self.revealed = RevealedSeat(self.local_seats().to_move());
                return true;
            }
        }
        let changed = self.apply_effects();
        if changed && covers {
            self.revealed = RevealedSeat::default();
        }
        changed
    }

    /// True if the computer has moved.
    pub fn take_answer(&mut self, answer: Answer) -> bool {
        let Some(choice) = self.computer.accept(answer) else { return false };
        if let Some(panic) = choice.failure {
            self.cx.toasts.internal(panic);
        }
        self.referee.computer_plays(choice.revision, choice.mv);
        self.apply_effects()
    }

    /// True if that has ended the game.
    pub fn pass_time(&mut self, time: Duration) -> bool {
        self.referee.pass_time(time);
        self.follow_turn();
        self.apply_effects()
    }

    pub fn clock(&self) -> Option<Clock> {
        self.table().clock()
    }

    /// Saves the time that this turn has used, which is otherwise saved only with its move.
    pub fn save_clock(&mut self) {
        if self.clock().is_some() && self.table().turn().is_some() {
            self.save();
        }
    }

    /// The computer thinks only on its turn, and while the app is in sight.
    pub fn follow_turn(&mut self) {
        let turn = self.referee.computer_to_move().filter(|_| self.cx.visible.get());
        self.computer.follow(turn, |_| ChaCha20Rng::from_seed(rand::random()));
    }

    /// The finished game keeps its own.
    fn start_new_save(&mut self, copied_moves: Option<usize>) {
        self.slot = Arc::new(self.cx.disk.store().create());
        self.save = Save { copied_moves, ..Save::now(Saved::Local(self.table().clone())) };
    }

    pub fn variations(&self) -> &[Variation] {
        &self.save.variations
    }

    /// Saving variations must not change `played_at`, which orders rated games.
    pub fn keep_variations(&mut self, variations: Vec<Variation>) {
        self.save.variations = variations;
        self.cx.save_game(self.slot.clone(), self.save.clone());
    }

    /// Whether the game is under way, and will count toward a rating.
    pub fn is_rated(&self) -> bool {
        self.save.counts() && !self.save.helped && !self.table().is_over()
    }

    pub fn mark_helped(&mut self) {
        if !self.table().is_over() && !std::mem::replace(&mut self.save.helped, true) {
            self.save();
        }
    }

    fn ask(&mut self, seat: Option<Seat>, request: Request) {
        if let Some(seat) = seat {
            self.referee.request(seat, request);
        }
    }

    /// True if the table has changed.
    fn apply_effects(&mut self) -> bool {
        let effects = self.referee.take_effects();
        if effects.notices.iter().any(|(_, notice)| *notice == Notice::EndDeclined) {
            self.cx.toasts.show(ToastKind::EndDeclined, "");
        }
        if effects.save {
            self.save();
            self.follow_turn();
        }
        effects.save
    }

    fn save(&mut self) {
        let was_over = matches!(&self.save.game, Saved::Local(table) if table.is_over());
        let now = Save::now(Saved::Local(self.table().clone()));
        self.save.game = now.game;
        if !was_over {
            self.save.played_at = now.played_at;
        }
        self.cx.save_game(self.slot.clone(), self.save.clone());
        if self.table().is_over() && !was_over && self.save.counts() && !self.save.helped {
            RatedGame::of(&self.table().view(None))
                .into_iter()
                .for_each(|it| self.cx.ask(Action::Rate(it)));
        }
    }

    fn table(&self) -> &Table {
        self.referee.room().table.as_ref().expect("a game on one device has no lobby")
    }

    fn local_seats(&self) -> LocalSeats {
        let table = self.table();
        let here = table.seats().filter(|&seat| table.control(seat) == Some(Control::Here));
        let is_shared = table.seats_here().count() > 1;
        LocalSeats {
            here: here.collect(),
            is_shared,
            turn: table.turn(),
            has_secrets: table.has_secrets(),
        }
    }

    fn undoer(&self) -> Option<Seat> {
        if self.local_seats().is_passed_around() {
            self.revealed.0
        } else {
            self.table().last_person_to_move()
        }
    }
}

impl Drop for LocalGame {
    fn drop(&mut self) {
        self.save_clock();
    }
}

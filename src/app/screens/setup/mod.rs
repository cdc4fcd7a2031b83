//! The set-up screen.

mod offers;

use std::rc::Rc;

use pipseed_net::{HostConfig, Via};
use pipseed_rules::games::{RuleSet, Start};
use pipseed_rules::options::{Options, RuleOption};
use pipseed_rules::table::{Character, Name, NameError, Player, TimeControl};
use pipseed_session::Command;
use slint::{Model, ModelRc, VecModel};

use self::offers::Offers;
use crate::app::shared::action::{Action, Route};
use crate::app::shared::choices::{Choices, SeatKind, usual_targets};
use crate::app::shared::context::Context;
use crate::app::shared::convert::Convert;
use crate::app::shared::faults::word_table_error;
use crate::app::shared::models::int;
use crate::app::shared::relays;
use crate::app::shared::settings::Settings;
use crate::app::ui::{self, NameFault, RuleTraits, Screen, Setup};

const MAX_TYPED_TARGET: i32 = 9999;

/// How the player has chosen to get past a table's failing to open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HostRetry {
    None,
    AnyPort,
    TrustServer,
}

pub struct SetupScreen {
    cx: Rc<Context>,
    offers: Offers,
}

impl SetupScreen {
    pub fn new(cx: Rc<Context>) -> Self {
        on!(cx, Setup.on_open, |screen, dominoes, hosting| screen.open(dominoes, hosting));
        on!(cx, Setup.on_choose_offer, |screen, index| screen
            .offers
            .choose(index, &screen.cx.ui()));
        on!(cx, Setup.on_set_option, |screen, option, on| screen.set_option(option.convert(), on));
        on!(cx, Setup.on_save_rules, |screen, name| {
            name.parse().into_iter().for_each(|name| screen.offers.save(name, &screen.cx))
        });
        on!(cx, Setup.on_forget_rules, |screen| screen.offers.forget(&screen.cx));
        on!(cx, Setup.on_start, |screen| screen.start_game());
        on!(cx, Net.on_use_any_port, |screen| screen.host(HostRetry::AnyPort));
        on!(cx, Net.on_trust_server, |screen| screen.host(HostRetry::TrustServer));
        cx.ui::<Setup>()
            .on_traits_of(|rules, players, options| traits(&usual(rules, players), read(&options)));
        cx.ui::<Setup>().on_options_of(|rules, players| {
            let options = usual(rules, players).allowed_options().iter().map(Convert::convert);
            ModelRc::new(options.collect::<VecModel<_>>())
        });
        cx.ui::<Setup>().on_has(|options, option| read(&options).has(option.convert()));
        cx.ui::<Setup>().on_has_name(|offers, name| {
            name.parse().is_ok_and(|name: Name| offers.iter().any(|it| it.name == name.as_str()))
        });
        cx.ui::<Setup>().on_read_target(|text| {
            text.trim()
                .parse()
                .ok()
                .filter(|target| (1..=MAX_TYPED_TARGET).contains(target))
                .unwrap_or(-1)
        });
        cx.ui::<Setup>().on_check_name(|name| match name.parse::<Name>() {
            Ok(_) | Err(NameError::Empty) => NameFault::None,
            Err(NameError::TooLong) => NameFault::TooLong,
            Err(NameError::Control) => NameFault::NotText,
        });
        Self { cx, offers: Offers::default() }
    }

    pub fn set_likely(&mut self, rule_sets: Vec<RuleSet>) {
        self.offers.likely = rule_sets;
    }

    pub fn open(&mut self, dominoes: bool, hosting: bool) {
        let settings = self.cx.settings().clone();
        let Settings { ayo: for_ayo, dominoes: for_dominoes, hosted, .. } = &settings;
        let (own, other) = if dominoes { (for_dominoes, for_ayo) } else { (for_ayo, for_dominoes) };
        let is_this_game =
            |choices: &Choices| matches!(choices.rules, RuleSet::Dominoes(_)) == dominoes;
        let mut choices = match hosted.clone().filter(is_this_game) {
            _ if !hosting => own.clone(),
            hosted => hosted.unwrap_or_else(|| own.clone().for_guests()),
        };
        // A name typed for one game is good for the other.
        for (seat, other) in choices.seats.iter_mut().zip(&other.seats) {
            seat.name = seat.name.take().or_else(|| other.name.clone());
        }
        let setup = self.cx.ui::<Setup>();
        if self.cx.screen() == Screen::Setup {
            choices.seats[0].name = Choices::read(&setup).seats[0].name.take();
        }
        choices.show(&setup);
        self.offers.show(&choices, &self.cx);
        setup.set_hosting(hosting);
        if self.cx.screen() != Screen::Setup {
            self.cx.go(Screen::Setup);
        }
    }

    /// Fills the screen with a table's game, for the host to change.
    pub fn change(&mut self, start: &Start, time: Option<TimeControl>) {
        let (setup, choices) = (self.cx.ui::<Setup>(), Choices::of_table(start, time));
        choices.show(&setup);
        self.offers.show(&choices, &self.cx);
        setup.set_hosting(true);
    }

    /// Opens the set-up of a game against the computer. What is not given stays as it last was.
    pub fn suggest(&mut self, dominoes: bool, rules: Option<RuleSet>, opponent: Option<Character>) {
        self.open(dominoes, false);
        let last = Choices::read(&self.cx.ui());
        let (rules, opponent) = (rules.unwrap_or(last.rules), opponent.unwrap_or(last.opponent()));
        let choices = last.with_rule_set(rules).against(opponent);
        choices.show(&self.cx.ui());
        self.offers.show(&choices, &self.cx);
    }

    fn set_option(&self, option: RuleOption, on: bool) {
        let setup = self.cx.ui::<Setup>();
        let options = read(&setup.get_options());
        setup.set_options(
            if on { options.with(option) } else { options.without(option) }.to_string().into(),
        );
    }

    fn start_game(&self) {
        let choices = Choices::read(&self.cx.ui());
        if self.cx.navigation.is_changing_game() {
            self.cx.ask(Action::Send(Command::ChangeGame(choices.start(None), choices.time)));
            return self.cx.ask(Action::BackToTable);
        }
        let hosting = self.cx.ui::<Setup>().get_hosting();
        self.cx.change_settings(|settings| {
            match choices.rules {
                _ if hosting => settings.hosted = Some(choices.clone()),
                RuleSet::Ayo(_) => settings.ayo = choices.clone(),
                RuleSet::Dominoes(_) => settings.dominoes = choices.clone(),
            }
            if choices.seats[0].kind == SeatKind::Person {
                settings.set_own_name(choices.seats[0].name.clone());
            }
        });
        let everyone_here = choices.players(&self.cx.ui()).into_iter().collect::<Option<_>>();
        match everyone_here.map(|players| choices.local_table(players)) {
            Some(Ok(table)) => self.cx.go(Route::PlayLocal(Box::new(table))),
            Some(Err(why)) => {
                self.cx.toasts.show(ui::ToastKind::Refused, &word_table_error(&why, &self.cx.ui()))
            }
            None => self.host(HostRetry::None),
        }
    }

    fn host(&self, retry: HostRetry) {
        let choices = Choices::read(&self.cx.ui());
        let seats = choices.players(&self.cx.ui());
        let Some(Some(Player { name, .. })) = seats.first().cloned() else { return };
        let setup = self.cx.ui::<Setup>();
        let server = self.cx.settings().server.parse().ok().filter(|_| setup.get_on_server());
        let internet = setup.get_over_internet();
        self.cx.go(Route::Host(Box::new(HostConfig {
            seats,
            port: if retry == HostRetry::AnyPort { 0 } else { self.cx.net_options.port },
            time: choices.time,
            hints: choices.hints,
            internet,
            relays: if internet { relays::for_hosting(&self.cx) } else { Vec::new() },
            via: server.map(|server| Via { server, trust_new: retry == HostRetry::TrustServer }),
            ..HostConfig::new(choices.start(choices.first), name)
        })));
    }
}

fn usual(rules: ui::RuleSet, players: i32) -> Start {
    Start::usual(rules.convert(), players.try_into().unwrap_or_default())
}

fn read(options: &str) -> Options {
    options.parse().unwrap_or_default()
}

fn traits(start: &Start, options: Options) -> RuleTraits {
    let options = options.within(start.allowed_options());
    let common = RuleTraits {
        players: int(start.players()),
        has_options: !options.is_empty(),
        in_rounds: options.has(RuleOption::Rounds),
        ..RuleTraits::default()
    };
    let RuleSet::Dominoes(variant) = start.rule_set() else { return common };
    RuleTraits {
        players_vary: variant.players().count() > 1,
        teams: start.has_teams() || options.has(RuleOption::Teams),
        leads_by_lot: variant.leads_by_lot(),
        targets: ModelRc::from(usual_targets(variant).map(int)),
        ..common
    }
}

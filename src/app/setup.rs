//! The set-up screen, and the table that its choices make.

use serde::{Deserialize, Serialize};
use slint::{ComponentHandle, Model, ModelRc};

use super::App;
use super::models::{int, nth};
use super::settings::Settings;
use super::ui::{self, NameFault, Screen, Setup, Words};
use crate::ayo::{self, NORTH, SOUTH};
use crate::dominoes::{self, Options, Variant};
use crate::game::{Points, Seat};
use crate::games::{RuleSet, Start};
use crate::table::{BadName, BadTable, Control, Name, Player, Table};
use crate::think::Level;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choices {
    rules: RuleSet,
    players: usize,
    /// In the order listed on the screen. Those past `players` wait for a bigger table.
    pub seats: [SeatChoice; Seat::MAX],
    /// Which of them starts; `None` leaves it to the rules.
    first: Option<Seat>,
    /// In Ayo, the row of whoever starts.
    north: bool,
    target: Option<Points>,
    options: Options,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatChoice {
    kind: SeatKind,
    level: Level,
    pub name: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SeatKind {
    Person,
    Computer,
}

mirror!(SeatKind, ui::SeatKind, [Person, Computer]);
mirror!(Level, ui::Level, [Random, Beginner, Easy, Medium, Hard, Master]);

const RULE_SETS: [(RuleSet, ui::RuleSet); 7] = [
    (RuleSet::Ayo(ayo::Rules::Jerin), ui::RuleSet::Jerin),
    (RuleSet::Ayo(ayo::Rules::OwareAbapa), ui::RuleSet::Abapa),
    (RuleSet::Ayo(ayo::Rules::Ayoayo), ui::RuleSet::Ayoayo),
    (RuleSet::Dominoes(Variant::Draw), ui::RuleSet::Draw),
    (RuleSet::Dominoes(Variant::Block), ui::RuleSet::Block),
    (RuleSet::Dominoes(Variant::AllFives), ui::RuleSet::AllFives),
    (RuleSet::Dominoes(Variant::Partnership), ui::RuleSet::Partnership),
];

impl From<RuleSet> for ui::RuleSet {
    fn from(rules: RuleSet) -> Self {
        RULE_SETS.into_iter().find(|pair| pair.0 == rules).unwrap_or(RULE_SETS[0]).1
    }
}

impl From<ui::RuleSet> for RuleSet {
    fn from(rules: ui::RuleSet) -> Self {
        RULE_SETS.into_iter().find(|pair| pair.1 == rules).unwrap_or(RULE_SETS[0]).0
    }
}

impl Choices {
    pub fn ayo() -> Self {
        let seat = |index| SeatChoice {
            kind: if index == 0 { SeatKind::Person } else { SeatKind::Computer },
            level: Level::Easy,
            name: None,
        };
        Self {
            rules: RuleSet::Ayo(ayo::Rules::Jerin),
            players: 2,
            seats: std::array::from_fn(seat),
            first: Some(Seat::FIRST),
            north: true,
            target: None,
            options: Options::default(),
        }
    }

    pub fn dominoes() -> Self {
        let target = Some(Variant::Draw.usual_target());
        Self { rules: RuleSet::Dominoes(Variant::Draw), first: None, target, ..Self::ayo() }
    }

    fn read(setup: &Setup) -> Self {
        let seat = |index| {
            let seat = setup.get_seats().row_data(index).unwrap_or_default();
            SeatChoice {
                kind: seat.kind.into(),
                level: seat.level.into(),
                name: seat.name.parse().ok(),
            }
        };
        Self {
            rules: setup.get_rules().into(),
            players: setup.get_players().try_into().unwrap_or_default(),
            seats: std::array::from_fn(seat),
            first: nth(Seat::all(Seat::MAX), setup.get_first()),
            north: setup.get_north(),
            target: setup.get_target().try_into().ok().filter(|&target| target > 0),
            options: Options {
                free_pass: setup.get_free_pass(),
                reserve_two: setup.get_reserve_two(),
                count_all: setup.get_count_all(),
            },
        }
    }

    fn show(&self, setup: &Setup) {
        let allowed = self.rules.players();
        let players = self.players.clamp(*allowed.start(), *allowed.end());
        let seats = self.seats.each_ref().map(|seat| ui::SeatChoice {
            kind: seat.kind.into(),
            level: seat.level.into(),
            name: seat.name.as_ref().map_or("", Name::as_str).into(),
            fault: NameFault::None,
        });
        setup.set_dominoes(matches!(self.rules, RuleSet::Dominoes(_)));
        setup.set_rules(self.rules.into());
        setup.set_players(int(players));
        setup.set_seats(ModelRc::from(seats));
        setup.set_first(
            self.first.map(Seat::index).filter(|&first| first < players).map_or(-1, int),
        );
        setup.set_north(self.north);
        setup.set_target(self.target.map_or(0, int));
        setup.set_free_pass(self.options.free_pass);
        setup.set_reserve_two(self.options.reserve_two);
        setup.set_count_all(self.options.count_all);
    }

    /// In Ayo, `first` is the row that starts.
    fn start(&self, first: Option<Seat>) -> Start {
        match self.rules {
            RuleSet::Ayo(rules) => Start::Ayo(ayo::Start {
                rules,
                position: ayo::Position::start(first.unwrap_or(SOUTH)),
            }),
            RuleSet::Dominoes(variant) => {
                let rules = dominoes::Rules {
                    variant,
                    players: self.players,
                    options: self.options,
                    target: self.target,
                };
                Start::Dominoes(dominoes::Start { rules, lead: first, scores: Vec::new() })
            }
        }
    }

    /// The name of the person listed at `index`.
    fn name(&self, index: usize, words: &Words) -> Name {
        let unnamed = || words.invoke_player(int(index + 1)).parse().ok();
        self.seats[index].name.clone().or_else(unnamed).unwrap_or(Name::known("Player"))
    }

    fn local_table(&self, words: &Words) -> Result<Table, BadTable> {
        let player = |(index, seat): (usize, &SeatChoice)| match seat.kind {
            SeatKind::Computer => Player::computer(seat.level),
            SeatKind::Person => Player { name: self.name(index, words), control: Control::Here },
        };
        let mut players: Vec<_> =
            self.seats.iter().enumerate().take(self.players).map(player).collect();
        tell_apart(&mut players);
        let RuleSet::Ayo(_) = self.rules else {
            return Table::new(self.start(self.first), players);
        };
        // Whoever starts picks a row, and so a seat.
        let row = if self.north { NORTH } else { SOUTH };
        if self.first.unwrap_or(Seat::FIRST) != row {
            players.reverse();
        }
        Table::new(self.start(Some(row)), players)
    }
}

/// Numbers the players who share a name, as two computers of one level do.
fn tell_apart(players: &mut [Player]) {
    let names: Vec<Name> = players.iter().map(|player| player.name.clone()).collect();
    for (index, player) in players.iter_mut().enumerate() {
        let alike = |names: &[Name]| names.iter().filter(|&name| *name == player.name).count();
        if alike(&names) > 1
            && let Ok(name) = format!("{} {}", player.name, alike(&names[..=index])).parse()
        {
            player.name = name;
        }
    }
}

impl App {
    pub(super) fn connect_setup(&self) {
        on!(self, Setup.on_open, |app, dominoes, hosting| app.open_setup(dominoes, hosting));
        on!(self, Setup.on_choose_rules, |app, rules| app.choose_rules(rules.into()));
        on!(self, Setup.on_start, |app| app.start_game());
        self.window.global::<Setup>().on_check_name(|name| match name.parse::<Name>() {
            Ok(_) | Err(BadName::Empty) => NameFault::None,
            Err(BadName::TooLong) => NameFault::TooLong,
            Err(BadName::Control) => NameFault::NotText,
        });
    }

    pub(super) fn open_setup(&mut self, dominoes: bool, hosting: bool) {
        let Settings { ayo: for_ayo, dominoes: for_dominoes, .. } = &self.settings;
        let (own, other) = if dominoes { (for_dominoes, for_ayo) } else { (for_ayo, for_dominoes) };
        let mut choices = own.clone();
        // A name typed for one game is good for the other.
        for (seat, other) in choices.seats.iter_mut().zip(&other.seats) {
            seat.name = seat.name.take().or_else(|| other.name.clone());
        }
        let setup = self.window.global::<Setup>();
        if self.screen() == Screen::Setup {
            choices.seats[0].name = Choices::read(&setup).seats[0].name.take();
        }
        choices.show(&setup);
        setup.set_hosting(hosting);
        self.go(Screen::Setup);
    }

    fn choose_rules(&self, rules: RuleSet) {
        let setup = self.window.global::<Setup>();
        if let (RuleSet::Dominoes(old), RuleSet::Dominoes(new)) = (setup.get_rules().into(), rules)
            && setup.get_target() == int(old.usual_target())
        {
            setup.set_target(int(new.usual_target()));
        }
        setup.set_players(
            setup.get_players().clamp(int(*rules.players().start()), int(*rules.players().end())),
        );
        setup.set_rules(rules.into());
    }

    fn start_game(&mut self) {
        let choices = Choices::read(&self.window.global());
        match choices.rules {
            RuleSet::Ayo(_) => self.settings.ayo = choices.clone(),
            RuleSet::Dominoes(_) => self.settings.dominoes = choices.clone(),
        }
        self.save_settings();
        if self.window.global::<Setup>().get_hosting() {
            return self.host_as_set_up(self.net_options.port);
        }
        match choices.local_table(&self.window.global()) {
            Ok(table) => self.begin_local(table),
            Err(why) => self.toast(ui::ToastKind::Refused, &why.to_string()),
        }
    }

    pub(super) fn host_as_set_up(&mut self, port: u16) {
        let choices = Choices::read(&self.window.global());
        let name = choices.name(0, &self.window.global());
        self.host(choices.start(choices.first), name, port);
    }
}

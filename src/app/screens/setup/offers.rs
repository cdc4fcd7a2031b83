//! The rule sets that set-up offers, and those that a family has saved.

use pipseed_engine::coach::rating::GameKind;
use pipseed_rules::games::RuleSet;
use pipseed_rules::table::Name;
use slint::{ModelRc, VecModel};

use crate::app::shared::choices::{Choices, OwnRules};
use crate::app::shared::context::Context;
use crate::app::shared::convert::Convert;
use crate::app::shared::models::{int, nth};
use crate::app::shared::rule_names;
use crate::app::ui::{RuleOffer, Setup};

/// How many of the usual rule sets show at first.
const SHOWN_AT_FIRST: usize = 4;

#[derive(Clone, PartialEq)]
enum Offer {
    Usual(RuleSet),
    Own(OwnRules),
}

#[derive(Default)]
pub struct Offers {
    pub likely: Vec<RuleSet>,
    listed: Vec<Offer>,
}

impl Offers {
    /// Lists the game's rule sets: that of `choices`, a family's own, the region's, and then the rest.
    pub fn show(&mut self, choices: &Choices, cx: &Context) {
        let same_game = |rules| GameKind::of(rules) == GameKind::of(choices.rules);
        let own =
            cx.settings().own_rules.clone().into_iter().filter(|it| same_game(it.start.rule_set()));
        let own: Vec<_> = own.collect();
        let last = own.iter().find(|it| it.start == choices.start(None)).cloned();
        let usual = [choices.rules].into_iter().chain(self.likely.clone()).chain(RuleSet::all());
        let usual = usual.filter(|&rules| same_game(rules)).map(Offer::Usual);
        let (setup, shown) = (cx.ui::<Setup>(), own.len() + SHOWN_AT_FIRST);
        self.listed = vec![last.map_or(Offer::Usual(choices.rules), Offer::Own)];
        for offer in own.into_iter().map(Offer::Own).chain(usual) {
            if !self.listed.contains(&offer) {
                self.listed.push(offer);
            }
        }
        let row = |offer: &Offer| match offer {
            Offer::Usual(rules) => RuleOffer { rules: (*rules).convert(), ..RuleOffer::default() },
            Offer::Own(OwnRules { name, start }) => RuleOffer {
                rules: start.rule_set().convert(),
                name: name.as_str().into(),
                changes: rule_names::house_rules(start, None, &cx.ui()).into(),
            },
        };
        setup.set_offers(ModelRc::new(self.listed.iter().map(row).collect::<VecModel<_>>()));
        setup.set_offers_shown(int(shown));
        setup.set_offer(0);
    }

    pub fn choose(&self, index: i32, setup: &Setup) {
        let choices = Choices::read(setup);
        let was_own = matches!(nth(&self.listed, setup.get_offer()), Some(Offer::Own(_)));
        let chosen = match nth(&self.listed, index) {
            Some(Offer::Own(own)) => choices.with_rules_of(&own.start),
            Some(&Offer::Usual(rules)) if was_own => choices.with_usual_rules(rules),
            Some(&Offer::Usual(rules)) => choices.with_rule_set(rules),
            None => return,
        };
        chosen.show_rules(setup);
        setup.set_offer(index);
    }

    /// Replaces any rules of the same game that have this name.
    pub fn save(&mut self, name: Name, cx: &Context) {
        let choices = Choices::read(&cx.ui());
        let same_game =
            |own: &OwnRules| GameKind::of(own.start.rule_set()) == GameKind::of(choices.rules);
        cx.change_settings(|settings| {
            settings.own_rules.retain(|own| own.name != name || !same_game(own));
            settings.own_rules.insert(0, OwnRules { name, start: choices.start(None) });
        });
        self.show(&choices, cx);
    }

    /// Drops the chosen one, if it is a family's own.
    pub fn forget(&mut self, cx: &Context) {
        if let Some(Offer::Own(own)) = nth(&self.listed, cx.ui::<Setup>().get_offer()) {
            cx.change_settings(|settings| settings.own_rules.retain(|other| other != own));
            self.show(&Choices::read(&cx.ui()), cx);
        }
    }
}

//! What the screens share. Nothing here knows any one screen's presenter.

#[macro_use]
pub mod convert;
pub mod action;
pub mod announcements;
pub mod choices;
pub mod context;
pub mod disk;
pub mod events;
pub mod faults;
pub mod language;
pub mod models;
pub mod names;
pub mod navigation;
pub mod region;
pub mod relays;
pub mod rounds;
pub mod rule_names;
pub mod settings;
pub mod tasks;
pub mod toasts;

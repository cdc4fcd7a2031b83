//! The window. Each screen has a presenter, which owns that screen's state, hands the markup numbers
//! and enums, and leaves the words to it. Presenters share a [`Context`], and reach one another only
//! by an [`Action`].

/// Connects a Slint callback to a closure that gets the presenter first.
macro_rules! on {
    ($cx:expr, $global:ident.$callback:ident, |$this:ident $(, $arg:ident)*| $body:expr) => {{
        let handle = $cx.handle.clone();
        slint::ComponentHandle::global::<$crate::app::ui::$global>(&$cx.window)
            .$callback(move |$($arg),*| handle.with(|$this: &mut Self| $body));
    }};
}

#[macro_use]
mod convert;
mod about;
mod action;
mod art;
mod browser;
mod choices;
mod context;
#[cfg(not(any(target_os = "android", target_family = "wasm")))]
mod desktop;
mod device;
mod disk;
mod editor;
mod events;
mod games;
mod keys;
mod ladder;
mod language;
mod learn;
mod models;
mod navigation;
mod network;
mod offers;
#[cfg(any(target_os = "android", target_os = "linux", target_family = "wasm"))]
mod phone;
mod play;
mod records;
mod region;
mod results;
mod rule_names;
mod settings;
mod settings_screen;
mod setup;
mod taps;
mod tasks;
mod toasts;

use std::cell::RefCell;
use std::rc::Rc;

use pipseed_store::Store;
pub use pipseed_ui as ui;
use slint::{ComponentHandle, PlatformError};

use self::action::Action;
use self::context::Context;
use self::editor::PositionEditor;
use self::events::{EventQueue, Handle, Presenter};
use self::games::{DeletedGames, GameList};
use self::ladder::LadderScreen;
use self::learn::LearnScreen;
use self::network::{JoinScreen, NetworkTable, TurnPoller};
use self::play::PlayScreen;
use self::records::{ExportSheet, ImportScreen};
use self::results::ResultsScreen;
use self::settings_screen::SettingsScreen;
use self::setup::SetupScreen;
use self::taps::TapGuard;
use self::ui::{AppWindow, Screen};

pub use self::context::NetOptions;
#[cfg(not(any(target_os = "android", target_family = "wasm")))]
pub use self::desktop::run;

/// Owns the presenters, and carries out their actions.
struct App {
    /// `None` unless a game is on the screen.
    play: Option<PlayScreen>,
    table: NetworkTable,
    poller: TurnPoller,
    join: JoinScreen,
    settings: SettingsScreen,
    setup: SetupScreen,
    games: GameList,
    deleted: DeletedGames,
    learn: LearnScreen,
    results: ResultsScreen,
    ladder: LadderScreen,
    editor: PositionEditor,
    import: ImportScreen,
    export: ExportSheet,
    /// What is to be done if the host confirms leaving the table.
    leaving: Option<Action>,
    /// Where Back leads from the game or the lobby that is open.
    opened_from: Screen,
    taps: Rc<TapGuard>,
    events: EventQueue,
    cx: Rc<Context>,
}

macro_rules! presenters {
    ($($field:ident: $presenter:ty),*) => {$(
        impl Presenter for $presenter {
            fn of(app: &mut App) -> Option<&mut Self> {
                (&mut app.$field).into()
            }
        }
    )*};
}

presenters!(
    play: PlayScreen, table: NetworkTable, poller: TurnPoller, join: JoinScreen,
    settings: SettingsScreen, setup: SetupScreen, games: GameList, learn: LearnScreen,
    deleted: DeletedGames, ladder: LadderScreen, editor: PositionEditor,
    results: ResultsScreen, import: ImportScreen, export: ExportSheet, cx: Rc<Context>
);

impl Presenter for App {
    fn of(app: &mut App) -> Option<&mut Self> {
        Some(app)
    }
}

/// The app and its window. Dropping it waits for the last save.
pub struct Pipseed {
    window: AppWindow,
    handle: Handle,
    #[cfg_attr(
        any(target_os = "android", target_family = "wasm"),
        expect(dead_code, reason = "it keeps the app alive")
    )]
    app: Rc<RefCell<App>>,
}

impl Pipseed {
    /// # Errors
    /// Fails if no window can be made.
    pub fn open(store: Store, net_options: NetOptions) -> Result<Self, PlatformError> {
        let window = AppWindow::new()?;
        art::connect(&window);
        keys::redirect_unfocused_keys(&window)?;
        let taps = TapGuard::new(&window)?;
        let events = EventQueue::new(&window);
        let app = Rc::new_cyclic(|app| {
            let (window, handle) = (window.clone_strong(), Handle::new(app.clone()));
            let cx = Rc::new(Context::new(window, handle, events.sender(), store, net_options));
            App::connect(&cx);
            PlayScreen::connect(&cx);
            RefCell::new(App {
                play: None,
                settings: SettingsScreen::new(cx.clone()),
                setup: SetupScreen::new(cx.clone()),
                games: GameList::new(cx.clone()),
                deleted: DeletedGames::new(cx.clone()),
                learn: LearnScreen::new(cx.clone()),
                results: ResultsScreen::new(cx.clone()),
                ladder: LadderScreen::new(cx.clone()),
                editor: PositionEditor::new(cx.clone()),
                import: ImportScreen::new(cx.clone()),
                export: ExportSheet::new(cx.clone()),
                table: NetworkTable::new(cx.clone()),
                join: JoinScreen::new(cx.clone()),
                poller: TurnPoller::new(cx.clone()),
                leaving: None,
                opened_from: Screen::Home,
                taps,
                events,
                cx,
            })
        });
        let handle = Handle::new(Rc::downgrade(&app));
        handle.with(TurnPoller::start);
        Ok(Self { window, handle, app })
    }

    pub fn window(&self) -> &AppWindow {
        &self.window
    }
}

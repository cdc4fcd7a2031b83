//! The app as a desktop runs it.

use std::ffi::OsStr;
use std::process::ExitCode;

use slint::{BackendSelector, ComponentHandle, PlatformError};

use super::{NetOptions, Pipseed};
use crate::platform::{self, desktop};
use crate::sound;
use crate::store::Store;

/// Runs the app until its window is closed. Its argument, if any, is an invite or a file.
pub fn run() -> ExitCode {
    match run_window() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Pipseed cannot open its window: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run_window() -> Result<(), PlatformError> {
    // Mesa would emulate a GPU, in several times the memory of Slint's own software renderer.
    if !desktop::has_gpu() && std::env::var_os("SLINT_BACKEND").is_none() {
        BackendSelector::new().renderer_name("software".into()).select()?;
    }
    let app = Pipseed::open(Store::at(platform::data_dir()), NetOptions::default())?;
    app.set_locales(sys_locale::get_locales());
    app.set_speaker(sound::player());
    let mailbox = app.app.borrow().inbox.mailbox();
    let _watch = desktop::watch(move |surroundings| {
        mailbox.post(move |app| app.set_surroundings(surroundings))
    });
    if let Some(argument) = std::env::args_os().nth(1) {
        app.open_argument(&argument);
    }
    app.window().run()
}

impl Pipseed {
    /// Opens what the command line names: an invite, or a file of records.
    pub fn open_argument(&self, argument: &OsStr) {
        let text = argument.to_string_lossy();
        if text.trim_start().to_ascii_lowercase().starts_with("pipseed:") {
            self.open_link(&text);
        } else {
            self.app.borrow_mut().import_path(argument.as_ref());
        }
    }
}

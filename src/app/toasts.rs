//! The strip of messages under every screen.

use std::cell::RefCell;
use std::fmt::Display;
use std::io;

use pipseed_store::ReadError;
use slint::ComponentHandle;

use super::disk::StoreError;
use super::ui::{AppWindow, Cause, Shell, ToastKind, Words};

pub struct Toasts {
    window: AppWindow,
    /// Each trouble that has not ended, with its detail. The latest is shown, and no news replaces it.
    troubles: RefCell<Vec<(ToastKind, String)>>,
}

fn is_lasting(kind: ToastKind) -> bool {
    use ToastKind::{NotSaved, NothingKept, SettingsUnread, TablePaused};
    matches!(kind, NotSaved | NothingKept | SettingsUnread | TablePaused)
}

impl Toasts {
    pub fn new(window: AppWindow) -> Self {
        Self { window, troubles: RefCell::default() }
    }

    /// A trouble that lasts stays until [`Self::dismiss`] is called for it.
    pub fn show(&self, kind: ToastKind, detail: &str) {
        if is_lasting(kind) {
            return self.change_troubles(kind, Some(detail));
        }
        let shell = self.window.global::<Shell>();
        shell.set_toast_detail(detail.into());
        shell.set_toast(kind);
    }

    pub fn dismiss(&self, kind: ToastKind) {
        if is_lasting(kind) {
            self.change_troubles(kind, None);
        } else if self.window.global::<Shell>().get_toast() == kind {
            self.show(ToastKind::None, "");
        }
    }

    fn change_troubles(&self, kind: ToastKind, detail: Option<&str>) {
        let (shell, mut troubles) = (self.window.global::<Shell>(), self.troubles.borrow_mut());
        troubles.retain(|trouble| trouble.0 != kind);
        troubles.extend(detail.map(|detail| (kind, detail.to_owned())));
        let (latest, detail) = troubles.last().cloned().unwrap_or_default();
        if shell.get_trouble() != latest {
            shell.set_trouble_folded(false);
        }
        shell.set_trouble_detail(detail.into());
        shell.set_trouble(latest);
    }

    /// Clears a message that was only about the screen being left.
    pub fn clear_passing(&self) {
        let shell = self.window.global::<Shell>();
        if !matches!(shell.get_toast(), ToastKind::Crashed | ToastKind::SettingsMended) {
            shell.set_toast(ToastKind::None);
        }
    }

    pub fn report(&self, error: &StoreError) {
        match error {
            StoreError::InUse(_) => self.show(ToastKind::InUse, ""),
            StoreError::Unreadable(why) => {
                let cause = match why {
                    ReadError::Io(error) => self.explain(error),
                    ReadError::Newer(_) => self.cause(Cause::Newer),
                    ReadError::Damaged(_) => self.cause(Cause::Damaged),
                };
                self.show(ToastKind::NotOpened, &cause);
            }
            StoreError::Unwritable(why) => self.show(ToastKind::NotChanged, &self.explain(why)),
        }
    }

    /// Tells of a panic on another thread, or an exception in a page's script.
    pub fn internal(&self, cause: impl Display) {
        self.show(ToastKind::Internal, &cause.to_string());
    }

    /// What went wrong, in the player's language and without the system's paths.
    pub fn explain(&self, error: &io::Error) -> String {
        use io::ErrorKind as Kind;
        self.cause(match error.kind() {
            Kind::StorageFull | Kind::QuotaExceeded => Cause::DiskFull,
            Kind::ReadOnlyFilesystem | Kind::PermissionDenied => Cause::ReadOnly,
            Kind::AlreadyExists | Kind::NotADirectory => Cause::FileInTheWay,
            Kind::NotFound => Cause::Missing,
            Kind::IsADirectory => Cause::Folder,
            _ => {
                let code = error.raw_os_error().map(|code| format!(" ({code})"));
                return self.cause(Cause::System) + &code.unwrap_or_default();
            }
        })
    }

    pub fn cause(&self, cause: Cause) -> String {
        self.window.global::<Words>().invoke_cause(cause).into()
    }
}

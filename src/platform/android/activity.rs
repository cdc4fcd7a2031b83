//! What the app asks of Android: the clipboard, the share sheet, the bars and the locks.

use std::cell::RefCell;

use android_activity::{AndroidApp, WindowManagerFlags};
use jni::objects::JObject;
use jni::refs::Global;

use super::java::{self, call, call_static};
use super::{documents, logcat};
use crate::platform::Device;
use crate::platform::phone::System;

/// `View.SYSTEM_UI_FLAG_LAYOUT_STABLE`, `_LAYOUT_HIDE_NAVIGATION` and `_LAYOUT_FULLSCREEN`.
const EDGE_TO_EDGE: i32 = 0x100 | 0x200 | 0x400;
/// `View.SYSTEM_UI_FLAG_LIGHT_STATUS_BAR` and `_LIGHT_NAVIGATION_BAR`.
const LIGHT_BAR_FLAGS: i32 = 0x2000 | 0x10;
/// `WindowInsetsController.APPEARANCE_LIGHT_STATUS_BARS` and `_NAVIGATION_BARS`.
const LIGHT_BARS: i32 = 0x8 | 0x10;

/// `HapticFeedbackConstants.CLOCK_TICK`, which needs no permission.
const CLOCK_TICK: i32 = 4;

pub struct Activity {
    android: AndroidApp,
    multicast_lock: RefCell<Option<Global<JObject<'static>>>>,
}

impl Activity {
    pub fn new(android: &AndroidApp) -> Self {
        Self { android: android.clone(), multicast_lock: RefCell::default() }
    }
}

/// Android 8 can make the clipboard's service only on Java's main thread. It is then kept for all threads.
pub fn prepare_clipboard(android: &AndroidApp) {
    java::on_main_thread(android, "reach the clipboard", |env, activity| {
        java::service(env, activity, "clipboard").map(drop)
    });
}

/// The link that the activity was last opened with, once.
pub fn take_link(android: &AndroidApp) -> Option<String> {
    java::now(android, "read the link", |env, activity| {
        let link = call!(env, activity, "takeLink", "()Ljava/lang/String;")?.l()?;
        java::text(env, &link)
    })?
}

impl Device for Activity {
    fn share(&self, text: &str) {
        let text = text.to_owned();
        java::on_main_thread(&self.android, "share", move |env, activity| {
            let extra = ("android.intent.extra.TEXT", text.as_str());
            let send = java::intent(env, "android.intent.action.SEND", "text/plain", Some(extra))?;
            let sheet = call_static!(
                env,
                "android/content/Intent",
                "createChooser",
                "(Landroid/content/Intent;Ljava/lang/CharSequence;)Landroid/content/Intent;",
                &send,
                &JObject::null()
            )?;
            call!(env, activity, "startActivity", "(Landroid/content/Intent;)V", &sheet.l()?)?.v()
        });
    }

    fn pick_file(&self, new_name: Option<&str>) {
        documents::pick(&self.android, new_name.map(str::to_owned));
    }

    fn vibrate(&self) {
        java::on_main_thread(&self.android, "vibrate", |env, activity| {
            let view = java::decor_view(env, activity)?;
            call!(env, &view, "performHapticFeedback", "(I)Z", CLOCK_TICK).map(drop)
        });
    }

    fn keep_awake(&self, on: bool) {
        let (flag, none) = (WindowManagerFlags::KEEP_SCREEN_ON, WindowManagerFlags::empty());
        let (add, remove) = if on { (flag, none) } else { (none, flag) };
        self.android.set_window_flags(add, remove);
    }

    fn hear_nearby(&self, on: bool) {
        let mut held = self.multicast_lock.borrow_mut();
        if on && held.is_none() {
            *held = java::now(&self.android, "listen for nearby tables", |env, activity| {
                let wifi = java::service(env, activity, "wifi")?;
                let tag = env.new_string("Pipseed")?;
                let lock = call!(
                    env,
                    &wifi,
                    "createMulticastLock",
                    "(Ljava/lang/String;)Landroid/net/wifi/WifiManager$MulticastLock;",
                    &tag
                )?
                .l()?;
                call!(env, &lock, "acquire", "()V")?;
                env.new_global_ref(lock)
            });
        } else if !on && let Some(lock) = held.take() {
            java::now(&self.android, "stop listening for tables", |env, _| {
                call!(env, &lock, "release", "()V")?.v()
            });
        }
    }
}

impl System for Activity {
    fn clipboard(&self) -> Option<String> {
        java::now(&self.android, "paste", |env, activity| {
            let clipboard = java::service(env, activity, "clipboard")?;
            let text = call!(env, &clipboard, "getText", "()Ljava/lang/CharSequence;")?.l()?;
            java::text(env, &text)
        })?
    }

    fn set_clipboard(&self, text: &str) {
        java::now(&self.android, "copy", |env, activity| {
            let clipboard = java::service(env, activity, "clipboard")?;
            let text = env.new_string(text)?;
            call!(env, &clipboard, "setText", "(Ljava/lang/CharSequence;)V", &text)?.v()
        });
    }

    fn suit_bars(&self, dark: bool) {
        java::on_main_thread(&self.android, "colour the system bars", move |env, activity| {
            let if_light = |flags: i32| if dark { 0 } else { flags };
            let view = java::decor_view(env, activity)?;
            call!(
                env,
                &view,
                "setSystemUiVisibility",
                "(I)V",
                EDGE_TO_EDGE | if_light(LIGHT_BAR_FLAGS)
            )?;
            if AndroidApp::sdk_version() >= 30 {
                let bars = call!(
                    env,
                    &view,
                    "getWindowInsetsController",
                    "()Landroid/view/WindowInsetsController;"
                )?;
                call!(
                    env,
                    &bars.l()?,
                    "setSystemBarsAppearance",
                    "(II)V",
                    if_light(LIGHT_BARS),
                    LIGHT_BARS
                )?;
            }
            Ok(())
        });
    }

    fn leave(&self) {
        java::on_main_thread(&self.android, "leave", |env, activity| {
            call!(env, activity, "moveTaskToBack", "(Z)Z", true).map(drop)
        });
    }

    fn log(&self, problem: &str) {
        logcat::error(problem);
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        self.hear_nearby(false);
    }
}

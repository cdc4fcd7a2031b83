//! Asks Android for the density, the insets, and the user's settings for the display.

use std::sync::mpsc::Sender;

use android_activity::AndroidApp;
use android_activity::ndk::configuration::UiModeNight;
use jni::Env;
use jni::errors::Result;
use jni::objects::JObject;

use super::java::{self, call, call_static, field};
use crate::platform::phone::Metrics;

/// Dots to the inch at which a logical pixel is a physical one.
const BASE_DPI: f32 = 160.0;
const UI_MODE_NIGHT_MASK: i32 = 0x30;
const UI_MODE_NIGHT_YES: i32 = 0x20;

/// What is known without Java, to serve until [`request`] is answered.
pub fn first_guess(android: &AndroidApp) -> Metrics {
    let config = android.config();
    Metrics {
        density: config.density().map_or(1.0, |dpi| dpi as f32 / BASE_DPI),
        insets: [0; 4],
        dark: matches!(config.ui_mode_night(), UiModeNight::Yes),
        high_contrast: false,
        reduced_motion: false,
        text_scale: 1.0,
    }
}

/// Sends the answer later, and wakes the loop for it.
pub fn request(android: &AndroidApp, answer: Sender<Metrics>) {
    let waker = android.create_waker();
    java::on_main_thread(android, "measure the display", move |env, activity| {
        if answer.send(measure(env, activity)?).is_ok() {
            waker.wake();
        }
        Ok(())
    });
}

fn measure(env: &mut Env, activity: &JObject) -> Result<Metrics> {
    let resources =
        call!(env, activity, "getResources", "()Landroid/content/res/Resources;")?.l()?;
    let config =
        call!(env, &resources, "getConfiguration", "()Landroid/content/res/Configuration;")?.l()?;
    Ok(Metrics {
        density: field!(env, &config, "densityDpi", "I")?.i()? as f32 / BASE_DPI,
        insets: insets(env, activity)?,
        dark: field!(env, &config, "uiMode", "I")?.i()? & UI_MODE_NIGHT_MASK == UI_MODE_NIGHT_YES,
        high_contrast: high_contrast(env, activity)?,
        reduced_motion: !call_static!(
            env,
            "android/animation/ValueAnimator",
            "areAnimatorsEnabled",
            "()Z"
        )?
        .z()?,
        text_scale: field!(env, &config, "fontScale", "F")?.f()?,
    })
}

/// Android has a public setting for contrast from version 14. It runs from -1 to 1.
fn high_contrast(env: &mut Env, activity: &JObject) -> Result<bool> {
    if AndroidApp::sdk_version() < 34 {
        return Ok(false);
    }
    let modes = java::service(env, activity, "uimode")?;
    Ok(call!(env, &modes, "getContrast", "()F")?.f()? > 0.0)
}

fn insets(env: &mut Env, activity: &JObject) -> Result<[i32; 4]> {
    let view = java::decor_view(env, activity)?;
    let all = call!(env, &view, "getRootWindowInsets", "()Landroid/view/WindowInsets;")?.l()?;
    if all.is_null() {
        // The window is not on the display yet. Its first layout asks again.
        return Ok([0; 4]);
    }
    if AndroidApp::sdk_version() < 30 {
        // These take in the notch, where there is one.
        return Ok([
            call!(env, &all, "getSystemWindowInsetTop", "()I")?.i()?,
            call!(env, &all, "getSystemWindowInsetRight", "()I")?.i()?,
            call!(env, &all, "getSystemWindowInsetBottom", "()I")?.i()?,
            call!(env, &all, "getSystemWindowInsetLeft", "()I")?.i()?,
        ]);
    }
    let bars = call_static!(env, "android/view/WindowInsets$Type", "systemBars", "()I")?.i()?;
    let notch = call_static!(env, "android/view/WindowInsets$Type", "displayCutout", "()I")?.i()?;
    let sides = call!(env, &all, "getInsets", "(I)Landroid/graphics/Insets;", bars | notch)?.l()?;
    Ok([
        field!(env, &sides, "top", "I")?.i()?,
        field!(env, &sides, "right", "I")?.i()?,
        field!(env, &sides, "bottom", "I")?.i()?,
        field!(env, &sides, "left", "I")?.i()?,
    ])
}

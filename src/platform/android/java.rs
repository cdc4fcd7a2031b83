//! Calls into Java. One that fails is logged, and the app goes on without it.

use android_activity::AndroidApp;
use jni::errors::Result;
use jni::objects::{JObject, JString};
use jni::refs::Global;
use jni::{Env, JavaVM};

use super::logcat;

/// Calls a method, given its name and its JNI signature.
macro_rules! call {
    ($env:expr, $object:expr, $name:tt, $signature:tt $(, $argument:expr)*) => {
        $env.call_method($object, jni::jni_str!($name), jni::jni_sig!($signature), &[$(jni::JValue::from($argument)),*])
    };
}

macro_rules! call_static {
    ($env:expr, $class:tt, $name:tt, $signature:tt $(, $argument:expr)*) => {
        $env.call_static_method(
            jni::jni_str!($class),
            jni::jni_str!($name),
            jni::jni_sig!($signature),
            &[$(jni::JValue::from($argument)),*],
        )
    };
}

macro_rules! field {
    ($env:expr, $object:expr, $name:tt, $signature:tt) => {
        $env.get_field($object, jni::jni_str!($name), jni::jni_sig!($signature))
    };
}

pub(super) use {call, call_static, field};

/// Runs `action` on this thread, with the activity. `purpose` completes "cannot …" in the log.
pub fn now<T>(
    android: &AndroidApp,
    purpose: &str,
    action: impl FnOnce(&mut Env, &JObject) -> Result<T>,
) -> Option<T> {
    let activity: jni::sys::jobject = android.activity_as_ptr().cast();
    // Attaching also catches and clears any exception that Java throws.
    let outcome = JavaVM::singleton().and_then(|vm| {
        vm.attach_current_thread(|env| {
            // SAFETY: this is a global reference that `android` owns, and the cast only borrows it.
            let activity = unsafe { env.as_cast_raw::<Global<JObject>>(&activity) }?;
            action(env, &activity)
        })
    });
    outcome.inspect_err(|error| logcat::error(&format!("cannot {purpose}: {error}"))).ok()
}

/// Runs `action` soon on Java's main thread, the only one that may touch views.
/// Never wait for it: that thread often waits for ours.
pub fn on_main_thread(
    android: &AndroidApp,
    purpose: &'static str,
    action: impl FnOnce(&mut Env, &JObject) -> Result<()> + Send + 'static,
) {
    let owner = android.clone();
    android.run_on_java_main_thread(Box::new(move || _ = now(&owner, purpose, action)));
}

/// Reads a `CharSequence`, which may be null.
pub fn text(env: &mut Env, sequence: &JObject) -> Result<Option<String>> {
    if sequence.is_null() {
        return Ok(None);
    }
    let string = call!(env, sequence, "toString", "()Ljava/lang/String;")?.l()?;
    env.cast_local::<JString>(string)?.try_to_string(env).map(Some)
}

pub fn service<'local>(
    env: &mut Env<'local>,
    activity: &JObject,
    name: &str,
) -> Result<JObject<'local>> {
    // Some services keep their context for good, which would leak the activity.
    let context =
        call!(env, activity, "getApplicationContext", "()Landroid/content/Context;")?.l()?;
    let name = env.new_string(name)?;
    call!(env, &context, "getSystemService", "(Ljava/lang/String;)Ljava/lang/Object;", &name)?
        .check_null()?
        .l()
}

/// An intent with an action, a MIME type and perhaps one extra, which is a name and a text.
pub fn intent<'local>(
    env: &mut Env<'local>,
    action: &str,
    kind: &str,
    extra: Option<(&str, &str)>,
) -> Result<JObject<'local>> {
    let (action, kind) = (env.new_string(action)?, env.new_string(kind)?);
    let class = jni::jni_str!("android/content/Intent");
    let intent =
        env.new_object(class, jni::jni_sig!("(Ljava/lang/String;)V"), &[(&action).into()])?;
    call!(env, &intent, "setType", "(Ljava/lang/String;)Landroid/content/Intent;", &kind)?;
    if let Some((name, text)) = extra {
        let (name, text) = (env.new_string(name)?, env.new_string(text)?);
        call!(
            env,
            &intent,
            "putExtra",
            "(Ljava/lang/String;Ljava/lang/String;)Landroid/content/Intent;",
            &name,
            &text
        )?;
    }
    Ok(intent)
}

pub fn decor_view<'local>(env: &mut Env<'local>, activity: &JObject) -> Result<JObject<'local>> {
    let window = call!(env, activity, "getWindow", "()Landroid/view/Window;")?.l()?;
    call!(env, &window, "getDecorView", "()Landroid/view/View;")?.l()
}

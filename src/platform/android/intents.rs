//! Making intents.

use jni::Env;
use jni::errors::Result;
use jni::objects::JObject;

use super::java::{call, constant, construct};

pub const SEND: &str =
    constant!("android/content/Intent" "ACTION_SEND" = "android.intent.action.SEND");
pub const TEXT: &str =
    constant!("android/content/Intent" "EXTRA_TEXT" = "android.intent.extra.TEXT");
pub const SERVICE: &str = "app.pipseed.TableService";
/// The action of the notification's button. The service's smali has the same string.
pub const LEAVE: &str = "leave";

/// An intent for another app, with a MIME type and perhaps one extra, which is a name and a text.
pub fn for_other_app<'local>(
    env: &mut Env<'local>,
    action: &str,
    mime_type: &str,
    extra: Option<(&str, &str)>,
) -> Result<JObject<'local>> {
    let (intent, mime_type) = (with_action(env, action)?, env.new_string(mime_type)?);
    call!(env, &intent,
        "android/content/Intent" "setType" "(Ljava/lang/String;)Landroid/content/Intent;",
        &mime_type)?;
    if let Some((name, text)) = extra {
        let (name, text) = (env.new_string(name)?, env.new_string(text)?);
        call!(env, &intent,
            "android/content/Intent" "putExtra" "(Ljava/lang/String;Ljava/lang/String;)Landroid/content/Intent;",
            &name, &text)?;
    }
    Ok(intent)
}

/// An intent for our own activity or service.
pub fn for_own_class<'local>(
    env: &mut Env<'local>,
    context: &JObject,
    class: &str,
    action: &str,
) -> Result<JObject<'local>> {
    let (intent, class) = (with_action(env, action)?, env.new_string(class)?);
    call!(env, &intent,
        "android/content/Intent" "setClassName" "(Landroid/content/Context;Ljava/lang/String;)Landroid/content/Intent;",
        context, &class)?
    .l()
}

fn with_action<'local>(env: &mut Env<'local>, action: &str) -> Result<JObject<'local>> {
    let action = env.new_string(action)?;
    construct!(env, "android/content/Intent" "(Ljava/lang/String;)V", &action)
}

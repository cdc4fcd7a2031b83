//! The system's file picker, which needs no permission.

use std::fs::File;
use std::io;
use std::os::fd::FromRawFd;

use android_activity::AndroidApp;

use super::java::{self, call, field};
use crate::platform::Access;

/// The request codes, which come back with the answer.
const TO_READ: i32 = 1;
const TO_WRITE: i32 = 2;

pub fn pick(android: &AndroidApp, new_name: Option<String>) {
    java::on_main_thread(android, "open the file picker", move |env, activity| {
        // With a type of text, the picker would hide `.ogn` files, and add `.txt` to a new one.
        let (action, kind, request) = match new_name {
            Some(_) => {
                ("android.intent.action.CREATE_DOCUMENT", "application/octet-stream", TO_WRITE)
            }
            None => ("android.intent.action.OPEN_DOCUMENT", "*/*", TO_READ),
        };
        let intent = java::intent(
            env,
            action,
            kind,
            new_name.as_deref().map(|name| ("android.intent.extra.TITLE", name)),
        )?;
        let openable = env.new_string("android.intent.category.OPENABLE")?;
        call!(
            env,
            &intent,
            "addCategory",
            "(Ljava/lang/String;)Landroid/content/Intent;",
            &openable
        )?;
        call!(
            env,
            activity,
            "startActivityForResult",
            "(Landroid/content/Intent;I)V",
            &intent,
            request
        )?
        .v()
    });
}

/// The file that was last picked, once.
pub fn take_picked(android: &AndroidApp) -> Option<(Access, io::Result<File>)> {
    let mut access = None;
    let file = java::now(android, "open the chosen file", |env, activity| {
        let uri = call!(env, activity, "takePicked", "()Landroid/net/Uri;")?.l()?;
        if uri.is_null() {
            return Ok(None);
        }
        let writing = field!(env, activity, "request", "I")?.i()? == TO_WRITE;
        access = Some(if writing { Access::Write } else { Access::Read });
        let mode = env.new_string(if writing { "wt" } else { "r" })?;
        let resolver =
            call!(env, activity, "getContentResolver", "()Landroid/content/ContentResolver;")?
                .l()?;
        let opened = call!(
            env,
            &resolver,
            "openFileDescriptor",
            "(Landroid/net/Uri;Ljava/lang/String;)Landroid/os/ParcelFileDescriptor;",
            &uri,
            &mode
        )?;
        let descriptor = call!(env, &opened.check_null()?.l()?, "detachFd", "()I")?.i()?;
        // SAFETY: `detachFd` hands over an open descriptor, which nothing else will close.
        Ok((descriptor >= 0).then(|| unsafe { File::from_raw_fd(descriptor) }))
    });
    Some((access?, file.flatten().ok_or(io::ErrorKind::NotFound.into())))
}

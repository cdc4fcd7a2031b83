//! The system's file picker, which needs no permission, and the files that other apps provide.

use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;

use android_activity::AndroidApp;
use jni::objects::JObject;
use jni::refs::Global;

use super::intents;
use super::java::{self, call, call_static, constant};
use crate::platform::{Access, DeviceEvent, Document};

const CREATE: &str = constant!("android/content/Intent" "ACTION_CREATE_DOCUMENT" = "android.intent.action.CREATE_DOCUMENT");
const OPEN: &str = constant!("android/content/Intent" "ACTION_OPEN_DOCUMENT" = "android.intent.action.OPEN_DOCUMENT");
const OPENABLE: &str =
    constant!("android/content/Intent" "CATEGORY_OPENABLE" = "android.intent.category.OPENABLE");
const TITLE: &str =
    constant!("android/content/Intent" "EXTRA_TITLE" = "android.intent.extra.TITLE");

/// The request codes, which come back with the answer.
const TO_READ: i32 = 1;
const TO_WRITE: i32 = 2;

pub fn pick(android: &AndroidApp, new_name: Option<String>) {
    java::on_main_thread(android, "open the file picker", move |env, activity| {
        // With a type of text, the picker would hide `.ogn` files, and add `.txt` to a new one.
        let (action, mime_type, request) = match new_name {
            Some(_) => (CREATE, "application/octet-stream", TO_WRITE),
            None => (OPEN, "*/*", TO_READ),
        };
        let title = new_name.as_deref().map(|name| (TITLE, name));
        let intent = intents::for_other_app(env, action, mime_type, title)?;
        let openable = env.new_string(OPENABLE)?;
        call!(env, &intent,
            "android/content/Intent" "addCategory" "(Ljava/lang/String;)Landroid/content/Intent;",
            &openable)?;
        call!(env, activity,
            "android/app/Activity" "startActivityForResult" "(Landroid/content/Intent;I)V",
            &intent, request)?
        .v()
    });
}

/// The picker's answer.
pub fn picked(request: i32, uri: String) -> DeviceEvent {
    let access = if request == TO_WRITE { Access::Write } else { Access::Read };
    DeviceEvent::Picked(access, Box::new(ProvidedFile::at(uri)))
}

/// A file at a `content:` address.
pub struct ProvidedFile {
    uri: String,
    /// The open `ParcelFileDescriptor`. A provider such as Drive saves what was written only when
    /// this is closed.
    opened: Option<Global<JObject<'static>>>,
}

impl ProvidedFile {
    pub fn at(uri: String) -> Self {
        Self { uri, opened: None }
    }
}

impl Document for ProvidedFile {
    fn open(&mut self, access: Access) -> io::Result<File> {
        let descriptor = java::with_context("open the chosen file", |env, context| {
            // Not "wt", which some providers refuse.
            let mode = env.new_string(if access == Access::Write { "w" } else { "r" })?;
            let uri = env.new_string(&self.uri)?;
            let uri = call_static!(env,
                "android/net/Uri" "parse" "(Ljava/lang/String;)Landroid/net/Uri;", &uri)?;
            let resolver = call!(env, context,
                "android/content/Context" "getContentResolver" "()Landroid/content/ContentResolver;")?;
            let opened = call!(env, &resolver.l()?,
                "android/content/ContentResolver" "openFileDescriptor" "(Landroid/net/Uri;Ljava/lang/String;)Landroid/os/ParcelFileDescriptor;",
                &uri.l()?, &mode)?;
            let opened = self.opened.insert(env.new_global_ref(opened.check_null()?.l()?)?);
            call!(env, &*opened, "android/os/ParcelFileDescriptor" "getFd" "()I")?.i()
        });
        let descriptor = descriptor.filter(|&number| number >= 0).ok_or(io::ErrorKind::NotFound)?;
        // SAFETY: `self.opened` keeps the descriptor open for as long as it is borrowed.
        let file = File::from(unsafe { BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned()?);
        // From Android 10, "w" leaves the tail of a longer file. A pipe has no length to set.
        if access == Access::Write && file.metadata()?.len() > 0 {
            file.set_len(0)?;
        }
        Ok(file)
    }

    fn close(&mut self) -> io::Result<()> {
        let Some(opened) = self.opened.take() else { return Ok(()) };
        java::attached("close the chosen file", |env| {
            call!(env, &opened, "android/os/ParcelFileDescriptor" "close" "()V")?.v()
        })
        .ok_or(io::ErrorKind::BrokenPipe.into())
    }
}

//! Compiles the markup, gives the Windows program its icon, and makes the Linux one smaller.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Packed, relocations take 0.9 MB less, but an older glibc could not load them.
    if target_glibc().is_some_and(|version| version >= (2, 36)) {
        println!("cargo::rustc-link-arg=-Wl,-z,pack-relative-relocs");
    }
    #[cfg(feature = "app")]
    if let Err(error) = window::build() {
        println!("cargo::error={error}");
    }
}

/// Known only when this machine builds for itself.
fn target_glibc() -> Option<(u32, u32)> {
    if env::var("HOST") != env::var("TARGET") {
        return None;
    }
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    let (major, minor) = str::from_utf8(&answer).ok()?.strip_prefix("glibc ")?.split_once('.')?;
    Some((major.parse().ok()?, minor.trim().parse().ok()?))
}

#[cfg(feature = "app")]
mod window {
    use std::error::Error;

    use slint_build::{CompilerConfiguration, DefaultTranslationContext};

    pub fn build() -> Result<(), Box<dyn Error>> {
        let config = CompilerConfiguration::new()
            .with_style("fluent-dark".into())
            .with_bundled_translations("assets/translations")
            .with_default_translation_context(DefaultTranslationContext::None)
            // Tests find elements by their labels, which takes debug information.
            .with_debug_info(cfg!(feature = "internals"));
        slint_build::compile_with_config("ui/app.slint", config)?;

        if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
            println!("cargo::rerun-if-changed=assets/icon.ico");
            winresource::WindowsResource::new()
                .set_icon("assets/icon.ico")
                .set("ProductName", "Pipseed")
                .set("FileDescription", "Pipseed")
                .compile()?;
        }
        Ok(())
    }
}

//! Compiles the markup, and gives the Windows program its icon.

fn main() {
    #[cfg(feature = "app")]
    if let Err(error) = window::build() {
        println!("cargo::error={error}");
    }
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

fn main() {
    #[cfg(feature = "app")]
    {
        // Tests find elements by their labels, which takes debug information.
        let config = slint_build::CompilerConfiguration::new()
            .with_style("fluent-dark".into())
            .with_bundled_translations("assets/translations")
            .with_default_translation_context(slint_build::DefaultTranslationContext::None)
            .with_debug_info(cfg!(feature = "internals"));
        if let Err(error) = slint_build::compile_with_config("ui/app.slint", config) {
            panic!("the interface does not compile: {error}");
        }
    }
}

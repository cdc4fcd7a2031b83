//! The compiled markup.

slint::include_modules!();

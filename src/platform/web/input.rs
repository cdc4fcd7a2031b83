//! A browser's names for keys.

use slint::platform::Key;

/// Converts a `KeyboardEvent`'s `key`. Gives `None` for a key that the browser should handle.
pub(super) fn key_named(name: &str) -> Option<char> {
    let key = match name {
        "ArrowUp" => Key::UpArrow,
        "ArrowDown" => Key::DownArrow,
        "ArrowLeft" => Key::LeftArrow,
        "ArrowRight" => Key::RightArrow,
        "Enter" => Key::Return,
        "Shift" => Key::Shift,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "Escape" => Key::Escape,
        "Delete" => Key::Delete,
        "Control" | "Meta" => Key::Control,
        "Home" => Key::Home,
        "End" => Key::End,
        letter => return letter.parse().ok(),
    };
    Some(key.into())
}

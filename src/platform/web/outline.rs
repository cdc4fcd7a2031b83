//! What is on the canvas, for a screen reader, which can see nothing there.

use serde::Serialize;
use slint::Window;

use crate::platform::slint_private::{
    AccessibilityAction, AccessibleRole, AccessibleStringProperty as Property, ItemRc,
    accessible_descendents, root_item,
};

/// One element of the outline, as `web/page/outline.ts` reads it.
#[derive(Serialize)]
struct Part {
    role: &'static str,
    label: String,
    value: String,
    description: String,
    enabled: bool,
    checked: Option<bool>,
    live: bool,
    /// Left, top, width and height, in CSS pixels.
    bounds: [f32; 4],
}

/// The items that were last described, in the same order.
#[derive(Default)]
pub(super) struct Outline(Vec<ItemRc>);

impl Outline {
    pub fn describe(&mut self, window: &Window) -> String {
        let mut found = Vec::new();
        gather(&root_item(window), &mut found);
        let parts: Vec<Part>;
        (self.0, parts) = found.into_iter().unzip();
        serde_json::to_string(&parts).unwrap_or_default()
    }

    pub fn activate(&self, index: usize) {
        if let Some(item) = self.0.get(index) {
            item.accessible_action(&AccessibilityAction::Default);
        }
    }
}

fn gather(parent: &ItemRc, found: &mut Vec<(ItemRc, Part)>) {
    for item in accessible_descendents(parent) {
        found.extend(part(&item).map(|part| (item.clone(), part)));
        gather(&item, found);
    }
}

fn part(item: &ItemRc) -> Option<Part> {
    let read = |property| item.accessible_string_property(property).unwrap_or_default();
    let role = match item.accessible_role() {
        AccessibleRole::None => return None,
        AccessibleRole::Text | AccessibleRole::ListItem => "text",
        AccessibleRole::Image => "img",
        AccessibleRole::TextInput => "textbox",
        AccessibleRole::Switch | AccessibleRole::Checkbox => "switch",
        _ => "button",
    };
    let label = Some(read(Property::Label)).filter(|label| !label.is_empty())?;
    let geometry = item.geometry();
    let corner = item.map_to_window(geometry.origin);
    Some(Part {
        role,
        label: label.into(),
        value: read(Property::Value).into(),
        description: read(Property::Description).into(),
        enabled: read(Property::Enabled) != "false",
        checked: (read(Property::Checkable) == "true").then(|| read(Property::Checked) == "true"),
        live: matches!(read(Property::LiveRegion).as_str(), "polite" | "assertive"),
        bounds: [corner.x, corner.y, geometry.width(), geometry.height()],
    })
}

//! The About screen.

use slint::{ModelRc, VecModel};

use crate::app::shared::context::Context;
use crate::app::shared::models::int;
use crate::app::ui::{Licence, Shell};

/// Written by `packaging/licences list`.
const LICENCES: &str = include_str!("../../../assets/licences.txt");

pub fn show(cx: &Context) {
    let shell = cx.ui::<Shell>();
    shell.set_version(env!("CARGO_PKG_VERSION").into());
    shell.set_data_dir(cx.disk.store().root().display().to_string().into());
    let licences = LICENCES.lines().filter_map(|line| line.split_once(": "));
    let mut rows: Vec<_> = licences
        .map(|(name, crates)| Licence {
            name: name.into(),
            crates: crates.into(),
            count: int(crates.split(", ").count()),
        })
        .collect();
    rows.sort_by_key(|licence| -licence.count);
    shell.set_licences(ModelRc::new(VecModel::from(rows)));
}

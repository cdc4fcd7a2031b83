//! Taking games out of the app as records, and bringing them in.

mod collection;
mod export;
mod faults;
mod import;
mod picker;

pub(super) use self::export::ExportSheet;
pub(super) use self::faults::{word_record_error, word_table_error};
pub(super) use self::import::ImportScreen;

//! An author's files: finding them, reading them for `project`, and writing them safely.

pub(crate) mod armies;
mod commander;
pub(crate) mod files;
mod input;
mod loader;
mod output;
mod pdf;
pub(crate) mod pictures;
mod portable;
mod settings;
mod wildcards;
pub(crate) mod write;

pub(crate) use input::Input;
pub(crate) use loader::{Loader, open_mission};
pub(crate) use output::{Output, Product};
pub(crate) use settings::{find_settings, read_project};

//! Campaigns, as their authors and players meet them.

mod files;
mod log;
mod manual;
mod memory;
mod pack_sheets;
mod playing;
mod resuming;

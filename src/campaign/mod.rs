//! Campaigns: their language and its checks, the stages between missions, and the log. See `docs/campaigns.md`.
//!
//! A [`Run`] is a state machine of decisions, like a game. People and bots both ask it for the pending [`Task`] and its
//! options, and apply one. A mission is played elsewhere, and comes back as a [`MissionResult`].

mod bot;
mod checks;
mod definition;
mod log;
mod menus;
mod parser;
mod rules;
mod simulation;
#[cfg(test)]
mod tests;

pub(crate) use checks::findings;
pub(crate) use definition::Campaign;
pub(crate) use definition::outline::{Lead, MissionEntry, MissionId, Outline, Rules, Stage, Venue};
pub(crate) use definition::possible_results::possible_results;
pub(crate) use definition::story::{Branch, BranchTest, Change, Deed, Known, Recollection, Tally};
pub(crate) use log::under_way::UnderWay;
pub(crate) use log::{Header, Log};
pub(crate) use menus::Menu;
pub(crate) use menus::status::Status;
pub(crate) use parser::tree::{Item, format, items, next_words};
pub(crate) use parser::{read, venues};
pub(crate) use rules::result::MissionResult;
pub(crate) use rules::rewards::{Beneficiary, Gain, PRIZES};
pub(crate) use rules::state::{Task, Winner};
pub(crate) use rules::{Choice, Run};
pub(crate) use simulation::summary::Summary;
pub(crate) use simulation::{CampaignTally, Simulation};

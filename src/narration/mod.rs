//! A game in progress, in words: what has happened, how things stand, and what is being asked.

pub(crate) mod blocker;
mod game_map;
mod log;
pub(crate) mod names;
pub(crate) mod prompts;
mod skirmish;
mod status;
mod story;
pub(crate) mod walkthrough;

pub(crate) use game_map::{closed_doors, game_map, open_zones, pieces};
pub(crate) use log::narrate;
pub(crate) use skirmish::{army_line, hand_line, skirmish_goal, standings};
pub(crate) use status::{counters, figure_facts, game_status};
pub(crate) use story::{is_story, unfolded};

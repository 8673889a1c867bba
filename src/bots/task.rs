//! A side's plan: the things to do, and where.

use crate::board::Footprint;
use crate::engine::{RuleKey, Thing, ThingList};
use crate::finding::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Job {
    /// Be within so many spaces of the site.
    Stand(u16),
    Interact(Thing),
    /// Take this special action, at the site if there is one.
    Use(RuleKey, u16),
    Attack(Thing),
    Explore,
}

#[derive(Clone, Debug)]
pub(super) struct Task {
    pub job: Job,
    pub site: Footprint,
    /// Who can do it. Empty for anyone.
    pub doers: ThingList,
    /// Each of the doers must.
    pub for_all: bool,
    pub urgency: Urgency,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
    /// It wins the mission.
    Now,
    /// It wins the mission once the rest is done.
    Afterwards,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub tasks: Vec<Task>,
    /// Tokens, and where they must get to.
    pub deliveries: Vec<(Thing, Footprint)>,
    /// The most spaces that one effect moves such a token.
    pub stride: Option<u16>,
    /// One wounded hero loses the mission.
    pub is_fragile: bool,
    /// The mission's effects that bring the win nearer.
    pub helpful: Vec<Span>,
    /// What the enemy wins by destroying, figures of our own side apart.
    pub wards: ThingList,
    /// The round after which the side has lost.
    pub deadline: Option<i32>,
}

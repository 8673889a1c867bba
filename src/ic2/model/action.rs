//! What an event can do, in the order of the app's numbers 0 to 30.

use super::{AllyDeployment, Button, CardRef, CustomDeployment, EnemyDeployment, EntityProperties};
use super::{Destination, Text};
use crate::finding::Span;
use crate::ic2::Ref;

#[derive(Debug)]
pub(crate) struct Action {
    /// The action's label in the editor.
    pub name: String,
    pub kind: ActionKind,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum ActionKind {
    Manage(Management),
    MissionInfo(Text),
    Objective {
        text: Text,
        long_text: Text,
    },
    ModifyCounters(Vec<CounterChange>),
    /// Changes threat. The amount is `None` if the author chose no kind of amount.
    Threat(Option<Amount>),
    Question {
        text: Text,
        can_cancel: bool,
        buttons: Vec<Button>,
    },
    DeployEnemy(Box<EnemyDeployment>),
    DeployAlly(Box<AllyDeployment>),
    /// The deployment is free without an `extra_cost`, unless it is an onslaught.
    OptionalDeployment {
        destination: Destination,
        is_onslaught: bool,
        extra_cost: Option<i32>,
    },
    RandomDeployment {
        destination: Destination,
        budget: Amount,
    },
    AddToHand(Vec<CardRef>),
    /// Orders for the app's opponent. An empty `groups` means all groups.
    Instructions {
        text: Text,
        groups: Vec<CardRef>,
    },
    PriorityTarget {
        target: Target,
        percent: i32,
        groups: Groups,
    },
    ReadyOrExhaust {
        ready: Vec<CardRef>,
        exhaust: Vec<CardRef>,
    },
    Map {
        show_section: Ref,
        hide_section: Ref,
        show_tile: Ref,
        hide_tile: Ref,
    },
    ModifyEntities(Vec<EntityChange>),
    Say(Text),
    Reposition(Reposition),
    ResetGroups(Groups),
    Draw {
        group: Ref,
    },
    NumberPrompt {
        text: Text,
        ranges: Vec<InputRange>,
        otherwise: Reply,
    },
    DeployCustom(Box<CustomDeployment>),
    RemoveGroups {
        enemies: Vec<CardRef>,
        allies: Vec<CardRef>,
    },
    /// Fires the trigger and calls the event if a group is on the map. `rebel` is asked about only if no enemy is
    /// named.
    Query {
        enemy: Option<CardRef>,
        rebel: Option<CardRef>,
        trigger: Ref,
        event: Ref,
    },
    Xp(i32),
    Credits {
        amount: i32,
        per_hero: bool,
    },
    Fame {
        fame: i32,
        awards: i32,
    },
    /// Names the next mission, by an `id` such as `core4`, or by `Custom` with a `custom_id`.
    NextMission {
        id: String,
        custom_id: String,
    },
    /// Changes the round limit. If `event` is set, the limit calls it from now on.
    RoundLimit {
        change: LimitChange,
        event: Ref,
    },
    /// Starts a countdown. With `rounds` of -1, cancels the countdown of that name.
    Countdown {
        name: Text,
        rounds: i32,
        is_shown: bool,
        trigger: Ref,
        event: Ref,
    },
    Rewards(Box<Rewards>),
}

impl Action {
    pub(crate) fn ends_mission(&self) -> bool {
        matches!(self.kind, ActionKind::Manage(Management { end_mission: true, .. }))
    }
}

/// The switches of a Mission Management action, which apply in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Management {
    pub next_round: bool,
    pub pause_deployment: bool,
    pub unpause_deployment: bool,
    pub pause_threat: bool,
    pub unpause_threat: bool,
    pub end_mission: bool,
}

#[derive(Debug)]
pub(crate) struct CounterChange {
    pub trigger: Ref,
    /// A stale copy of the trigger's name.
    pub trigger_name: Text,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Set(i32),
    Add(i32),
}

/// An amount of threat, which may be negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Fixed(i32),
    TimesThreatLevel(i32),
}

#[derive(Debug)]
pub(crate) enum Target {
    AnyRebel,
    Hero(String),
    Ally(String),
    Other(Text),
    Traits(Vec<&'static str>),
}

#[derive(Debug)]
pub(crate) enum Groups {
    All,
    These(Vec<CardRef>),
}

/// New properties for an entity, which replace all of its own.
#[derive(Debug)]
pub(crate) struct EntityChange {
    pub entity: Ref,
    pub properties: EntityProperties,
}

#[derive(Debug)]
pub(crate) struct Reposition {
    pub text: Text,
    pub groups: Groups,
}

/// A range of answers to a number prompt. The first range that holds the answer is taken.
#[derive(Debug)]
pub(crate) struct InputRange {
    pub from: i32,
    pub to: Option<i32>,
    pub reply: Reply,
    pub span: Span,
}

impl InputRange {
    pub(crate) fn holds(&self, answer: i32) -> bool {
        self.from <= answer && self.to.is_none_or(|to| answer <= to)
    }
}

/// What follows an answer to a number prompt.
#[derive(Debug)]
pub(crate) struct Reply {
    pub text: Text,
    pub trigger: Ref,
    pub event: Ref,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LimitChange {
    Disable,
    Set(i32),
    Add(i32),
}

/// What the campaign gains. The lists hold the app's card ids.
#[derive(Debug)]
pub(crate) struct Rewards {
    pub items: Vec<String>,
    pub rewards: Vec<String>,
    pub villains: Vec<String>,
    pub allies: Vec<String>,
    /// Added to the next mission's threat level.
    pub threat: i32,
    pub medpacs: i32,
}

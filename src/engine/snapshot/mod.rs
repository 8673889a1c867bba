//! How a game stands between two actions, written down by names. Saves hold these, so every name here is for ever.
//!
//! A snapshot says what is on the table, and not how it came about. So it means the same whatever has become of the
//! rules that led to it.

mod capture;
mod error;
mod names;
mod restore;

pub(crate) use names::Names;

use super::{Stall, Status, VictoryReason, Zone};
use crate::model::{Period, Resource, Restraint, Side};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most entries in any one list. A game with more is written down by its choices instead.
const LONGEST_LIST: usize = 20_000;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a part of a snapshot. What is empty, zero or false is left out.
macro_rules! part {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
        #[serde(default, deny_unknown_fields)]
        $visibility struct $name {
            $($(#[$field_doc])* #[serde(skip_serializing_if = "is_default")] $field: $type),+
        }
    };
}

part! {
    pub(crate) struct Snapshot {
        round: i32,
        /// The rounds that the dial has passed whose starts, status phases and ends are still to come.
        rounds_skipped: [u8; 3],
        threat: i32,
        credits: i32,
        influence: i32,
        /// How many numbers the seed has given.
        draws: u64,
        waiting_for: Waiting,
        next_side: Option<Side>,
        group_in_turn: Option<String>,
        group_after: Option<String>,
        /// The groups that must be the next of their sides to activate.
        forced_groups: Vec<String>,
        extra_activation: Option<String>,
        activation: Option<SavedActivation>,

        /// The groups in the order in which they came into the game, which settles the order of options. The next two
        /// lists do the same for figures and cards.
        group_order: Vec<String>,
        figure_order: Vec<String>,
        card_order: Vec<String>,
        groups_seen: Vec<String>,
        groups: BTreeMap<String, SavedGroup>,
        figures: BTreeMap<String, SavedFigure>,
        cards: BTreeMap<String, SavedCard>,
        objects: BTreeMap<String, SavedObject>,
        hidden_tiles: Vec<String>,
        /// The spaces with rubble. The next list has those with energy shields.
        rubble: Vec<String>,
        energy_shields: Vec<String>,
        /// The Supply deck, from the top down.
        supplies: Vec<String>,

        counters: BTreeMap<String, i32>,
        /// By counter or flag, then by the thing that has it.
        marks: BTreeMap<String, BTreeMap<String, i32>>,
        banked_successes: BTreeMap<String, u16>,
        /// By holder, then by kind.
        held_tokens: BTreeMap<String, BTreeMap<String, u8>>,
        fired: BTreeMap<String, u32>,
        grants: Vec<SavedGrant>,
        attackable: Vec<SavedAttackable>,
        retrievable: Vec<SavedRetrievable>,
        lasting: Vec<SavedLasting>,
        enactments: u32,
        uses: Vec<SavedUse>,
        options_taken: Vec<String>,
        triggers: Vec<SavedTrigger>,

        skirmish: Option<SavedSkirmish>,
        awards: Vec<SavedAward>,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Waiting {
    #[default]
    Activation,
    Action,
    Deployment,
    /// The mission is over, by the ending of this name.
    Ended(String),
    Won(Side, VictoryReason),
    Stopped(Stall),
}

part! {
    struct SavedActivation {
        figure: String,
        actions: u8,
        movement: u16,
        strain_moves: u8,
        attack_actions: u8,
        attacks_made: u8,
        moves_made: u8,
        rests_taken: u8,
        spaces_moved: u16,
        last_step: Option<String>,
        under_way: bool,
        halted: bool,
        specials_used: Vec<SavedSource>,
    }
}

part! {
    struct SavedGroup {
        card: String,
        side: Option<Side>,
        zone: Option<Zone>,
        arrival: SavedArrival,
        figures: Vec<String>,
        called: Vec<String>,
        activation_tokens: u8,
        activations_taken: u8,
        split_from: Option<String>,
        leader: Option<String>,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum SavedArrival {
    #[default]
    Drawn,
    Party,
    Initial(String),
    Reserved,
}

part! {
    struct SavedFigure {
        card: String,
        side: Option<Side>,
        status: Option<Status>,
        at: Option<String>,
        damage: u16,
        strain: u16,
        conditions: Vec<String>,
        wounded: bool,
        incapacitated: bool,
        activated: bool,
        actions_due: i8,
        movement_debt: u8,
    }
}

part! {
    struct SavedCard {
        card: String,
        holder: SavedHolder,
        owner: Option<Side>,
        on_weapon: Option<String>,
        exhausted: bool,
        depleted: bool,
        face_down: bool,
        tokens: u16,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum SavedHolder {
    #[default]
    Nobody,
    Figure(String),
    Group(String),
    Side(Side),
    AnyOf(Side),
}

part! {
    struct SavedObject {
        whereabouts: SavedWhereabouts,
        at: Option<String>,
        concealed: bool,
        /// Whether a door is open, or a point is active.
        on: bool,
        locked_to: Vec<Side>,
        side: Option<Side>,
        damage: u16,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum SavedWhereabouts {
    #[default]
    Placed,
    Aside,
    CarriedBy(String),
    ClaimedBy(Side),
    Discarded,
    Destroyed,
}

part! {
    struct SavedSource {
        rule: String,
        bearer: Option<String>,
        card: Option<String>,
        enactment: Option<u32>,
    }
}

part! {
    struct SavedScope {
        source: Option<SavedSource>,
        actor: Option<String>,
        target: Option<String>,
        /// What the rule has named with `as`, from the outermost block in.
        named: Vec<Option<String>>,
        /// Damage, surges, blocks and successes, in that order.
        rolled: [i16; 4],
        suffered: i16,
        player: Option<Side>,
    }
}

part! {
    struct SavedGrant {
        to: String,
        bonus: String,
        value: i32,
    }
}

part! {
    struct SavedAttackable {
        thing: String,
        by_effect: String,
        health: u16,
        shield_damage: u16,
        scope: SavedScope,
    }
}

part! {
    struct SavedRetrievable {
        things: Vec<String>,
        by_effect: String,
        limit: Option<usize>,
        scope: SavedScope,
    }
}

part! {
    struct SavedLasting {
        source: SavedSource,
        scope: SavedScope,
    }
}

part! {
    struct SavedUse {
        rule: String,
        user: SavedUser,
        actor: Option<String>,
        target: Option<String>,
        per: Vec<Period>,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum SavedUser {
    #[default]
    Mission,
    Figure(String),
    Group(String),
    Player(Option<Side>),
    Other {
        card: Option<String>,
        enactment: Option<u32>,
    },
}

part! {
    /// What one of a rule's triggers remembers.
    struct SavedTrigger {
        source: SavedSource,
        /// Which of the rule's triggers this is, counting from 1 in the order written.
        number: u8,
        spent: bool,
        holds: bool,
        holds_of: Vec<String>,
    }
}

part! {
    struct SavedSkirmish {
        initiative: Option<Side>,
        unaware: Vec<String>,
        rebel: SavedPlayer,
        imperial: SavedPlayer,
    }
}

part! {
    struct SavedPlayer {
        zone: Option<String>,
        score: i32,
        from_defeats: i32,
        from_mission: i32,
        from_cards: i32,
        /// The Command deck, from the top down.
        deck: Vec<String>,
        hand: Vec<String>,
        discards: Vec<String>,
        borrowed: Vec<String>,
        played: Vec<String>,
        restraints: Vec<Restraint>,
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum SavedAward {
    Amount(SavedAwardee, Resource, i32),
    Card(SavedAwardee, String),
    Unlocks(String),
    Forces(String),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum SavedAwardee {
    EachPlayer,
    EachHero,
    Side(Side),
    Figure(String),
}

impl Snapshot {
    fn is_within_limits(&self) -> bool {
        let marks = self.marks.values().map(BTreeMap::len).sum();
        let watched = self.triggers.iter().map(|trigger| trigger.holds_of.len()).sum();
        let lengths = [
            self.group_order.len(),
            self.figure_order.len(),
            self.card_order.len(),
            self.groups_seen.len(),
            self.supplies.len(),
            self.held_tokens.len(),
            self.rubble.len(),
            self.energy_shields.len(),
            self.grants.len(),
            self.attackable.len(),
            self.retrievable.len(),
            self.lasting.len(),
            self.uses.len(),
            self.triggers.len(),
            marks,
            watched,
        ];
        lengths.into_iter().all(|length| length <= LONGEST_LIST)
    }
}

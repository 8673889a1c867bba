//! What cards do between missions.

use serde::Deserialize;

/// The `agenda` table of an Agenda card.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Agenda {
    pub influence: u8,
    pub kind: AgendaKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AgendaKind {
    Secret,
    Ongoing,
    SideMission,
    ForcedMission,
}

/// A card of the side mission deck, or a story card.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MissionCard {
    pub name: String,
}

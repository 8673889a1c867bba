//! What a log notes of a mission that was begun in Holotable and has no result from it yet.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UnderWay {
    /// The mission's place in the order of play, counting from 1.
    pub number: usize,
    /// The path of the save, from the log's folder. A log of version 1 does not say where its game is, or whether there
    /// is one.
    pub save: Option<String>,
    /// The fingerprint of the save as the players left it, by which a renamed save is recognised. There is none while
    /// they play.
    pub fingerprint: Option<String>,
    /// The name of the mission's file, to know the mission by under another title.
    pub file: Option<String>,
    /// The log may since have come to another mission or party, as it can after an `undo`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsure: bool,
}

//! Why a log cannot be written, or does not fit its campaign.

use super::names::MOST_NAMES;
use crate::campaign::rules::audit::AuditError;
use std::fmt;

/// An error is displayed as a clause, for the caller to put after the name of the log's file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum LogError {
    /// The value under a key of the log is wrong.
    InKey(&'static str, Box<LogError>),
    UnknownBox(String),
    /// The campaign lacks a card or a mission. This holds the message of the failed look-up.
    UnknownName(String),
    TooManyNames,
    /// Every name is known, but the state is impossible.
    Audit(AuditError),
    /// The state cannot be converted to or from TOML. This holds the converter's message.
    Toml(String),
}

pub(super) type LogResult<T> = Result<T, LogError>;

impl LogError {
    pub(super) fn in_key(self, key: &'static str) -> Self {
        Self::InKey(key, Box::new(self))
    }
}

impl fmt::Display for LogError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InKey(key, cause) => write!(f, "in `{key}`, {cause}"),
            Self::UnknownBox(key) => write!(f, "there is no box \"{key}\""),
            Self::TooManyNames => write!(f, "the log passes the limit of {MOST_NAMES} cards and missions"),
            Self::Audit(fault) => write!(f, "{fault}"),
            Self::UnknownName(message) | Self::Toml(message) => f.write_str(message),
        }
    }
}

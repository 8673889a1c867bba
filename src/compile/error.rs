//! Why a step of the compiler gives up on a piece of the file.

use crate::finding::{Finding, Kind};
use crate::syntax::MissingChild;

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub(super) enum Error {
    Finding(Finding),
    /// The error follows from a fault that has had its finding, so the author need not hear of it.
    AlreadyReported,
}

impl Error {
    /// Rewords the finding, if there is one.
    pub(super) fn map(self, reword: impl FnOnce(Finding) -> Finding) -> Self {
        match self {
            Self::Finding(finding) => Self::Finding(reword(finding)),
            Self::AlreadyReported => Self::AlreadyReported,
        }
    }
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self::Finding(finding)
    }
}

impl From<MissingChild> for Error {
    fn from(missing: MissingChild) -> Self {
        let message = format!("this `{:?}` lacks a part that the compiler expects", missing.parent);
        Kind::Syntax
            .at(missing.span, message)
            .help("this is a bug in Holotable; please report it")
            .into()
    }
}

//! The dice on the table: those of the last attack or test, as they now lie.

use crate::engine::Report;
use crate::model::Face;

#[derive(Default)]
pub(crate) struct DiceTray(pub Vec<Face>);

impl DiceTray {
    pub(crate) fn follow(&mut self, reports: &[Report]) {
        for report in reports {
            match report {
                Report::Attacks { .. } | Report::Tests { .. } | Report::RoundStarts(_) => self.0.clear(),
                Report::Rolled(faces) => self.0.extend(faces),
                Report::Rerolled { from, to } | Report::Turned { from, to } => {
                    if let Some(die) = self.0.iter_mut().find(|die| *die == from) {
                        *die = *to;
                    }
                }
                _ => {}
            }
        }
    }
}

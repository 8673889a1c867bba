//! Doors that the text opens and the app does not. The players take such a door off their table and think no more of it.

use super::pieces::PieceKind;
use crate::ic2::import::{Importer, all_prose};
use crate::ic2::{EntityId, SectionId};

const OPENINGS: [&str; 3] = ["doors open", "door opens", "open the door"];

impl Importer<'_> {
    /// Whether no action opens the door, and it cannot be destroyed.
    pub(super) fn is_never_opened(&self, door: EntityId) -> bool {
        let piece = self.piece(door);
        piece.states.iter().all(|state| !state.properties.is_active) && !piece.controls.destroys()
    }

    /// The statements that open the doors of a section as it is shown, if nothing else would let anybody in.
    pub(super) fn open_way_into(&self, section: SectionId) -> Vec<String> {
        let is_inside = |&at: &_| self.tiles.over(at).any(|tile| self.source[tile].section == section);
        let leads_in = |id: &EntityId| {
            let piece = self.piece(*id);
            matches!(piece.kind, PieceKind::Door(_))
                && piece.spaces.iter().any(is_inside)
                && !piece.spaces.iter().all(is_inside)
        };
        let doors: Vec<EntityId> = self.source.each_entity().map(|(id, _)| id).filter(leads_in).collect();
        if doors.is_empty() || !doors.iter().all(|&door| self.is_never_opened(door)) {
            return Vec::new();
        }

        let prose = all_prose(self.source, &self.flow).to_lowercase();
        if !OPENINGS.iter().any(|phrase| prose.contains(phrase)) {
            return Vec::new();
        }
        let mut lines = vec![self.guess("The doors that no action opens are opened as the room behind them is shown.")];
        lines.extend(doors.iter().map(|&door| format!("open {}", self.piece(door).name)));
        lines
    }
}

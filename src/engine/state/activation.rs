//! What the active figure has done, and has left to spend.

use crate::board::Position;
use crate::engine::{FigureId, Source};
use smallvec::SmallVec;

/// The turn of the active figure.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Activation {
    pub figure: FigureId,
    /// The actions that are left.
    pub actions: u8,
    /// The movement points that are left.
    pub movement: u16,
    pub strain_moves: u8,
    /// Actions spent on anything that contains an attack (R11).
    pub attack_actions: u8,
    pub attacks_made: u8,
    pub moves_made: u8,
    pub rests_taken: u8,
    pub spaces_moved: u16,
    /// Where the figure's own movement points last took it.
    pub last_step: Option<Position>,
    /// Whether a rule has broken a move off, and its end has yet to be announced.
    pub under_way: bool,
    /// Whether the figure is Massive and has stopped on others, which ends its movement (R40).
    pub halted: bool,
    /// Whether the figure was defeated or left the map (R79).
    pub cut_short: bool,
    /// Whether the rules for the end of the activation are resolving.
    pub ending: bool,
    pub specials_used: SmallVec<[Source; 2]>,
}

impl Activation {
    pub(in crate::engine) fn new(figure: FigureId, actions: u8) -> Self {
        Self {
            figure,
            actions,
            movement: 0,
            strain_moves: 0,
            attack_actions: 0,
            attacks_made: 0,
            moves_made: 0,
            rests_taken: 0,
            spaces_moved: 0,
            last_step: None,
            under_way: false,
            halted: false,
            cut_short: false,
            ending: false,
            specials_used: SmallVec::new(),
        }
    }
}

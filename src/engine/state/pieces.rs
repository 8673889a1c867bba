//! The figures, groups, objects and cards of a game.

use crate::engine::{Figure, FigureId, Group, GroupId, Held, HeldId, ObjectState};
use crate::limits;
use crate::model::{GroupName, ObjectId};
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// The cards that a figure and its group hold, less those depleted.
type Hand = SmallVec<[HeldId; 8]>;

/// Each piece is found by its id: `pieces[id]`. None is ever taken out, so an id stays good for the whole game.
#[derive(Clone, Debug)]
pub(in crate::engine) struct Pieces {
    /// The heroes come first.
    figures: Vec<Figure>,
    /// The hand of each figure. Hands seldom change, so copies of a game share them.
    hands: Arc<Vec<Hand>>,
    groups: Vec<Group>,
    objects: Vec<ObjectState>,
    held: Vec<Held>,
    /// The names given with `as`. A group may have several, and a name several groups.
    group_names: Vec<(GroupName, GroupId)>,
}

macro_rules! index_by {
    ($id:ty => $field:ident: $piece:ty) => {
        impl Index<$id> for Pieces {
            type Output = $piece;

            #[inline(always)]
            fn index(&self, id: $id) -> &$piece {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Pieces {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $piece {
                &mut self.$field[id.index()]
            }
        }
    };
}

index_by!(FigureId => figures: Figure);
index_by!(GroupId => groups: Group);
index_by!(ObjectId => objects: ObjectState);
index_by!(HeldId => held: Held);

impl Pieces {
    pub(in crate::engine) fn new(objects: Vec<ObjectState>) -> Self {
        Self {
            figures: Vec::with_capacity(32),
            hands: Arc::new(Vec::with_capacity(32)),
            groups: Vec::with_capacity(16),
            objects,
            held: Vec::new(),
            group_names: Vec::new(),
        }
    }

    #[inline]
    pub(in crate::engine) fn figures(&self) -> &[Figure] {
        &self.figures
    }

    #[inline]
    pub(in crate::engine) fn groups(&self) -> &[Group] {
        &self.groups
    }

    #[inline]
    pub(in crate::engine) fn objects(&self) -> &[ObjectState] {
        &self.objects
    }

    #[inline]
    pub(in crate::engine) fn held(&self) -> &[Held] {
        &self.held
    }

    #[inline]
    pub(in crate::engine) fn held_mut(&mut self) -> &mut [Held] {
        &mut self.held
    }

    #[inline]
    pub(in crate::engine) fn held_ids(&self) -> impl Iterator<Item = HeldId> + use<> {
        (0..self.held.len()).map(HeldId::new)
    }

    pub(in crate::engine) fn add_figure(&mut self, figure: Figure) {
        self.figures.push(figure);
        Arc::make_mut(&mut self.hands).push(Hand::new());
    }

    #[inline]
    pub(in crate::engine) fn hand(&self, id: FigureId) -> &[HeldId] {
        &self.hands[id.index()]
    }

    pub(in crate::engine) fn set_hand(&mut self, id: FigureId, hand: Hand) {
        if self.hands[id.index()] != hand {
            Arc::make_mut(&mut self.hands)[id.index()] = hand;
        }
    }

    pub(in crate::engine) fn add_group(&mut self, group: Group) {
        self.groups.push(group);
    }

    /// Adds a card. Past the limit, where the game is about to be given up, each new card takes the place of the last.
    pub(in crate::engine) fn add_held(&mut self, held: Held) -> HeldId {
        let id = HeldId::new(self.held.len().min(limits::ITEMS + 1));
        self.held.truncate(id.index());
        self.held.push(held);
        id
    }

    pub(in crate::engine) fn restore_held(&mut self, held: Vec<Held>) {
        self.held = held;
    }

    #[inline]
    pub(in crate::engine) fn is_named(&self, group: GroupId, name: GroupName) -> bool {
        self.group_names.contains(&(name, group))
    }

    pub(in crate::engine) fn names_of(&self, group: GroupId) -> impl Iterator<Item = GroupName> {
        self.group_names
            .iter()
            .filter(move |&&(_, named)| named == group)
            .map(|&(name, _)| name)
    }

    pub(in crate::engine) fn name_group(&mut self, group: GroupId, name: GroupName) {
        self.group_names.push((name, group));
    }

    pub(in crate::engine) fn forget_names_of(&mut self, group: GroupId) {
        self.group_names.retain(|&(_, named)| named != group);
    }
}

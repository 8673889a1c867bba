//! Reading a game's state.

use crate::board::{Arrangement, Layout};
use crate::engine::{
    Activation, Award, Figure, FigureId, Game, Group, GroupId, Held, Lineup, ObjectState, Outcome, RuleIndex, Skirmish,
    Thing,
};
use crate::model::Mission;
use std::sync::Arc;

impl<'t> Game<'t> {
    #[inline]
    pub(crate) fn mission(&self) -> &'t Mission {
        self.rule_index.mission
    }

    #[inline]
    pub(crate) fn rule_index(&self) -> &'t RuleIndex<'t> {
        self.rule_index
    }

    #[inline]
    pub(crate) fn lineup(&self) -> &'t Lineup {
        self.lineup
    }

    #[inline]
    pub(crate) fn round(&self) -> i32 {
        self.dials.round
    }

    #[inline]
    pub(crate) fn threat(&self) -> i32 {
        self.dials.threat
    }

    #[inline]
    pub(crate) fn credits(&self) -> i32 {
        self.dials.credits
    }

    #[inline]
    pub(crate) fn influence(&self) -> i32 {
        self.dials.influence
    }

    #[inline]
    pub(crate) fn figures(&self) -> &[Figure] {
        self.pieces.figures()
    }

    #[inline]
    pub(crate) fn groups(&self) -> &[Group] {
        self.pieces.groups()
    }

    #[inline]
    pub(crate) fn objects(&self) -> &[ObjectState] {
        self.pieces.objects()
    }

    #[inline]
    pub(crate) fn held(&self) -> &[Held] {
        self.pieces.held()
    }

    #[inline]
    pub(crate) fn activation(&self) -> Option<&Activation> {
        self.activation.as_ref()
    }

    /// The activation in progress, if it is this figure's.
    #[inline]
    pub(in crate::engine) fn activation_of_mut(&mut self, figure: impl Into<Thing>) -> Option<&mut Activation> {
        let figure = figure.into();
        self.activation
            .as_mut()
            .filter(|turn| Thing::Figure(turn.figure) == figure)
    }

    #[inline]
    pub(crate) fn fired(&self) -> &[u32] {
        self.in_force.fired()
    }

    #[inline]
    pub(crate) fn decisions(&self) -> u32 {
        self.progress.decisions()
    }

    #[inline]
    pub(crate) fn developments(&self) -> u32 {
        self.progress.developments()
    }

    #[inline]
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    #[inline]
    pub(crate) fn awards(&self) -> &[Award<'t>] {
        &self.awards
    }

    #[inline]
    pub(crate) fn skirmish(&self) -> Option<&Skirmish> {
        self.skirmish.as_deref()
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Arc<Layout> {
        self.caches.layout()
    }

    #[inline]
    pub(crate) fn arrangement(&self) -> &Arrangement {
        &self.arrangement
    }

    pub(in crate::engine) fn arrangement_mut(&mut self) -> &mut Arrangement {
        Arc::make_mut(&mut self.arrangement)
    }

    #[inline]
    pub(crate) fn figure(&self, id: FigureId) -> &Figure {
        &self.pieces[id]
    }

    /// Lends a figure out to be changed, and notes the change so that watched conditions are checked again.
    #[inline]
    pub(in crate::engine) fn figure_mut(&mut self, id: FigureId) -> &mut Figure {
        self.unsettled.note_change();
        &mut self.pieces[id]
    }

    pub(crate) fn figure_ids(&self) -> impl Iterator<Item = FigureId> + use<> {
        (0..self.figures().len()).map(FigureId::new)
    }

    pub(crate) fn heroes(&self) -> impl Iterator<Item = FigureId> + use<> {
        (0..self.lineup.heroes.len()).map(FigureId::new)
    }

    #[inline]
    pub(crate) fn group(&self, id: GroupId) -> &Group {
        &self.pieces[id]
    }

    /// The same as [`Self::figure_mut`], for a group.
    pub(in crate::engine) fn group_mut(&mut self, id: GroupId) -> &mut Group {
        self.unsettled.note_change();
        &mut self.pieces[id]
    }

    pub(crate) fn group_ids(&self) -> impl Iterator<Item = GroupId> + use<> {
        (0..self.groups().len()).map(GroupId::new)
    }
}

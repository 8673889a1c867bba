//! What is known of the figures at the moment that the mission starts, before anything has had time to move them.

use super::scan::objects_within;
use super::values::Truth;
use crate::board::SpaceId;
use crate::check::analysis::{Analysis, FigureGroupId, HEROES, Origin};
use crate::model::{
    Claim, EffectKind, FigureClass, Filter, Noun, Quantifier, Relation, SetEffect, Side, Sort, State, Things, Verb,
    Visibility, any_effect,
};

/// A figure that is sure to stand on a space.
struct PlacedFigure {
    group: FigureGroupId,
    space: SpaceId,
}

/// The figures whose places are certain as the mission starts.
pub(super) struct Start<'a> {
    analysis: &'a Analysis<'a>,
    figures: Vec<PlacedFigure>,
}

impl<'a> Start<'a> {
    /// Returns `None` if the special set-up may have harmed or moved anything.
    pub(super) fn new(analysis: &'a Analysis<'a>) -> Option<Self> {
        let Analysis { mission, prescan, .. } = analysis;
        let deploys = |kind: &EffectKind| matches!(kind, EffectKind::Deploy(_) | EffectKind::OptionalDeployment(_));
        let upsets = |kind: &EffectKind| !deploys(kind) && !leaves_all_in_place(kind);
        if any_effect(&mission.setup.special, upsets) {
            return None;
        }

        let mut start = Self {
            analysis,
            figures: Vec::new(),
        };
        // A figure that arrives may take a hero's space, or push others aside.
        let is_crowded = any_effect(&mission.setup.special, deploys);
        if prescan.maybe_impassable.is_clear() && (prescan.largest_massive == 0 || !is_crowded) {
            start.add_initial_figures();
            if !is_crowded {
                start.add_first_hero();
            }
        }
        Some(start)
    }

    fn add_initial_figures(&mut self) {
        let Analysis { mission, prescan, .. } = self.analysis;
        for group in prescan.group_ids() {
            if let Origin::SetupGroup(index) = prescan.group(group).origin
                && let setup_group = &mission.setup.groups[index]
                && setup_group.condition.is_none()
            {
                for position in setup_group.positions.iter().flatten() {
                    if self.is_shown(position.anchor) {
                        self.figures.push(PlacedFigure {
                            group,
                            space: position.anchor,
                        });
                    }
                }
            }
        }
    }

    fn add_first_hero(&mut self) {
        let mission = self.analysis.mission;
        let entrance = mission.map.objects_of(Sort::Entrance).next();
        if let Some(&space) = entrance.and_then(|id| mission.map.object(id).spaces.first())
            && mission.setup.hero_start.is_none()
            && self.is_shown(space)
        {
            self.figures.push(PlacedFigure { group: HEROES, space });
        }
    }

    fn is_shown(&self, space: SpaceId) -> bool {
        let map = &self.analysis.mission.map;
        map.tiles_over(space)
            .all(|tile| map.tile(tile).visibility == Visibility::Shown)
    }

    pub(super) fn decides(&self, claim: &Claim, quantifier: Quantifier) -> Truth {
        let is_of_heroes =
            matches!(claim.things.noun, Noun::Figures(FigureClass::Hero)) && claim.things.filters.is_empty();
        if is_of_heroes && let Some(holds) = claim.test.as_ref().and_then(holds_of_the_unharmed) {
            return Truth::of((holds != claim.negated) != (quantifier == Quantifier::No));
        }

        let is_witness = |figure: &PlacedFigure| {
            let mut filters = claim.things.filters.iter().chain(&claim.test);
            self.is_named(figure.group, &claim.things.noun) && filters.all(|it| self.surely_passes(figure, it))
        };
        match quantifier {
            _ if claim.negated || !self.figures.iter().any(is_witness) => Truth::Maybe,
            Quantifier::Any => Truth::Yes,
            Quantifier::No => Truth::No,
            Quantifier::All if self.is_one_figure(&claim.things.noun) => Truth::Yes,
            Quantifier::All => Truth::Maybe,
        }
    }

    fn is_named(&self, id: FigureGroupId, noun: &Noun) -> bool {
        let Analysis { mission, prescan, .. } = self.analysis;
        let group = prescan.group(id);
        match (noun, group.origin) {
            (Noun::Figures(FigureClass::Any), _) => true,
            (Noun::Figures(FigureClass::Hero), _) => id == HEROES,
            (Noun::Figures(FigureClass::Ally), _) => id != HEROES && group.side == Side::Rebel,
            (Noun::Figures(FigureClass::Of(side)), _) => group.side == *side,
            (Noun::Cards(cards), _) => group.card.is_some_and(|card| cards.contains(&card)),
            (Noun::Group(name), Origin::SetupGroup(index)) => mission.setup.groups[index].name == Some(*name),
            _ => false,
        }
    }

    fn is_one_figure(&self, noun: &Noun) -> bool {
        let Analysis { mission, prescan, .. } = self.analysis;
        matches!(noun, Noun::Group(name) if matches!(prescan.named(*name), [only]
            if prescan.group(*only).profile(mission).is_some_and(|profile| profile.figures == 1)))
    }

    fn surely_passes(&self, figure: &PlacedFigure, filter: &Filter) -> bool {
        let Filter::Relation(relation, other) = filter else {
            return holds_of_the_unharmed(filter) == Some(true);
        };
        let map = &self.analysis.mission.map;
        match (relation, &other.noun) {
            _ if !other.filters.is_empty() => false,
            (Relation::In, Noun::Spaces(spaces)) => spaces.contains(figure.space.index()),
            (Relation::In, Noun::Tile(tile)) => map.tile(*tile).spaces.contains(figure.space.index()),
            (Relation::Adjacent | Relation::OnOrAdjacent, Noun::Objects(_) | Noun::Every(_)) => {
                self.is_within(1, figure.space, other)
            }
            (Relation::Within(spaces), Noun::Objects(_) | Noun::Every(_)) => {
                self.is_within(*spaces, figure.space, other)
            }
            _ => false,
        }
    }

    /// Whether a space is within `distance` of one of the objects, with every door shut. It is false if any tile starts
    /// hidden.
    fn is_within(&self, distance: u16, from: SpaceId, objects: &Things) -> bool {
        let mission = self.analysis.mission;
        let map = &mission.map;
        if map.tiles.iter().any(|tile| tile.visibility != Visibility::Shown) {
            return false;
        }

        let layout = map.board.layout(&map.board.whole());
        objects_within(mission, objects).into_iter().any(|id| {
            let object = map.object(id);
            let gap = layout.distance_between(&[from], &object.spaces);
            object.partition.is_none() && !object.concealed && gap.is_some_and(|gap| gap <= distance)
        })
    }
}

/// Whether a filter holds of a figure that is on the map and has never been defeated. `None` if that does not settle
/// it.
fn holds_of_the_unharmed(filter: &Filter) -> Option<bool> {
    match filter {
        Filter::State(State::Healthy | State::Deployed) => Some(true),
        Filter::State(State::Wounded | State::Withdrawn | State::Defeated | State::Escaped) => Some(false),
        _ => None,
    }
}

fn leaves_all_in_place(effect: &EffectKind) -> bool {
    matches!(
        effect,
        EffectKind::Say(_)
            | EffectKind::Change(..)
            | EffectKind::If(..)
            | EffectKind::Alter(
                _,
                SetEffect::Lock(_)
                    | SetEffect::Unlock(_)
                    | SetEffect::Attackable { .. }
                    | SetEffect::Retrievable { .. }
                    | SetEffect::Verb(Verb::Activate | Verb::Deactivate | Verb::Open)
            )
    )
}

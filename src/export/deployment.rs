//! Bringing groups on, and taking them off.

use super::exporter::{Exporter, Phase, Scope};
use super::format::{self, AppGroup, Spot};
use super::pieces::{Fact, Piece};
use super::program::{ALWAYS, Block, Bounds, Hook, RoutineId, Step, Test, Turn};
use super::text::literal;
use crate::finding::Span;
use crate::model::{CardId, Deployment, Effect, EffectKind, Extent, Noun, Recruits, Side, Sort, Things, spaces_in};
use crate::wording::card_title;
use serde_json::Value;

/// The most figures in a custom group.
const MOST_FIGURES: usize = 3;

impl<'m> Exporter<'m> {
    /// The routine that the app runs when the players report a group's defeat.
    fn defeat(&mut self, index: usize) -> RoutineId {
        if let Some(&routine) = self.defeats.get(&index) {
            return routine;
        }
        let piece = Piece::Group(index);
        let scope = self.scope(&format!("Defeat of {}", literal(self.name(piece))), Phase::Play);
        let flags = [Fact::Deployed, Fact::Defeated].map(|fact| self.fact(piece, fact));
        let mut steps = vec![self.program.set(flags[0], 0), self.program.set(flags[1], 1)];
        steps.extend(self.announce(&flags, &scope));

        let routine = self.program.routine(&scope.name, steps);
        self.defeats.insert(index, routine);
        routine
    }

    fn in_the_app<T>(&mut self, index: usize, write: impl FnOnce(&AppGroup) -> T) -> T {
        let defeat = self.defeat(index);
        let group = &self.roster.groups[index];
        let card = literal(&crate::words::capitalised(&card_title(self.mission, group.card)));
        let name = match group.name.and_then(|name| self.wording.alias(name)) {
            Some(alias) => format!("{card}{}", super::text::rich(&alias)),
            None => card,
        };
        write(&AppGroup {
            id: &group
                .stock_id
                .clone()
                .unwrap_or_else(|| self.ids.of("group", &group.title)),
            name: &name,
            figures: group.figures,
            defeat: &self.event_of(defeat),
        })
    }

    /// The entries of the initial groups, and of those that are kept out of the Empire's hand.
    pub(super) fn listed_groups(&mut self) -> (Vec<Value>, Vec<Value>) {
        let (mut initial, mut reserved) = (Vec::new(), Vec::new());
        for index in 0..self.roster.groups.len() {
            let group = &self.roster.groups[index];
            if group.is_listed_as_initial {
                let (spot, defeat) = (self.starting_spot(index), self.defeat(index));
                self.program.roots.push(defeat);
                initial.push(self.in_the_app(index, |group| group.entry(&spot)));
            } else if group.stock_id.is_some() && group.side == Side::Imperial {
                reserved.push(self.in_the_app(index, |group| {
                    AppGroup {
                        defeat: format::NULL,
                        ..*group
                    }
                    .entry(&Spot::AnyActive)
                }));
            }
        }

        for entry in initial.iter_mut().chain(&mut reserved) {
            let place = entry["cardID"].to_string();
            self.ids.fill(entry, &place);
        }
        (initial, reserved)
    }

    fn starting_spot(&mut self, index: usize) -> Spot {
        let group = self.roster.groups[index]
            .set_up
            .map(|it| &self.mission.setup.groups[it]);
        let positions = group.and_then(|it| it.positions.as_deref()).unwrap_or_default();
        Spot::Points(positions.iter().map(|at| self.hidden_point(at.anchor)).collect())
    }

    /// Deploys the initial groups that the app cannot list. One on a hidden tile waits for that.
    pub(super) fn other_initial_groups(&mut self, scope: &Scope<'m>) -> Block {
        let mut steps = Vec::new();
        for index in 0..self.roster.groups.len() {
            let group = &self.roster.groups[index];
            let Some(set_up) = group.set_up.map(|it| &self.mission.setup.groups[it]) else {
                continue;
            };
            let Some(positions) = &set_up.positions else { continue };
            if group.is_listed_as_initial {
                steps.push(Step::Announce(vec![Hook::EnemiesArrive]));
                continue;
            }

            let tiles = self.tiles_under(&positions.iter().map(|at| at.anchor).collect::<Vec<_>>());
            let is_in_view = Test::any(tiles.into_iter().map(|id| self.is_in_play(Piece::Tile(id))));
            let waits = self.program.at_first(&is_in_view) == Some(false);
            let scope = Scope {
                phase: if waits { Phase::Play } else { scope.phase },
                ..scope.clone()
            };

            let (is_used, spot) = (self.guard(set_up.condition.as_ref(), &scope), self.starting_spot(index));
            let arrival = Step::when(is_used, self.arrival(index, &spot, set_up.span, &scope));
            if waits {
                let is_due = Test::all([
                    is_in_view.clone(),
                    self.holds(Piece::Group(index), Fact::Arrived).negated(),
                ]);
                let name = format!("Arrival of {}", literal(self.name(Piece::Group(index))));
                let routine = self.program.routine(&name, vec![Step::when(is_due, vec![arrival])]);
                self.program.watch(&is_in_view, Turn::Rule(0), routine);
            } else {
                steps.push(arrival);
            }
        }
        steps
    }

    fn arrival(&mut self, index: usize, spot: &Spot, span: Span, scope: &Scope) -> Block {
        let group = &self.roster.groups[index];
        let (card, is_enemy, is_stock) = (group.card, group.side == Side::Imperial, group.stock_id.is_some());
        if !is_stock && group.figures > MOST_FIGURES {
            let message = format!("the app cannot make a group of more than {MOST_FIGURES} figures");
            self.refuse(span, &message, "split it into smaller groups");
        }

        let action = match (is_stock, is_enemy) {
            (true, true) => self.in_the_app(index, |group| group.enemy(spot)),
            (true, false) => self.in_the_app(index, |group| group.ally(spot)),
            (false, _) => {
                let (fields, orders) = self.custom_card(card, scope);
                self.in_the_app(index, |group| group.custom(spot, fields, &orders))
            }
        };

        let flags = [Fact::Deployed, Fact::Arrived, Fact::Defeated].map(|fact| self.fact(Piece::Group(index), fact));
        let mut steps = vec![Step::Act(action, vec![self.defeat(index)])];
        steps.extend(
            flags
                .into_iter()
                .zip([1, 1, 0])
                .map(|(flag, value)| self.program.set(flag, value)),
        );
        steps.extend(is_enemy.then(|| Step::Announce(vec![Hook::EnemiesArrive])));
        steps.extend(self.announce(&flags, scope));
        steps
    }

    fn can_deploy(&mut self, index: usize) -> Test {
        let piece = Piece::Group(index);
        let is_unique = self
            .mission
            .card(self.roster.groups[index].card)
            .figure
            .as_ref()
            .is_some_and(|it| it.unique);
        let is_lost = Test::all([Test::Fixed(is_unique), self.holds(piece, Fact::Defeated)]);
        Test::any([self.holds(piece, Fact::Deployed), is_lost]).negated()
    }

    fn waves_used(&mut self) -> (super::program::CounterId, Test) {
        let waves = self.mission.setup.waves.min(crate::limits::FIGURES) as i32;
        let used = self.program.counter("waves used", 0, Bounds::between(0, waves));
        (used, Test::Among(used, vec![waves]).negated())
    }

    /// An option is left out if it begins with a deployment that cannot be made.
    pub(super) fn can_begin(&mut self, block: &[Effect]) -> Test {
        match block.first().map(|effect| &effect.kind) {
            Some(EffectKind::Deploy(Deployment {
                recruits: Recruits::Wave,
                ..
            })) => self.waves_used().1,
            Some(EffectKind::Deploy(deployment)) => match self.roster.recruits(deployment) {
                groups if groups.is_empty() => ALWAYS,
                groups => Test::any(groups.into_iter().map(|index| self.can_deploy(index))),
            },
            _ => ALWAYS,
        }
    }

    pub(super) fn deploy(&mut self, effect: &Effect, deployment: &Deployment, scope: &Scope) -> Block {
        if matches!(deployment.recruits, Recruits::Wave) {
            return self.deploy_waves(effect, deployment, scope);
        }
        let groups = self.roster.recruits(deployment);
        if groups.is_empty() || deployment.leader.is_some() {
            return self.leave_to_players(effect, scope);
        }

        let mut branches = Vec::new();
        for index in groups {
            let group = &self.roster.groups[index];
            let size = self
                .mission
                .card(group.card)
                .figure
                .as_ref()
                .map_or(1, |it| it.size.area());
            let arrival = &mut |it: &mut Self, spot: &Spot| it.arrival(index, spot, effect.span, scope);
            let (figures, is_partial) = (group.figures, deployment.count.is_some());
            let mut steps = self.at_spot(effect, deployment.place.as_ref(), (figures, size), scope, arrival);
            if is_partial {
                steps.splice(0..0, self.leave_to_players(effect, scope));
            }
            branches.push((self.can_deploy(index), steps));
        }

        // A name brings all its groups, and a card the first that is free.
        match deployment.recruits {
            Recruits::Group(_) => branches
                .into_iter()
                .map(|(can, steps)| Step::when(can, steps))
                .collect(),
            _ => vec![Step::If(branches, Vec::new())],
        }
    }

    fn deploy_waves(&mut self, effect: &Effect, deployment: &Deployment, scope: &Scope) -> Block {
        self.note_difference(effect.span, "A wave is made of random groups.");
        let ((used, is_any_left), cost) = (self.waves_used(), self.mission.setup.wave_cost);
        let wave = &mut |it: &mut Self, spot: &Spot| {
            let deployed = Step::act(format::random_deployment(cost, spot));
            vec![
                it.program.add(used, 1),
                deployed,
                Step::Announce(vec![Hook::EnemiesArrive]),
            ]
        };
        let steps = self.at_spot(effect, deployment.place.as_ref(), (1, 1), scope, wave);
        vec![Step::when(is_any_left, steps); deployment.count.unwrap_or(1).into()]
    }

    pub(super) fn optional_deployment(&mut self, effect: &Effect, place: Option<&Things>, scope: &Scope) -> Block {
        self.at_spot(effect, place, (1, 1), scope, &mut |_, spot| {
            vec![Step::act(format::optional_deployment(spot))]
        })
    }

    /// Deploys at one of the spots that the place comes to. If the app cannot tell those, a text says where.
    fn at_spot(
        &mut self,
        effect: &Effect,
        place: Option<&Things>,
        group: (usize, usize),
        scope: &Scope,
        deploy: &mut dyn FnMut(&mut Self, &Spot) -> Block,
    ) -> Block {
        let Some(place) = place else {
            return deploy(self, &Spot::AnyActive);
        };
        let Some(spots) = self.spots(place, group, scope) else {
            return [self.leave_to_players(effect, scope), deploy(self, &Spot::Told)].concat();
        };
        let options = spots
            .into_iter()
            .map(|(test, spot)| (test, deploy(self, &spot)))
            .collect();
        self.at_random(&scope.name, options)
    }

    /// `size` is the number of spaces that each of the `figures` covers.
    fn spots(&mut self, place: &Things, (figures, size): (usize, usize), scope: &Scope) -> Option<Vec<(Test, Spot)>> {
        if let (Noun::Spaces(spaces), []) = (&place.noun, place.filters.as_slice()) {
            let count = spaces.count_ones(..);
            let fits = count == 1 || count <= figures && size == 1 || count == size && figures == 1;
            let points = fits.then(|| {
                spaces_in(spaces)
                    .take(figures)
                    .map(|space| self.hidden_point(space))
                    .collect()
            })?;
            return Some(vec![(ALWAYS, Spot::Points(points))]);
        }

        let mut spots = Vec::new();
        for (piece, test) in self.members(place, Extent::Known, scope)? {
            let spaces = self.spaces(piece).filter(|_| !test.asks())?;
            let map = &self.mission.map;
            let is_here = |id: &crate::model::ObjectId| map.object(*id).spaces.iter().all(|it| spaces.contains(it));
            let points: Vec<String> = match piece {
                Piece::Tile(_) => map
                    .objects_of(Sort::Point)
                    .filter(is_here)
                    .map(|id| self.entity_id(id, 0))
                    .collect(),
                Piece::Object(id) if map.object(id).sort == Sort::Point => vec![self.entity_id(id, 0)],
                _ => spaces
                    .first()
                    .map(|&space| self.hidden_point(space))
                    .into_iter()
                    .collect(),
            };
            if points.is_empty() {
                return None;
            }
            spots.extend(
                points
                    .into_iter()
                    .map(|point| (test.clone(), Spot::Points(vec![point]))),
            );
        }
        Some(spots)
    }

    /// `place` also brings back a group that has left the map.
    pub(super) fn bring_back(&mut self, index: usize, span: Span, scope: &Scope) -> Block {
        let is_away = self.holds(Piece::Group(index), Fact::Deployed).negated();
        vec![Step::when(is_away, self.arrival(index, &Spot::Told, span, scope))]
    }

    pub(super) fn removal(&mut self, index: usize) -> Step {
        let is_enemy = self.roster.groups[index].side == Side::Imperial;
        Step::act(self.in_the_app(index, |group| group.removal(is_enemy)))
    }

    /// The app keeps only the Empire's activations.
    pub(super) fn ready(&mut self, index: usize, is_ready: bool) -> Option<Step> {
        let is_enemy = self.roster.groups[index].side == Side::Imperial;
        is_enemy.then(|| Step::act(self.in_the_app(index, |group| group.readying(is_ready))))
    }

    pub(super) fn add_to_hand(&mut self, card: CardId) -> Option<Block> {
        let is_free = |id: &&str| {
            self.roster
                .groups
                .iter()
                .all(|group| group.stock_id.as_deref() != Some(id))
        };
        let id = self.card_ids.of(card).find(is_free)?;
        let group = AppGroup {
            id,
            name: &literal(&self.mission.card(card).name),
            figures: 1,
            defeat: format::NULL,
        };
        Some(vec![Step::act(group.addition_to_hand())])
    }
}

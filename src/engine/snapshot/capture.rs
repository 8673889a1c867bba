//! From a game to its snapshot.

use super::names::{Labels, Part, position_name};
use super::*;
use crate::board::Marker;
use crate::engine::frame::Frame;
use crate::engine::rounds::round::Phase;
use crate::engine::rules::costs::{Use, User};
use crate::engine::{
    Activation, Arrival, Award, Awardee, FigureId, Game, GroupId, HeldId, Holder, Outcome, PlayerState, Scope, Source,
    Thing, Whereabouts,
};
use crate::model::{ObjectId, VariableId, Worded};

impl<'t> Game<'t> {
    /// The position by names, or `None` in the middle of set-up, an action or a rule, or if a list would be too long.
    pub(crate) fn snapshot(&self, names: &Names<'t>) -> Option<Snapshot> {
        let waiting_for = match (self.resolving.frames(), self.outcome) {
            ([Frame::Round(Phase::Activations)], None) => Waiting::Activation,
            ([Frame::Round(Phase::Activations), Frame::Turn], None) => Waiting::Action,
            ([Frame::Round(Phase::End), Frame::OptionalDeployment(None)], None) => Waiting::Deployment,
            ([], Some(Outcome::Ending(id))) => Waiting::Ended(names.rules.name(crate::engine::RuleKey::of_mission(id))),
            ([], Some(Outcome::Victory(side, reason))) => Waiting::Won(side, reason),
            ([], Some(Outcome::Unfinished(stall))) => Waiting::Stopped(stall),
            _ => return None,
        };

        let writer = Writer::new(self, names);
        let mut snapshot = Snapshot {
            waiting_for,
            ..Snapshot::default()
        };
        writer.write_turn(&mut snapshot);
        writer.write_pieces(&mut snapshot);
        writer.write_counters(&mut snapshot);
        writer.write_rules(&mut snapshot);
        Some(snapshot).filter(Snapshot::is_within_limits)
    }
}

/// Writes a game down, with a name for each of its groups, figures and cards in play.
struct Writer<'g, 't> {
    game: &'g Game<'t>,
    names: &'g Names<'t>,
    groups: Labels<GroupId>,
    figures: Labels<FigureId>,
    held: Labels<HeldId>,
}

impl<'g, 't> Writer<'g, 't> {
    fn new(game: &'g Game<'t>, names: &'g Names<'t>) -> Self {
        let mut groups = Labels::new("group");
        let mut figures = Labels::new("figure");
        let mut held = Labels::new("card");
        for id in game.group_ids() {
            groups.add(id, &names.cards.name(game.group(id).card));
        }
        for id in game.figure_ids() {
            let card = names.cards.name(game.group(game.figure(id).group).card);
            figures.add_avoiding(id, &card, |name| names.places.find(name).is_ok());
        }
        for (index, card) in game.held().iter().enumerate() {
            held.add(HeldId::new(index), &names.cards.name(card.card));
        }

        Self {
            game,
            names,
            groups,
            figures,
            held,
        }
    }

    fn write_turn(&self, snapshot: &mut Snapshot) {
        let game = self.game;
        snapshot.round = game.dials.round;
        snapshot.rounds_skipped = game.turn.rounds_skipped;
        snapshot.threat = game.dials.threat;
        snapshot.credits = game.dials.credits;
        snapshot.influence = game.dials.influence;
        snapshot.draws = game.chance.draws();

        snapshot.next_side = Some(game.turn.next);
        snapshot.group_in_turn = game.turn.group.map(|id| self.groups.name(id));
        snapshot.group_after = game.turn.then.map(|id| self.groups.name(id));
        for side in Side::PLAYERS {
            // A group that has since changed sides binds neither player.
            let forced = game.turn.forced[side as usize].filter(|&id| game.group(id).side.player() == side);
            snapshot.forced_groups.extend(forced.map(|id| self.groups.name(id)));
        }
        snapshot.extra_activation = game.turn.extra.map(|id| self.figures.name(id));
        snapshot.activation = game.activation.as_ref().map(|turn| self.activation(turn));

        snapshot.awards = game.awards.iter().map(|&award| self.award(award)).collect();
        snapshot.skirmish = game.skirmish.as_ref().map(|skirmish| SavedSkirmish {
            initiative: Some(skirmish.initiative),
            unaware: self.things(&skirmish.unaware),
            rebel: self.player(&skirmish.players[Side::Rebel as usize]),
            imperial: self.player(&skirmish.players[Side::Imperial as usize]),
        });
    }

    fn write_pieces(&self, snapshot: &mut Snapshot) {
        let game = self.game;
        let map = &self.game.mission().map;
        for id in game.group_ids() {
            snapshot.group_order.push(self.groups.name(id));
            snapshot.groups.insert(self.groups.name(id), self.group(id));
        }
        for id in game.figure_ids() {
            snapshot.figure_order.push(self.figures.name(id));
            snapshot.figures.insert(self.figures.name(id), self.figure(id));
        }
        for id in game.pieces.held_ids() {
            snapshot.card_order.push(self.held.name(id));
            snapshot.cards.insert(self.held.name(id), self.card(id));
        }
        for id in map.object_ids() {
            snapshot.objects.insert(self.thing(id.into()), self.object(id));
        }

        let hidden = map.tile_ids().map(Thing::Tile).filter(|&tile| !game.in_play(tile));
        snapshot.hidden_tiles = hidden.map(|tile| self.thing(tile)).collect();
        [snapshot.rubble, snapshot.energy_shields] = Marker::ALL.map(|marker| {
            let spaces = map.board.grid.spaces();
            let marked = spaces.filter(|&space| game.arrangement.has_marker(space, marker));
            marked.map(|space| self.thing(Thing::Space(space))).collect()
        });
        snapshot.groups_seen = game
            .groups_seen()
            .unwrap_or_default()
            .iter()
            .map(|&id| self.groups.name(id))
            .collect();

        snapshot.supplies = game
            .chance
            .supplies()
            .iter()
            .rev()
            .map(|&card| self.names.cards.name(card))
            .collect();
    }

    fn write_counters(&self, snapshot: &mut Snapshot) {
        let game = self.game;
        let mission = self.game.mission();
        for (index, variable) in mission.variables.iter().enumerate().filter(|(_, it)| it.per.is_none()) {
            snapshot
                .counters
                .insert(variable.name.clone(), game.variable(VariableId::new(index), None));
        }
        for &(variable, owner, value) in game.counters.per_thing() {
            snapshot
                .marks
                .entry(mission.variable(variable).name.clone())
                .or_default()
                .insert(self.thing(owner), value);
        }

        for &(holder, kind, count) in game.tokens.entries() {
            let held = snapshot.held_tokens.entry(self.thing(holder)).or_default();
            held.insert(mission.catalog.token_name(kind).to_owned(), count);
        }
        for &(thing, successes) in game.counters.banked() {
            snapshot
                .banked_successes
                .insert(self.thing(thing), successes.unsigned_abs());
        }
        for (key, &times) in game
            .mission()
            .rule_ids()
            .map(crate::engine::RuleKey::of_mission)
            .zip(game.fired())
            .filter(|(_, times)| **times > 0)
        {
            snapshot.fired.insert(self.names.rules.name(key), times);
        }
    }

    fn write_rules(&self, snapshot: &mut Snapshot) {
        let game = self.game;
        let names = self.names;
        for grant in game.in_force.grants() {
            snapshot.grants.push(SavedGrant {
                to: self.thing(grant.to),
                bonus: names.bonuses.name(Part(grant.bonus)),
                value: grant.value,
            });
        }

        for entry in game.in_force.attackables() {
            snapshot.attackable.push(SavedAttackable {
                thing: self.thing(entry.thing),
                by_effect: names.defenses.name(Part(entry.defense)),
                health: entry.health.unsigned_abs(),
                shield_damage: entry.shield_damage.unsigned_abs(),
                scope: self.scope(&entry.scope),
            });
        }

        for entry in game.in_force.retrievables() {
            snapshot.retrievable.push(SavedRetrievable {
                things: self.things(&entry.objects),
                by_effect: names.carriers.name(Part(entry.by)),
                limit: entry.limit,
                scope: self.scope(&entry.scope),
            });
        }

        for entry in game.in_force.lasting() {
            snapshot.lasting.push(SavedLasting {
                source: self.source(entry.source),
                scope: self.scope(&entry.scope),
            });
        }

        snapshot.enactments = game.in_force.enactments();
        snapshot.uses = game.in_force.uses().iter().map(|used| self.rule_use(used)).collect();
        snapshot.options_taken = game
            .in_force
            .options_taken()
            .iter()
            .map(|&option| names.options.name(option))
            .collect();
        snapshot.triggers = self.triggers();
    }

    fn triggers(&self) -> Vec<SavedTrigger> {
        let mut triggers = Vec::new();
        for watch in self
            .game
            .in_force
            .watches()
            .iter()
            .filter(|watch| watch.held || !watch.arrived.is_empty())
        {
            triggers.push(SavedTrigger {
                source: self.source(watch.source),
                number: watch.trigger + 1,
                spent: false,
                holds: watch.held,
                holds_of: self.things(&watch.arrived),
            });
        }

        // The same game gives the same snapshot, whichever rules began to watch first.
        triggers.sort_by(|a, b| (&a.source.rule, a.source.enactment).cmp(&(&b.source.rule, b.source.enactment)));

        for (source, spent) in self.game.in_force.spent_triggers() {
            for number in (1..=64).filter(|number| spent >> (number - 1) & 1 == 1) {
                triggers.push(SavedTrigger {
                    source: self.source(source),
                    number,
                    spent: true,
                    ..Default::default()
                });
            }
        }
        triggers
    }

    fn thing(&self, thing: Thing) -> String {
        thing
            .figure()
            .map_or_else(|| self.names.places.name(thing), |id| self.figures.name(id))
    }

    fn things(&self, things: &[Thing]) -> Vec<String> {
        things.iter().map(|&thing| self.thing(thing)).collect()
    }

    fn source(&self, source: Source) -> SavedSource {
        SavedSource {
            rule: self.names.rules.name(source.rule),
            bearer: source.bearer.map(|id| self.figures.name(id)),
            card: source.held.map(|id| self.held.name(id)),
            enactment: source.enactment,
        }
    }

    fn scope(&self, scope: &Scope) -> SavedScope {
        let in_use = scope
            .locals
            .iter()
            .rposition(Option::is_some)
            .map_or(0, |last| last + 1);

        SavedScope {
            source: scope.source.map(|source| self.source(source)),
            actor: scope.actor.map(|thing| self.thing(thing)),
            target: scope.target.map(|thing| self.thing(thing)),
            named: scope.locals[..in_use]
                .iter()
                .map(|local| local.map(|thing| self.thing(thing)))
                .collect(),
            rolled: scope.rolled,
            suffered: scope.suffered,
            player: scope.player,
        }
    }

    fn activation(&self, turn: &Activation) -> SavedActivation {
        SavedActivation {
            figure: self.figures.name(turn.figure),
            actions: turn.actions,
            movement: turn.movement,
            strain_moves: turn.strain_moves,
            attack_actions: turn.attack_actions,
            attacks_made: turn.attacks_made,
            spaces_moved: turn.spaces_moved,
            moves_made: turn.moves_made,
            rests_taken: turn.rests_taken,
            last_step: turn.last_step.map(|at| position_name(&self.game.layout().grid, at)),
            under_way: turn.under_way,
            halted: turn.halted,
            specials_used: turn.specials_used.iter().map(|&source| self.source(source)).collect(),
        }
    }

    fn group(&self, id: GroupId) -> SavedGroup {
        let game = self.game;
        let group = self.game.group(id);
        let called = game.pieces.names_of(id);
        SavedGroup {
            card: self.names.cards.name(group.card),
            side: Some(group.side),
            zone: Some(group.zone),
            arrival: match group.arrival {
                Arrival::Party => SavedArrival::Party,
                Arrival::Initial(index) => SavedArrival::Initial(self.names.setup_groups.name(index)),
                Arrival::Reserved => SavedArrival::Reserved,
                Arrival::Drawn => SavedArrival::Drawn,
            },
            figures: group.figures.iter().map(|&member| self.figures.name(member)).collect(),
            called: called
                .map(|name| game.mission().group_names[name.index()].clone())
                .collect(),
            activation_tokens: group.tokens,
            activations_taken: group.activations_taken,
            leader: group.leader.map(|leader| self.groups.name(leader)),
            split_from: group.origin.map(|origin| self.groups.name(origin)),
        }
    }

    fn figure(&self, id: FigureId) -> SavedFigure {
        let figure = self.game.figure(id);
        let catalog = &self.game.mission().catalog;
        let conditions = figure
            .conditions
            .positions()
            .map(|index| catalog.conditions[index].card);

        SavedFigure {
            card: self.names.cards.name(figure.card),
            side: Some(figure.side),
            status: Some(figure.status),
            at: figure.position.map(|at| position_name(&self.game.layout().grid, at)),
            damage: figure.damage.unsigned_abs(),
            strain: figure.strain.unsigned_abs(),
            conditions: conditions.map(|card| self.names.cards.name(card)).collect(),
            wounded: figure.wounded,
            incapacitated: figure.incapacitated,
            activated: figure.activated,
            actions_due: figure.actions_due,
            movement_debt: figure.movement_debt,
        }
    }

    fn card(&self, id: HeldId) -> SavedCard {
        let held = &self.game.pieces[id];
        SavedCard {
            card: self.names.cards.name(held.card),
            holder: match held.holder {
                Holder::Figure(figure) => SavedHolder::Figure(self.figures.name(figure)),
                Holder::Group(group) => SavedHolder::Group(self.groups.name(group)),
                Holder::Side(side) => SavedHolder::Side(side),
                Holder::AnyOf(side) => SavedHolder::AnyOf(side),
                Holder::Nobody => SavedHolder::Nobody,
            },
            owner: held.owner,
            on_weapon: held.weapon.map(|weapon| self.held.name(weapon)),
            exhausted: held.exhausted,
            depleted: held.depleted,
            face_down: held.face_down,
            tokens: held.tokens.unsigned_abs(),
        }
    }

    fn object(&self, id: ObjectId) -> SavedObject {
        let object = &self.game.pieces[id];
        SavedObject {
            whereabouts: match object.whereabouts {
                Whereabouts::Placed => SavedWhereabouts::Placed,
                Whereabouts::Aside => SavedWhereabouts::Aside,
                Whereabouts::Carried(carrier) => SavedWhereabouts::CarriedBy(self.figures.name(carrier)),
                Whereabouts::Claimed(side) => SavedWhereabouts::ClaimedBy(side),
                Whereabouts::Discarded => SavedWhereabouts::Discarded,
                Whereabouts::Destroyed => SavedWhereabouts::Destroyed,
            },
            at: object.space.map(|space| self.thing(Thing::Space(space))),
            concealed: object.concealed,
            on: object.on,
            locked_to: Side::all().filter(|&side| object.locked.has(side)).collect(),
            side: object.side,
            damage: object.damage.unsigned_abs(),
        }
    }

    fn rule_use(&self, used: &Use) -> SavedUse {
        SavedUse {
            rule: self.names.rules.name(used.rule),
            user: match used.user {
                User::Figure(id) => SavedUser::Figure(self.figures.name(id)),
                User::Group(id) => SavedUser::Group(self.groups.name(id)),
                User::Player(side) => SavedUser::Player(side),
                User::Other(None, None) => SavedUser::Mission,
                User::Other(held, enactment) => SavedUser::Other {
                    card: held.map(|id| self.held.name(id)),
                    enactment,
                },
            },
            actor: used.actor.map(|thing| self.thing(thing)),
            target: used.target.map(|thing| self.thing(thing)),
            per: Period::all().filter(|&period| used.per.has(period)).collect(),
        }
    }

    fn player(&self, player: &PlayerState) -> SavedPlayer {
        let pile = |pile: &[HeldId]| pile.iter().map(|&id| self.held.name(id)).collect::<Vec<_>>();
        let [from_defeats, from_mission, from_cards] = player.earned;
        SavedPlayer {
            zone: player.zone.map(|zone| self.game.mission().map.zones[zone].name.clone()),
            score: player.score,
            from_defeats,
            from_mission,
            from_cards,
            deck: pile(&player.deck).into_iter().rev().collect(),
            hand: pile(&player.hand),
            discards: pile(&player.discards),
            borrowed: pile(&player.borrowed),
            played: player.played.iter().map(|&card| self.names.cards.name(card)).collect(),
            restraints: Restraint::all()
                .filter(|&restraint| player.restraints.has(restraint))
                .collect(),
        }
    }

    fn award(&self, award: Award) -> SavedAward {
        let awardee = |to| match to {
            Awardee::EachPlayer => SavedAwardee::EachPlayer,
            Awardee::EachHero => SavedAwardee::EachHero,
            Awardee::Side(side) => SavedAwardee::Side(side),
            Awardee::Figure(id) => SavedAwardee::Figure(self.figures.name(id)),
        };

        match award {
            Award::Amount(to, resource, amount) => SavedAward::Amount(awardee(to), resource, amount),
            Award::Card(to, card) => SavedAward::Card(awardee(to), self.names.cards.name(card)),
            Award::Mission { title, forced: false } => SavedAward::Unlocks(title.to_owned()),
            Award::Mission { title, forced: true } => SavedAward::Forces(title.to_owned()),
        }
    }
}

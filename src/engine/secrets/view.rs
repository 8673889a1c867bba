//! The game as one side knows it.
//!
//! A [`View`] is a copy of the game with every secret taken out, so no code that reads one can give a secret away.
//! Whatever the side cannot see stands as it did when the mission began.

use crate::board::Size;
use crate::engine::rounds::setup::object_state;
use crate::engine::{Arrival, FigureId, Game, GroupId, Holder, Status, Thing, Zone};
use crate::ids::Bits;
use crate::model::{CardId, ObjectId, Side};
use fixedbitset::FixedBitSet;
use std::ops::Deref;

/// What a face-down group holds in place of its card. It has no figures.
const FACE_DOWN: CardId = CardId::new(0);

/// The figures and objects that are to be taken out of a view.
struct Unseen {
    /// One bit for each figure, and then one for each object.
    members: FixedBitSet,
    figures: usize,
}

impl Unseen {
    #[inline]
    pub(super) fn contains(&self, thing: Thing) -> bool {
        match thing {
            Thing::Figure(id) => self.members.contains(id.index()),
            Thing::Object(id) => self.members.contains(self.figures + id.index()),
            Thing::Tile(_) | Thing::Space(_) => false,
        }
    }
}

/// A copy of the game without what one side cannot see. Narration, prompts, pages, hints and bots read only views.
#[derive(Clone, Debug)]
pub(crate) struct View<'t>(pub(in crate::engine) Game<'t>);

impl<'t> Deref for View<'t> {
    type Target = Game<'t>;

    fn deref(&self) -> &Game<'t> {
        &self.0
    }
}

impl View<'_> {
    /// Whether the view still holds the secrets, so that only the dice and the decks are left out.
    pub(crate) fn has_secrets(&self) -> bool {
        self.viewer.is_none()
    }

    pub(crate) fn shows_hand_of(&self, side: Side) -> bool {
        self.viewer.is_none_or(|viewer| viewer == side)
    }
}

impl<'t> Game<'t> {
    /// The game as `side` knows it. [`Side::Neutral`] gives the view of an onlooker.
    pub(crate) fn view(&self, side: Side) -> View<'t> {
        let mut view = self.full_view();
        if !self.knows_everything(side) {
            view.0.hide_from(side);
        }
        view
    }

    /// A view with all the secrets, for an author or for a game that no person plays.
    pub(crate) fn full_view(&self) -> View<'t> {
        View(self.with_other_dice(0))
    }

    /// A copy for trying a choice out, which cannot foretell a roll or a Supply card.
    pub(crate) fn with_other_dice(&self, seed: u64) -> Self {
        let mut game = self.clone();
        game.chance.forget(seed);
        if let Some(journal) = &mut game.journal {
            **journal = journal.memory();
        }
        game
    }

    /// Whether this is a view, and the thing is one of those that were taken out of it.
    pub(crate) fn is_unseen(&self, thing: Thing) -> bool {
        self.viewer.is_some_and(|side| !self.can_see(side, thing))
    }

    pub(super) fn hide_from(&mut self, side: Side) {
        self.viewer = Some(side);
        let is_deciding = self
            .decision()
            .is_some_and(|decision| decision.side.map(Side::player) == Some(side));
        if !is_deciding {
            self.resolving.clear_offers();
        }

        let unseen = self.unseen_things(side, is_deciding);
        self.hide_variables(side, &unseen);
        self.hide_rules();
        self.hide_things(&unseen);
        self.hide_groups(&unseen);
        self.hide_cards(side);
        self.hide_watches();
    }

    /// The figures and objects that the side cannot see. While the other side resolves a rule, they include whatever
    /// that rule has brought on so far.
    fn unseen_things(&self, side: Side, is_deciding: bool) -> Unseen {
        let last_seen = self
            .journal
            .as_ref()
            .filter(|_| !is_deciding)
            .map(|journal| &journal.seen);
        let is_new =
            |thing: Thing| last_seen.is_some_and(|seen| self.side_of(thing) != Some(side) && !seen.contains(&thing));

        let is_unseen = |thing: Thing| !self.can_see(side, thing) || is_new(thing);

        let figures = self.figures().len();
        let mut members = FixedBitSet::with_capacity(figures + self.pieces.objects().len());
        for id in self.figure_ids() {
            if is_unseen(id.into()) {
                members.insert(id.index());
            }
        }
        for id in self.mission().map.object_ids() {
            if is_unseen(id.into()) {
                members.insert(figures + id.index());
            }
        }
        Unseen { members, figures }
    }

    fn hide_variables(&mut self, side: Side, unseen: &Unseen) {
        for &id in &self.rule_index.secrecy.variables {
            self.counters.set(id, None, self.mission().variable(id).initial);
        }

        if self.counters.per_thing().is_empty() {
            return;
        }

        let mut counters = std::mem::take(&mut self.counters);
        counters.retain_per_thing(|id, owner| self.can_read(side, id, Some(owner)) && !unseen.contains(owner));
        self.counters = counters;
    }

    fn hide_rules(&mut self) {
        let secrecy = &self.rule_index.secrecy;
        if secrecy.has_any {
            self.in_force.forget_secret_rules(secrecy);
        }
        if secrecy.has_any || self.skirmish.is_none() {
            self.in_force.forget_mission_options();
        }
    }

    fn hide_things(&mut self, unseen: &Unseen) {
        for index in unseen.members.ones() {
            if index >= unseen.figures {
                self.hide_object(ObjectId::new(index - unseen.figures));
            } else if !self.is_still_in_the_box(FigureId::new(index)) {
                self.hide_figure(FigureId::new(index));
            }
        }

        let is_seen = |thing: Thing| !unseen.contains(thing);
        self.counters.retain_banked(is_seen);
        self.in_force.retain_things(is_seen);
    }

    /// Whether the figure was not on the map at the start and has not been since, so that there is nothing to put back.
    #[inline]
    fn is_still_in_the_box(&self, id: FigureId) -> bool {
        let figure = self.figure(id);
        figure.status == Status::Reserve
            && matches!(self.group(figure.group).arrival, Arrival::Reserved | Arrival::Drawn)
    }

    fn hide_figure(&mut self, id: FigureId) {
        let group = self.group(self.figure(id).group);
        let start = match group.arrival {
            Arrival::Initial(index) => {
                let member = group.figures.iter().position(|&member| member == id);
                let positions = self.mission().setup.groups[usize::from(index)].positions.as_ref();
                positions
                    .zip(member)
                    .and_then(|(positions, member)| positions.get(member))
                    .copied()
            }
            Arrival::Party | Arrival::Reserved | Arrival::Drawn => None,
        };

        let status = match start {
            Some(at) if !self.layout().contains(at.anchor) => Status::Waiting,
            Some(_) => Status::Concealed,
            None if group.arrival == Arrival::Party => Status::Concealed,
            None => Status::Reserve,
        };
        if (self.figure(id).status, status) == (Status::Reserve, Status::Reserve) {
            return;
        }

        self.remove_from_crowd(id);
        let figure = &mut self.pieces[id];
        figure.status = status;
        figure.position = start;
        figure.damage = 0;
        figure.conditions = Bits::EMPTY;
        figure.actions_due = 0;
        figure.movement_debt = 0;
        self.tokens.clear(id.into());
        self.add_to_crowd(id);
    }

    fn hide_object(&mut self, id: ObjectId) {
        let object = self.mission().map.object(id);
        let mut start = object_state(object);
        if object.partition.is_some() {
            // The map on the table already says whether a door or a wall is in the way.
            let now = &self.pieces[id];
            start.whereabouts = now.whereabouts;
            start.on = now.on;
            start.concealed = now.concealed;
        }
        self.pieces[id] = start;
        self.tokens.clear(id.into());

        let side = self.viewer.unwrap_or(Side::Neutral);
        if self.can_see(side, id.into()) {
            self.pieces[id].concealed = true;
        }
    }

    fn hide_groups(&mut self, unseen: &Unseen) {
        let any_is_attached = self.held().iter().any(|held| matches!(held.holder, Holder::Group(_)));
        for id in self.group_ids() {
            let group = self.group(id);
            let is_unseen = |&member: &FigureId| unseen.contains(member.into());
            if group.figures.is_empty() || !group.figures.iter().all(is_unseen) {
                continue;
            }

            let has_appeared = self.groups_seen().is_some_and(|seen| seen.contains(&id));
            match group.arrival {
                Arrival::Party | Arrival::Initial(_) => {}
                Arrival::Drawn if !has_appeared => self.turn_face_down(id),
                Arrival::Reserved | Arrival::Drawn => self.pieces[id].zone = Zone::Reserved,
            }

            if any_is_attached {
                self.hide_attachments(id);
            }
        }
    }

    fn hide_attachments(&mut self, id: GroupId) {
        for held in self.pieces.held_mut() {
            if held.holder == Holder::Group(id) {
                held.holder = Holder::Nobody;
            }
        }
    }

    /// Hides which card a group is. The view shows only that there is a card, in the hand or in a wave.
    fn turn_face_down(&mut self, id: GroupId) {
        let group = &mut self.pieces[id];
        group.card = FACE_DOWN;
        group.leader = None;
        if !matches!(group.zone, Zone::Wave(_)) {
            group.zone = Zone::Hand;
        }

        for &member in &std::mem::take(&mut group.figures) {
            let figure = &mut self.pieces[member];
            figure.card = FACE_DOWN;
            figure.side = Side::Neutral;
            figure.size = Size::SMALL;
            figure.shares_space = false;
            figure.summary = Default::default();
        }
        self.pieces.forget_names_of(id);
    }

    pub(in crate::engine) fn is_face_down(&self, id: GroupId) -> bool {
        let group = self.group(id);
        group.card == FACE_DOWN && group.figures.is_empty()
    }

    /// Hides secret Agenda cards, the other player's hand, and the order of each Command deck.
    fn hide_cards(&mut self, side: Side) {
        let mission = self.mission();
        if self.skirmish.is_some() {
            for player in Side::PLAYERS {
                self.hide_commands(player, player == side);
            }
            return;
        }

        for id in self.pieces.held_ids() {
            let held = &mut self.pieces[id];
            if matches!(held.holder, Holder::Side(_)) && mission.card(held.card).is_secret() {
                held.holder = Holder::Nobody;
                held.card = FACE_DOWN;
            }
        }
    }

    /// Works out each watched condition again from what is left, since its last result may have depended on a secret.
    fn hide_watches(&mut self) {
        if self.rule_index.secrecy.has_any {
            self.prime_watches();
        }
    }
}

//! Which things a set can hold.
//!
//! An [`Extent`] says how far a set looks: only at what is in play, or also at what has left it or has yet to appear.

use super::{Builder, Member, Scope};
use crate::check::analysis::games::is_ally;
use crate::check::analysis::prescan::{ALLY, HAND, HEROES};
use crate::check::analysis::terms::{CountedThing, Term, TermId};
use crate::check::analysis::{About, Fact, FigureGroupId, Gate, Mover, Need, Origin, Thing};
use crate::check::setup::parties::HERO_COUNTS;
use crate::finding::Span;
use crate::ids::Bits;
use crate::limits;
use crate::model::{
    Binding, Card, CardId, Extent, FigureClass, Filter, GroupName, Noun, Relation, SetupGroup, Side, Sort, State,
    Things, spaces_in,
};
use std::collections::{BTreeMap, HashSet};

impl Builder<'_> {
    /// All that can ever be in a set: what its noun names, narrowed by each filter.
    pub(super) fn members(&mut self, things: &Things, scope: &Scope, extent: Extent) -> Vec<Member> {
        if self.is_exhausted() {
            return Vec::new();
        }

        let extent = extent.max(things.extent);
        let mut members = self.members_of_noun(things, scope, extent);
        self.effort_spent += members.len();

        for filter in &things.filters {
            let verdicts = self.test_filter(&members, filter, scope, extent);
            for (index, member) in members.iter_mut().enumerate() {
                member.inside = self.graph.all([member.inside, verdicts.passes[index]]);
                member.outside = self.graph.any([member.outside, verdicts.fails[index]]);
            }
        }
        members.retain(|member| member.inside != self.graph.never);
        members
    }

    /// The members of a set that is used as a place. A tile or space is a place even before it appears.
    pub(super) fn places(&mut self, things: &Things, scope: &Scope) -> Vec<Member> {
        let is_floor = things.sorts.without(Bits::of(&[Sort::Tile, Sort::Space])).is_empty();
        self.members(things, scope, if is_floor { Extent::Known } else { Extent::InPlay })
    }

    fn members_of_noun(&mut self, things: &Things, scope: &Scope, extent: Extent) -> Vec<Member> {
        let mut members: Vec<Member> = match &things.noun {
            Noun::Figures(class) => self.prescan.group_ids().map(|id| self.of_class(id, *class)).collect(),
            Noun::Cards(cards) => self.of_cards(cards),
            Noun::Group(name) => self.of_group_name(*name),
            Noun::Objects(_) | Noun::Tile(_) | Noun::Every(_) | Noun::Spaces(_) => self
                .map_things(&things.noun)
                .into_iter()
                .map(|thing| self.surely(thing))
                .collect(),
            // The members of a union or of a bound word have been held to an extent already.
            Noun::Union(parts) => {
                return parts
                    .iter()
                    .flat_map(|part| self.members(part, scope, extent))
                    .collect();
            }
            Noun::Bound(binding) => return self.of_binding(binding, things.sorts, scope),
        };
        members.retain(|member| member.inside != self.graph.never);

        for member in &mut members {
            self.note_mention(member.thing);
            let present = self.presence(member.thing, extent);
            let absent = self.absence(member.thing, extent, scope);
            member.inside = self.graph.all([member.inside, present]);
            member.outside = self.graph.any([member.outside, absent]);
        }
        members
    }

    /// A thing that the noun always names.
    fn surely(&self, thing: Thing) -> Member {
        Member {
            thing,
            inside: self.graph.always,
            outside: self.graph.never,
        }
    }

    /// A thing that the noun may or may not name.
    fn perhaps(&self, thing: Thing) -> Member {
        Member {
            thing,
            inside: self.graph.always,
            outside: self.graph.always,
        }
    }

    /// A ban on a hero holds for both sides of the sheet.
    fn may_be_in_the_party(&self, id: CardId) -> bool {
        let (mission, card) = (self.mission, self.mission.card(id));
        let is_hero = |card: &Card| card.figure.as_ref().is_some_and(|profile| profile.hero.is_some());
        let mut banned = mission.setup.banned.iter().map(|&id| mission.card(id));
        is_hero(card) && !banned.any(|other| is_hero(other) && other.name == card.name)
    }

    fn of_cards(&self, cards: &[CardId]) -> Vec<Member> {
        let groups = cards.iter().flat_map(|&card| self.prescan.of_card(card));
        let mut members: Vec<Member> = groups.map(|&id| self.surely(Thing::Group(id))).collect();

        // The heroes, the ally, the hand and the armies stand for many cards, which may include these.
        if cards.iter().any(|&card| self.may_be_in_the_party(card)) {
            members.push(self.perhaps(Thing::Group(HEROES)));
        }
        if cards.iter().any(|&card| self.prescan.may_be_ally(self.mission, card)) {
            members.push(self.perhaps(Thing::Group(ALLY)));
        }
        if cards
            .iter()
            .any(|&card| self.prescan.may_be_in_hand(self.mission, card))
        {
            members.push(self.perhaps(Thing::Group(HAND)));
        }
        for id in self.prescan.group_ids() {
            if self.prescan.group(id).origin == Origin::Army {
                members.push(self.perhaps(Thing::Group(id)));
            }
        }
        members
    }

    /// A group has a name for certain if the set-up gives it, and perhaps if a `deploy` does.
    fn of_group_name(&self, name: GroupName) -> Vec<Member> {
        let member = |&id: &FigureGroupId| {
            if self
                .setup_group(id)
                .is_some_and(|setup_group| setup_group.name == Some(name))
            {
                self.surely(Thing::Group(id))
            } else {
                self.perhaps(Thing::Group(id))
            }
        };
        self.prescan.named(name).iter().map(member).collect()
    }

    fn of_binding(&self, binding: &Binding, sorts: Bits<Sort>, scope: &Scope) -> Vec<Member> {
        let bound = match binding {
            Binding::Actor => scope.actor.as_ref(),
            Binding::Target => scope.target.as_ref(),
            Binding::Local(local) => scope.locals.get(local.index()).and_then(Option::as_ref),
            Binding::Bearer | Binding::TargetSpace => None,
        };
        if let Some(members) = bound {
            return members.to_vec();
        }

        // Nothing is known of the word, so it may be anything of its sorts.
        let sorts = if sorts.is_empty() { Bits::FULL } else { sorts };
        let mut things = Vec::new();
        if sorts.has(Sort::Figure) {
            things.extend(self.prescan.group_ids().map(Thing::Group));
        }
        things.extend(self.map_things(&Noun::Every(sorts)));
        things.into_iter().map(|thing| self.perhaps(thing)).collect()
    }

    /// The objects, tiles and spaces that a noun names.
    fn map_things(&self, noun: &Noun) -> Vec<Thing> {
        let map = &self.mission.map;
        match noun {
            Noun::Objects(ids) => ids.iter().copied().map(Thing::Object).collect(),
            Noun::Tile(tile) => vec![Thing::Tile(*tile)],
            Noun::Spaces(spaces) => spaces_in(spaces).map(Thing::Space).collect(),
            Noun::Every(sorts) => {
                let objects = map.object_ids().filter(|&id| sorts.has(map.object(id).sort));
                let mut things: Vec<Thing> = objects.map(Thing::Object).collect();
                if sorts.has(Sort::Tile) {
                    things.extend(map.tile_ids().map(Thing::Tile));
                }
                if sorts.has(Sort::Space) {
                    things.extend(map.board.grid.spaces().map(Thing::Space));
                }
                things
            }
            Noun::Figures(_) | Noun::Cards(_) | Noun::Group(_) | Noun::Bound(_) | Noun::Union(_) => Vec::new(),
        }
    }

    /// Things that a set holds whenever they are in play. There may be more.
    pub(super) fn certain(&self, things: &Things) -> Vec<Thing> {
        let mut certain = match &things.noun {
            Noun::Union(parts) => parts.iter().flat_map(|part| self.certain(part)).collect(),
            noun => self.map_things(noun),
        };
        for filter in &things.filters {
            match filter {
                Filter::Relation(Relation::Except, other) if matches!(other.noun, Noun::Objects(_)) => {
                    let excepted = self.map_things(&other.noun);
                    certain.retain(|thing| matches!(thing, Thing::Object(_)) && !excepted.contains(thing));
                }
                _ => certain.clear(),
            }
        }
        certain
    }

    fn of_class(&mut self, id: FigureGroupId, class: FigureClass) -> Member {
        let (thing, side) = (Thing::Group(id), self.prescan.group(id).side);
        let (belongs, may_change) = match class {
            FigureClass::Any => (true, false),
            FigureClass::Hero => (id == HEROES, false),
            FigureClass::Ally => (id != HEROES && side == Side::Rebel, id != HEROES),
            FigureClass::Of(wanted) => (side == wanted, true),
        };

        let changed = if may_change && self.prescan.can_change_sides {
            self.graph.fact(Fact::ChangesSide(id))
        } else {
            self.graph.never
        };
        let (inside, outside) = if belongs && id == ALLY {
            // The heroes need not bring an ally.
            (self.graph.always, self.graph.always)
        } else if belongs {
            (self.graph.always, changed)
        } else {
            (changed, self.graph.always)
        };
        Member { thing, inside, outside }
    }

    /// What it takes for a thing to be within an extent.
    pub(super) fn presence(&mut self, thing: Thing, extent: Extent) -> Need {
        match (thing, extent) {
            (_, Extent::All) => self.graph.always,
            (Thing::Group(id), Extent::Known) if self.is_initial(id) => self.graph.always,
            (Thing::Group(_), Extent::Known | Extent::Departed) => self
                .graph
                .any_fact([Fact::InPlay(thing), Fact::Becomes(thing, State::Defeated)]),
            (_, Extent::Known) => self.graph.always,
            (Thing::Space(space), _) => self.shown(space),
            _ => self.graph.fact(Fact::InPlay(thing)),
        }
    }

    /// The line of the set-up that a group comes from, if one does.
    pub(super) fn setup_group(&self, id: FigureGroupId) -> Option<&SetupGroup> {
        match self.prescan.group(id).origin {
            Origin::SetupGroup(index) => Some(&self.mission.setup.groups[index]),
            _ => None,
        }
    }

    fn is_initial(&self, id: FigureGroupId) -> bool {
        self.setup_group(id)
            .is_some_and(|setup_group| setup_group.positions.is_some())
    }

    /// What it takes for a thing to be outside an extent.
    pub(super) fn absence(&mut self, thing: Thing, extent: Extent, scope: &Scope) -> Need {
        let becomes = |state| Fact::Becomes(thing, state);
        match (thing, extent) {
            (_, Extent::All) | (Thing::Object(_) | Thing::Tile(_) | Thing::Space(_), Extent::Known) => self.graph.never,
            // Figures are still being set up.
            (Thing::Group(_), _) if scope.rule.is_none() => self.graph.always,
            (Thing::Group(id), Extent::Known) if self.is_sure_to_start(id) => self.graph.fact(Fact::Removed(id)),
            _ if self.starts_hidden(thing) => self.graph.always,
            (Thing::Group(id), Extent::InPlay) => self.graph.any_fact([
                becomes(State::Defeated),
                becomes(State::Escaped),
                Fact::Removed(id),
                Fact::SomethingConcealed,
            ]),
            (Thing::Group(id), _) => self.graph.any_fact([Fact::Removed(id), Fact::SomethingConcealed]),
            (Thing::Object(id), _) => {
                self.graph
                    .any_fact([Fact::Gone(id), Fact::Relocated(id), Fact::SomethingConcealed])
            }
            (Thing::Tile(_) | Thing::Space(_), _) => self.graph.fact(Fact::SomethingConcealed),
        }
    }

    fn is_sure_to_start(&self, id: FigureGroupId) -> bool {
        self.is_initial(id)
            && self
                .setup_group(id)
                .is_some_and(|setup_group| setup_group.condition.is_none())
    }

    /// How many things a set can hold.
    pub(super) fn count(&mut self, members: &[Member]) -> TermId {
        let mut seen = HashSet::new();
        let counted = |member: &Member| {
            // A thing that is listed twice must not count twice towards the least that the set holds.
            let outside = if seen.insert(member.thing) {
                member.outside
            } else {
                self.graph.always
            };
            CountedThing {
                inside: member.inside,
                outside,
                weight: self.weight(member.thing),
            }
        };
        let counted = members.iter().map(counted).collect();
        self.terms.add(Term::Count(counted))
    }

    /// The most figures or objects that a thing stands for.
    fn weight(&self, thing: Thing) -> i64 {
        let Thing::Group(id) = thing else { return 1 };
        let group = self.prescan.group(id);
        match (group.origin, group.profile(self.mission)) {
            (Origin::Heroes, _) => (*HERO_COUNTS.end()).into(),
            (Origin::Ally, _) => self.largest_ally(),
            (Origin::SetupGroup(_), Some(profile)) => profile.figures.into(),
            _ => limits::ITEMS as i64,
        }
    }

    fn largest_ally(&self) -> i64 {
        let allies = self.mission.catalog.cards.iter().filter(|card| is_ally(card));
        let sizes = allies.filter_map(|card| Some(card.figure.as_ref()?.figures));
        sizes.max().unwrap_or(0).into()
    }

    /// The figures of a set, gathered by mover, each with the need that one of its figures is in the set.
    pub(super) fn by_mover(&mut self, members: &[Member]) -> Vec<(Mover, Need)> {
        let mut by_mover: BTreeMap<Mover, Vec<Need>> = BTreeMap::new();
        for member in members {
            if let Thing::Group(id) = member.thing {
                by_mover
                    .entry(self.prescan.group(id).mover())
                    .or_default()
                    .push(member.inside);
            }
        }
        by_mover
            .into_iter()
            .map(|(mover, needs)| (mover, self.graph.any(needs)))
            .collect()
    }

    /// The need that the set has a member, through a node that blames `span` if it never does.
    pub(super) fn subject_exists(&mut self, members: &[Member], span: Span) -> Need {
        let any = self.any_member(members);
        self.graph.node(Gate::All, About::Subject(span), [any])
    }

    pub(super) fn any_member(&mut self, members: &[Member]) -> Need {
        self.graph.any(members.iter().map(|member| member.inside))
    }
}

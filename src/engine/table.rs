//! All that never changes in a game, indexed for speed and shared between games.

use crate::board::{Arrangement, SpaceId, TileId};
use crate::ids::{Bits, enum_bit};
use crate::model::{
    Ban, Binding, Bonus, CardId, Deed, Effect, Keyword, Kit, Mission, Modifier, ModifierKind, Profile, Role, Rule,
    RuleId, Sort, Stat, Things, Timing, Visibility, spaces_in, walk_effects,
};

/// A rule of the mission or of any card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleKey(u32);

impl RuleKey {
    pub(crate) fn of_mission(id: RuleId) -> Self {
        Self(id.index() as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a standing modifier bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Stats,
    Keywords,
    Rolls,
    Moving,
    Attacking,
    OtherBans,
    Terrain,
    Ignoring,
    Seeing,
}
enum_bit!(Topic);

impl Topic {
    pub(super) fn of_deed(deed: Deed) -> Self {
        match deed {
            Deed::Move => Self::Moving,
            Deed::Attack | Deed::BeAttacked => Self::Attacking,
            _ => Self::OtherBans,
        }
    }

    fn all_of(modifier: &Modifier) -> Bits<Self> {
        let one = match &modifier.kind {
            ModifierKind::Grant(bonuses) => {
                let topic = |bonus: &Bonus| match bonus {
                    Bonus::Stat(..) => Self::Stats,
                    Bonus::Keyword(_) => Self::Keywords,
                    _ => Self::Rolls,
                };
                return bonuses.iter().map(topic).collect();
            }
            ModifierKind::Cannot(Ban::Deed(deed)) => Self::of_deed(*deed),
            ModifierKind::Cannot(Ban::AttackOn(_)) => Self::Attacking,
            ModifierKind::Cannot(Ban::See(_)) => Self::Seeing,
            ModifierKind::Cannot(Ban::Become(_)) => Self::OtherBans,
            ModifierKind::Terrain(..) => Self::Terrain,
            ModifierKind::Ignores(_) => Self::Ignoring,
        };
        Bits::of(&[one])
    }
}

/// When some rules are worth looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Interest {
    pub timings: Bits<Timing>,
    pub topics: Bits<Topic>,
    /// They include actions or interactions.
    pub actions: bool,
}

impl Interest {
    pub(super) fn in_timing(timing: Timing) -> Self {
        Self { timings: Bits::of(&[timing]), ..Self::default() }
    }

    pub(super) fn in_topic(topic: Topic) -> Self {
        Self { topics: Bits::of(&[topic]), ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn meets(&self, other: Self) -> bool {
        self.timings.overlaps(other.timings) | self.topics.overlaps(other.topics) | self.actions & other.actions
    }
}

impl std::ops::BitOrAssign for Interest {
    fn bitor_assign(&mut self, other: Self) {
        self.timings |= other.timings;
        self.topics |= other.topics;
        self.actions |= other.actions;
    }
}

/// Where a rule is that may concern any figure.
#[derive(Clone, Copy)]
pub(super) enum Listener {
    /// Put in force by `next time` or `from now on`.
    Lasting,
    /// On the card of a figure that stands by.
    Bystander,
    SideCard,
}

/// What rules other than a figure's own may care about in one game. It only grows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interests {
    /// With the mission's own.
    pub all: Interest,
    by_listener: [Interest; 3],
}

impl Interests {
    pub(super) fn add(&mut self, listener: Listener, interest: Interest) {
        self.all |= interest;
        self.by_listener[listener as usize] |= interest;
    }

    /// Whether any but the mission's own rules cares.
    #[inline]
    pub(super) fn any_listens_for(&self, timing: Timing) -> bool {
        self.by_listener.iter().any(|interest| interest.timings.has(timing))
    }

    #[inline]
    pub(super) fn of(&self, listener: Listener) -> &Interest {
        &self.by_listener[listener as usize]
    }
}

/// What some cards add up to, so that most questions need no look at their rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Summary {
    /// Where the bearer is concerned.
    pub own: Interest,
    /// Where only other figures are.
    pub others: Interest,
    /// The timings of `own`, where the bearer is the actor, and where it is the target.
    pub by_part: [Bits<Timing>; 2],
    pub keywords: Bits<Keyword>,
    /// One of them takes the place of an ability on a hero sheet.
    pub supersedes: bool,
    /// By [`Stat`].
    pub stats: [i16; 8],
}

impl Summary {
    pub(super) fn merge(&mut self, other: &Self) {
        self.own |= other.own;
        self.others |= other.others;
        self.by_part = [self.by_part[0] | other.by_part[0], self.by_part[1] | other.by_part[1]];
        self.keywords |= other.keywords;
        self.supersedes |= other.supersedes;
        self.stats.iter_mut().zip(other.stats).for_each(|(sum, stat)| *sum = sum.saturating_add(stat));
    }

    pub(super) fn add_bonus(&mut self, bonus: &Bonus) {
        match *bonus {
            Bonus::Stat(stat, amount) => self.stats[stat as usize] = self.stats[stat as usize].saturating_add(amount),
            Bonus::Keyword(keyword) => self.keywords.insert(keyword),
            _ => {}
        }
    }

    fn of_rule(rule: &Rule) -> Self {
        let mut summary = Self::default();
        for moment in rule.triggers.iter().filter_map(|trigger| trigger.moment()) {
            summary.own.timings.insert(moment.timing);
            let is_bearer = |things: &Option<Things>| things.as_ref().is_some_and(|things| things.is(Binding::Bearer));
            let parts = [is_bearer(&moment.actor), is_bearer(&moment.target)];
            let is_anyone = parts == [false; 2];
            if is_anyone {
                summary.others.timings.insert(moment.timing);
            }
            let heard = summary.by_part.iter_mut().zip(parts).filter(|(_, is_bearer)| is_anyone || *is_bearer);
            heard.for_each(|(timings, _)| timings.insert(moment.timing));
        }
        match &rule.role {
            Role::Standing { modifiers, .. } => {
                for modifier in modifiers {
                    summary.own.topics |= Topic::all_of(modifier);
                    if !modifier.subject.is(Binding::Bearer) || matches!(modifier.kind, ModifierKind::Terrain(..)) {
                        summary.others.topics |= Topic::all_of(modifier);
                    }
                }
            }
            Role::Action { by, .. } | Role::Interaction { by, .. } => {
                (summary.own.actions, summary.others.actions) = (true, !by.is(Binding::Bearer));
            }
            _ => {}
        }
        summary
    }
}

#[derive(Debug)]
pub(super) struct Entry<'m> {
    pub rule: &'m Rule,
    effects: Vec<&'m Effect>,
    pub card: Option<CardId>,
    pub interest: Interest,
    /// The key of the first rule of its mission or card, from which rule ids count.
    base: u32,
}

#[derive(Debug, Default)]
pub(super) struct CardInfo<'m> {
    /// Those that bear on attacks. The rest are in the summary.
    pub bonuses: Vec<&'m Bonus>,
    pub rules: Vec<RuleKey>,
    pub summary: Summary,
}

#[derive(Debug)]
pub(crate) struct Table<'m> {
    pub mission: &'m Mission,
    pub(super) entries: Vec<Entry<'m>>,
    cards: Vec<CardInfo<'m>>,
    /// The mission's rules that are in force from the start.
    pub(super) own: CardInfo<'m>,
    pub(super) first_arrangement: Arrangement,
    /// For each space, the obscured tiles that touch it.
    pub(super) obscured_nearby: Vec<Vec<TileId>>,
    /// By tile.
    pub(super) tile_spaces: Vec<Vec<SpaceId>>,
    /// What the interactions of the mission, and of any card, could be with.
    interactive: Bits<Sort>,
    pub(super) awaits_figures: bool,
    blank: Profile,
}

impl<'m> Table<'m> {
    /// `kits` are those of the mission's catalogue.
    pub(crate) fn new(mission: &'m Mission, kits: &'m [Kit]) -> Self {
        let mut table = Self {
            mission,
            entries: Vec::new(),
            cards: Vec::new(),
            own: CardInfo::default(),
            first_arrangement: first_arrangement(mission),
            obscured_nearby: obscured_nearby(mission),
            tile_spaces: mission.map.tiles.iter().map(|tile| spaces_in(&tile.spaces).collect()).collect(),
            interactive: Bits::EMPTY,
            awaits_figures: false,
            blank: Profile::default(),
        };
        table.own = table.enter(None, &mission.rules, &[]);
        table.awaits_figures = table.awaits_figures();
        let own_kits = mission.own_cards.iter().map(|own| (&own.kit, own.like));
        for (id, (kit, like)) in mission.card_ids().zip(kits.iter().map(|kit| (kit, None)).chain(own_kits)) {
            let mut info = table.enter(Some(id), &kit.rules, &kit.bonuses);
            if let Some(model) = like.map(|like: CardId| &table.cards[like.index()]) {
                info.bonuses.splice(0..0, model.bonuses.iter().copied());
                info.rules.extend(&model.rules);
                info.summary.merge(&model.summary);
            }
            info.summary.keywords |= mission.card(id).keywords;
            info.summary.supersedes = mission.card(id).abilities.iter().any(|ability| ability.replaces);
            table.cards.push(info);
        }
        for (info, id) in table.cards.iter_mut().zip(mission.card_ids()) {
            let Some(profile) = &mission.card(id).figure else { continue };
            let endurance = profile.hero.as_ref().map_or(0, |side| side.endurance);
            let printed = [(Stat::Health, profile.health), (Stat::Speed, profile.speed), (Stat::Endurance, endurance)];
            let costs = [(Stat::Cost, profile.cost), (Stat::Reinforcement, profile.reinforce.unwrap_or(0))];
            for (stat, amount) in printed.into_iter().chain(costs).chain([(Stat::Activations, 1)]) {
                info.summary.add_bonus(&Bonus::Stat(stat, amount));
            }
        }
        table
    }

    fn enter(&mut self, card: Option<CardId>, rules: &'m [Rule], bonuses: &'m [Bonus]) -> CardInfo<'m> {
        let base = self.entries.len() as u32;
        let mut info = CardInfo::default();
        for (key, rule) in (base..).map(RuleKey).zip(rules) {
            let summary = Summary::of_rule(rule);
            if let Role::Interaction { with, .. } = &rule.role {
                self.interactive |= with.sorts;
            }
            let mut effects = Vec::new();
            walk_effects(&rule.body, &mut |effect| effects.push(effect));
            self.entries.push(Entry { rule, effects, card, interest: summary.own, base });
            if !rule.nested {
                info.rules.push(key);
                info.summary.merge(&summary);
            }
        }
        bonuses.iter().for_each(|bonus| info.summary.add_bonus(bonus));
        info.bonuses = bonuses.iter().filter(|bonus| !matches!(bonus, Bonus::Stat(..) | Bonus::Keyword(_))).collect();
        info
    }

    /// Whether one of the mission's standing triggers waits for a figure to enter somewhere.
    fn awaits_figures(&self) -> bool {
        let triggers = self.own.rules.iter().flat_map(|&key| &self.rule(key).triggers);
        let mut entries = triggers.filter_map(|it| it.moment()).filter(|moment| moment.timing == Timing::Enters);
        entries.any(|moment| moment.actor.as_ref().is_none_or(|actor| actor.sorts.has(Sort::Figure)))
    }

    pub(super) fn first_interests(&self) -> Interests {
        Interests { all: self.own.summary.own, by_listener: Default::default() }
    }

    #[inline]
    pub(crate) fn rule(&self, key: RuleKey) -> &'m Rule {
        self.entries[key.index()].rule
    }

    /// Every effect of a rule, however deep.
    pub(crate) fn effects(&self, key: RuleKey) -> &[&'m Effect] {
        &self.entries[key.index()].effects
    }

    pub(crate) fn rules_of(&self, card: CardId) -> &[RuleKey] {
        &self.info(card).rules
    }

    pub(crate) fn interacts_with(&self, sort: Sort) -> bool {
        self.interactive.has(sort)
    }

    /// The card that a rule is printed on. A mission's rule has none.
    pub(crate) fn card_of(&self, key: RuleKey) -> Option<CardId> {
        self.entries[key.index()].card
    }

    /// The rule that `id` stands for in the same mission or card as `neighbour`.
    pub(crate) fn sibling(&self, neighbour: Option<RuleKey>, id: RuleId) -> RuleKey {
        RuleKey(neighbour.map_or(0, |key| self.entries[key.index()].base) + id.index() as u32)
    }

    #[inline]
    pub(super) fn info(&self, card: CardId) -> &CardInfo<'m> {
        &self.cards[card.index()]
    }

    /// The compiler lets only cards with figures be deployed.
    #[inline]
    pub(crate) fn profile(&self, card: CardId) -> &Profile {
        self.mission.card(card).figure.as_ref().unwrap_or(&self.blank)
    }
}

fn first_arrangement(mission: &Mission) -> Arrangement {
    let map = &mission.map;
    let mut arrangement = map.board.whole();
    arrangement
        .absent_tiles
        .extend(map.tile_ids().filter(|&id| map.tile(id).visibility != Visibility::Shown).map(TileId::index));
    let absent = map.objects.iter().filter(|object| object.sort == Sort::Door && object.starts_on);
    arrangement.absent_partitions.extend(absent.filter_map(|door| door.partition).map(|partition| partition.index()));
    arrangement
}

fn obscured_nearby(mission: &Mission) -> Vec<Vec<TileId>> {
    let (map, grid) = (&mission.map, &mission.map.board.grid);
    let mut nearby = vec![Vec::new(); grid.len()];
    for tile in map.tile_ids().filter(|&id| map.tile(id).visibility == Visibility::Obscured) {
        for at in crate::model::spaces_in(&map.tile(tile).spaces).map(|space| grid.coord(space)) {
            for space in (0..9).filter_map(|n| grid.at(at.offset(n % 3 - 1, n / 3 - 1))) {
                if nearby[space.index()].last() != Some(&tile) {
                    nearby[space.index()].push(tile);
                }
            }
        }
    }
    nearby
}

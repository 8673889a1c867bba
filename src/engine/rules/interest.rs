//! What rules and cards care about, in a few bits, so that most of them need never be looked at.

use crate::engine::RuleKey;
use crate::ids::{Bits, enum_bit};
use crate::model::{
    Ban, Binding, Bonus, Deed, Keyword, Modifier, ModifierKind, Role, Rule, Stat, Things, Timing, Worded,
};

/// What a standing modifier bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::engine) enum Topic {
    Stats,
    Keywords,
    Rolls,
    Moving,
    Attacking,
    OtherBans,
    Terrain,
    Ignoring,
    Seeing,
    /// The keywords that let a figure share spaces. They are also under `Keywords`.
    Sharing,
    Turns,
}
enum_bit!(Topic);

impl Topic {
    pub(in crate::engine) fn of_deed(deed: Deed) -> Self {
        match deed {
            Deed::Move => Self::Moving,
            Deed::Attack | Deed::BeAttacked => Self::Attacking,
            // A figure that has no Health left is looked at again whenever its stats may have changed.
            Deed::BeDefeated => Self::Stats,
            _ => Self::OtherBans,
        }
    }

    pub(super) fn of_bonus(bonus: &Bonus) -> Self {
        match bonus.unit() {
            Bonus::Stat(..) => Self::Stats,
            Bonus::Keyword(_) => Self::Keywords,
            _ => Self::Rolls,
        }
    }

    fn all_of(modifier: &Modifier) -> Bits<Self> {
        let one = match &modifier.kind {
            ModifierKind::Grant(bonuses) => {
                let shares = |bonus: &Bonus| matches!(bonus, Bonus::Keyword(Keyword::SharesSpace | Keyword::Companion));
                let sharing = bonuses.iter().any(shares).then_some(Self::Sharing);
                return bonuses.iter().map(Self::of_bonus).chain(sharing).collect();
            }
            ModifierKind::Cannot(Ban::Deed(deed)) => Self::of_deed(*deed),
            ModifierKind::Cannot(Ban::AttackOn(_)) => Self::Attacking,
            ModifierKind::Cannot(Ban::See(_)) | ModifierKind::Sees(..) => Self::Seeing,
            ModifierKind::Cannot(Ban::Become(_) | Ban::AffectedBy(_)) => Self::OtherBans,
            ModifierKind::Terrain(..) | ModifierKind::Surcharge(..) | ModifierKind::Cannot(Ban::StopIn(_)) => {
                Self::Terrain
            }
            ModifierKind::Ignores(_) => Self::Ignoring,
            ModifierKind::Turns(_) => Self::Turns,
        };
        Bits::of(&[one])
    }
}

/// The timings and topics that some rules care about, or that a search for rules asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct Interest {
    pub timings: Bits<Timing>,
    pub topics: Bits<Topic>,
    /// Whether the rules include actions or interactions.
    pub actions: bool,
}

impl Interest {
    pub(in crate::engine) fn in_timing(timing: Timing) -> Self {
        Self {
            timings: Bits::of(&[timing]),
            ..Self::default()
        }
    }

    pub(in crate::engine) fn in_topic(topic: Topic) -> Self {
        Self {
            topics: Bits::of(&[topic]),
            ..Self::default()
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn meets(&self, other: Self) -> bool {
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

/// Rules, listed under each thing that they care about.
#[derive(Debug)]
pub(super) struct RulesByInterest {
    by_timing: Vec<Vec<RuleKey>>,
    by_topic: Vec<Vec<RuleKey>>,
    actions: Vec<RuleKey>,
}

impl RulesByInterest {
    pub(super) fn new() -> Self {
        Self {
            by_timing: vec![Vec::new(); Bits::<Timing>::CAPACITY],
            by_topic: vec![Vec::new(); Bits::<Topic>::CAPACITY],
            actions: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, rule: RuleKey, interest: Interest) {
        for timing in interest.timings.positions() {
            self.by_timing[timing].push(rule);
        }
        for topic in interest.topics.positions() {
            self.by_topic[topic].push(rule);
        }
        if interest.actions {
            self.actions.push(rule);
        }
    }

    /// The rules listed under `wanted`. Returns `None` unless `wanted` is just one timing, one topic, or actions.
    #[inline]
    pub(super) fn get(&self, wanted: Interest) -> Option<&[RuleKey]> {
        let mut timings = wanted.timings.positions();
        let mut topics = wanted.topics.positions();
        match (timings.next(), topics.next(), wanted.actions) {
            (Some(timing), None, false) if timings.next().is_none() => Some(&self.by_timing[timing]),
            (None, Some(topic), false) if topics.next().is_none() => Some(&self.by_topic[topic]),
            (None, None, true) => Some(&self.actions),
            _ => None,
        }
    }
}

/// Where a rule that may concern any figure comes from.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Listener {
    /// The rule was put in force by `next time` or `from now on`.
    Lasting,
    /// The rule is on one figure's card, and concerns other figures.
    Bystander,
    SideCard,
}

/// What rules other than a figure's own may care about in one game. Interests are added, and never removed.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Interests {
    /// The interests of every listener and of the mission's own rules.
    pub all: Interest,
    by_listener: [Interest; 3],
}

impl Interests {
    pub(in crate::engine) fn new(of_mission: Interest) -> Self {
        Self {
            all: of_mission,
            by_listener: Default::default(),
        }
    }

    pub(in crate::engine) fn add(&mut self, listener: Listener, interest: Interest) {
        self.all |= interest;
        self.by_listener[listener as usize] |= interest;
    }

    /// Whether any rule but the mission's own cares about the timing.
    #[inline]
    pub(in crate::engine) fn any_listens_for(&self, timing: Timing) -> bool {
        self.by_listener.iter().any(|interest| interest.timings.has(timing))
    }

    #[inline]
    pub(in crate::engine) fn of(&self, listener: Listener) -> &Interest {
        &self.by_listener[listener as usize]
    }
}

/// What some cards add up to, so that most questions need no look at their rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct Summary {
    /// What the rules care about when their bearer is concerned.
    pub own: Interest,
    /// What the rules care about when only other figures are concerned.
    pub others: Interest,
    /// The timings of `own` that apply when the bearer is the actor, and then those for when it is the target.
    pub by_part: [Bits<Timing>; 2],
    pub keywords: Bits<Keyword>,
    /// Whether one of the cards takes the place of an ability on a hero sheet.
    pub supersedes: bool,
    /// The total of each stat, indexed by `Stat`.
    pub stats: [i16; Stat::WORDS.len()],
}

/// Whether a modifier of its own bearer is also looked for when no figure is asked about. Terrain and
/// turns are, and so is Health, whose loss may defeat the bearer.
fn concerns_the_table(modifier: &Modifier) -> bool {
    let is_health = |bonus: &Bonus| matches!(bonus.unit(), Bonus::Stat(Stat::Health, _));
    matches!(
        modifier.kind,
        ModifierKind::Terrain(..)
            | ModifierKind::Turns(_)
            | ModifierKind::Surcharge(..)
            | ModifierKind::Cannot(Ban::Deed(Deed::BeDefeated))
    ) || matches!(&modifier.kind, ModifierKind::Grant(bonuses) if bonuses.iter().any(is_health))
}

impl Summary {
    pub(in crate::engine) fn merge(&mut self, other: &Self) {
        self.own |= other.own;
        self.others |= other.others;
        self.by_part = [self.by_part[0] | other.by_part[0], self.by_part[1] | other.by_part[1]];
        self.keywords |= other.keywords;
        self.supersedes |= other.supersedes;
        for (sum, stat) in self.stats.iter_mut().zip(other.stats) {
            *sum = sum.saturating_add(stat);
        }
    }

    pub(in crate::engine) fn add_bonus(&mut self, bonus: &Bonus) {
        match *bonus {
            Bonus::Stat(stat, amount) => self.stats[stat as usize] = self.stats[stat as usize].saturating_add(amount),
            Bonus::Keyword(keyword) => self.keywords.insert(keyword),
            _ => {}
        }
    }

    pub(in crate::engine) fn of_rule(rule: &Rule) -> Self {
        let mut summary = Self::default();
        for moment in rule.triggers.iter().filter_map(|trigger| trigger.moment()) {
            summary.own.timings.insert(moment.timing);
            let is_bearer = |things: &Option<Things>| things.as_ref().is_some_and(|things| things.is(Binding::Bearer));
            let parts = [is_bearer(&moment.actor), is_bearer(&moment.target)];
            let is_anyone = parts == [false; 2];
            if is_anyone {
                summary.others.timings.insert(moment.timing);
            }
            for (timings, is_bearer) in summary.by_part.iter_mut().zip(parts) {
                if is_anyone || is_bearer {
                    timings.insert(moment.timing);
                }
            }
        }

        match &rule.role {
            Role::Standing { modifiers, .. } => {
                for modifier in modifiers {
                    summary.own.topics |= Topic::all_of(modifier);
                    if !modifier.subject.is(Binding::Bearer)
                        || Topic::all_of(modifier).has(Topic::Sharing)
                        || concerns_the_table(modifier)
                    {
                        summary.others.topics |= Topic::all_of(modifier);
                    }
                }
            }
            Role::Action { by, .. } | Role::Interaction { by, .. } => {
                summary.own.actions = true;
                summary.others.actions = !by.is(Binding::Bearer);
            }
            _ => {}
        }
        summary
    }
}

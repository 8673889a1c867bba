//! Rules: events, endings, interactions, actions, abilities and standing modifiers.

use super::{
    Attribute, Bonus, Claim, Cond, ConditionId, Effect, EffectKind, FigureEffect, Label, LocalId, Seat, Side, Text,
    Things, TokenId, TraitId, Value, VariableId, WeaponClass, any_effect, worded,
};
use crate::board::Terrain;
use crate::finding::Span;
use crate::ids::{Bits, enum_bit, id};

id!(
    /// An index into the rules of one mission or card, which are in file order.
    #[derive(serde::Deserialize, serde::Serialize)]
    RuleId
);

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// The rule's title or label. A card's rule has its ability's name, and a plain rule has an empty title.
    pub title: String,
    /// The title, as other rules name it.
    pub label: Option<Label>,
    /// The name of the card's ability that the rule is part of. It is empty for a rule of the mission.
    pub ability: String,
    pub span: Span,
    /// The span of the rule's title, or else of its first words.
    pub head: Span,
    pub role: Role,
    pub secret: bool,
    /// Whether the rule stands inside `next time` or `from now on`, and so is in force only once that has run.
    pub nested: bool,
    /// How often the rule may fire, or `None` if the author stated no limit.
    pub limit: Option<Limit>,
    pub costs: Vec<Cost>,
    pub triggers: Vec<Trigger>,
    /// The rule's condition, without which it does not apply.
    pub guard: Option<Cond>,
    pub body: Vec<Effect>,
    /// The author's own wording.
    pub wording: Option<Text>,
}

/// The kind of a rule, which says how the rule comes to run.
#[derive(Clone, Debug)]
pub(crate) enum Role {
    Rule,
    Event,
    /// A rule that its owner may decline to use.
    Ability,
    NextTime,
    /// The `until` of a `from now on`, which ends the rules of that block.
    Until,
    /// An ending, with the winner if there is one.
    Ending(Option<Side>),
    /// Modifiers that are in force while the rule's guard holds.
    Standing {
        each: Option<(Things, LocalId)>,
        modifiers: Vec<Modifier>,
    },
    Interaction {
        by: Things,
        with: Things,
        actions: u8,
    },
    Action {
        by: Things,
        actions: u8,
        attacks: bool,
    },
}

impl Rule {
    pub(crate) fn new(role: Role, title: String, label: Option<Label>, span: Span, head: Span) -> Self {
        Self {
            title,
            label,
            ability: String::new(),
            span,
            head,
            role,
            secret: false,
            nested: false,
            limit: None,
            costs: Vec::new(),
            triggers: Vec::new(),
            guard: None,
            body: Vec::new(),
            wording: None,
        }
    }

    pub(crate) fn tests_tech(&self) -> bool {
        any_effect(&self.body, |kind| match kind {
            EffectKind::Direct(_, FigureEffect::Test(test)) => test.attributes.contains(&Attribute::Tech),
            _ => false,
        })
    }

    pub(crate) fn is_ending(&self) -> bool {
        matches!(self.role, Role::Ending(_))
    }

    /// The limit, unless it is `each time`.
    pub(crate) fn quota(&self) -> Option<(&Value, Bits<Period>)> {
        match &self.limit {
            Some(Limit::Times(times, per)) => Some((times, *per)),
            Some(Limit::EachTime) | None => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Limit {
    EachTime,
    Times(Value, Bits<Period>),
}

worded! {
    Period {
        Round = "round", Activation = "activation", Actor = "actor", Target = "target", Group = "group",
        Player = "player",
    }
}

worded! {
    Currency {
        Threat = "threat", Strain = "strain", Movement = "movement", Surge = "surge", Token = "token",
        Credit = "credit", Influence = "influence",
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Cost {
    Pay(Value, Currency),
    /// Tokens that the figure holds.
    Tokens(Value, TokenId),
    Exhaust,
    Deplete,
    /// Exhausts one of the figure's weapons of this class.
    ExhaustWeapon(WeaponClass),
    Discard,
}

/// The moments at which the engine looks for rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Timing {
    MissionStarts,
    MissionEnds,
    RoundStarts,
    StatusStarts,
    RoundEnds,
    Opens,
    Closes,
    Interacts,
    EndsInteraction,
    Enters,
    /// A thing has left a space in any way (R164). The space is the target.
    Exits,
    /// A figure has left a space by its own movement.
    ExitsVoluntarily,
    /// A step has taken a thing across an edge.
    Crosses,
    EndsMove,
    PerformsMove,
    /// A group has arrived. Its first figure stands for it.
    Deploys,
    Activates,
    EndsAction,
    EndsSpecialAction,
    EndsActivation,
    Escapes,
    Rests,
    Uses,
    /// A hero has claimed a crate, and is about to draw for it.
    WouldDrawSupply,
    DrawsSupply,
    PlaysCommand,
    /// The threat dial has been turned up. Only a card can wait for this.
    ThreatIncreases,
    Suffers,
    SuffersStrain,
    /// A figure has gained a harmful condition.
    BecomesHarmed,
    GainsToken,
    DiscardsToken,
    WouldBeDefeated,
    Defeated,
    WouldTest,
    WouldPerformAttack,
    DeclaresAttack,
    SpendsToken,
    WouldDamage,
    Attacks,
    // The steps of a roll, at which `while` rules act.
    Pool,
    Reroll,
    Modify,
    Surges,
}
enum_bit!(Timing);

impl Timing {
    /// Whether the moment comes with a step, or with the last step of a move.
    pub(crate) fn is_of_a_step(self) -> bool {
        matches!(
            self,
            Self::Enters | Self::Exits | Self::ExitsVoluntarily | Self::Crosses | Self::EndsMove
        )
    }

    pub(crate) fn can_be_cancelled(self) -> bool {
        matches!(
            self,
            Self::Interacts
                | Self::DeclaresAttack
                | Self::WouldBeDefeated
                | Self::WouldDamage
                | Self::WouldDrawSupply
                | Self::DrawsSupply
                | Self::PlaysCommand
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub kind: TriggerKind,
    /// Whether the trigger fires only the first time that it is met.
    pub first: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum TriggerKind {
    Moment(Moment),
    /// `any THINGS is …` fires for each thing as the claim becomes true of it.
    Each(Claim),
    /// `NAME is …` fires when the claim becomes true of the set's last member.
    Last(Claim),
    /// Fires when the condition turns true.
    Turns(Cond),
}

/// A trigger that waits for something to happen, and whom that must involve.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub timing: Timing,
    pub actor: Option<Things>,
    pub target: Option<Things>,
    pub detail: Detail,
}

/// What else a [`Moment`] asks.
#[derive(Clone, Debug)]
pub(crate) enum Detail {
    None,
    Round(i32),
    Place(Things),
    /// The name of the ability used.
    Label(Label),
    /// The roll is an attack.
    Attack,
    /// The roll is a test of one of these attributes.
    Test(Bits<Attribute>),
    /// Who plays the Command card.
    Player(Seat),
    /// The token is of one of these kinds.
    Tokens(Bits<TokenId>),
}

impl Moment {
    pub(crate) fn reads(&self, picked: &dyn Fn(VariableId) -> bool) -> bool {
        let place = match &self.detail {
            Detail::Place(place) => Some(place),
            _ => None,
        };
        self.actor
            .iter()
            .chain(&self.target)
            .chain(place)
            .any(|things| things.reads(picked))
    }
}

impl Trigger {
    pub(crate) fn moment(&self) -> Option<&Moment> {
        match &self.kind {
            TriggerKind::Moment(moment) => Some(moment),
            TriggerKind::Each(_) | TriggerKind::Last(_) | TriggerKind::Turns(_) => None,
        }
    }
}

/// One line of a standing rule.
#[derive(Clone, Debug)]
pub(crate) struct Modifier {
    pub subject: Things,
    pub kind: ModifierKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ModifierKind {
    Grant(Vec<Bonus>),
    Cannot(Ban),
    /// The subject counts as this terrain for these figures, or for everything if no figures are given.
    Terrain(Terrain, Option<Things>),
    Ignores(Things),
    Turns(TurnRule),
    /// Entering the subject takes this many more movement points, for these figures or for all.
    Surcharge(u8, Option<Things>),
    /// The subject sees these things, or all things, although something is in the way.
    Sees(Option<Things>, Sightline),
}

/// What a line of sight gets past, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sightline {
    /// It gets past figures, but only for an attack.
    ClearShot,
    ThroughFigures,
    /// It gets past everything.
    FromAnywhere,
    /// It gets past everything, and an attack's distance is counted in a straight line.
    ThroughWalls,
}

/// A change to the order of activations.
#[derive(Clone, Debug)]
pub(crate) enum TurnRule {
    /// The side has the first activation of each round.
    GoesFirst(Side),
    /// The side may let the other activate in its place.
    MayPass(Side),
    /// The subject takes the activations of these figures.
    InsteadOf(Things),
}

/// What a `cannot` forbids.
#[derive(Clone, Debug)]
pub(crate) enum Ban {
    Deed(Deed),
    AttackOn(Things),
    /// The subject cannot see these things, and they do not block its sight.
    See(Things),
    /// The subject may move through this place, but not end a move there.
    StopIn(Things),
    /// The subject cannot gain this condition, or any harmful condition if none is named.
    Become(Option<ConditionId>),
    /// The effects of cards with this trait pass the subject by.
    AffectedBy(TraitId),
}

worded! {
    Deed {
        Move = "move", Attack = "attack", Activate = "activate", Interact = "interact", Rest = "rest",
        Recover = "recover", SufferDamage = "suffer damage", BeAttacked = "be attacked",
        BeReinforced = "be reinforced",
        BeDefeated = "be defeated",
        BePushed = "be pushed",
        RecoverDamage = "recover damage", RecoverStrain = "recover strain", RecoverByResting = "recover damage by resting",
    }
}

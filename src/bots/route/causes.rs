//! Which of a mission's effects change what. It is worked out once, and serves every game.

use crate::board::Marker;
use crate::model::{
    Adjustment, Ban, ConditionId, Deed, Dial, Effect, EffectKind, FigureEffect, Harm, Mission, Modifier, ModifierKind,
    Noun, ObjectId, PlayerEffect, Role, RollEffect, RuleId, SetEffect, Side, TokenId, TokenVerb, VariableId, Verb,
};
use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

/// Something that an effect can do, and that a condition or a trigger can notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Change {
    Variable(VariableId),
    MoreThreat,
    LessThreat,
    Verb(Verb),
    Lock,
    Unlock(Side),
    Suffer(Harm),
    Recover(Harm),
    Become(ConditionId),
    Lose(ConditionId),
    GainToken(TokenId),
    DiscardToken(TokenId),
    Escape,
    Join,
    Grant,
    Attackable,
    Retrievable,
    Take,
    Drop,
    Claim,
    Lay(Marker),
    Lift(Marker),
    Swap,
    /// Movement a step at a time, as opposed to `Place`.
    Move,
    Place,
    Deploy,
    Attack,
    Test,
    DrawSupply,
    Trigger(RuleId),
    Enact(RuleId),
    /// The effect keeps a defeat, an attack or an interaction from taking effect.
    Prevent,
    Score,
}

/// One effect of one of the mission's rules.
#[derive(Clone, Debug)]
pub(super) struct Cause {
    pub rule: RuleId,
    /// The object that the effect is done to, if it names just one. With it, a search passes quickly over the effect.
    pub only_object: Option<ObjectId>,
    /// For each effect around it, outermost first: its place in its block, and which of its own blocks leads on.
    around: SmallVec<[(usize, usize); 2]>,
    place: usize,
}

/// An effect that has blocks, and the one of them that must run.
pub(super) type Enclosure<'m> = (&'m Effect, usize);

impl Cause {
    /// Returns the effect, and the effects that enclose it.
    pub(super) fn find<'m>(&self, mission: &'m Mission) -> (&'m Effect, SmallVec<[Enclosure<'m>; 4]>) {
        let mut block = mission.rule(self.rule).body.as_slice();
        let mut enclosures = SmallVec::new();
        for &(place, branch) in &self.around {
            enclosures.push((&block[place], branch));
            block = block[place].blocks()[branch];
        }
        (&block[self.place], enclosures)
    }
}

#[derive(Default)]
pub(in crate::bots) struct Causes {
    by_change: HashMap<Change, Vec<Cause>>,
    /// The rules that a game can have: all but those of playtests.
    pub(super) rules: Vec<RuleId>,
    pub(super) endings: Vec<RuleId>,
    /// The standing rules that keep something from harm.
    pub(super) shields: Vec<RuleId>,
    /// By side: whether a step or an attack alone can set off one of the mission's rules, other than its own win.
    pub(super) can_blunder: [bool; 2],
    /// Whether time alone might bring on an ending, other than one that names its round.
    pub(in crate::bots) has_moving_clock: bool,
}

impl Causes {
    pub(in crate::bots) fn new(mission: &Mission) -> Self {
        let mut causes = Self::default();
        for id in mission.rule_ids() {
            let rule = mission.rule(id);
            if mission.playtests.iter().any(|test| test.span.contains(rule.span)) {
                continue;
            }

            causes.rules.push(id);
            if rule.is_ending() {
                causes.endings.push(id);
            }
            if matches!(&rule.role, Role::Standing { modifiers, .. } if modifiers.iter().any(is_a_shield)) {
                causes.shields.push(id);
            }

            let guard_is_spatial = rule.is_ending() && rule.guard.as_ref().is_some_and(|guard| guard.is_spatial());
            let matters = rule.is_ending() || bears_on_a_route(&rule.body);
            let minds_attacks = matters && rule.triggers.iter().any(super::triggers::is_set_off_by_an_attack);
            if guard_is_spatial || minds_attacks || rule.triggers.iter().any(super::triggers::is_set_off_by_a_step) {
                for side in Side::PLAYERS {
                    causes.can_blunder[side as usize] |=
                        !matches!(rule.role, Role::Ending(winner) if winner == Some(side));
                }
            }
            causes.has_moving_clock |= super::idling::may_move_the_clock(mission, rule);
            causes.add_block(id, &rule.body, &mut SmallVec::new());
        }
        causes
    }

    pub(super) fn of(&self, change: Change) -> &[Cause] {
        self.by_change.get(&change).map_or(&[], Vec::as_slice)
    }

    fn add_block(&mut self, rule: RuleId, block: &[Effect], around: &mut SmallVec<[(usize, usize); 2]>) {
        for (place, effect) in block.iter().enumerate() {
            for change in changes_of(&effect.kind) {
                let around = around.clone();
                let cause = Cause {
                    rule,
                    only_object: only_object_of(effect),
                    around,
                    place,
                };
                self.by_change.entry(change).or_default().push(cause);
            }

            for (branch, inner) in effect.blocks().into_iter().enumerate() {
                around.push((place, branch));
                self.add_block(rule, inner, around);
                around.pop();
            }
        }
    }
}

fn only_object_of(effect: &Effect) -> Option<ObjectId> {
    match &effect.kind {
        EffectKind::Alter(things, _) => match &things.noun {
            Noun::Objects(objects) if objects.len() == 1 => Some(objects[0]),
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn is_a_shield(modifier: &Modifier) -> bool {
    matches!(
        modifier.kind,
        ModifierKind::Cannot(Ban::Deed(Deed::SufferDamage | Deed::BeAttacked))
    )
}

pub(super) type Changes = SmallVec<[Change; 2]>;

/// There is no catch-all arm here or below, so a new effect does not compile until the players know what it does.
pub(super) fn changes_of(effect: &EffectKind) -> Changes {
    match effect {
        EffectKind::Change(Dial::Variable(slot), ..) => smallvec![Change::Variable(slot.variable)],
        EffectKind::Change(Dial::Threat, Adjustment::Increase, _) => smallvec![Change::MoreThreat],
        EffectKind::Change(Dial::Threat, Adjustment::Decrease, _) => smallvec![Change::LessThreat],
        EffectKind::Change(Dial::Threat, Adjustment::Set, _) => smallvec![Change::MoreThreat, Change::LessThreat],
        EffectKind::Deploy(_) | EffectKind::Reinforce(..) => smallvec![Change::Deploy],
        EffectKind::Alter(_, set_effect) => changes_of_set_effect(set_effect),
        EffectKind::Direct(_, figure_effect) => changes_of_figure_effect(figure_effect),
        EffectKind::Place { .. } => smallvec![Change::Place],
        EffectKind::Trigger(id) => smallvec![Change::Trigger(*id)],
        EffectKind::Enact(rules) => rules.iter().copied().map(Change::Enact).collect(),
        EffectKind::Cancel | EffectKind::Redirect(_) => smallvec![Change::Prevent],
        EffectKind::RollEffect(roll_effect) => changes_of_roll_effect(roll_effect),
        EffectKind::PlayerEffect(_, player_effect) => changes_of_player_effect(player_effect),

        // These only hold other effects.
        EffectKind::Roll(..)
        | EffectKind::Choose(..)
        | EffectKind::May(..)
        | EffectKind::Pick(..)
        | EffectKind::If(..)
        | EffectKind::ForEach(..)
        | EffectKind::EachPlayer(_) => Changes::new(),

        // No ending can hang on these.
        EffectKind::Say(_)
        | EffectKind::Manual(_)
        | EffectKind::Change(Dial::CardTokens | Dial::Round, ..)
        | EffectKind::OptionalDeployment(_)
        | EffectKind::TriggerAbility(_)
        | EffectKind::Reward(_)
        | EffectKind::ReadyCard(_)
        | EffectKind::ShowHand
        | EffectKind::AddToHand(_) => Changes::new(),
    }
}

fn changes_of_set_effect(effect: &SetEffect) -> Changes {
    let change = match effect {
        SetEffect::Unlock(sides) => {
            let unlocked = Side::PLAYERS.into_iter().filter(|&side| sides.has(side));
            return unlocked.map(Change::Unlock).collect();
        }
        SetEffect::Lose(conditions) => {
            return conditions.positions().map(ConditionId::new).map(Change::Lose).collect();
        }
        SetEffect::Swap(_) => return smallvec![Change::Swap, Change::Verb(Verb::Conceal)],
        SetEffect::Verb(Verb::Rebuild) => return smallvec![Change::Verb(Verb::Rebuild), Change::Verb(Verb::Close)],
        SetEffect::Tokens(effect) => {
            let change = match effect.verb {
                TokenVerb::Gain | TokenVerb::Distribute(_) => Change::GainToken,
                TokenVerb::Discard => Change::DiscardToken,
            };
            return TokenId::each(effect.kinds).map(change).collect();
        }
        SetEffect::TurnCards { face_down: false, .. } => Change::Grant,
        SetEffect::GainActions(_) | SetEffect::TurnCards { .. } | SetEffect::Activates(_) => return Changes::new(),
        SetEffect::Verb(verb) => Change::Verb(*verb),
        SetEffect::Lock(_) => Change::Lock,
        SetEffect::Suffer(_, harm) => Change::Suffer(*harm),
        SetEffect::Recover(_, harm) => Change::Recover(*harm),
        SetEffect::Become(condition) => Change::Become(*condition),
        SetEffect::Escape => Change::Escape,
        SetEffect::Join(_) => Change::Join,
        SetEffect::Grant(_) => Change::Grant,
        SetEffect::Attackable { .. } => Change::Attackable,
        SetEffect::Retrievable { .. } => Change::Retrievable,
        SetEffect::Take(_) => Change::Take,
        SetEffect::Drop(_) => Change::Drop,
        SetEffect::Claim(_) => Change::Claim,
        SetEffect::Lay(marker) => Change::Lay(*marker),
        SetEffect::Lift(marker) => Change::Lift(*marker),
    };
    smallvec![change]
}

fn changes_of_figure_effect(effect: &FigureEffect) -> Changes {
    match effect {
        FigureEffect::GainMovement(_)
        | FigureEffect::PerformMove
        | FigureEffect::Shift(..)
        | FigureEffect::PushTo(..) => smallvec![Change::Move],
        FigureEffect::PerformAttack(_) => smallvec![Change::Attack],
        FigureEffect::Test(_) => smallvec![Change::Test],
        FigureEffect::LoseOne(conditions) => conditions.positions().map(ConditionId::new).map(Change::Lose).collect(),
        FigureEffect::DrawSupply | FigureEffect::SearchSupply(_) => smallvec![Change::DrawSupply],
        FigureEffect::PerformRest => smallvec![Change::Recover(Harm::Strain), Change::Recover(Harm::Damage)],
        FigureEffect::ScoutSupply
        | FigureEffect::PerformInteraction
        | FigureEffect::ExhaustClassCard
        | FigureEffect::ReadyClassCard => Changes::new(),
    }
}

fn changes_of_roll_effect(effect: &RollEffect) -> Changes {
    match effect {
        RollEffect::Miss => smallvec![Change::Prevent],
        // These only change the odds.
        RollEffect::Apply(_)
        | RollEffect::ApplyValue(..)
        | RollEffect::Reroll(..)
        | RollEffect::Remove(_)
        | RollEffect::Replace(..)
        | RollEffect::Turn(..)
        | RollEffect::Convert(..)
        | RollEffect::Afterwards(_)
        | RollEffect::NoAbilities
        | RollEffect::BorrowFromWeapons(_)
        | RollEffect::BorrowFromFigures(_) => Changes::new(),
    }
}

fn changes_of_player_effect(effect: &PlayerEffect) -> Changes {
    match effect {
        PlayerEffect::Score(_) => smallvec![Change::Score],
        PlayerEffect::Draw { .. }
        | PlayerEffect::Discard { .. }
        | PlayerEffect::Shuffle
        | PlayerEffect::Borrow
        | PlayerEffect::TakeInitiative
        | PlayerEffect::Restrain(_)
        | PlayerEffect::AttackWith(..) => Changes::new(),
    }
}

/// Whether a block can move a side nearer to an ending other than by harming, healing or bringing on figures.
pub(in crate::bots) fn bears_on_a_route(block: &[Effect]) -> bool {
    let is_only_fighting = |change: &Change| {
        matches!(
            change,
            Change::MoreThreat
                | Change::LessThreat
                | Change::Deploy
                | Change::Attack
                | Change::Test
                | Change::Move
                | Change::DrawSupply
                | Change::Become(_)
                | Change::Lose(_)
                | Change::GainToken(_)
                | Change::DiscardToken(_)
                | Change::Suffer(_)
                | Change::Recover(_)
                | Change::Verb(Verb::Activate | Verb::Deactivate | Verb::Ready | Verb::Exhaust)
        )
    };
    crate::model::any_effect(block, |effect| !changes_of(effect).iter().all(is_only_fighting))
}

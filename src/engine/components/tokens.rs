//! Gaining, distributing, discarding and spending tokens (R136 to R141, R154 to R157).

use crate::engine::combat::attack::AttackStep;
use crate::engine::frame::{Answer, Frame};
use crate::engine::rules::triggers::Circumstance;
use crate::engine::{Choice, FigureId, Game, HeldTokens, Question, Report, Scope, Thing};
use crate::ids::Bits;
use crate::model::{Keyword, Side, Stat, Symbol, Symbols, Timing, TokenEffect, TokenId, TokenVerb};

/// How many power tokens a figure may hold, unless a card says otherwise (R139).
const POWER_LIMIT: i32 = 2;

/// What a question about tokens decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenTask {
    Gain,
    Distribute,
    Discard,
    Spend,
}

/// Some tokens that change hands, one at a time.
#[derive(Clone, Debug)]
pub(in crate::engine) struct TokenJob {
    task: TokenTask,
    side: Option<Side>,
    holders: Vec<Thing>,
    kinds: Bits<TokenId>,
    left: u8,
    different: bool,
}

impl TokenJob {
    fn discarding(side: Side, holders: Vec<Thing>, kinds: Bits<TokenId>, left: u8) -> Self {
        Self {
            task: TokenTask::Discard,
            side: Some(side),
            holders,
            kinds,
            left,
            different: false,
        }
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn tokens(&self) -> &HeldTokens {
        &self.tokens
    }

    /// How many more power tokens the figure may hold. The number is negative if it holds too many.
    pub(crate) fn room_for_power_tokens(&self, id: FigureId) -> i32 {
        POWER_LIMIT + i32::from(self.stat(id, Stat::TokenLimit)) - self.tokens.count(id.into(), TokenId::power())
    }

    pub(in crate::engine) fn begin_token_effect(&mut self, holders: &[Thing], effect: &TokenEffect, scope: &Scope) {
        let left = effect
            .amount
            .as_ref()
            .map_or(i16::MAX, |value| self.amount(value, scope));
        let job = |task, side, holders: &[Thing]| TokenJob {
            task,
            side,
            holders: holders.to_vec(),
            kinds: effect.kinds,
            left: u8::try_from(left).unwrap_or(u8::MAX),
            different: effect.different,
        };

        let task = match &effect.verb {
            TokenVerb::Gain => TokenTask::Gain,
            TokenVerb::Discard => TokenTask::Discard,
            TokenVerb::Distribute(chooser) => {
                let job = job(TokenTask::Distribute, self.decider(chooser, scope), holders);
                return self.resolving.push(Frame::Tokens(job));
            }
        };
        for &holder in holders.iter().rev() {
            // A token that a pack declares is handled by the player whose card gives it, whoever holds it.
            let owner = self.owner(scope).filter(|_| !effect.kinds.overlaps(TokenId::power()));
            let side = owner.map_or(self.player_of(holder), Side::player);
            self.resolving.push(Frame::Tokens(job(task, Some(side), &[holder])));
        }
    }

    /// Whether the effect could give this thing a token, or take from it as many as it says.
    pub(crate) fn token_effect_applies(&self, holder: Thing, effect: &TokenEffect, scope: &Scope) -> bool {
        let amount = effect.amount.as_ref().map_or(1, |value| self.value(value, scope));
        amount > 0
            && match effect.verb {
                TokenVerb::Discard => self.tokens.count(holder, effect.kinds) >= amount,
                _ => TokenId::each(effect.kinds).any(|kind| self.can_gain_token(holder, kind)),
            }
    }

    fn can_gain_token(&self, holder: Thing, kind: TokenId) -> bool {
        let Some(declared) = self.mission().catalog.token_kind(kind) else {
            return holder.figure().is_some_and(|id| self.figure(id).is_able());
        };

        let held = self.tokens.count(holder, Bits::of(&[kind]));
        let can_lift = declared.moves && self.rival_holders(holder, kind).next().is_some();
        self.in_play(holder)
            && held < declared.limit.unwrap_or(u8::MAX).into()
            && (can_lift || !self.is_supply_empty(kind))
    }

    fn rival_holders(&self, holder: Thing, kind: TokenId) -> impl Iterator<Item = Thing> {
        let entries = self.tokens.entries().iter();
        entries
            .filter(move |entry| entry.1 == kind && entry.0 != holder)
            .map(|entry| entry.0)
    }

    /// A token on an object that has left play is back in the supply.
    fn is_supply_empty(&self, kind: TokenId) -> bool {
        let supply = self
            .mission()
            .catalog
            .token_kind(kind)
            .and_then(|declared| declared.supply);
        let in_use = self
            .tokens
            .entries()
            .iter()
            .filter(|entry| entry.1 == kind && self.in_play(entry.0));
        supply.is_some_and(|supply| in_use.map(|entry| u32::from(entry.2)).sum::<u32>() >= supply.into())
    }

    /// Gives or takes one token, and comes back for the next.
    pub(in crate::engine) fn change_tokens(&mut self, mut job: TokenJob, answer: Answer) {
        let choice = match (answer, self.token_options(&job).as_slice()) {
            (Some(choice), _) | (None, &[choice]) => choice,
            (None, []) => Choice::Done,
            (None, options) if self.discards_them_all(&job) => options[0],
            (None, options) => {
                let (side, question) = (job.side, Question::Token(job.task));
                self.ask(Frame::Tokens(job), side, question, |_, offers| offers.extend(options));
                return;
            }
        };
        let Choice::Token(holder, kind) = choice else {
            return self.discard_excess_tokens(&job.holders);
        };

        let (task, side) = (job.task, job.side.unwrap_or(Side::Imperial));
        job.left -= 1;
        if job.different {
            job.kinds.remove(kind);
        }
        self.resolving.push(Frame::Tokens(job));

        if task == TokenTask::Discard {
            return self.move_token(holder, kind, TokenTask::Discard);
        }
        if self.is_supply_empty(kind) {
            let others = self
                .rival_holders(holder, kind)
                .filter(|&other| self.in_play(other))
                .collect();
            self.resolving
                .push(Frame::Tokens(TokenJob::discarding(side, others, Bits::of(&[kind]), 1)));
        }
        self.move_token(holder, kind, TokenTask::Gain);
    }

    /// Whether the job leaves its holders no token of its kinds, so that there is nothing to decide.
    fn discards_them_all(&self, job: &TokenJob) -> bool {
        let held: i32 = job
            .holders
            .iter()
            .map(|&holder| self.tokens.count(holder, job.kinds))
            .sum();
        job.task == TokenTask::Discard && held <= job.left.into()
    }

    fn token_options(&self, job: &TokenJob) -> Vec<Choice> {
        let mut options = Vec::new();
        if job.left == 0 {
            return options;
        }

        for &holder in &job.holders {
            for kind in TokenId::each(job.kinds) {
                let is_possible = match job.task {
                    TokenTask::Gain | TokenTask::Distribute => self.can_gain_token(holder, kind),
                    TokenTask::Discard | TokenTask::Spend => self.tokens.count(holder, Bits::of(&[kind])) > 0,
                };
                if is_possible {
                    options.push(Choice::Token(holder, kind));
                }
            }
        }
        if job.task == TokenTask::Distribute && job.side.is_some() {
            options.push(Choice::Done);
        }
        options
    }

    /// Has each figure that holds too many power tokens discard down to its limit (R139).
    fn discard_excess_tokens(&mut self, holders: &[Thing]) {
        for id in holders.iter().rev().filter_map(|holder| holder.figure()) {
            if let Ok(excess @ 1..) = u8::try_from((-self.room_for_power_tokens(id)).min(u8::MAX.into())) {
                let job = TokenJob::discarding(self.player_of(id.into()), vec![id.into()], TokenId::power(), excess);
                self.resolving.push(Frame::Tokens(job));
            }
        }
    }

    /// Gives the holder one token or takes one away, and tells the rules. A token that is spent is also discarded.
    fn move_token(&mut self, holder: Thing, kind: TokenId, task: TokenTask) {
        let is_gain = task == TokenTask::Gain;
        self.tokens.add(holder, kind, if is_gain { 1 } else { -1 });
        self.unsettled.note_change();
        self.report(|_| Report::Token { holder, kind, task });

        let timing = if is_gain {
            Timing::GainsToken
        } else {
            Timing::DiscardsToken
        };
        self.raise_in(timing, Some(holder), None, Circumstance::Token(kind));
    }

    /// Pays a cost in tokens, which the figure is known to hold.
    pub(in crate::engine) fn pay_tokens(&mut self, payer: FigureId, kind: TokenId, amount: i16) {
        for _ in 0..amount {
            self.move_token(payer.into(), kind, TokenTask::Spend);
            // What waits for a power token to be spent means one that adds its symbol to an attack.
            if kind.symbol().is_none() {
                self.raise_in(Timing::SpendsToken, Some(payer.into()), None, Circumstance::Token(kind));
            }
        }
    }

    /// Lets the attacker, or else the target, spend one power token (R137), and puts the next step on the stack.
    pub(in crate::engine) fn spend_power_token(&mut self, spender: Thing, defends: bool, answer: Answer) {
        let (step, next) = if defends {
            (AttackStep::TargetsToken, AttackStep::ChooseDice)
        } else {
            (AttackStep::AttackersToken, AttackStep::TargetsToken)
        };

        if answer.is_none()
            && let Some(id) = spender.figure()
        {
            let side = Some(self.player_of(spender));
            let fill = |game: &Self, offers: &mut Vec<Choice>| game.spending_options(id, defends, offers);
            if self.ask(Frame::Attack(step), side, Question::Token(TokenTask::Spend), fill) {
                return;
            }
        }

        self.resolving.push(Frame::Attack(next));
        let Some(Choice::Token(holder, kind)) = answer else {
            return;
        };
        let held = self
            .tokens
            .on(holder)
            .map(|entry| entry.0)
            .filter(|held| held.symbol().is_some());
        let (Some(spent), Some(symbol)) = (held.min_by_key(|&held| held != kind), kind.symbol()) else {
            return;
        };

        self.move_token(holder, spent, TokenTask::Spend);
        self.raise_in(Timing::SpendsToken, Some(spender), None, Circumstance::Token(kind));
        if let Some(roll) = self.resolving.current_roll_mut() {
            roll.bonus += Symbols::of(symbol, 1);
        }
        if let Some(attack) = self.resolving.attack_mut() {
            attack.token_spenders[usize::from(defends)] = spender.figure();
        }
    }

    /// The attacker spends only damage and surge tokens, and the target only block and evade tokens (R138).
    fn spending_options(&self, id: FigureId, defends: bool, offers: &mut Vec<Choice>) {
        let reach = self.stat(id, Stat::TokenReach).unsigned_abs();
        let is_wild = self.keywords(id).has(Keyword::WildTokens);
        let lends = |&other: &FigureId| {
            reach > 0
                && other != id
                && self.figure(other).side == self.figure(id).side
                && self.figure(other).on_map()
                && self.is_within(reach, id.into(), other.into())
        };

        for holder in [id]
            .into_iter()
            .chain(self.figure_ids().filter(lends))
            .map(Thing::Figure)
        {
            for kind in TokenId::each(TokenId::power()) {
                let serving = if is_wild { TokenId::power() } else { Bits::of(&[kind]) };
                if kind.symbol().is_some_and(Symbol::defends) == defends && self.tokens.count(holder, serving) > 0 {
                    offers.push(Choice::Token(holder, kind));
                }
            }
        }
        offers.push(Choice::Done);
    }
}

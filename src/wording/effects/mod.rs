//! Blocks of effects, as lists.

mod choices;
mod deployment;
mod figures;
mod players;
mod rewards;
mod rolls;

use super::rules::victory;
use super::terms::{Article, Selection, dice};
use super::{Item, Phrase, Voice, Wording, card_title, phrase};
use crate::model::{
    Adjustment, Binding, Chooser, Colour, Cond, Dial, Effect, EffectKind, FigureEffect, Icon, Noun, Role, RuleId,
    SetEffect, Text, Things, Value, Verb, any_effect,
};

impl Wording<'_> {
    /// Words a block, or gives the author's caption for it. An effect that would give a secret away is left out.
    pub(crate) fn block(&self, block: &[Effect]) -> Vec<Item> {
        match self.caption_of(block) {
            Some(text) => self.captioned(text, block),
            None => self.effects(block),
        }
    }

    /// Whether the author has given words of their own for the block.
    pub(crate) fn is_captioned(&self, block: &[Effect]) -> bool {
        self.caption_of(block).is_some()
    }

    fn caption_of(&self, block: &[Effect]) -> Option<&Text> {
        self.shared.index.caption(block.first()?.span)
    }

    /// The author's caption in place of a block's logic. What is read aloud is not logic, and stays.
    pub(super) fn captioned(&self, text: &Text, block: &[Effect]) -> Vec<Item> {
        let mut items = self.story_in(block);
        items.push(Item::new(Voice::Verbatim, self.text(text)));
        items
    }

    pub(super) fn story_in(&self, block: &[Effect]) -> Vec<Item> {
        self.effects(block.iter().filter(|effect| matches!(effect.kind, EffectKind::Say(_))))
    }

    pub(crate) fn effects<'e>(&self, block: impl IntoIterator<Item = &'e Effect>) -> Vec<Item> {
        let mut here = self.clone();
        let mut items = Vec::new();
        for effect in block {
            if let EffectKind::Change(Dial::Variable(slot), ..) = &effect.kind
                && self.goes_without_saying(slot.variable)
            {
                continue;
            }
            match here.unless_secret_or_none(|| Some(here.effect(effect)).filter(|worded| !worded.is_empty())) {
                Some(worded) => items.extend(worded),
                None => self.shared.omissions.update(|count| count + 1),
            }

            // The effects after an attack may name its victim.
            if let EffectKind::Direct(_, FigureEffect::PerformAttack(order)) = &effect.kind
                && order.victim.is_some()
            {
                here.locals.push(phrase!("the target of that attack"));
            }
        }
        items
    }

    /// Words a block under a lead-in. Returns `None` if the block is empty or all of it is secret.
    pub(super) fn block_under(&self, lead: Phrase, block: &[Effect]) -> Option<Item> {
        let body = self.block(block);
        (!body.is_empty()).then(|| Item::led(lead, body))
    }

    fn effect(&self, effect: &Effect) -> Vec<Item> {
        let clause = match &effect.kind {
            EffectKind::Say(text) => return vec![Item::new(Voice::Story, self.text(text))],
            EffectKind::Manual(text) => return vec![Item::new(Voice::Verbatim, self.text(text))],
            EffectKind::Change(dial, adjustment, value) => self.change(dial, *adjustment, value),
            EffectKind::Deploy(deployment) => self.deployment(deployment),
            EffectKind::Reinforce(recruits, place) => self.reinforcement(recruits, place.as_ref()),
            EffectKind::OptionalDeployment(place) => {
                phrase!("resolve an optional deployment{}", self.destination(place.as_ref()))
            }
            EffectKind::Alter(things, set_effect) => self.alteration(things, set_effect),
            EffectKind::Direct(things, figure_effect) => return vec![self.figure_effect(things, figure_effect)],
            EffectKind::Place {
                chooser,
                count,
                things,
                place,
            } => {
                let what = count.map_or_else(|| self.all(things), |count| self.counted(count, things));
                self.choosing(chooser.as_ref(), "place", phrase!("{} {}", what, self.at(place)))
            }
            EffectKind::Roll(colours, body) => return vec![self.roll(colours, body)],
            EffectKind::Choose(chooser, options) => return vec![self.choice(chooser, options)],
            EffectKind::May(chooser, option) => return vec![self.offer(chooser, option)],
            EffectKind::Pick(chooser, things, _, body) => return vec![self.pick(chooser, things, body)],
            EffectKind::If(branches, otherwise) => return self.branches(branches, otherwise),
            EffectKind::ForEach(chooser, things, _, body) => return self.repetition(chooser.as_ref(), things, body),
            EffectKind::EachPlayer(body) => return Vec::from_iter(self.for_each_player(body)),
            EffectKind::PlayerEffect(whose, player_effect) => self.player_effect(*whose, player_effect),
            EffectKind::Trigger(id) => self.trigger_effect(*id),
            EffectKind::TriggerAbility(label) => phrase!("use {} at no cost", self.ability(*label)),
            EffectKind::Enact(ids) => return Vec::from_iter(self.enactment(ids)),
            EffectKind::Cancel => phrase!("cancel {}", self.impending),
            EffectKind::Redirect(things) => phrase!("the attack targets {} instead", self.any(things)),
            EffectKind::Reward(reward) => self.reward(reward),
            EffectKind::RollEffect(roll_effect) => return Vec::from_iter(self.roll_effect(roll_effect)),
            EffectKind::AddToHand(card) => {
                self.note_secret(true);
                let title = card_title(self.mission, *card);
                phrase!("the Imperial player adds {} to the open groups", title)
            }
            EffectKind::ReadyCard(crate::model::CardToReady::This) => phrase!("ready this card"),
            EffectKind::ReadyCard(crate::model::CardToReady::ImperialClass) => phrase!("ready 1 Imperial Class card"),
            EffectKind::ShowHand => phrase!("the Imperial player shows the Rebels all open and reserved groups"),
        };
        vec![Item::clause(clause)]
    }

    fn alteration(&self, things: &Things, set_effect: &SetEffect) -> Phrase {
        // To speak of revealing something is to say that it is there.
        let is_about_hiding = matches!(
            set_effect,
            SetEffect::Verb(Verb::Reveal | Verb::Conceal) | SetEffect::Swap(_)
        );
        let wording = if is_about_hiding { &self.without_hints() } else { self };
        wording.set_effect(&self.known_part(things), set_effect)
    }

    /// Words a roll and its block. If all that the roll decides is secret, so is the roll.
    fn roll(&self, colours: &[Colour], block: &[Effect]) -> Item {
        let body = self.block(block);
        self.note_secret(body.is_empty() && !block.is_empty());
        Item::followed(phrase!("roll {}", dice(colours)), ".", body)
    }

    fn pick(&self, chooser: &Chooser, things: &Things, block: &[Effect]) -> Item {
        let (inner, name) = self.naming(things, Selection::Chosen);
        let what = phrase!("{}{}", self.any(things), name);
        let body = inner.block(block);
        self.note_secret(body.is_empty());
        Item::followed(self.choosing(Some(chooser), "choose", what), ".", body)
    }

    /// Words a loop: `for each hero, …`.
    fn repetition(&self, chooser: Option<&Chooser>, things: &Things, block: &[Effect]) -> Vec<Item> {
        // `for each target as gate` only gives one thing a second name, which a reader does not need. A rule inside the
        // block would have a target of its own.
        let is_one = matches!(things.noun, Noun::Bound(Binding::Actor | Binding::Target)) && things.filters.is_empty();
        if is_one && !any_effect(block, |kind| matches!(kind, EffectKind::Enact(_))) {
            let mut inner = self.clone();
            inner.locals.push(self.one_by_one(things));
            return inner.block(block);
        }

        let (inner, name) = self.naming(things, Selection::Each);
        let order = chooser.map(|chooser| match self.chooser(chooser) {
            Some(who) => phrase!(", in the order that {}", who.does("choose")),
            None => phrase!(", in a random order"),
        });

        let mut body = inner.block(block);
        if let ([only], None, None) = (body.as_mut_slice(), &name, &order)
            && only.voice == Voice::Clause
            && let Some(deed) = only.phrase.after(&format!("{} ", self.that(things)))
        {
            only.phrase = phrase!("{} {}", self.one_by_one(things), deed);
        } else if !body.is_empty() {
            return vec![Item::led(
                phrase!("for {}{}{}", self.one_by_one(things), name, order),
                body,
            )];
        }
        body
    }

    fn for_each_player(&self, block: &[Effect]) -> Option<Item> {
        let mut inner = self.clone();
        inner.player = "that player";
        let mut body = inner.block(block);
        if let [only] = body.as_mut_slice()
            && let Some(deed) = only.phrase.after("that player ")
            && only.voice == Voice::Clause
        {
            only.phrase = phrase!("in the order of initiative, each player {}", deed);
            return body.pop();
        }
        (!body.is_empty()).then(|| Item::led(phrase!("for each player, in the order of initiative"), body))
    }

    /// A change to the threat, a counter or a flag.
    fn change(&self, dial: &Dial, adjustment: Adjustment, value: &Value) -> Phrase {
        let dial = match dial {
            Dial::Threat => phrase!("{}", Icon::Threat),
            Dial::Round => return phrase!("advance the round dial by {}", self.value(value)),
            Dial::CardTokens => phrase!("the number of tokens on this card"),
            Dial::Variable(slot) if self.mission.variable(slot.variable).is_flag => {
                return self.flag_change(slot, !matches!(value, Value::Number(0)));
            }
            Dial::Variable(slot) => self.counter(slot, Article::Each),
        };
        match adjustment {
            Adjustment::Set => phrase!("set {} to {}", dial, self.value(value)),
            Adjustment::Increase => phrase!("increase {} by {}", dial, self.value(value)),
            Adjustment::Decrease => phrase!("decrease {} by {}", dial, self.value(value)),
        }
    }

    /// Words an `if`. If the reader may know none of its branches, the `if` itself is a secret.
    fn branches(&self, branches: &[(Cond, Vec<Effect>)], otherwise: &[Effect]) -> Vec<Item> {
        let mut items = Vec::new();
        let mut is_any_told = false;
        for (cond, block) in branches {
            let opening = if items.is_empty() { "if" } else { "otherwise, if" };
            let lead = phrase!("{} {}", opening, self.condition(cond));

            let mut body = self.block(block);
            is_any_told |= !body.is_empty();
            if body.is_empty() && !block.is_empty() {
                body.push(Item::clause(phrase!("ask the Imperial player")));
            }
            items.push(Item::led(lead, body));
        }

        if let Some(item) = self.block_under(phrase!("otherwise"), otherwise) {
            is_any_told = true;
            items.push(item);
        }
        self.note_secret(!is_any_told);
        items
    }

    /// Words a `trigger` effect.
    fn trigger_effect(&self, id: RuleId) -> Phrase {
        match self.rules[id.index()].role {
            Role::Ending(winner) => {
                let title = self.view.is_none().then(|| phrase!(" with {}", self.title(id)));
                self.note_secret(!self.is_told(id));
                phrase!("the mission ends{}, and {}", title, victory(winner))
            }
            _ => phrase!("resolve {}", self.title(id)),
        }
    }

    /// Words the rules that an effect puts in force.
    fn enactment(&self, ids: &[RuleId]) -> Option<Item> {
        let role = |id: RuleId| &self.rules[id.index()].role;
        let (lead, ids) = match ids {
            &[id] if matches!(role(id), Role::NextTime) => return self.listed_rule(id),
            [id, rest @ ..] if matches!(role(*id), Role::Until) => (phrase!("from now {}", self.occasion(*id)), rest),
            _ => (phrase!("for the rest of the mission"), ids),
        };

        let caption = ids
            .last()
            .and_then(|id| self.shared.index.caption(self.rules[id.index()].span));
        let body: Vec<Item> = match caption {
            Some(text) => vec![Item::new(Voice::Verbatim, self.text(text))],
            None => ids
                .iter()
                .filter(|&&id| self.is_told(id))
                .filter_map(|&id| self.listed_rule(id))
                .collect(),
        };
        (!body.is_empty()).then(|| Item::period(lead, body))
    }
}

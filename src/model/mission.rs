//! A whole mission.

use super::{
    Affiliation, Card, CardId, Catalog, CompiledCard, Cond, Dial, Effect, EffectKind, Label, Labels, Map, Playtest,
    Profile, Rule, RuleId, Side, Sort, Stat, Text, Things, Value, any_effect, worded,
};
use crate::board::Position;
use crate::finding::Span;
use crate::ids::{Bits, id};
use std::sync::Arc;

id!(VariableId);
id!(
    /// A name given to groups with `as`.
    GroupName
);

worded! {
    MissionKind {
        Side = "side", Story = "story", Agenda = "agenda", Forced = "forced", Introduction = "introduction",
        Finale = "finale", Tutorial = "tutorial", Skirmish = "skirmish",
    }
}

/// A compiled mission, with the catalogue of cards and tiles that it draws on.
#[derive(Debug)]
pub(crate) struct Mission {
    pub title: String,
    pub head: Span,
    pub kind: MissionKind,
    /// Whether two armies play the mission. A `kind skirmish` that has heroes and no zones is played by the rules of a
    /// campaign.
    pub has_armies: bool,
    pub author: Option<String>,
    /// The author's name for this draft.
    pub version: Option<String>,
    pub picture: Option<super::PictureName>,
    pub threat_level: i32,
    pub briefing: Text,
    pub map: Map,
    pub setup: Setup,
    pub variables: Vec<Variable>,
    pub group_names: Vec<String>,
    /// The names of the areas. A rule that names one holds only its spaces.
    pub area_names: Vec<String>,
    /// Every rule in file order, nested ones included.
    pub rules: Vec<Rule>,
    pub rewards: Vec<Effect>,
    /// The `text` lines of blocks that are not rules, each with its block's first effect, or a `from now on`'s last rule.
    pub captions: Vec<(Span, Text)>,
    pub playtests: Vec<Playtest>,
    pub catalog: Arc<Catalog>,
    /// The cards that the mission defines. Their ids follow the catalogue's.
    pub own_cards: Vec<OwnCard>,
    /// The labels that the mission adds to the catalogue's.
    pub labels: Labels,
    /// Whether some set is narrowed by a number, and so may depend on any counter or dial.
    pub has_measures: bool,
}

/// A card that a mission makes for itself.
#[derive(Clone, Debug)]
pub(crate) struct OwnCard {
    pub card: Card,
    /// What is written on the card, and on any of the mission's cards that it is `like`.
    pub compiled_card: CompiledCard,
    pub borrowed: Vec<Borrowed>,
    /// What is added to the printed number of each stat that is given as a value.
    pub computed: Vec<(Stat, Value)>,
    /// The abilities of a hero sheet that the card stands in for.
    pub replaces: Vec<Label>,
}

/// What a mission's card takes from a card of a pack, by `like` or by `shared`.
#[derive(Clone, Debug)]
pub(crate) struct Borrowed {
    pub from: CardId,
    /// The one ability that is taken, or `None` for the whole card.
    pub only: Option<String>,
    /// What is left out, as the author wrote it.
    pub without: Vec<String>,
    /// The lender's bonuses and rules. A rule that is left out is blank, so that the others keep their ids.
    pub kept: CompiledCard,
}

impl OwnCard {
    /// The cards of the packs that this card takes anything from.
    pub(crate) fn lenders(&self) -> impl Iterator<Item = CardId> {
        self.borrowed.iter().map(|borrowed| borrowed.from)
    }
}

/// A counter or a flag.
#[derive(Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub is_flag: bool,
    pub secret: bool,
    /// The sorts of thing that each have a value of their own, or `None` if the mission keeps a single value.
    pub per: Option<Bits<Sort>>,
    /// Whether a campaign keeps the value between missions. `initial` then serves only a mission that is played alone.
    pub in_campaign: bool,
    pub initial: i32,
    pub span: Span,
}

#[derive(Debug, Default)]
pub(crate) struct Setup {
    pub groups: Vec<SetupGroup>,
    pub open_groups: usize,
    pub open_groups_span: Option<Span>,
    pub waves: usize,
    /// The most that the groups of one wave may cost together.
    pub wave_cost: i16,
    pub hero_start: Option<Things>,
    /// The heroes that the party must include.
    pub required: Vec<(CardId, Span)>,
    pub banned: Vec<CardId>,
    /// Whether a wounded hero who is defeated is incapacitated, and does not withdraw (R81).
    pub incapacitation: bool,
    /// The effects of the special set-up.
    pub special: Vec<Effect>,
}

/// An initial or reserved group.
#[derive(Debug)]
pub(crate) struct SetupGroup {
    pub card: CardId,
    pub name: Option<GroupName>,
    /// Where the group's figures start, or `None` for a reserved group.
    pub positions: Option<Vec<Position>>,
    pub condition: Option<Cond>,
    pub span: Span,
}

impl Profile {
    pub(crate) fn side(&self) -> Side {
        match self.affiliation {
            Affiliation::Rebel => Side::Rebel,
            Affiliation::Imperial | Affiliation::Mercenary => Side::Imperial,
            Affiliation::Neutral => Side::Neutral,
        }
    }
}

impl Mission {
    #[inline]
    pub(crate) fn card(&self, id: CardId) -> &Card {
        match id.index().checked_sub(self.catalog.cards.len()) {
            Some(own) => &self.own_cards[own].card,
            None => self.catalog.card(id),
        }
    }

    pub(crate) fn card_ids(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.catalog.cards.len() + self.own_cards.len()).map(CardId::new)
    }

    #[inline]
    pub(crate) fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.index()]
    }

    pub(crate) fn rule_ids(&self) -> impl Iterator<Item = RuleId> + use<> {
        (0..self.rules.len()).map(RuleId::new)
    }

    pub(crate) fn find_label(&self, name: &str) -> Option<Label> {
        self.catalog.labels.find(name).or_else(|| self.labels.find(name))
    }

    pub(crate) fn label_name(&self, label: Label) -> &str {
        let in_packs = self.catalog.labels.name(label);
        in_packs.or(self.labels.name(label)).unwrap_or_default()
    }

    pub(crate) fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.index()]
    }

    pub(crate) fn campaign_variables(&self) -> impl Iterator<Item = (VariableId, &Variable)> {
        let variables = self.variables.iter().enumerate();
        variables
            .filter(|(_, it)| it.in_campaign)
            .map(|(index, it)| (VariableId::new(index), it))
    }

    /// The Supply deck of players who have every box, unshuffled.
    pub(crate) fn supply_deck(&self) -> Vec<CardId> {
        let cards = self.catalog.supply_cards.iter().copied();
        cards
            .filter(|id| !self.setup.banned.contains(id))
            .flat_map(|id| std::iter::repeat_n(id, self.card(id).copies.into()))
            .collect()
    }

    /// Whether a rule can advance the round dial, so that a round's number says little about the time that has passed.
    pub(crate) fn advances_rounds(&self) -> bool {
        let on_cards = self.own_cards.iter().flat_map(|own| &own.compiled_card.rules);
        let mut blocks = self.blocks().chain(on_cards.map(|rule| rule.body.as_slice()));
        blocks.any(|block| any_effect(block, |kind| matches!(kind, EffectKind::Change(Dial::Round, ..))))
    }

    pub(crate) fn has_threat(&self) -> bool {
        self.kind != MissionKind::Tutorial && !self.has_armies
    }

    /// Every block of effects that a game can run: the rules', the special set-up and the rewards.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &[Effect]> {
        let played = self
            .rules
            .iter()
            .filter(|rule| !self.playtests.iter().any(|test| test.span.contains(rule.span)));
        [self.setup.special.as_slice(), &self.rewards]
            .into_iter()
            .chain(played.map(|rule| rule.body.as_slice()))
    }
}

//! How a mission went, read from a game, from an ending or from the players' word.

use crate::campaign::definition::outline::Lead;
use crate::campaign::definition::possible_results::named_by;
use crate::campaign::definition::story::Change;
use crate::campaign::{Beneficiary, Campaign, Gain, MissionId, Winner};
use crate::engine::{Award, Awardee, Game, Holder, Outcome};
use crate::model::{
    Adjustment, Card, CardId, Deck, Dial, EffectKind, Mission, Perk, Prize, Recipient, Resource, Reward, Role, Rule,
    Side, Value, any_effect,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct MissionResult {
    pub winner: Option<Side>,
    pub ending: Option<String>,
    pub gains: Vec<Gain>,
    pub(crate) leads: Vec<Lead>,
    /// What the mission did to the campaign's flags and counters.
    pub changes: Vec<Change>,
    /// The name of each token that is kept, after the index of its hero in `party`.
    pub(crate) tokens: Vec<(usize, String)>,
    /// The secret Agenda cards that were played, and the single-use cards that were used.
    pub played: Vec<CardId>,
    /// The game's heroes, which a [`Beneficiary::Hero`] in `gains` indexes. They need not be the log's, or in its
    /// order.
    pub(crate) party: Vec<Option<CardId>>,
    /// What the result names that the campaign does not have.
    pub(crate) unknown: Vec<String>,
}

impl MissionResult {
    /// The result of a game, with all that it awarded. Returns `None` if the game reached no ending.
    ///
    /// A saved game has a catalogue of its own, so each card is looked up in the campaign by its name.
    pub(crate) fn of_game(campaign: &Campaign, game: &Game) -> Option<Self> {
        let (mission, lineup) = (game.mission(), game.lineup());
        let Some(Outcome::Ending(ending)) = game.outcome() else {
            return None;
        };
        let mut result = Self {
            winner: game.winner(),
            ending: Some(mission.rule(ending).title.clone()),
            // These two can be spent during a mission, so the game keeps their balance.
            gains: vec![
                Gain::amount(
                    Beneficiary::Heroes,
                    Resource::Credits,
                    game.credits().saturating_sub(lineup.credits),
                ),
                Gain::amount(
                    Beneficiary::Imperial,
                    Resource::Influence,
                    game.influence().saturating_sub(lineup.influence),
                ),
            ],
            party: lineup
                .heroes
                .iter()
                .map(|member| campaign.counterpart(mission.card(member.hero)))
                .collect(),
            ..Self::default()
        };

        for (hero, kind) in game.kept_tokens() {
            result.tokens.push((hero, mission.catalog.token_name(kind).to_owned()));
        }
        for (id, variable) in mission.campaign_variables() {
            result.changes.push(Change {
                name: variable.name.clone(),
                adjustment: Adjustment::Set,
                amount: game.variable(id, None),
            });
        }

        let of_heroes = lineup.heroes.iter().flat_map(|member| &member.cards);
        for &id in lineup.side_cards.iter().chain(of_heroes) {
            let card = mission.card(id);
            if (card.is_secret() || card.has_perk(Perk::SingleUse)) && game.has_played(id) {
                let card = result.look_up(campaign, mission.card(id));
                result.played.extend(card);
            }
        }

        for held in game.held() {
            let card = mission.card(held.card);
            let is_with_rebels = matches!(held.holder, Holder::Figure(id) if game.figure(id).side == Side::Rebel);
            if is_with_rebels && card.has_perk(Perk::Kept) {
                let kept = result.look_up(campaign, card);
                result.gains.extend(kept.map(|id| Gain::Card(Beneficiary::Heroes, id)));
            }
        }

        for award in game.awards() {
            result.add_award(campaign, mission, award);
        }
        Some(result)
    }

    fn add_award(&mut self, campaign: &Campaign, mission: &Mission, award: &Award) {
        match *award {
            Award::Amount(to, Resource::Xp, amount) => {
                self.gains
                    .extend(self.whom(to).map(|whom| Gain::amount(whom, Resource::Xp, amount)));
            }
            Award::Card(to, id) if mission.card(id).deck != Deck::Supply => {
                let Some(whom) = self.whom(to) else { return };
                let gain = match Gain::card(whom, mission, id) {
                    Gain::Card(..) => self
                        .look_up(campaign, mission.card(id))
                        .map(|card| Gain::Card(whom, card)),
                    unknown => Some(unknown),
                };
                self.gains.extend(gain);
            }
            Award::Mission { title, forced } => match campaign.outline.named(title) {
                Some(id) => self.lead_to(id, forced),
                None => self.unknown.push(format!("the mission \"{title}\"")),
            },
            _ => {}
        }
    }

    fn whom(&self, to: Awardee) -> Option<Beneficiary> {
        match to {
            Awardee::EachPlayer => Some(Beneficiary::EachPlayer),
            Awardee::EachHero => Some(Beneficiary::EachHero),
            Awardee::Side(Side::Rebel) => Some(Beneficiary::Heroes),
            Awardee::Side(_) => Some(Beneficiary::Imperial),
            Awardee::Figure(id) => (id.index() < self.party.len()).then(|| Beneficiary::Hero(id.index())),
        }
    }

    fn look_up(&mut self, campaign: &Campaign, card: &Card) -> Option<CardId> {
        let found = campaign.counterpart(card);
        if found.is_none() {
            self.unknown.push(format!("the card \"{}\"", card.full_title()));
        }
        found
    }

    /// The result that an ending and the mission's `rewards` state outright. The flag is true if further rewards depend
    /// on how the game went.
    pub(crate) fn of_ending(campaign: &Campaign, mission: &Mission, ending: &Rule) -> (Self, bool) {
        let winner = if let Role::Ending(winner) = ending.role {
            winner
        } else {
            None
        };
        let mut result = Self {
            winner,
            ending: Some(ending.title.clone()),
            ..Self::default()
        };

        let mut has_more = false;
        for effect in ending.body.iter().chain(&mission.rewards) {
            let stated = match &effect.kind {
                EffectKind::Reward(Reward::Gain(to, prize)) => stated_gain(mission, to, prize),
                _ => None,
            };
            let lead = named_by(effect).and_then(|(title, lead)| campaign.outline.named(title).map(lead));
            let pays = any_effect(std::slice::from_ref(effect), |kind| {
                matches!(kind, EffectKind::Reward(_))
            });
            let change = stated_change(mission, &effect.kind);
            has_more |= pays && stated.is_none() && lead.is_none();
            result.changes.extend(change);
            result.gains.extend(stated);
            result.leads.extend(lead);
        }
        (result, has_more)
    }

    /// The result of a mission that has no file.
    pub(crate) fn of_table(winner: Winner, printed_rewards: Vec<Gain>) -> Self {
        Self {
            winner: winner.side(),
            gains: printed_rewards,
            ..Self::default()
        }
    }

    pub(crate) fn lead_to(&mut self, id: MissionId, forced: bool) {
        self.leads.push(if forced { Lead::Force(id) } else { Lead::Unlock(id) });
    }
}

fn stated_change(mission: &Mission, effect: &EffectKind) -> Option<Change> {
    let &EffectKind::Change(Dial::Variable(ref slot), adjustment, Value::Number(amount)) = effect else {
        return None;
    };
    let variable = mission.variable(slot.variable);
    variable.in_campaign.then(|| Change {
        name: variable.name.clone(),
        adjustment,
        amount,
    })
}

fn stated_gain(mission: &Mission, to: &Recipient, prize: &Prize) -> Option<Gain> {
    let whom = match to {
        Recipient::EachPlayer => Beneficiary::EachPlayer,
        Recipient::EachHero => Beneficiary::EachHero,
        Recipient::Heroes => Beneficiary::Heroes,
        Recipient::Imperial => Beneficiary::Imperial,
        Recipient::OneHero if matches!(prize, Prize::Card(_)) => Beneficiary::OneHero,
        Recipient::OneHero | Recipient::Figures(_) => return None,
    };

    match *prize {
        Prize::Amount {
            resource,
            value: Value::Number(amount),
            per_hero,
        } => Some(Gain::Amount {
            whom,
            resource,
            amount,
            per_hero,
        }),
        Prize::Amount { .. } => None,
        Prize::Card(id) => Some(Gain::card(whom, mission, id)),
    }
}

//! `--upgrades typical`: the cards that a campaign would have bought by a threat level.
//!
//! The rule reads only what every pack says of its cards, so that it serves any hero and any box. The game's seed
//! settles what was on sale and what was picked. `docs/simulation.md` states it in full.

mod lineups;
mod luck;
#[cfg(test)]
mod tests;

pub(crate) use lineups::Lineups;

use crate::compile::Library;
use crate::engine::{Lineup, Member};
use crate::model::{AttackFact, Card, CardId, Cond, CondKind, Deck, Gear, Mission, Perk, Range, Side, Upgrade};
use crate::words;
use luck::Luck;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The seed whose upgrades are used where there is no one game, as in a search for a win. A simulation starts with it.
pub(crate) const USUAL_SEED: u64 = 1;

/// What each player has earned.
#[derive(Clone, Copy)]
struct Earnings {
    xp: u8,
    /// The credits that each hero has to spend.
    credits: u16,
    /// The highest Item deck that has been on sale.
    tier: u8,
}

impl Earnings {
    /// The core campaign has played about 2.5, 5, 7.5 and 9.5 missions at levels 3 to 6. The short campaigns start at
    /// level 3 with 3 XP and 400 credits a hero, and the later levels keep to about that pace.
    fn by(threat_level: i32) -> Option<Self> {
        match threat_level {
            ..=2 => None,
            3 => Some(Self {
                xp: 3,
                credits: 400,
                tier: 1,
            }),
            4 => Some(Self {
                xp: 6,
                credits: 750,
                tier: 2,
            }),
            5 => Some(Self {
                xp: 9,
                credits: 1100,
                tier: 3,
            }),
            6.. => Some(Self {
                xp: 11,
                credits: 1400,
                tier: 3,
            }),
        }
    }
}

/// Each hero in turn buys one card of the first kind, then each one of the next.
const SHOPPING_LIST: [Gear; 7] = [
    Gear::Weapon,
    Gear::Modification,
    Gear::Armor,
    Gear::Equipment,
    Gear::Modification,
    Gear::Equipment,
    Gear::Equipment,
];

/// How many cards of one kind a hero may bring to a mission.
pub(crate) fn most_carried(gear: Gear) -> usize {
    match gear {
        Gear::Armor => 1,
        Gear::Weapon => 2,
        Gear::Equipment => 3,
        Gear::Skill | Gear::Modification | Gear::Attachment => usize::MAX,
    }
}

#[derive(Clone, Copy)]
struct UpgradeCard<'m> {
    id: CardId,
    printed: &'m Card,
    upgrade: &'m Upgrade,
}

impl UpgradeCard<'_> {
    fn range(&self) -> Option<Range> {
        self.printed.attack.as_ref().map(|attack| attack.range)
    }

    fn is_free(&self) -> bool {
        self.upgrade.xp == Some(0)
    }

    /// Whether the engine plays all its abilities.
    fn is_played(&self) -> bool {
        self.printed.unplayed().next().is_none()
    }
}

/// One hero's cards, in the order in which the engine is given them.
struct HeroCards<'m> {
    hero: CardId,
    starting: Vec<UpgradeCard<'m>>,
    bought: Vec<UpgradeCard<'m>>,
    credits: u16,
}

impl<'m> HeroCards<'m> {
    /// The starting cards, and what the hero's XP buys of those that are allowed.
    fn from_class_deck(
        hero: CardId,
        mut class: Vec<UpgradeCard<'m>>,
        is_allowed: impl Fn(&UpgradeCard) -> bool,
        earnings: Earnings,
        luck: Luck,
    ) -> Self {
        let mut hero = Self {
            hero,
            starting: class.iter().copied().filter(UpgradeCard::is_free).collect(),
            bought: Vec::new(),
            credits: earnings.credits,
        };

        class.retain(is_allowed);
        for card in spend_xp(class, earnings.xp, luck) {
            if hero.has_room_for(&card) {
                hero.bought.push(card);
            }
        }
        hero
    }

    fn has_room_for(&self, card: &UpgradeCard) -> bool {
        let held = || self.starting.iter().chain(&self.bought);
        let gear = card.upgrade.gear;
        let is_only_one = |card: &UpgradeCard| card.upgrade.perks.contains(&Perk::OnlyOne);
        let clashes = |other: &UpgradeCard| {
            (is_only_one(card) || is_only_one(other)) && other.printed.traits.overlaps(card.printed.traits)
        };

        held().all(|other| other.id != card.id && !clashes(other))
            && held().filter(|other| other.upgrade.gear == gear).count() < most_carried(gear)
            && (gear != Gear::Modification || self.can_fit(card))
    }

    /// Whether a modification fits the hero's newest weapon. Only that weapon is modified, so its modifications are the
    /// cards after it.
    fn can_fit(&self, modification: &UpgradeCard) -> bool {
        let held: Vec<&UpgradeCard> = self.starting.iter().chain(&self.bought).collect();
        let Some(newest) = held.iter().rposition(|card| card.upgrade.gear == Gear::Weapon) else {
            return false;
        };

        let fitted = || {
            held[newest..]
                .iter()
                .filter(|card| card.upgrade.gear == Gear::Modification)
        };
        held[newest].range() == modification.upgrade.fits
            && fitted().count() < held[newest].upgrade.slots.into()
            && !fitted().any(|other| other.printed.traits.overlaps(modification.printed.traits))
    }

    /// Whether a card suits the hero, whose abilities are written for the kind of weapon that the hero starts with.
    fn suits(&self, card: &UpgradeCard) -> bool {
        let mut ranges = self.starting.iter().filter_map(UpgradeCard::range).peekable();
        card.upgrade.gear != Gear::Weapon || ranges.peek().is_none() || ranges.any(|own| Some(own) == card.range())
    }

    /// Whether any of the card's rules or bonuses works with the weapons that the hero has.
    fn can_use(&self, card: &UpgradeCard, library: &Library) -> bool {
        let held = self.starting.iter().chain(&self.bought).chain([card]);
        let ranges: Vec<Range> = held.filter_map(UpgradeCard::range).collect();
        let compiled = library.compiled_cards.get(card.id);
        let mut rules = compiled.rules.iter().filter(|rule| !rule.nested);

        compiled.rules.is_empty()
            || !compiled.bonuses.is_empty()
            || rules.any(|rule| rule.guard.as_ref().is_none_or(|guard| can_hold(guard, &ranges)))
    }
}

/// Whether a condition can hold for a hero whose weapons have these ranges.
fn can_hold(cond: &Cond, ranges: &[Range]) -> bool {
    match &cond.kind {
        CondKind::Attack(AttackFact::WeaponRange(range)) => ranges.contains(range),
        CondKind::And(parts) => parts.iter().all(|part| can_hold(part, ranges)),
        CondKind::Or(parts) => parts.iter().any(|part| can_hold(part, ranges)),
        _ => true,
    }
}

/// Gives both sides their cards for the lineup's threat level. `owned` holds the keys of the players' boxes. Without
/// it, items and the Imperial class come from the boxes that every player has.
pub(crate) fn equip(mission: &Mission, library: &Library, lineup: &mut Lineup, owned: Option<&[String]>, seed: u64) {
    let Some(earnings) = Earnings::by(lineup.threat_level).filter(|_| mission.has_threat()) else {
        return;
    };

    let luck = Luck(seed);
    let cards = upgrade_cards(mission);
    let is_allowed = |card: &UpgradeCard| !mission.setup.banned.contains(&card.id);
    let is_owned = |card: &UpgradeCard| is_owned(mission, card.printed, owned);
    let deck = |deck| cards.iter().copied().filter(move |card| card.printed.deck == deck);

    let class_cards = |member: &Member| {
        let hero = &mission.card(member.hero).name;
        let class: Vec<UpgradeCard> = deck(Deck::Class)
            .filter(|card| card.upgrade.owner.as_ref() == Some(hero))
            .collect();
        HeroCards::from_class_deck(member.hero, class, is_allowed, earnings, luck)
    };
    let mut heroes: Vec<HeroCards> = lineup.heroes.iter().map(class_cards).collect();

    let on_sale = |card: &UpgradeCard| {
        card.is_played() && card.upgrade.tier.is_some_and(|tier| tier <= earnings.tier) && luck.was_on_sale(card.id)
    };
    let items = deck(Deck::Item).filter(is_allowed).filter(is_owned).filter(on_sale);
    buy_items(&mut heroes, items.collect(), library, luck);
    for (member, hero) in lineup.heroes.iter_mut().zip(heroes) {
        member.cards.extend(hero.bought.iter().map(|card| card.id));
    }

    let class = imperial_class(
        deck(Deck::ImperialClass).filter(is_allowed).filter(is_owned).collect(),
        luck,
    );
    let mut cards: Vec<UpgradeCard> = class.iter().copied().filter(UpgradeCard::is_free).collect();
    cards.extend(spend_xp(class, earnings.xp, luck));
    lineup.side_cards.extend(cards.iter().map(|card| card.id));
}

/// Whether the card is in one of the `owned` boxes, or in one that every player has.
pub(crate) fn is_owned(mission: &Mission, card: &Card, owned: Option<&[String]>) -> bool {
    card.set.as_ref().is_none_or(|key| {
        owned.is_some_and(|owned| owned.contains(key))
            || mission.catalog.sets.iter().any(|set| set.required && set.key == *key)
    })
}

/// Every card in the packs that is an upgrade, in the packs' order.
fn upgrade_cards(mission: &Mission) -> Vec<UpgradeCard<'_>> {
    let mut cards = Vec::new();
    for id in mission.catalog.ids() {
        let printed = mission.card(id);
        if let Some(upgrade) = &printed.upgrade {
            cards.push(UpgradeCard { id, printed, upgrade });
        }
    }
    cards
}

/// Buys one card at each price from the lowest up, and then the dearest that the rest of the XP will pay for.
fn spend_xp(mut deck: Vec<UpgradeCard>, mut xp: u8, luck: Luck) -> Vec<UpgradeCard> {
    let price = |card: &UpgradeCard| card.upgrade.xp.unwrap_or(0);
    deck.retain(|card| price(card) > 0 && card.is_played());
    deck.sort_by_key(|card| (price(card), luck.lot(card.id)));

    let mut bought: Vec<UpgradeCard> = Vec::new();
    let mut passed_over = Vec::new();
    for card in deck {
        let is_new_price = bought.last().map(price) != Some(price(&card));
        if is_new_price && price(&card) <= xp {
            xp -= price(&card);
            bought.push(card);
        } else {
            passed_over.push(card);
        }
    }

    passed_over.sort_by_key(|card| Reverse(price(card)));
    for card in passed_over {
        if price(&card) <= xp {
            xp -= price(&card);
            bought.push(card);
        }
    }
    bought
}

/// Each purchase is the most appealing card of its kind that the hero can pay for and use.
fn buy_items<'m>(heroes: &mut [HeroCards<'m>], cards: Vec<UpgradeCard<'m>>, library: &Library, luck: Luck) {
    let price = |card: &UpgradeCard| card.upgrade.credits.unwrap_or(u16::MAX);
    let mut stock: Vec<UpgradeCard> = cards
        .into_iter()
        .flat_map(|card| std::iter::repeat_n(card, card.printed.copies.into()))
        .collect();

    stock.sort_by_cached_key(|card| Reverse(luck.appeal(card.id, price(card))));
    let mut queue: Vec<&mut HeroCards<'m>> = heroes.iter_mut().collect();
    queue.sort_by_key(|hero| luck.lot(hero.hero));

    for gear in SHOPPING_LIST {
        for hero in &mut queue {
            let wanted = |card: &UpgradeCard| {
                card.upgrade.gear == gear
                    && price(card) <= hero.credits
                    && hero.suits(card)
                    && hero.has_room_for(card)
                    && hero.can_use(card, library)
            };
            if let Some(card) = stock.iter().position(wanted).map(|index| stock.remove(index)) {
                hero.credits -= price(&card);
                hero.bought.push(card);
            }
        }
    }
}

/// One of the class decks, by lot. Those that the engine plays less than half of are taken only if there is no other.
fn imperial_class(cards: Vec<UpgradeCard>, luck: Luck) -> Vec<UpgradeCard> {
    let mut decks: BTreeMap<&Option<String>, Vec<UpgradeCard>> = BTreeMap::new();
    for card in cards {
        decks.entry(&card.upgrade.owner).or_default().push(card);
    }

    let picked = decks.into_iter().min_by_key(|(_, deck)| {
        let is_mostly_unplayed = 2 * deck.iter().filter(|card| card.is_played()).count() < deck.len();
        (is_mostly_unplayed, deck.first().map(|card| luck.lot(card.id)))
    });
    picked.map(|(_, deck)| deck).unwrap_or_default()
}

/// Each player who has any upgrades, and a list of them in words.
pub(crate) fn by_holder<'m>(mission: &'m Mission, lineup: &Lineup) -> Vec<(&'m str, String)> {
    let heroes = lineup
        .heroes
        .iter()
        .map(|member| (mission.card(member.hero).name.as_str(), &member.cards));

    let face_up = |side| -> Vec<CardId> {
        let shown =
            |card: &Card| !card.is_secret() && card.upgrade.as_ref().is_some_and(|upgrade| upgrade.side == side);
        lineup
            .side_cards
            .iter()
            .copied()
            .filter(|&id| shown(mission.card(id)))
            .collect()
    };

    let rebel = face_up(Side::Rebel);
    let imperial = face_up(Side::Imperial);
    let holders = heroes
        .chain([("The party", &rebel), ("The Imperial player", &imperial)])
        .filter(|(_, cards)| !cards.is_empty());
    holders
        .map(|(name, cards)| (name, words::list(cards.iter().map(|&id| &mission.card(id).name), "and")))
        .collect()
}

//! The app's custom groups, as cards of the mission's own.

use super::cards::Cards;
use crate::ic2::import::reading::figures::DescribedFigure;
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::{self, prose, script};
use crate::ic2::import::{Importer, named};
use crate::ic2::{AttackType, CharacterType, CustomCard, CustomCharacter};
use crate::limits;

/// What the file says of a group that has no stock card.
#[derive(Clone, Copy)]
pub(crate) struct CardSource<'m> {
    /// `None` for an id that neither we nor the file can explain.
    pub card: Option<&'m CustomCard>,
    pub is_enemy: bool,
    /// The Imperial player may pay for the group, once it is in hand.
    pub can_be_bought: bool,
}

impl<'m> CardSource<'m> {
    pub(super) fn of_character(character: &'m CustomCharacter) -> Self {
        Self {
            card: Some(&character.card),
            is_enemy: matches!(
                character.character_type,
                CharacterType::Imperial | CharacterType::Villain
            ),
            can_be_bought: true,
        }
    }
}

#[derive(PartialEq)]
struct OwnCard {
    name: String,
    lines: Vec<String>,
    /// What the card says that its lines do not.
    unread: Vec<String>,
}

/// The mission's own cards, each with its quoted title.
#[derive(Default)]
pub(crate) struct OwnCards(Vec<(String, OwnCard)>);

impl OwnCards {
    /// Adds a card, and returns its quoted title. Groups that are alike share a card.
    pub(crate) fn add(&mut self, name: &str, card_source: CardSource, cards: &Cards, names: &mut Names) -> String {
        self.keep(read(name, card_source, cards), cards, names)
    }

    pub(super) fn add_described(&mut self, figure: &DescribedFigure, cards: &Cards, names: &mut Names) -> String {
        let card = OwnCard {
            name: crate::words::capitalised(&figure.noun),
            lines: figure.card_lines.clone(),
            unread: Vec::new(),
        };
        self.keep(card, cards, names)
    }

    fn keep(&mut self, card: OwnCard, cards: &Cards, names: &mut Names) -> String {
        if let Some((title, _)) = self.0.iter().find(|(_, known)| *known == card) {
            return title.clone();
        }

        // A card of the mission's own would hide the stock one of its name.
        let name = card.name.replace(',', "");
        let wanted = if cards.has_name(&name) {
            format!("{name} (custom)")
        } else {
            name
        };
        let title = script::quoted(&names.title(&wanted, "Group"));
        self.0.push((title.clone(), card));
        title
    }
}

fn read(name: &str, card_source: CardSource, cards: &Cards) -> OwnCard {
    let mut own = OwnCard {
        name: name.to_owned(),
        lines: Vec::new(),
        unread: Vec::new(),
    };
    if !card_source.is_enemy {
        own.lines.push("side rebel".to_owned());
    }

    if let Some(card) = card_source.card {
        own.read_price(card, card_source.can_be_bought);
        own.read_kind(card, cards);
        own.read_stats(card);
        own.read_abilities(card);
    } else {
        own.lines.push("health 5".to_owned());
        own.unread
            .push("everything, since no card has this id or name".to_owned());
    }
    own
}

impl OwnCard {
    fn read_price(&mut self, card: &CustomCard, can_be_bought: bool) {
        if card.cost > 0 && can_be_bought {
            self.lines.push(format!("cost {}", card.cost.min(limits::STAT)));
        } else if card.cost > 0 {
            self.unread.push(format!(
                "its cost of {}, with which it could be bought again",
                card.cost
            ));
        }
        if card.reinforce_cost > 0 && card.size > 1 {
            self.lines
                .push(format!("reinforce {}", card.reinforce_cost.min(limits::STAT)));
        }
    }

    fn read_kind(&mut self, card: &CustomCard, cards: &Cards) {
        if card.is_elite {
            self.lines.push("elite".to_owned());
        }
        if card.base.is_large() {
            self.lines
                .push(format!("size {}x{}", card.base.width, card.base.height));
        }

        let mut traits = Vec::new();
        for name in &card.traits {
            match cards.trait_called(name) {
                Some(known) if traits.contains(&known) => {}
                Some(known) => traits.push(known),
                None => self.unread.push(format!("the trait {}", named(name))),
            }
        }
        if !traits.is_empty() {
            self.lines.push(format!("traits {}", traits.join(", ")));
        }
    }

    fn read_stats(&mut self, card: &CustomCard) {
        let health = card.health.clamp(1, limits::STAT);
        let scale = if card.health_scales { " * threat-level" } else { "" };
        self.lines.push(format!("health {health}{scale}"));
        self.lines.push(format!("speed {}", card.speed.clamp(0, limits::STAT)));
        if card.size > 1 {
            self.lines.push(format!("figures {}", card.size.min(16)));
        }
        if let Some(dice) = dice(&card.defense, &["black", "white"], &mut self.unread) {
            self.lines.push(format!("defense {dice}"));
        }

        let range = match card.attack_type {
            AttackType::Melee => "melee",
            AttackType::Ranged => "ranged",
            AttackType::None => return,
        };
        if let Some(dice) = dice(&card.attack, &["green", "red", "blue", "yellow"], &mut self.unread) {
            self.lines.push(format!("attack {range} {dice}"));
        }
    }

    fn read_abilities(&mut self, card: &CustomCard) {
        for line in text::lines(&card.surges) {
            match prose::surge(&line) {
                Some(surge) => self.lines.push(format!("surge \"{surge}\"")),
                None => self.unread.push(text::plain(&line)),
            }
        }

        for line in text::lines(&card.keywords) {
            match prose::bonus(&line) {
                Some(bonus) => self.lines.push(format!("bonus {bonus}")),
                None => self.unread.push(text::plain(&line)),
            }
        }

        for line in text::lines(&card.abilities) {
            self.unread.push(text::plain(&line));
        }
        for line in text::lines(&card.bonuses) {
            self.lines
                .push(script::comment(&format!("Tactics: {}", text::plain(&line))));
        }
    }
}

/// Converts dice written as `1Blue 2Red`. The first of `colours` stands in for an unknown colour.
fn dice(written: &str, colours: &[&'static str], unread: &mut Vec<String>) -> Option<String> {
    let mut dice = Vec::new();
    for term in written.to_lowercase().split_whitespace().filter(|term| *term != "none") {
        let (count, colour) = term.split_at(term.find(|next: char| !next.is_ascii_digit()).unwrap_or(term.len()));
        let known = colours.iter().copied().find(|known| *known == colour);
        if known.is_none() {
            unread.push(format!("the dice {}, for which {} stands in", named(term), colours[0]));
        }
        let count: u8 = count.parse().unwrap_or(1);
        dice.extend(std::iter::repeat_n(known.unwrap_or(colours[0]), count.into()));
    }
    dice.truncate(limits::DICE);
    (!dice.is_empty()).then(|| dice.join(", "))
}

impl Importer<'_> {
    pub(crate) fn card_items(&self) -> Vec<String> {
        let item = |(title, card): &(String, OwnCard)| {
            let mut lines = card.lines.clone();
            for rule in &card.unread {
                lines.push(self.to_do(&format!("The card {title} lacks: {rule}")));
            }
            script::tall_block(&format!("card {title}"), &lines)
        };
        self.carried("custom card", self.own_cards.0.len());
        self.own_cards.0.iter().map(item).collect()
    }
}

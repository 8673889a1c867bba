//! Cards, as the content packs give them.

use super::{Agenda, AgendaKind, Bonus, Colour, Keyword, Perk, Rule, Side, SkirmishCard, Trade, worded};
use crate::board::Size;
use crate::finding::Span;
use crate::ids::{Bit, Bits, id};
use crate::words;

id!(
    #[derive(serde::Deserialize, serde::Serialize)]
    CardId
);
id!(TraitId);
id!(
    /// An index into [`super::Catalog::conditions`].
    ConditionId
);

impl Bit for TraitId {
    fn bit(self) -> u32 {
        self.index() as u32
    }
}

impl Bit for ConditionId {
    fn bit(self) -> u32 {
        self.index() as u32
    }
}

worded! {
    Affiliation { Rebel = "rebel", Imperial = "imperial", Mercenary = "mercenary", Neutral = "neutral" }
}

worded! {
    Range { Melee = "melee", Ranged = "ranged" }
}

worded! {
    /// The deck that a card comes from.
    Deck {
        Deployment = "deployment", Hero = "hero", Class = "class", Item = "item", Supply = "supply",
        Reward = "reward", ImperialClass = "imperial class", Agenda = "agenda", Condition = "condition",
        Skirmish = "skirmish deployment", SkirmishUpgrade = "skirmish upgrade", Command = "command",
        Companion = "companion",
        Form = "form",
    }
}

worded! {
    /// How a card that is not a figure is held.
    Gear {
        Skill = "skill", Weapon = "weapon", Modification = "modification", Armor = "armor", Equipment = "equipment",
        Attachment = "attachment",
    }
}

/// A card of any deck. Its kind decides which of `attack`, `figure`, `upgrade` and `skirmish` it has.
#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub name: String,
    pub subtitle: Option<String>,
    /// The box or pack that holds the card. A mission's own card has none.
    pub set: Option<String>,
    pub deck: Deck,
    pub copies: u8,
    /// Whether the card comes with Holotable, and not from a fan's pack or a mission.
    pub is_stock: bool,
    /// Why the card may differ from the printed one, if its source is in doubt.
    pub doubt: Option<String>,
    /// A line of story, in the author's words.
    pub flavour: Option<String>,
    pub picture: Option<super::PictureName>,
    pub traits: Bits<TraitId>,
    pub keywords: Bits<Keyword>,
    pub attack: Option<Attack>,
    pub figure: Option<Profile>,
    pub upgrade: Option<Upgrade>,
    pub skirmish: Option<SkirmishCard>,
    /// Whether the card is barred from skirmish armies (R124).
    pub campaign_only: bool,
    /// The source text of the always-on bonuses. `surges` holds that of the surge abilities.
    pub innate: Vec<Snippet>,
    pub surges: Vec<Snippet>,
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Debug)]
pub(crate) struct Attack {
    pub range: Range,
    pub dice: Vec<Colour>,
    /// The attribute whose pool the weapon's bearer rolls, in place of `dice`.
    pub pool: Option<super::Attribute>,
}

/// The figures on a Deployment card or on one side of a hero sheet.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub affiliation: Affiliation,
    pub elite: bool,
    pub unique: bool,
    pub cost: i16,
    /// The threat that bringing back one figure costs, if the group can be reinforced.
    pub reinforce: Option<i16>,
    pub figures: u8,
    pub size: Size,
    pub health: i16,
    pub speed: i16,
    pub defense: Vec<Colour>,
    /// The setting that a map must have for this to be an open group (R98).
    pub habitat: Option<String>,
    pub hero: Option<HeroSide>,
}

#[derive(Clone, Debug)]
pub(crate) struct HeroSide {
    pub endurance: i16,
    /// The hero's dice for each test, indexed by [`super::Attribute`].
    pub attributes: [Vec<Colour>; 3],
    /// The wounded side of the sheet, if this is the healthy one.
    pub wounded: Option<CardId>,
}

/// A card that a hero, a group or a side holds.
#[derive(Clone, Debug)]
pub(crate) struct Upgrade {
    pub gear: Gear,
    pub side: Side,
    /// The hero or Imperial class whose deck holds the card, or the hero who earns it.
    pub owner: Option<String>,
    pub xp: Option<u8>,
    pub tier: Option<u8>,
    pub credits: Option<u16>,
    /// The credits that the card sells for, if it says so itself (R168).
    pub sells_for: Option<u16>,
    /// How many modifications a weapon can take.
    pub slots: u8,
    /// The weapons that a modification fits.
    pub fits: Option<Range>,
    /// The traits of which an attachment's group needs one. An empty set allows any group.
    pub attaches_to: Bits<TraitId>,
    /// The traits that an attachment's group must not have.
    pub never_attaches_to: Bits<TraitId>,
    /// Every hero of a party of this size holds the card (R83).
    pub party_size: Option<u8>,
    pub perks: Vec<Perk>,
    pub trade: Option<Trade>,
    pub agenda: Option<Agenda>,
}

/// A piece of the language inside a content pack.
#[derive(Clone, Debug)]
pub(crate) struct Snippet {
    pub text: String,
    /// An index into [`super::Catalog::files`].
    pub file: usize,
    pub span: Span,
    /// Whether `span` holds `text` byte for byte, so that errors can point inside it.
    pub verbatim: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Ability {
    pub name: String,
    pub play: Play,
    /// Whether this ability takes the place of the hero sheet's ability of the same name.
    pub replaces: bool,
}

/// How the engine plays an ability.
#[derive(Clone, Debug)]
pub(crate) enum Play {
    Rules(Snippet),
    /// The ability does nothing during a mission.
    BetweenMissions,
    /// The engine does not play the ability, for this reason.
    Unplayed(String),
}

impl Card {
    /// The name with its rank, such as `elite Stormtrooper`. A unique card has no regular form, so it is never called
    /// elite.
    pub(crate) fn title(&self) -> String {
        let elite = self
            .figure
            .as_ref()
            .is_some_and(|profile| profile.elite && !profile.unique);
        format!("{}{}", if elite { "elite " } else { "" }, self.name)
    }

    /// The title with any subtitle, such as `Darth Vader, Lord of the Sith`.
    pub(crate) fn full_title(&self) -> String {
        match &self.subtitle {
            Some(subtitle) => format!("{}, {subtitle}", self.title()),
            None => self.title(),
        }
    }

    pub(crate) fn is_elite(&self) -> bool {
        self.figure.as_ref().is_some_and(|profile| profile.elite)
    }

    pub(crate) fn is_wounded_side(&self) -> bool {
        self.figure
            .as_ref()
            .and_then(|profile| profile.hero.as_ref())
            .is_some_and(|side| side.wounded.is_none())
    }

    /// Whether the card is hidden from the other side until it is played.
    pub(crate) fn is_secret(&self) -> bool {
        let agenda = self.upgrade.as_ref().and_then(|upgrade| upgrade.agenda.as_ref());
        self.deck == Deck::Command || agenda.is_some_and(|agenda| agenda.kind == AgendaKind::Secret)
    }

    pub(crate) fn gear(&self) -> Option<Gear> {
        self.upgrade.as_ref().map(|upgrade| upgrade.gear)
    }

    pub(crate) fn has_perk(&self, perk: Perk) -> bool {
        self.upgrade
            .as_ref()
            .is_some_and(|upgrade| upgrade.perks.contains(&perk))
    }

    pub(crate) fn owner(&self) -> Option<&str> {
        self.upgrade.as_ref()?.owner.as_deref()
    }

    /// Whether `mark` is the card's deck, its owner, or its tier as in `tier 2`.
    fn is_marked(&self, mark: &str) -> bool {
        let tier = self.upgrade.as_ref().and_then(|upgrade| upgrade.tier);
        words::same(&self.deck.to_string(), mark)
            || self.owner().is_some_and(|owner| words::alike(owner, mark))
            || tier.is_some_and(|tier| words::alike(&format!("tier {tier}"), mark))
    }

    pub(crate) fn unplayed(&self) -> impl Iterator<Item = &Ability> {
        self.abilities
            .iter()
            .filter(|ability| matches!(ability.play, Play::Unplayed(_)))
    }

    /// The rules of the abilities that are played.
    pub(crate) fn rule_texts(&self) -> impl Iterator<Item = &Snippet> {
        self.abilities.iter().filter_map(|ability| match &ability.play {
            Play::Rules(rules) => Some(rules),
            Play::BetweenMissions | Play::Unplayed(_) => None,
        })
    }

    /// Whether `name` is the card's name, alone or with the subtitle after a comma. Its deck, owner or tier may follow
    /// in brackets, to tell it from another card of that name.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let subtitled = |(name, subtitle): (&str, &str)| {
            words::same(&self.name, name.trim())
                && self.subtitle.as_ref().is_some_and(|s| words::same(s, subtitle.trim()))
        };

        let is_called = |name: &str| words::same(&self.name, name) || name.split_once(',').is_some_and(subtitled);
        let marked = |(name, mark): (&str, &str)| is_called(name.trim_end()) && self.is_marked(mark.trim());

        // Most cards differ in the first letter, which is cheaper to compare than every form of the name.
        let initial = |text: &str| {
            text.bytes()
                .next()
                .filter(u8::is_ascii)
                .map(|first| first.to_ascii_lowercase())
        };

        initial(&self.name)
            .zip(initial(name))
            .is_none_or(|(own, asked)| own == asked)
            && (is_called(name)
                || name
                    .strip_suffix(')')
                    .and_then(|rest| rest.rsplit_once('('))
                    .is_some_and(marked))
    }
}

/// A card's bonuses and abilities, compiled.
#[derive(Clone, Debug, Default)]
pub(crate) struct CompiledCard {
    pub bonuses: Vec<Bonus>,
    pub rules: Vec<Rule>,
}

impl Default for Profile {
    /// The profile that a mission's own card starts from.
    fn default() -> Self {
        Self {
            affiliation: Affiliation::Imperial,
            elite: false,
            unique: false,
            cost: 0,
            reinforce: None,
            figures: 1,
            size: Size::SMALL,
            health: 1,
            speed: 4,
            defense: Vec::new(),
            habitat: None,
            hero: None,
        }
    }
}

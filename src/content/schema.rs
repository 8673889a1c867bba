//! The shape of a pack's TOML. `docs/cards.md` describes each key.

use crate::model::{Affiliation, Agenda, Colour, Gear, Keyword, MissionCard, Perks, Range, Side, Symbol};
use serde::Deserialize;
use std::collections::{BTreeMap, HashMap};
use toml::Spanned;

/// A TOML table, whose keys know their places.
pub(super) type Table<T> = BTreeMap<Spanned<String>, T>;

pub(super) fn in_file_order<T>(table: Table<T>) -> Vec<(Spanned<String>, T)> {
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

/// For each face, how many of each symbol it shows.
pub(super) type DieFaces = Vec<HashMap<Symbol, u8>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Pack {
    pub boxes: Table<BoxEntry>,
    pub dice: BTreeMap<Colour, Spanned<DieFaces>>,
    pub tiles: Table<TileEntry>,
    pub abilities: Table<Spanned<String>>,
    pub conditions: Table<Box<CardEntry>>,
    pub deployments: Table<Box<CardEntry>>,
    pub heroes: Table<Box<CardEntry>>,
    pub class_cards: Table<Box<CardEntry>>,
    pub items: Table<Box<CardEntry>>,
    pub supplies: Table<Box<CardEntry>>,
    pub rewards: Table<Box<CardEntry>>,
    pub imperial_class_cards: Table<Box<CardEntry>>,
    pub agendas: Table<Box<CardEntry>>,
    pub skirmish_deployments: Table<Box<CardEntry>>,
    pub skirmish_upgrades: Table<Box<CardEntry>>,
    pub commands: Table<Box<CardEntry>>,
    pub companions: Table<Box<CardEntry>>,
    pub forms: Table<Box<CardEntry>>,
    pub tokens: Table<TokenEntry>,
    pub mission_cards: Table<MissionCard>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BoxEntry {
    pub name: String,
    pub tiles: Option<String>,
    #[serde(default)]
    pub required: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TokenEntry {
    pub supply: Option<u8>,
    pub limit: Option<u8>,
    pub moves: bool,
    pub kept: bool,
}

/// A line on a tile, from one corner to another: `[x1, y1, x2, y2]`.
pub(super) type Line = Spanned<[u8; 4]>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TileEntry {
    pub setting: String,
    pub types: Vec<String>,
    pub interior: bool,
    pub copies: Option<u8>,
    pub copies_confirmed: Option<bool>,
    pub spaces: Vec<Spanned<String>>,
    pub connectors: Vec<Line>,
    pub impassable: Vec<Line>,
    pub blocking: Vec<Line>,
}

/// A card of any deck. `cards` says which keys each deck needs, and `keys` which it cannot have.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct CardEntry {
    pub name: String,
    pub subtitle: Option<String>,
    #[serde(rename = "box")]
    pub set: Option<Spanned<String>>,
    pub copies: Option<u8>,
    pub doubtful: Option<String>,
    #[serde(alias = "flavor")]
    pub flavour: Option<String>,
    pub picture: Option<Spanned<String>>,
    pub traits: Vec<String>,
    pub keywords: Vec<Keyword>,
    pub range: Option<Range>,
    pub attack: Option<Spanned<Vec<Colour>>>,
    pub attack_pool: Option<crate::model::Attribute>,
    pub innate: Vec<Spanned<String>>,
    pub surges: Vec<Spanned<String>>,

    pub shared: Vec<Spanned<String>>,
    pub abilities: Table<Spanned<String>>,
    pub unplayed: Table<String>,
    pub between_missions: Vec<String>,
    pub replaces: Vec<Spanned<String>>,

    pub affiliation: Option<Affiliation>,
    pub elite: bool,
    pub unique: bool,
    pub cost: Option<Spanned<u16>>,
    pub reinforce: Option<u8>,
    pub figures: Option<u8>,
    pub size: Option<Spanned<String>>,
    pub health: Option<u8>,
    pub speed: Option<u8>,
    pub defense: Option<Spanned<Vec<Colour>>>,
    pub habitat: Option<Spanned<String>>,
    pub campaign_only: bool,

    pub healthy: Option<SideEntry>,
    pub wounded: Option<SideEntry>,
    pub healthy_only: Vec<Spanned<String>>,

    pub kind: Option<Gear>,
    pub side: Option<Side>,
    pub owner: Option<Spanned<String>>,
    pub xp: Option<u8>,
    pub tier: Option<u8>,
    pub credits: Option<u16>,
    pub sells_for: Option<u16>,
    pub slots: u8,
    pub attaches_to: Vec<String>,
    pub never_attaches_to: Vec<String>,
    pub party_size: Option<u8>,
    pub perks: Vec<crate::model::Perk>,
    pub trade: Option<TradeEntry>,
    pub agenda: Option<Agenda>,

    pub keyword: Option<String>,
    pub harmful: bool,

    pub user: Option<UserEntry>,
    pub army: Option<Perks>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SideEntry {
    pub health: Option<u8>,
    pub endurance: Option<u8>,
    pub speed: Option<u8>,
    pub defense: Option<Spanned<Vec<Colour>>>,
    pub strength: Option<Spanned<Vec<Colour>>>,
    pub insight: Option<Spanned<Vec<Colour>>>,
    pub tech: Option<Spanned<Vec<Colour>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TradeEntry {
    pub with: Spanned<String>,
    pub reward: Spanned<String>,
}

/// The figures that can play a Command card.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct UserEntry {
    pub name: Option<Spanned<String>>,
    #[serde(rename = "trait")]
    pub with_trait: Option<String>,
    pub affiliation: Option<Affiliation>,
    pub range: Option<Range>,
    pub small: bool,
}

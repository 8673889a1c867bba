//! `holotable odds`: the exact damage of an attack, from dice or from cards.

use super::{Console, Format};
use crate::compile::{Grade, Library, find_cards};
use crate::drawing;
use crate::failure::{Failure, Fallible};
use crate::finding::{Finding, Span};
use crate::model::{
    self, Bonus, Card, CardId, Catalog, Colour, Deck, Keyword, Play, Range, Rule, Symbols, Upgrade, Worded,
};
use crate::odds::{Matchup, Odds};
use crate::project::Project;
use crate::{limits, words};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("pool").required(true).multiple(true).args(["attacker", "attack"]))]
pub(crate) struct Arguments {
    /// A figure, a hero or a weapon, such as "elite Stormtrooper"
    attacker: Option<String>,
    /// A figure or a hero
    defender: Option<String>,
    /// Attack dice, such as blue,green; with a card, they are added to its own
    #[arg(long, value_name = "DICE", value_delimiter = ',', value_parser = |text: &str| die(text, &Colour::ATTACK))]
    attack: Vec<Colour>,
    /// Defense dice, such as black
    #[arg(long, alias = "defence", value_name = "DICE", value_delimiter = ',')]
    #[arg(value_parser = |text: &str| die(text, &Colour::DEFENSE))]
    defense: Vec<Colour>,
    /// Spaces to the target; without it the attack is melee
    #[arg(long, value_name = "N")]
    distance: Option<u16>,
    /// A surge ability, such as "2: +1 damage, pierce 2"
    #[arg(long, allow_hyphen_values = true)]
    surge: Vec<String>,
    /// A bonus of either side, such as "-2 accuracy", "+1 block" or "pierce 1"
    #[arg(long, allow_hyphen_values = true)]
    bonus: Vec<String>,
    /// Attack dice that may be rolled again
    #[arg(long, value_name = "N", default_value_t = 0)]
    rerolls: u8,
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

fn die(text: &str, allowed: &[Colour]) -> Result<Colour, String> {
    let colour = Colour::named(text.trim()).filter(|colour| allowed.contains(colour));
    colour.ok_or_else(|| format!("a die here is {}", words::list(allowed, "or")))
}

/// Whose bonuses these are. A figure's blocks do nothing while it attacks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Attacker,
    Defender,
    Either,
}

impl Owner {
    /// Whether this owner's bonus counts, given whether it helps the defense or the attack.
    fn counts(self, for_defense: bool) -> bool {
        match self {
            Self::Attacker => !for_defense,
            Self::Defender => for_defense,
            Self::Either => true,
        }
    }
}

/// The attack that the arguments describe, and what to say about it.
#[derive(Default)]
struct Query {
    matchup: Matchup,
    /// How many dice have a colour that the attacker picks.
    chosen: usize,
    keywords: Vec<Keyword>,
    surge_texts: Vec<String>,
    /// The names of the attacker and the defender.
    names: Vec<String>,
    /// The abilities that the odds take no account of.
    left_out: Vec<String>,
    notes: Vec<String>,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let project = Project::here()?;
    let mut query = Query::new(arguments, &project.library)?;
    let odds = query.answer(&project.library)?;

    match arguments.format {
        Format::Json => {
            console.json(&serde_json::json!({ "damage": odds.0, "mean": odds.mean(), "left_out": query.left_out }))
        }
        Format::Human => {
            let title = query.names.join(" against ");
            if !query.left_out.is_empty() {
                query.notes.push(format!("Left out: {}.", query.left_out.join(", ")));
            }
            console.print(&drawing::odds_table(
                &title,
                &query.matchup,
                &query.surge_texts,
                &odds,
                &query.notes,
            ))
        }
    }
}

impl Query {
    fn new(arguments: &Arguments, library: &Library) -> Fallible<Self> {
        let mut query = Self::default();
        query.matchup.distance = arguments.distance.filter(|&spaces| spaces > 0);
        query.matchup.rerolls = arguments.rerolls;

        if let Some(name) = &arguments.attacker {
            query.add_attacker(library, name)?;
        }
        if let Some(name) = &arguments.defender {
            let id = card_named(library, name, ("a figure", &|card| card.figure.is_some()))?;
            query.names.push(library.catalog.card(id).title());
            query.add_card(library, id, Owner::Defender);
        }

        query.matchup.attack.extend(&arguments.attack);
        query.matchup.defense.extend(&arguments.defense);
        for text in &arguments.surge {
            let surge = library
                .surge(text)
                .map_err(|why| unreadable("--surge", text, "2: +1 damage, pierce 2", why))?;
            query.add_bonuses(&surge, Owner::Either);
        }
        for text in &arguments.bonus {
            let bonuses = library
                .bonuses(text)
                .map_err(|why| unreadable("--bonus", text, "+1 damage", why))?;
            query.add_bonuses(&bonuses, Owner::Either);
        }

        query.within_limits()?;
        if query.keywords.contains(&Keyword::Overload) {
            query.matchup.surges.extend_from_within(..);
            query.notes.push("Each surge ability can be bought twice.".to_owned());
        }
        Ok(query)
    }

    fn add_attacker(&mut self, library: &Library, name: &str) -> Fallible {
        let catalog = &library.catalog;
        let can_attack = |card: &Card| card.figure.is_some() || card.attack.is_some();
        let id = card_named(library, name, ("a figure or a weapon", &can_attack))?;
        let card = catalog.card(id);
        let weapon = starting_weapon(catalog, card);
        let Some(attack) = &catalog.card(weapon.unwrap_or(id)).attack else {
            return Err(Failure::usage(
                format!("{} has no attack", card.title()),
                "name a weapon, or give `--attack`",
            ));
        };

        match (attack.range, self.matchup.distance) {
            (Range::Melee, Some(_)) => {
                self.matchup.distance = None;
                self.notes
                    .push("The attack is melee, so the distance does not matter.".to_owned());
            }
            (Range::Ranged, None) => self
                .notes
                .push("The attack is ranged: `--distance` counts its accuracy.".to_owned()),
            _ => {}
        }

        if let Some(attribute) = attack.pool {
            self.notes.push(format!(
                "The weapon rolls its bearer's {attribute} pool: give those dice with `--attack`."
            ));
        }

        self.matchup.attack.extend(&attack.dice);
        self.add_card(library, id, Owner::Attacker);
        let mut title = card.title();
        if let Some(weapon) = weapon {
            self.add_card(library, weapon, Owner::Attacker);
            title += &format!(" with {}", catalog.card(weapon).name);
        }
        self.names.push(title);
        Ok(())
    }

    fn add_card(&mut self, library: &Library, id: CardId, owner: Owner) {
        let card = library.catalog.card(id);
        let compiled = library.compiled_cards.get(id);

        if owner != Owner::Defender {
            self.keywords
                .extend(Keyword::all().filter(|&keyword| card.keywords.has(keyword)));
        } else if let Some(profile) = &card.figure {
            self.matchup.defense.extend(&profile.defense);
        }
        self.add_bonuses(&compiled.bonuses, owner);

        for ability in &card.abilities {
            let is_counted = match ability.play {
                Play::Rules(_) => compiled
                    .rules
                    .iter()
                    .filter(|rule| rule.title == ability.name)
                    .all(only_grants_bonuses),
                Play::BetweenMissions => true,
                Play::Unplayed(_) => false,
            };
            let name = format!("{} ({})", ability.name, card.title());
            if !is_counted && !self.left_out.contains(&name) {
                self.left_out.push(name);
            }
        }
    }

    fn add_bonuses(&mut self, bonuses: &[Bonus], owner: Owner) {
        let may_attack = owner != Owner::Defender;
        for bonus in bonuses {
            match *bonus {
                Bonus::Symbol(symbol, amount) if owner.counts(symbol.defends()) => {
                    self.matchup.bonus += Symbols::of(symbol, amount);
                }
                Bonus::Dice(Some(colour), count) if owner.counts(colour.defends()) => {
                    self.add_dice(colour, count.into())
                }
                Bonus::Dice(None, count) if may_attack => self.chosen = self.chosen.saturating_add_signed(count.into()),
                Bonus::Surge(ref surge) if may_attack => {
                    self.matchup.surges.push((surge.cost, surge.tally));
                    self.surge_texts.push(format!("{}: {}", surge.cost, surge.text));
                }
                Bonus::Keyword(keyword) if may_attack => self.keywords.push(keyword),
                _ => {}
            }
        }
    }

    /// Adds dice to the pool that their colour belongs to. A count below zero takes dice away.
    fn add_dice(&mut self, colour: Colour, count: isize) {
        let pool = if colour.defends() {
            &mut self.matchup.defense
        } else {
            &mut self.matchup.attack
        };
        for _ in 0..count.abs() {
            if count > 0 {
                pool.push(colour);
            } else if let Some(index) = pool.iter().position(|&die| die == colour) {
                pool.remove(index);
            }
        }
    }

    fn within_limits(&self) -> Fallible {
        let most = limits::DICE;
        let matchup = &self.matchup;
        if (matchup.attack.len() + self.chosen).max(matchup.defense.len()) > most {
            return Err(Failure::usage(
                format!("the limit is {most} dice in a roll"),
                "use fewer",
            ));
        }
        if matchup.surges.len() > most {
            return Err(Failure::usage(
                format!("the limit is {most} surge abilities"),
                "use fewer",
            ));
        }
        Ok(())
    }

    /// Tries every choice of dice that the attacker has, and keeps the best in the matchup.
    fn answer(&mut self, library: &Library) -> Fallible<Odds> {
        let too_large = || {
            Failure::usage(
                "there are too many cases to count exactly",
                "use fewer dice or fewer rerolls",
            )
        };
        let most_alike = if self.keywords.contains(&Keyword::VariedDice) {
            2
        } else {
            self.chosen
        };

        let mut best: Option<(Matchup, Odds)> = None;
        for pick in picks(&Colour::ATTACK, self.chosen, most_alike) {
            let matchup = Matchup {
                attack: [self.matchup.attack.as_slice(), &pick].concat(),
                ..self.matchup.clone()
            };
            let odds = matchup.odds(&library.catalog.dice).ok_or_else(too_large)?;
            if best.as_ref().is_none_or(|(_, best)| odds.mean() > best.mean()) {
                best = Some((matchup, odds));
            }
        }

        let (matchup, odds) = best.ok_or_else(too_large)?;
        self.matchup = matchup;
        if self.chosen > 0 {
            self.notes
                .push("The attacker picks these dice, for the most damage.".to_owned());
        }
        Ok(odds)
    }
}

/// The failure for a flag's value that does not compile.
fn unreadable(flag: &str, text: &str, example: &str, why: Finding) -> Failure {
    let help = if why.help.starts_with("did you") {
        why.help.clone()
    } else {
        format!("write it like \"{example}\"")
    };
    Failure::usage(format!("{flag} \"{text}\": {}", why.message), help)
}

/// The weapon that a hero starts with. Returns `None` for any other card.
fn starting_weapon(catalog: &Catalog, hero: &Card) -> Option<CardId> {
    if hero.deck != Deck::Hero {
        return None;
    }
    let is_starting = |upgrade: &Upgrade| upgrade.xp == Some(0) && upgrade.owner.as_ref() == Some(&hero.name);
    catalog.ids().find(|&id| {
        let card = catalog.card(id);
        card.attack.is_some() && card.upgrade.as_ref().is_some_and(is_starting)
    })
}

/// Whether the compiler has moved all that this rule does into its card's bonuses.
fn only_grants_bonuses(rule: &Rule) -> bool {
    matches!(&rule.role, model::Role::Standing { modifiers, .. } if modifiers.is_empty())
}

/// Every way to pick `count` dice from these colours.
fn picks(colours: &[Colour], count: usize, most_alike: usize) -> Vec<Vec<Colour>> {
    let Some((&first, others)) = colours.split_first() else {
        return if count == 0 { vec![Vec::new()] } else { Vec::new() };
    };

    let mut all = Vec::new();
    for alike in 0..=count.min(most_alike) {
        for rest in picks(others, count - alike, most_alike) {
            all.push([vec![first; alike], rest].concat());
        }
    }
    all
}

/// Finds a card by name, which may begin with `elite` or `regular`. `wanted` is a noun for messages, and a test that
/// the card must pass.
fn card_named(library: &Library, name: &str, wanted: (&str, &dyn Fn(&Card) -> bool)) -> Fallible<CardId> {
    let catalog = &library.catalog;
    let (grade, name) = Grade::split(name);
    let mut cards: Vec<_> = catalog.ids().map(|id| (id, catalog.card(id))).collect();
    // A name that both modes have means the campaign's card.
    cards.retain(|(_, card)| {
        card.suits(false)
            || !catalog
                .cards
                .iter()
                .any(|other| other.suits(false) && other.name == card.name)
    });

    let found = find_cards(
        cards.iter().copied(),
        name.trim_matches([' ', '"']),
        grade,
        wanted,
        Span::default(),
    );
    // The end of the help is about declaring a card in a mission, and there is none here.
    let refuse =
        |finding: Finding| Failure::usage(&finding.message, finding.help.split(", and `card").next().unwrap_or(""));
    found.map(|ids| ids[0]).map_err(refuse)
}

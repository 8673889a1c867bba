//! `holotable cards`: the cards, and which of their abilities are played.

use super::{Console, Format};
use crate::failure::{Failure, Fallible};
use crate::model::{Card, Catalog, Play};
use crate::project::Project;
use crate::wording;
use crate::words;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Words to look for in a card's name, abilities, traits, owner, deck and box
    query: Vec<String>,
    /// Only the cards that have an ability which the engine does not play
    #[arg(long)]
    unplayed: bool,
    /// Show the rules that each ability is played by
    #[arg(long)]
    rules: bool,
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Fallible {
    let project = Project::here()?;
    let catalog = &project.library.catalog;
    let mut cards = search(catalog, &arguments.query.join(" "))?;
    if arguments.unplayed {
        cards.retain(|card| card.unplayed().next().is_some());
    }

    match arguments.format {
        Format::Json => console.json(&cards.iter().map(|card| json(card)).collect::<Vec<_>>()),
        Format::Human => {
            let text: String = cards
                .iter()
                .map(|card| wording::card_text(catalog, card, arguments.rules) + "\n")
                .collect();
            console.print(&(text + &closing_count(&cards)))
        }
    }
}

/// The cards that have every word of the query. A card whose whole name is the query comes first.
fn search<'c>(catalog: &'c Catalog, query: &str) -> Fallible<Vec<&'c Card>> {
    let wanted: Vec<Vec<String>> = plain(query).split_whitespace().map(words::forms).collect();
    let all = || catalog.cards.iter().filter(|card| !card.is_wounded_side());
    let matches = |card: &&Card| {
        let text = searchable_text(catalog, card);
        card.answers_to(query) || wanted.iter().all(|forms| has_word(&text, forms))
    };

    let mut cards: Vec<&Card> = all().filter(matches).collect();
    cards.sort_by_key(|card| (!card.answers_to(query), card.deck));
    if cards.is_empty() {
        let help = match words::nearest(query, all().map(|card| card.name.as_str())) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => "`holotable cards` lists them all".to_owned(),
        };
        return Err(Failure::usage(format!("no card matches \"{query}\""), help));
    }
    Ok(cards)
}

fn searchable_text(catalog: &Catalog, card: &Card) -> String {
    let title = card.full_title();
    let deck = card.deck.to_string();

    let mut fields = vec![title.as_str(), &deck];
    if let Some(owner) = card.upgrade.as_ref().and_then(|upgrade| upgrade.owner.as_deref()) {
        fields.push(owner);
    }
    fields.extend(card.doubt.as_ref().map(|_| "doubtful"));
    fields.extend(wording::box_of(catalog, card));
    fields.extend(card.abilities.iter().map(|ability| ability.name.as_str()));
    fields.extend(wording::traits_of(catalog, card));
    plain(&fields.join(" "))
}

fn plain(text: &str) -> String {
    words::fold(text).replace(['-', ',', '"'], " ")
}

/// Whether the text has a word in any of its forms. The first form is as it was typed, and may be part of a longer
/// word. Any other form, such as a plural, must match a whole word.
fn has_word(text: &str, forms: &[String]) -> bool {
    text.contains(&forms[0]) || text.split(' ').any(|word| forms.iter().any(|form| form == word))
}

fn closing_count(cards: &[&Card]) -> String {
    let abilities = || cards.iter().flat_map(|card| &card.abilities);
    let between = abilities()
        .filter(|ability| matches!(ability.play, Play::BetweenMissions))
        .count();
    let unplayed: usize = cards.iter().map(|card| card.unplayed().count()).sum();
    let played = words::count(abilities().count() - between - unplayed, "ability");
    format!(
        "{}: {played} played, {between} between missions, {unplayed} unplayed.\n",
        words::count(cards.len(), "card")
    )
}

fn json(card: &Card) -> Value {
    let abilities = card.abilities.iter().map(|ability| {
        let (status, reason) = wording::ability_status(ability);
        json!({ "name": ability.name, "status": status, "reason": reason })
    });
    json!({
        "name": card.name,
        "subtitle": card.subtitle,
        "elite": card.is_elite(),
        "deck": card.deck.to_string(),
        "box": card.set,
        "doubtful": card.doubt,
        "abilities": abilities.collect::<Vec<_>>(),
    })
}

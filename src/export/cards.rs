//! A card that the app lacks, as a custom group.

use super::exporter::{Exporter, Scope};
use super::text::{list, rich};
use crate::model::{CardId, Colour, Icon, Range, Side, Worded};
use crate::wording::{Fragment, Item, traits_of};
use crate::{sheet, words};
use serde_json::{Value, json};

/// Such as `1Blue 2Red`. The app reads one digit.
fn dice(colours: &[Colour]) -> String {
    let of_colour = |colour: Colour| {
        let count = colours.iter().filter(|&&it| it == colour).count().min(9);
        (count > 0).then(|| format!("{count}{}", words::capitalised(colour.word())))
    };
    words::joined(Colour::all().filter_map(of_colour), " ")
}

/// The app splits an ability at its one colon, into a name and a text.
fn ability_line(item: &Item) -> String {
    let line = list(std::slice::from_ref(item)).replace(super::text::BULLET, "");
    let line = words::joined(line.split_whitespace(), " ");
    let (name, text) = match (item.phrase.0.first(), line.split_once(": ")) {
        (Some(Fragment::Label(_)), Some(parts)) => parts,
        _ => ("Rule", line.as_str()),
    };
    format!("{}:{}", name.replace(['“', '”', ':'], ""), text.replace(':', ","))
}

impl Exporter<'_> {
    /// The card's fields, and the orders by which the app activates it.
    pub(super) fn custom_card(&mut self, id: CardId, scope: &Scope) -> (Value, String) {
        let card = self.mission.card(id);
        let profile = card.figure.clone().unwrap_or_default();
        let items = sheet::abilities_of(self.loaded, id, &self.wording);
        let (surges, others): (Vec<&Item>, Vec<&Item>) = items
            .iter()
            .partition(|it| it.phrase.0.first() == Some(&Fragment::Icon(Icon::Surge)));

        // A custom group is always small and has no traits, so the players are told.
        let mut abilities: Vec<String> = others.into_iter().map(ability_line).collect();
        let traits: Vec<String> = traits_of(&self.mission.catalog, card).map(words::capitalised).collect();
        abilities.extend(
            (!traits.is_empty())
                .then(|| format!("Traits:{}", super::text::literal(&traits.join(", ")).replace(':', ""))),
        );
        abilities.extend(
            profile
                .size
                .is_large()
                .then(|| format!("Size:{}x{}", profile.size.width, profile.size.height)),
        );
        abilities
            .extend((profile.side() == Side::Neutral).then(|| "Neutral:This figure is on neither side.".to_owned()));
        self.explained(abilities.concat(), &self.wording.clone(), scope);

        let kind = if profile.side() == Side::Imperial { 2 } else { 1 };
        let fields = json!({
            "customType": kind, "iconType": kind, "groupSize": profile.figures, "groupHealth": profile.health.max(1),
            "useThreatMultiplier": false, "groupSpeed": profile.speed, "groupCost": profile.cost,
            "groupRedeployCost": profile.reinforce.unwrap_or(0), "canReinforce": profile.reinforce.is_some(),
            "canRedeploy": false,
            "attackType": card.attack.as_ref().map_or(2, |attack| i32::from(attack.range == Range::Melee)),
            "groupAttack": dice(card.attack.as_ref().map_or(&[], |attack| &attack.dice)),
            "groupDefense": dice(&profile.defense),
            "surges": words::joined(surges.iter().map(|it| rich(&it.phrase)), "\n"), "abilities": abilities.join("\n"),
        });

        let speed = profile.speed;
        let orders = match (card.attack.is_some(), speed > 0) {
            (true, true) => format!("{{Q}} Move {speed} to attack {{rebel}}.\n{{A}} Move {speed} to engage {{rebel}}."),
            (true, false) => "{Q} Attack {rebel}.".to_owned(),
            (false, true) => format!("{{A}} Move {speed} to reposition 3."),
            (false, false) => "{-} This figure neither moves nor attacks.".to_owned(),
        };
        (fields, orders)
    }
}

//! A card's printed numbers and abilities as text, and how much of it the engine plays.

use crate::escape::one_line;
use crate::model::{
    Ability, Attribute, Card, Catalog, Colour, Command, Keyword, Perks, Play, Profile, SkirmishCard, SkirmishUpgrade,
    Upgrade, Worded,
};
use crate::words::{self, joined};
use anstyle::{AnsiColor, Style};

pub(crate) fn traits_of<'c>(catalog: &'c Catalog, card: &Card) -> impl Iterator<Item = &'c str> {
    card.traits.positions().map(|index| catalog.traits[index].as_str())
}

pub(crate) fn box_of<'c>(catalog: &'c Catalog, card: &Card) -> Option<&'c str> {
    catalog
        .sets
        .iter()
        .find(|set| Some(&set.key) == card.set.as_ref())
        .map(|set| set.name.as_str())
}

/// The word for how an ability is played, and the reason if it is not.
pub(crate) fn ability_status(ability: &Ability) -> (&'static str, Option<&str>) {
    match &ability.play {
        Play::Rules(_) => ("played", None),
        Play::BetweenMissions => ("between missions", None),
        Play::Unplayed(reason) => ("unplayed", Some(reason)),
    }
}

/// Describes a card for a terminal. `with_rules` adds the rules that each ability is played by.
pub(crate) fn card_text(catalog: &Catalog, card: &Card, with_rules: bool) -> String {
    let mut origin = format!("{} card", card.deck);
    if let Some(name) = box_of(catalog, card) {
        origin += &format!(", {name}");
    }
    let bold = Style::new().bold();
    let mut text = format!(
        "{bold}{}{bold:#} ({})\n",
        one_line(&card.full_title()),
        one_line(&origin)
    );

    for row in printed_rows(catalog, card).iter().filter(|row| !row.is_empty()) {
        text += &format!("  {}\n", one_line(row));
    }
    for ability in &card.abilities {
        text += &ability_text(ability, with_rules);
    }
    if let Some(doubt) = &card.doubt {
        text += &format!("  doubtful: {}\n", one_line(doubt));
    }
    text
}

/// All that is on the card but its name and its abilities. A row may be empty.
fn printed_rows(catalog: &Catalog, card: &Card) -> Vec<String> {
    let mut rows = Vec::new();
    if let Some(profile) = &card.figure {
        rows.extend(figure_rows(catalog, profile));
    }
    if let Some(upgrade) = &card.upgrade {
        rows.push(upgrade_row(upgrade));
    }
    match &card.skirmish {
        Some(SkirmishCard::Command(command)) => rows.push(command_row(catalog, card, command)),
        Some(SkirmishCard::Upgrade(upgrade)) => rows.push(skirmish_upgrade_row(catalog, upgrade)),
        None => {}
    }
    if card.campaign_only {
        rows.push("not for a skirmish".to_owned());
    }

    let keywords = Keyword::all().filter(|&keyword| card.keywords.has(keyword));
    let keywords = keywords.map(|keyword| -> &str { keyword.word() });
    rows.push(joined(traits_of(catalog, card).chain(keywords), ", "));

    if let Some(attack) = &card.attack {
        rows.push(match attack.pool {
            Some(attribute) => format!("{} attack with the {attribute} pool", attack.range),
            None => format!("{} attack {}", attack.range, dice(&attack.dice)),
        });
    }
    for (word, snippets) in [("always", &card.innate), ("surges", &card.surges)] {
        if !snippets.is_empty() {
            rows.push(format!("{word} {}", joined(snippets.iter().map(|it| &it.text), "; ")));
        }
    }
    rows
}

fn ability_text(ability: &Ability, with_rules: bool) -> String {
    let (status, reason) = ability_status(ability);
    let (colour, reason) = match reason {
        Some(reason) => (AnsiColor::Yellow, format!(": {}", one_line(reason))),
        None => (AnsiColor::Green, String::new()),
    };
    let style = colour.on_default();
    let mut text = format!("  • {} — {style}{status}{style:#}{reason}\n", one_line(&ability.name));

    if with_rules && let Play::Rules(rules) = &ability.play {
        for line in rules.text.trim().lines() {
            text += &format!("      {}\n", one_line(line));
        }
    }
    text
}

fn dice(colours: &[Colour]) -> String {
    if colours.is_empty() {
        "none".to_owned()
    } else {
        joined(colours, " ")
    }
}

fn figure_rows(catalog: &Catalog, profile: &Profile) -> Vec<String> {
    if let Some(side) = &profile.hero {
        let mut rows = vec![stats_row(profile)];
        if let Some(wounded) = side.wounded.and_then(|id| catalog.card(id).figure.as_ref()) {
            rows.push(format!("wounded: {}", stats_row(wounded)));
        }
        return rows;
    }

    let group = [
        Some(profile.affiliation.to_string()),
        profile.unique.then(|| "unique".to_owned()),
        Some(words::count(profile.figures, "figure")),
        profile
            .size
            .is_large()
            .then(|| format!("{}x{}", profile.size.width, profile.size.height)),
        Some(format!("cost {}", profile.cost)),
        profile.reinforce.map(|cost| format!("reinforce {cost}")),
        profile.habitat.as_ref().map(|habitat| format!("habitat {habitat}")),
    ];
    vec![joined(group.into_iter().flatten(), ", "), stats_row(profile)]
}

fn stats_row(profile: &Profile) -> String {
    let mut row = format!("health {}", profile.health);
    if let Some(hero) = &profile.hero {
        row += &format!(", endurance {}", hero.endurance);
    }
    row += &format!(", speed {}, defense {}", profile.speed, dice(&profile.defense));
    if let Some(hero) = &profile.hero {
        for (attribute, pool) in Attribute::all().zip(&hero.attributes) {
            row += &format!(", {attribute} {}", dice(pool));
        }
    }
    row
}

fn upgrade_row(upgrade: &Upgrade) -> String {
    let parts = [
        Some(upgrade.gear.to_string()),
        upgrade.owner.clone(),
        upgrade.xp.map(|xp| match xp {
            0 => "starting card".to_owned(),
            _ => format!("{xp} xp"),
        }),
        upgrade.tier.map(|tier| format!("tier {tier}")),
        upgrade
            .agenda
            .as_ref()
            .map(|agenda| format!("{} influence", agenda.influence)),
        upgrade.credits.map(|credits| format!("{credits} credits")),
        (upgrade.slots > 0).then(|| words::count(upgrade.slots, "modification slot")),
        upgrade.fits.map(|range| format!("fits {range} weapons")),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

/// What a Command card costs, and whom it is for.
fn command_row(catalog: &Catalog, card: &Card, command: &Command) -> String {
    let row = format!("cost {}, limit {}", command.points, card.copies);
    let Some(user) = &command.user else { return row };
    if let Some(name) = user.name.and_then(|label| catalog.labels.name(label)) {
        return format!("{row}, played on {name}");
    }

    let kind = [
        user.small.then(|| "small".to_owned()),
        user.affiliation.map(|it| it.to_string()),
        user.range.map(|it| it.to_string()),
        user.with_trait.map(|it| catalog.traits[it.index()].clone()),
        Some("figure".to_owned()),
    ];
    format!("{row}, played on any {}", joined(kind.into_iter().flatten(), " "))
}

fn skirmish_upgrade_row(catalog: &Catalog, upgrade: &SkirmishUpgrade) -> String {
    let attachment = upgrade.attaches_to.map(|traits| {
        match words::list(traits.positions().map(|it| &catalog.traits[it]), "or").as_str() {
            "" => "attachment for any group".to_owned(),
            hosts => format!("attachment for any {hosts} group"),
        }
    });

    let Perks {
        command_points,
        allies,
        ally_cards,
        picks_zone,
    } = upgrade.perks;
    let parts = [
        Some(upgrade.affiliation.to_string()),
        upgrade.unique.then(|| "unique".to_owned()),
        upgrade.elite.then(|| "elite".to_owned()),
        Some(format!("cost {}", upgrade.cost)),
        attachment,
        (command_points > 0).then(|| format!("the Command deck may cost {command_points} more")),
        allies.map(|allies| {
            format!(
                "the army may hold {}",
                words::count(ally_cards, &format!("{allies} card"))
            )
        }),
        picks_zone.then(|| "its player picks a zone, and the other has initiative".to_owned()),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

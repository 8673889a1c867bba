//! Which names are proper names, and so take no article, rank or number.

use super::english::{door_name, singular, spoken};
use crate::model::{CardId, Mission, Object, Sort, TextPart};

/// A name that ends in one of these says what a figure is, and not who: `the Captured Officer`.
const COMMON_NOUNS: &str = "acolyte admiral agent ambassador apprentice assassin beast bodyguard boss brute cannon \
    captain captive champion chief civilian clerk commandant commander commando convoy courier creature crawler defector \
    diplomat director doctor driver droid drone emplacement enforcer engineer envoy farmer foreman fugitive general \
    generator governor guard guardian guide gun gunner hostage hound hunter informant inquisitor inspector jailer keeper \
    king leader lieutenant lord marksman mechanic medic mercenary merchant miner monster officer overseer pilot pirate \
    prisoner probe prototype queen raider refugee rider saboteur scientist scout senator sentinel sentry sergeant \
    shuttle slicer smuggler sniper soldier speeder spy stormtrooper survivor tank target technician thief thug trader \
    traitor transport trooper turret veteran walker warden warlord warrior witness worker";

/// How the briefing uses a name. Only the briefing counts, since both sides read it.
#[derive(PartialEq, Eq)]
enum Usage {
    Unknown,
    WithArticle,
    /// With a capital and no article, in the middle of a sentence. This holds its spelling there.
    Proper(String),
}

fn usage(mission: &Mission, name: &str) -> Usage {
    let name: Vec<String> = name.split_whitespace().map(str::to_lowercase).collect();
    let mut usage = Usage::Unknown;
    for part in &mission.briefing.0 {
        let TextPart::Words(text) = part else { continue };
        let words: Vec<&str> = text.split_whitespace().collect();

        for window in words.windows(name.len() + 1) {
            let (before, mention) = (window[0], &window[1..]);
            let mention = || mention.iter().map(|word| bare(word));
            if name.is_empty() || !mention().map(str::to_lowercase).eq(name.iter().cloned()) {
                continue;
            }
            if ["the", "a", "an"].contains(&bare(before).to_lowercase().as_str()) {
                return Usage::WithArticle;
            }
            if !before.ends_with(['.', '!', '?', ':']) && mention().all(|word| word.starts_with(char::is_uppercase)) {
                usage = Usage::Proper(mention().collect::<Vec<_>>().join(" "));
            }
        }
    }
    usage
}

/// A word without the marks round it, or a possessive's ending.
fn bare(word: &str) -> &str {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    word.strip_suffix("'s").or(word.strip_suffix("’s")).unwrap_or(word)
}

fn is_a_common_noun(name: &str) -> bool {
    let last = singular(&name.rsplit(' ').next().unwrap_or_default().to_lowercase());
    COMMON_NOUNS.split(' ').any(|noun| noun == last)
}

/// Whether a fan's card is one character, such as `Mother Issa`, although it is not marked as unique.
pub(crate) fn is_a_character(mission: &Mission, id: CardId) -> bool {
    let card = mission.card(id);
    let is_from_a_pack = id.index() < mission.catalog.cards.len();
    let is_alone = card.figure.as_ref().is_some_and(|profile| profile.figures == 1);
    if card.is_stock || !is_alone || is_from_a_pack && card.copies > 1 || is_a_common_noun(&card.name) {
        return false;
    }

    let is_namesake = |other: CardId| other != id && mission.card(other).name == card.name;
    !mission.card_ids().any(is_namesake) && usage(mission, &card.name) != Usage::WithArticle
}

/// A card's name with its rank, as in `elite Stormtrooper`. A character has no rank.
pub(crate) fn card_title(mission: &Mission, id: CardId) -> String {
    if is_a_character(mission, id) {
        mission.card(id).name.clone()
    } else {
        mission.card(id).title()
    }
}

/// A spoken name as the subject of a sentence: `the console`, but `Issa` if the briefing calls it that.
pub(crate) fn definite(mission: &Mission, name: &str) -> String {
    match usage(mission, name) {
        Usage::Proper(spelling) if !is_a_common_noun(name) => spelling,
        _ => format!("the {name}"),
    }
}

/// What one object is called: `the archive door`, `the red point`, `the crate`.
pub(crate) fn object_title(mission: &Mission, object: &Object) -> String {
    match (object.name.as_deref().map(spoken), object.sort) {
        (Some(name), Sort::Door) => format!("the {}", door_name(&name)),
        (Some(name), Sort::Point) => format!("the {}", point_name(&name)),
        (Some(name), _) => definite(mission, &name),
        (None, sort) => format!("the {sort}"),
    }
}

/// Adds `point` to a name that needs it.
pub(super) fn point_name(name: &str) -> String {
    if singular(name).to_lowercase().ends_with("point") {
        name.to_owned()
    } else {
        format!("{name} point")
    }
}

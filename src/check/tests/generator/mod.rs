//! Small random missions from the whole language.

mod crowded;
mod expanded;
mod forms;
mod ordered;
mod tangled;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// `<name>` stands for one of the forms listed under that name. Forms that nest come last in their list.
type Forms = &'static [(&'static str, &'static [&'static str])];

/// Depth past which only the plainest forms are used, so that a mission comes to an end.
const DEPTH: usize = 4;

/// The source of a mission that compiles. The same seed gives the same one.
pub(crate) fn mission(seed: u64) -> String {
    generate(tangled::MISSION, tangled::FORMS, seed)
}

/// As [`mission`], for one that is about who can get where.
pub(super) fn crowded_mission(seed: u64) -> String {
    generate(crowded::MISSION, crowded::FORMS, seed)
}

/// As [`mission`], for one that is about the order of its rules.
pub(super) fn ordered_mission(seed: u64) -> String {
    generate(ordered::MISSION, ordered::FORMS, seed)
}

/// As [`mission`], with the expansions' forms among the others.
pub(crate) fn expanded_mission(seed: u64) -> String {
    let template = tangled::MISSION.replace("  area hall", &format!("{}  area hall", expanded::MORE_MAP));
    generate(&template, expanded::FORMS, seed)
}

fn generate(template: &str, own: Forms, seed: u64) -> String {
    let mut source = String::new();
    expand(template, own, 0, &mut Pcg64Mcg::seed_from_u64(seed), &mut source);
    source
}

/// What a skirmish has in the place of a campaign's words, in the order in which they are swapped.
const FOR_ARMIES: [(&str, &str); 12] = [
    ("map {", "kind skirmish\nmap {"),
    ("entrance at A2", "zone home = A1..B3\nzone away = C1..D3"),
    ("open groups 1", ""),
    ("waves 1 of cost 6", ""),
    ("hero-count", "vp of rebels"),
    ("heroes", "rebels"),
    ("hero", "rebel"),
    (
        "increase alarm by 1",
        "for each player { increase alarm by count(beacon controlled by player) + 1 }",
    ),
    ("deactivate green", "bomb joins imperial"),
    ("increase threat by 2", "rebels score 2 vp"),
    ("bomb enters", "any imperial token enters"),
    ("carrying any imperial token", "carrying bomb"),
];

pub(super) fn skirmish(seed: u64) -> String {
    FOR_ARMIES
        .into_iter()
        .fold(mission(seed), |source, (word, other)| source.replace(word, other))
}

/// Appends the template to `source`, with a random form in the place of each `<name>`.
fn expand(mut template: &str, own: Forms, depth: usize, rng: &mut Pcg64Mcg, source: &mut String) {
    while let Some((before, rest)) = template.split_once('<') {
        source.push_str(before);

        if let Some((name, after)) = rest.split_once('>')
            && let Some(forms) = forms_named(name, own)
        {
            let is_too_deep = depth > DEPTH && matches!(name, "step" | "figures");
            let choices = if is_too_deep { 1 } else { forms.len() };
            expand(forms[rng.next_u32() as usize % choices], own, depth + 1, rng, source);
            template = after;
        } else {
            // This `<` is the language's own "less than".
            source.push('<');
            template = rest;
        }
    }
    source.push_str(template);
}

/// A mission's own forms take the place of the common ones, which `<common name>` still stands for.
fn forms_named(name: &str, own: Forms) -> Option<&'static [&'static str]> {
    let (name, own) = name.strip_prefix("common ").map_or((name, own), |name| (name, &[]));
    let (_, forms) = own.iter().chain(forms::FORMS).find(|(known, _)| *known == name)?;
    Some(forms)
}

//! The abilities that a card's entry lists, checked.

use super::CatalogBuilder;
use super::faults::Faults;
use super::schema::{CardEntry, in_file_order};
use crate::finding::{Finding, Kind};
use crate::model::{Ability, Play};
use crate::words;
use std::mem::take;
use toml::Spanned;

impl CatalogBuilder {
    /// Takes the abilities out of a card's entry. `text` is the text of the whole file.
    pub(super) fn abilities(&self, entry: &mut CardEntry, text: &str, faults: &mut Faults) -> Vec<Ability> {
        let mut abilities = Vec::new();
        let mut add = |name: String, play| {
            let replaces = entry
                .replaces
                .iter()
                .any(|listed| words::alike(listed.get_ref(), &name));
            abilities.push(Ability { name, play, replaces });
        };
        for name in &entry.shared {
            let Some(shared) = self.shared.get(&words::fold(name.get_ref())) else {
                faults.add(self.no_shared_ability(name));
                continue;
            };
            add(shared.name.clone(), Play::Rules(shared.rules.clone()));
        }
        for (name, rules) in in_file_order(take(&mut entry.abilities)) {
            add(name.into_inner(), Play::Rules(self.snippet(rules, text)));
        }
        for (name, reason) in in_file_order(take(&mut entry.unplayed)) {
            add(name.into_inner(), Play::Unplayed(reason));
        }
        for name in take(&mut entry.between_missions) {
            add(name, Play::BetweenMissions);
        }

        for name in entry.replaces.iter().chain(&entry.healthy_only) {
            if !abilities
                .iter()
                .any(|ability| words::alike(&ability.name, name.get_ref()))
            {
                let unknown = Kind::UnknownName.at(name.span().into(), format!("this card has no ability \"{name}\""));
                faults.add(unknown.help("spell it as under `abilities`"));
            }
        }
        abilities
    }

    fn no_shared_ability(&self, name: &Spanned<String>) -> Finding {
        let known = self.shared.values().map(|shared| shared.name.as_str());
        let help = match words::nearest(name.get_ref(), known) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => "write it under `[abilities]`".to_owned(),
        };
        Kind::UnknownName
            .at(name.span().into(), format!("there is no shared ability \"{name}\""))
            .help(help)
    }
}

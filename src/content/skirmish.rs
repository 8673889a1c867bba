//! A pack's Command cards and skirmish upgrades, checked.

use super::CatalogBuilder;
use super::faults::Faults;
use super::figures::cost;
use super::links::Named;
use super::schema::{CardEntry, UserEntry};
use crate::finding::Kind;
use crate::model::{Affiliation, Command, Gear, Restriction, SkirmishCard, SkirmishUpgrade, TraitId};

impl CatalogBuilder {
    pub(super) fn command(&mut self, entry: CardEntry, faults: &mut Faults) -> SkirmishCard {
        SkirmishCard::Command(Command {
            points: cost(&entry, faults),
            user: entry.user.map(|user| self.restriction(user, faults)),
        })
    }

    fn restriction(&mut self, user: UserEntry, faults: &mut Faults) -> Restriction {
        let traits = self.traits(user.with_trait.as_slice(), faults);
        if let Some(name) = &user.name {
            self.link(Named::Figure, name);
        }

        Restriction {
            name: user.name.map(|name| self.catalog.labels.intern(name.get_ref())),
            with_trait: traits.positions().next().map(TraitId::new),
            affiliation: user.affiliation,
            range: user.range,
            small: user.small,
        }
    }

    pub(super) fn skirmish_upgrade(&mut self, entry: CardEntry, faults: &mut Faults) -> SkirmishCard {
        let attaches_to = match entry.kind {
            Some(Gear::Attachment) => Some(self.traits(&entry.attaches_to, faults)),
            None if entry.attaches_to.is_empty() => None,
            _ => {
                let odd = Kind::TypeMismatch.at(faults.head, "a skirmish upgrade is an attachment, or has no `kind`");
                faults.add(odd.help("write `kind = \"attachment\"`, or leave out `kind` and `attaches_to`"));
                None
            }
        };
        SkirmishCard::Upgrade(SkirmishUpgrade {
            affiliation: entry.affiliation.unwrap_or(Affiliation::Neutral),
            cost: cost(&entry, faults),
            elite: entry.elite,
            unique: entry.unique,
            attaches_to,
            perks: entry.army.unwrap_or_default(),
        })
    }
}

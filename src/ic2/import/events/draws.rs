//! The app's event groups, as events in which chance chooses.

use crate::ic2::import::flow::{Call, Flow};
use crate::ic2::import::text::names::Names;
use crate::ic2::import::text::script;
use crate::ic2::import::{Importer, named};
use crate::ic2::{EventGroup, EventGroupId, EventId, Mission};

pub(crate) struct DrawPool {
    title: String,
    members: Vec<EventId>,
    /// For a pool that refills once it is empty, the flag that marks each member as drawn.
    pub flags: Vec<String>,
}

/// Plans a pool for each event group, by [`EventGroupId`]. A group that is empty or never drawn from gets `None`.
pub(crate) fn plan(source: &Mission, flow: &Flow, names: &mut Names) -> Vec<Option<DrawPool>> {
    let pool = |(id, group): (EventGroupId, &EventGroup)| {
        let members: Vec<EventId> = group
            .members
            .iter()
            .filter_map(|&member| source.event(member))
            .collect();
        if !flow.is_drawn[id.index()] || members.is_empty() {
            return None;
        }

        let mut flags = Vec::new();
        if group.is_unique && group.is_repeatable {
            for &member in &members {
                flags.push(names.name(&format!("drew {}", &*source[member].name), "flag"));
            }
        }
        let title = script::quoted(&names.title(&format!("Draw: {}", &*group.name), "Draw"));
        Some(DrawPool { title, members, flags })
    };
    source.each_event_group().map(pool).collect()
}

impl Importer<'_> {
    pub(crate) fn draw(&self, group: Option<EventGroupId>) -> Option<String> {
        self.pools[group?.index()]
            .as_ref()
            .map(|pool| format!("trigger {}", pool.title))
    }

    pub(crate) fn draw_events(&self) -> Vec<String> {
        let mut items = Vec::new();
        for (id, group) in self.source.each_event_group() {
            if let Some(pool) = &self.pools[id.index()] {
                items.push(self.draw_event(pool, group.is_unique));
            } else {
                let name = named(&group.name);
                self.left_out(&format!("The event group {name}, which is empty or never drawn from."));
            }
        }
        self.carried("random draw", items.len());
        items
    }

    fn draw_event(&self, pool: &DrawPool, is_unique: bool) -> String {
        let mut body = Vec::new();
        if !pool.flags.is_empty() {
            let refill: Vec<String> = pool.flags.iter().map(|flag| format!("clear {flag}")).collect();
            body.push(script::block(&format!("if {}", pool.flags.join("\n  and ")), &refill));
        }

        let mut options = Vec::new();
        for (index, &member) in pool.members.iter().enumerate() {
            let mut head = format!("option {}", self.title(member));
            let mut statements = self.call(Call::to(Some(member)));
            if let Some(flag) = pool.flags.get(index) {
                head += &format!(" if not {flag}");
                statements.insert(0, format!("set {flag}"));
            } else if is_unique {
                head += " once";
            }
            options.push(script::block(&head, &statements));
        }

        body.push(script::tall_block("chance chooses", &options));
        script::tall_block(&format!("event {}", pool.title), &body)
    }
}

//! Makes a design from a spell, wherever it was chosen.

use crate::rules::advice::starting;
use crate::rules::core::name;
use crate::rules::design::{Design, SpellFacts, System};
use crate::rules::party::need::Need;
use crate::rules::systems::profile::Part;
use crate::tui::state::context::Context;
use crate::tui::state::effect::{DesignEffect, Effect};

/// Begins a design, which is aimed at any need that it is for, or replaces the spell of the one at hand.
pub fn take(
    cx: &Context,
    facts: SpellFacts,
    system: System,
    replacing: bool,
    need: Option<&Need>,
) -> Effect {
    if replacing {
        return cx.edit_design("spell", |copy| {
            starting::replace_spell(&mut copy.design, facts, cx.rules())
        });
    }
    let mut design = starting::design(facts, system, cx.party, cx.rules());
    if cx.party.is_solo() {
        design.name = new_name(cx, &design.name);
    }
    let is_own = cx.spells.named(&design.spell.name).is_none();
    if is_own && system.has(Part::Spell) {
        design.tags.extend(need.map(|need| need.kind.to_string()));
    }
    let open = Effect::open_new(
        design.clone(),
        if is_own { Design::default() } else { design },
    );
    let aim = |need: &Need| Effect::Design(DesignEffect::AimAt(Box::new(need.clone())));
    Effect::all([open, need.map_or(Effect::None, aim)])
}

/// A name that no ritual in the library or on a sheet has, since a ritual is learned by its name.
pub fn new_name(cx: &Context, wanted: &str) -> String {
    let is_known = |own: &str| {
        cx.party
            .characters
            .iter()
            .any(|sheet| name::listed(&sheet.learned, own) || name::listed(&sheet.mastered, own))
    };
    name::numbered(wanted, |own| {
        is_known(own) || !cx.shelf.answering_to(own).is_empty()
    })
}

//! Makes a design from a spell, wherever it was chosen.

use crate::rules::advice::starting;
use crate::rules::core::name;
use crate::rules::design::{Design, SpellFacts, System};
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;

/// Begins a design, or replaces the spell of the one at hand.
pub fn take(cx: &Context, facts: SpellFacts, system: System, replacing: bool) -> Effect {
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
    Effect::open_new(
        design.clone(),
        if is_own { Design::default() } else { design },
    )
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

//! A spell on the page, before it is made into a ritual.

use super::stat_block::priced;
use crate::report::format::{Page, Piece};
use crate::rules::core::words::{capital, listing, only_if};
use crate::rules::spell::Spell;

/// A spell's facts, and where it is from.
pub fn page(spell: &Spell) -> Page {
    let subschool = only_if(
        !spell.subschool.is_empty(),
        format!("({})", spell.subschool),
    );
    let descriptors = only_if(
        !spell.descriptors.is_empty(),
        format!("[{}]", spell.descriptors.join(", ")),
    );
    let mut page = Page(vec![Piece::Title(spell.name.clone())]);
    page.add(Piece::Subtitle(listing(
        [&capital(&spell.school), &subschool, &descriptors],
        " ",
    )));
    page.text(spell.summary());
    page.add(Piece::Gap);
    let levels = listing(
        spell
            .levels
            .iter()
            .map(|(class, level)| format!("{class} {level}")),
        ", ",
    );
    page.fact(
        "Level",
        if levels.is_empty() {
            spell.usual_level().to_string()
        } else {
            levels
        },
    );
    page.fact("Range", &spell.range);
    page.fact("Duration", &spell.duration);
    page.fact("Target", &spell.target);
    page.fact("Area", &spell.area);
    page.fact("Effect", &spell.effect);
    page.fact("Save", &spell.save);
    page.fact(
        "Uses up",
        spell
            .component()
            .map(|own| priced(own.what, own.gp))
            .unwrap_or_default(),
    );
    page.fact(
        "Does",
        spell
            .does()
            .map(|does| does.words(None))
            .unwrap_or_default(),
    );
    page.fact("From", spell.source());
    page
}

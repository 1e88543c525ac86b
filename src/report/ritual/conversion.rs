//! What a conversion would keep and drop, and the DC and odds on both sides.

use super::method::dc_words;
use crate::report::format::{Page, Piece};
use crate::report::percent;
use crate::rules::core::words::{a, join, listing, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::pricing::Price;
use crate::rules::systems::conversion::Conversion;

/// "DC 24, 62%", or "energy 3".
pub fn figures(ritual: &Ritual, price: &Price) -> String {
    let total = price.checks().map_or_else(
        || {
            format!(
                "{} {}",
                ritual.system().terms().total,
                price.ledger().total()
            )
        },
        dc_words,
    );
    let odds = match (price.chance_at_risk(), price.checks()) {
        (Some(chance), _) => percent(chance),
        (None, Some(checks)) if !checks.lacks_a_dc() => {
            format!("even odds at {}", signed(checks.bonus_for(0.5)))
        }
        _ => String::new(),
    };
    listing([total, odds], ", ")
}

pub fn page(old: &Ritual, conversion: &Conversion, [before, after]: [&Price; 2]) -> Page {
    let mut page = Page::default();
    for (ritual, price) in [(old, before), (&conversion.ritual, after)] {
        page.fact(
            &format!("As {}", a(ritual.system().terms().noun)),
            figures(ritual, price),
        );
    }
    page.add(Piece::Gap);
    page.text(format!(
        "It keeps {}.",
        join(["its words", "the spell"].iter().chain(&conversion.kept))
    ));
    if conversion.lost.is_empty() {
        page.text("Nothing is dropped.");
    }
    page.0
        .extend(conversion.lost.iter().cloned().map(Piece::Bullet));
    page
}

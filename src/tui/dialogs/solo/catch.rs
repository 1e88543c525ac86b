//! The question that a need's catch puts, before any ritual is chosen for it.

use super::{day, door};
use crate::report::format::Piece;
use crate::report::percent;
use crate::report::solo::catch::{scale, terms};
use crate::rules::core::words::{capital, listing, only_if, sentence};
use crate::rules::party::need::Need;
use crate::rules::solo::catch;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;

pub fn ask(cx: &Context, need: &Need) -> Menu {
    let title = capital(&need.asker());
    let is_for_the_night = need
        .approaches
        .iter()
        .any(|own| own.troubles != 0 || !own.ally.is_empty() || !own.enemy.is_empty());
    let mut menu = Menu::ask(&title, &need.catch);
    if is_for_the_night {
        menu.page.add(Piece::Aside(scale()));
    }
    let moves_the_odds = need.approaches.iter().any(|own| own.dc != 0 || own.betrays);
    for (own, goal) in need.choices() {
        let bar = need.bar_to(own, cx.party);
        let odds = match cx
            .audience
            .gm_only(catch::odds(need, own, cx.party, cx.rules()))
        {
            _ if !moves_the_odds || own.betrays => String::new(),
            Some((odds, Some(ritual))) => format!("{} has {}.", ritual.name(), percent(odds)),
            Some((odds, None)) => format!("A plain design has about {}.", percent(odds)),
            None => String::new(),
        };
        let terms = terms(need, own);
        let words = [
            only_if(terms.is_empty(), "Nothing more comes of it."),
            terms,
            bar.map_or(odds, |why| why.to_string()),
        ];
        let effect = bar.map_or_else(|| day::errand(cx, goal).1, Effect::complain);
        menu = menu.option(
            &listing([sentence(&own.label), listing(words, " ")], "\n"),
            effect,
        );
    }
    let without = door::offer_no_ritual(Menu::ask(&title, ""), cx, need);
    menu.answer(
        'o',
        "Cast nothing, and see what else can be done",
        Effect::open(without),
    )
}

//! The question that a need's catch puts, before any ritual is chosen for it.

use super::{day, door};
use crate::report::format::Piece;
use crate::report::percent;
use crate::report::solo::catch::terms;
use crate::rules::advice::suggestions::SURE_ENOUGH;
use crate::rules::core::words::{capital, listing, only_if, sentence};

use crate::report::solo::season::troubles;
use crate::rules::party::need::Need;
use crate::rules::solo::catch;
use crate::rules::solo::day::TROUBLES_A_LOSS;
use crate::rules::solo::errand::ErrandGoal;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;

pub fn ask(cx: &Context, need: &Need) -> Menu {
    let title = capital(&need.asker());
    let prospects = cx
        .audience
        .gm_only(catch::prospects(need, cx.party, cx.rules()));
    let mut menu = Menu::ask(&title, &need.catch);
    if let Some(own) = &prospects {
        let with = own.known.unwrap_or(
            "a new design with no extra gold or blood, learned if there is a day for it",
        );
        let loss = only_if(
            cx.party.season().is_some(),
            format!(" To fail is {}.", troubles(TROUBLES_A_LOSS)),
        );
        menu.page
            .add(Piece::Aside(format!("The odds are for {with}.{loss}")));
    }
    for (at, (own, goal)) in need.choices().enumerate() {
        let bar = need.bar_to(own, cx.party);
        let odds = match &prospects {
            Some(_) if own.betrays => String::new(),
            // Suggestions stop looking there, so a higher figure would be chance.
            Some(all) if all.known.is_none() && all.odds[at] >= SURE_ENOUGH => {
                format!("Your odds are {} or better.", percent(SURE_ENOUGH))
            }
            Some(all) => format!("Your odds are {}.", percent(all.odds[at])),
            None => String::new(),
        };
        let terms = terms(need, own);
        let words = [
            only_if(terms.is_empty(), "There are no strings."),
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
        &format!(
            "Cast nothing: turn them away, or try another way at {}%",
            ErrandGoal::for_need(need).percent()
        ),
        Effect::open(without),
    )
}

//! Asks how long everyone is to rest.

use crate::report::format::{Page, Piece};
use crate::report::solo::need;
use crate::rules::core::time::{DAY, span};
use crate::rules::core::words::count;
use crate::rules::party::health::Rest;
use crate::rules::settlement::activity::Downtime;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;
use crate::tui::state::question::Question;

pub fn menu(cx: &Context) -> Menu {
    let numbers = &cx.house.harm;

    let mut page = Page::default();
    page.text("Everyone rests, NPCs too, and the clock moves on.");
    let busy = cx.castings.busy(|_| true);
    if !busy.is_empty() {
        page.add(Piece::Warning(busy));
    }
    let night = Rest::Night.seconds(numbers);
    if let Some(first) = cx.party.needs.iter().min_by_key(|need| need.deadline) {
        let waiting = format!("{} has {}.", first.name, need::time_left(first, cx.clock()));
        page.add(if first.deadline < cx.clock().plus(night) {
            Piece::Warning(waiting)
        } else {
            Piece::Text(waiting)
        });
    }
    let in_bed = format!(
        "Days in bed, each worth {}",
        count(numbers.bed_rest_nights, "night")
    );
    Menu::showing("Rest", page)
        .answer(
            'n',
            &format!("A night, of {}", span(night)),
            Effect::Pass(Downtime::Rest(Rest::Night)),
        )
        .answer('d', &in_bed, Effect::ask(Question::DaysInBed))
        .answer(
            'w',
            "A week passes, with a night's sleep each night",
            Effect::Pass(Downtime::Wait { seconds: 7 * DAY }),
        )
}

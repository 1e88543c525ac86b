//! Moving and setting the campaign's clock.

use crate::rules::core::time::{HOUR, MINUTE, ROUND, span};
use crate::rules::core::words::Word;
use crate::rules::house::calendar::Occasion;
use crate::rules::settlement::activity::Downtime;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;
use crate::tui::state::question::Question;

pub fn menu(cx: &Context) -> Menu {
    let (now, calendar) = (cx.party.clock, &cx.house.calendar);
    let to = Effect::SetClock;
    let ask = Effect::ask(Question::Clock);
    let mut menu = Menu::ask(
        "The clock",
        format!(
            "It is {}. Whoever has had eight hours free has slept by dawn.",
            now.to_string().to_lowercase()
        ),
    )
    .answer('s', "Set the day and the time", ask)
    .answer('.', "A round", to(now.plus(ROUND)))
    .answer('m', "A minute", to(now.plus(MINUTE)))
    .answer('M', "Ten minutes", to(now.plus(10 * MINUTE)))
    .answer('h', "An hour", to(now.plus(HOUR)))
    .answer('d', "Until dawn", to(calendar.next_dawn(now)))
    .answer(
        'v',
        "Until dawn, and nobody sleeps",
        Effect::Pass(Downtime::Vigil {
            seconds: calendar.next_dawn(now).since(now),
        }),
    );
    let mut windows: Vec<_> = Occasion::ALL
        .iter()
        .map(|occasion| calendar.window(*occasion, now))
        .collect();
    windows.sort_by_key(|window| window.opens);
    for (window, key) in windows.into_iter().zip('1'..) {
        let label = match window.opens {
            Some(opens) => {
                format!(
                    "Until the {}: day {}, in {}",
                    window.occasion,
                    opens.day(),
                    span(opens.since(now))
                )
            }
            None => format!("It is the {} now", window.occasion),
        };
        menu = menu.answer(key, &label, to(window.opens.unwrap_or(now)));
    }
    menu
}

//! Moving and setting the campaign's clock.

use super::menu::Menu;
use super::prompt::Prompt;
use crate::rules::calendar::Occasion;
use crate::rules::time::{HOUR, MINUTE, Moment, ROUND, span};
use crate::rules::{Word, capital};
use crate::tui::app::App;
use crate::tui::effect::Then;

/// Time alone heals nothing: that takes a rest.
pub fn set(app: &mut App, to: Moment) {
    app.edit_party("time", Then::Nothing, |party| party.set_clock(to));
}

pub fn menu(app: &App) -> Menu {
    let (now, calendar) = (app.library.party.clock, &app.library.rules.calendar);
    let to = |moment: Moment| move |app: &mut App| set(app, moment);
    let ask = move |app: &mut App| {
        let amend = move |app: &mut App, typed: &str| {
            now.amended(typed).map(|to| set(app, to)).map_err(|why| capital(&why))
        };
        app.open(
            Prompt::new("Set the clock", "", amend).explained("Such as 21:40, or day 12, or day 12, 21:40."),
        );
    };
    let mut menu = Menu::ask(
        "The clock",
        format!(
            "It is {}. Waiting is not rest: that is on the Party screen.",
            now.to_string().to_lowercase()
        ),
    )
    .answer('s', "Set the day and the time", ask)
    .answer('.', "A round", to(now.plus(ROUND)))
    .answer('m', "A minute", to(now.plus(MINUTE)))
    .answer('M', "Ten minutes", to(now.plus(10 * MINUTE)))
    .answer('h', "An hour", to(now.plus(HOUR)))
    .answer('d', "Until dawn", to(calendar.next_dawn(now)));
    let mut windows: Vec<_> = Occasion::ALL.iter().map(|occasion| calendar.window(*occasion, now)).collect();
    windows.sort_by_key(|window| window.opens);
    for (window, key) in windows.into_iter().zip('1'..) {
        let label = match window.opens {
            Some(opens) => {
                format!("Until the {}: day {}, in {}", window.occasion, opens.day(), span(opens.since(now)))
            }
            None => format!("It is the {} now", window.occasion),
        };
        menu = menu.answer(key, &label, to(window.opens.unwrap_or(now)));
    }
    menu
}

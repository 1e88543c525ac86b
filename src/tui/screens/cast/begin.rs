//! Beginning a casting, or a series of them.

use super::{busy, settle, shown, time_taken};
use crate::library::Change;
use crate::library::journal::{Entry, Status};
use crate::report::Page;
use crate::rules::casting::Casting;
use crate::rules::circle::Lineup;
use crate::rules::deed::Deed;
use crate::rules::finding::{Problem, Warning};
use crate::rules::name;
use crate::rules::ritual::Ritual;
use crate::rules::series::{MAX_CASTINGS, Series, Until};
use crate::tui::app::App;
use crate::tui::dialogs::menu::Menu;
use crate::tui::dialogs::prompt::Prompt;
use crate::tui::effect::Then;
use crate::tui::screens::{Screen, party};
use crate::tui::widgets::rows::number_in;
use crate::tui::work::{Appraisal, Muster};

/// Asks once for a go-ahead where a rule is broken. A repeat has had that, and skips the Circle screen with
/// its warnings, so it asks only if someone is unfit or could die.
pub fn ask_to_begin(app: &mut App, ritual: Ritual, muster: Muster, series: Option<Until>, is_repeat: bool) {
    let mut findings = Appraisal::of(ritual.clone(), &muster, &app.library).assessment.findings;
    findings.problems.retain(|problem| !is_repeat || problem.code == Problem::Unfit);
    let deadly =
        is_repeat && series.is_none() && findings.warnings.iter().any(|w| w.code == Warning::CouldKill);
    if findings.problems.is_empty() && !deadly {
        return begin(app, &ritual, &muster, series);
    }
    let mut page = Page::default();
    page.findings(&findings);
    let go_ahead = move |app: &mut App| begin(app, &ritual, &muster, series);
    let menu = Menu::showing("Go ahead?", page);
    app.open(match deadly || findings.has(Problem::Unfit) {
        true => menu.answer('n', "Not now", |_| {}).answer('y', "Go ahead anyway", go_ahead),
        false => menu.answer('y', "Go ahead anyway", go_ahead).answer('n', "Not now", |_| {}),
    });
}

fn begin(app: &mut App, ritual: &Ritual, muster: &Muster, series: Option<Until>) {
    let (seed, party, lore) = (app.mint.seed(), &app.library.party, app.library.lore());
    let deed = match series {
        Some(until) => Series::cast(ritual, &muster.lineup, party, until, seed, lore).map(Deed::Series),
        None => Casting::begin(ritual, &muster.lineup, party, seed, lore).map(|casting| {
            let (on_clock, began) = (muster.on_clock.is_some(), muster.on_clock.unwrap_or(casting.began));
            Deed::Casting(Box::new(Casting { on_clock, began, ..casting }))
        }),
    };
    let deed = match deed {
        Ok(deed) => deed,
        Err(why) => return app.complain(why),
    };
    app.remember_circle(ritual.name(), &muster.lineup);
    if let Some(work) = app.works.last_mut().filter(|_| app.screen == Screen::Circle) {
        // These were for this casting alone.
        let muster = &mut work.draft.sketch.muster;
        (muster.lineup.standing, muster.lineup.distraction, muster.on_clock) = (None, 0, None);
    }
    app.go(Screen::Cast);
    match &deed {
        Deed::Casting(casting) => {
            let entry = Entry::new(app.mint.id(), casting.began, deed.clone());
            let busy =
                busy(app, |name| muster.lineup.leads(name) || name::listed(&muster.lineup.helpers, name));
            let then = if busy.is_empty() { Then::Nothing } else { Then::Say(busy) };
            app.step("start", Change::Keep(Box::new(entry)), then);
        }
        _ => party::record(app, "series", deed, Then::Nothing),
    }
}

pub fn ask_how_often(app: &mut App, go: fn(&mut App, Until)) {
    let times = move |app: &mut App| {
        app.open(Prompt::new("How many times?", "", move |app, typed| {
            number_in(typed, &(1..=MAX_CASTINGS as i32)).map(|times| go(app, Until::Times(times as usize)))
        }));
    };
    let dawn = app.library.rules.calendar.next_dawn(app.library.party.clock.plus(time_taken(app)));
    app.open(
        Menu::ask("Again and again", "The workbench rolls it all, and stops before one that could kill. It may still leave someone dying.")
            .answer('t', "A number of times", times)
            .answer('d', &format!("Until dawn, {}", dawn.to_string().to_lowercase()), move |app| {
                go(app, Until::Dawn)
            }),
    );
}

pub fn settle_and_repeat(app: &mut App, series: Option<Until>) {
    match shown(app).map(|entry| entry.status) {
        Some(Status::Settled) => again(app, series),
        _ => settle(app, Some(Then::Again(series))),
    }
}

/// Casts what was last settled once more, with the circle as it ended.
pub fn again(app: &mut App, series: Option<Until>) {
    let Some(casting) = app.stage.last.as_ref().and_then(|entry| entry.deed.castings().last()) else {
        return;
    };
    let lineup = Lineup { distraction: 0, ..casting.progress().plan.lineup };
    let muster =
        Muster { lineup, on_clock: casting.on_clock.then_some(app.library.party.clock), ..Muster::default() };
    match casting.ritual() {
        Ok(ritual) => ask_to_begin(app, ritual, muster, series, true),
        Err(why) => app.complain(why),
    }
}

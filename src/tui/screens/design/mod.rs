//! The designer: every line of a design as a row, with the DC and the odds beside it.

pub mod casting_rows;
mod rows;
mod word_rows;

use ratatui::layout::Rect;

use super::outlook::{Outlook, Stress};
use super::what_if::WhatIf;
use super::{Screen, circle, library};
use crate::library::Home;
use crate::report::layout::{Tone, cut};
use crate::report::stat_block::{self, Detail};
use crate::report::{Page, listing};
use crate::rules::finding::Problem;
use crate::rules::system::System;
use crate::rules::time::Moment;
use crate::rules::{Word, capital, join};
use crate::tui::app::App;
use crate::tui::dialogs::found::FoundForm;
use crate::tui::dialogs::menu::Menu;
use crate::tui::dialogs::pager::Pager;
use crate::tui::dialogs::picker::Picker;
use crate::tui::dialogs::{clock, tuner};
use crate::tui::effect::AfterSave;
use crate::tui::history::Way;
use crate::tui::keys::{Action, DESIGN, EVERYWHERE, Keymap};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::widgets::canvas::{Canvas, above, beside, padded};
use crate::tui::widgets::form::Formed;
use crate::tui::work::{Appraisal, Work};

pub struct DesignScreen;

impl Pane for DesignScreen {
    fn keymaps(&self, app: &App) -> Vec<&'static Keymap> {
        app.works
            .last()
            .map_or(vec![&EVERYWHERE], |work| work.design_form.keymaps(&[], &[&DESIGN, &EVERYWHERE]))
    }

    fn offer(&self, app: &App, action: Action) -> Offer {
        let Some(work) = app.works.last() else { return Offer::Yes };
        work.design_form.offer(action).unwrap_or_else(|| match action {
            Action::Save if !work.is_unsaved() => Offer::Quiet,
            Action::Tune | Action::Ledger if app.settings.secret => Offer::No,
            Action::Ledger if work.shows_ledger => Offer::called("odds"),
            _ => offer_on_work(app, work, action),
        })
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        // Undo has no use for the rows, which take a good part of a frame to make.
        let is_undo = matches!(cue, Cue::Do(Action::Undo | Action::Redo));
        let Some(work) = app.works.last_mut().filter(|_| !is_undo) else { return Flow::Pass };
        let was_editing = work.design_form.is_editing();
        let formed = {
            let appraisal = work.appraise(&app.library);
            let rows = rows::all(&work.draft.sketch, &appraisal, &app.library);
            if cue == Cue::Do(Action::NextFinding) {
                let flagged = |at: &usize| rows.list[*at].notes.iter().any(|note| note.0 != Tone::Quiet);
                let from = work.design_form.at(&rows);
                work.design_form.cursor.at =
                    (from + 1..rows.list.len()).chain(0..from).find(flagged).unwrap_or(from);
            }
            work.design_form.handle(cue, &rows, &work.draft.sketch, app.settings.secret)
        };
        let still_editing = work.design_form.is_editing();
        let action = match (formed, cue) {
            (Formed::Changed(sketch, what), _) => {
                // The cursor goes to a new adjustment's amount, ready for its number.
                let adjusted = sketch.design.adjustments.len() > work.draft.sketch.design.adjustments.len();
                work.design_form.cursor.at += usize::from(adjusted && was_editing);
                app.set_sketch(&what, Way::Do, sketch);
                None
            }
            (Formed::Pressed(action), _) | (Formed::Ignored, Cue::Do(action)) => Some(action),
            _ => None,
        };
        match action {
            None if cue == Cue::Do(Action::Save) && !still_editing => return Flow::Pass,
            None => {}
            Some(Action::PickSpell) => app.open(Picker::for_replacing(app)),
            Some(Action::PickSystem) => offer_systems(app),
            Some(Action::Tune) => tuner::open(app),
            Some(Action::Found) => app.open(FoundForm::new(app)),
            Some(Action::Editor) => app.save_work(AfterSave::Editor),
            Some(Action::Ledger) => app.works.iter_mut().for_each(|work| work.shows_ledger ^= true),
            Some(action) => return act_on_work(app, action),
        }
        Flow::Done
    }

    fn view(&self, app: &App, canvas: &mut Canvas, area: Rect) {
        let Some(work) = app.works.last() else { return nothing_open(canvas, area) };
        let form = &work.design_form;
        let (sketch, appraisal, rows) = work.as_typed(form, &app.library, rows::all);
        let appraisal = &appraisal;
        let (left, rest) = beside(area, if area.width < 120 { area.width * 13 / 20 } else { 64 });
        let inside = canvas.panel(left, &title(work));
        WhatIf::new(&sketch, appraisal, app).view(canvas, inside, form, &rows, 12);

        let (middle, right) = beside(rest, if rest.width < 70 { rest.width } else { 36 });
        let outlook =
            Outlook { appraisal, audience: app.audience(), lore: app.lore(), stress: Stress::Design };
        let tall = middle.height > 36 && right.is_empty();
        let (middle, under) = above(middle, if tall { middle.height - 15 } else { middle.height });
        let ledger = || {
            let mut page = stat_block::ledger(&appraisal.assessment.price);
            page.0.remove(0);
            page
        };
        if work.shows_ledger && !canvas.secret {
            canvas.page_panel(middle, &outlook.title(), &ledger());
        } else {
            outlook.view(canvas, middle);
        }
        if tall {
            canvas.page_panel(under, "Ledger", &if canvas.secret { Page::default() } else { ledger() });
        } else if !right.is_empty() {
            canvas.page_panel(right, "Stat block", &block(app, appraisal));
        }
        form.view_editor(canvas, area, &rows);
    }
}

fn title(work: &Work) -> String {
    let state = match work.draft.home {
        _ if work.is_unsaved() => "unsaved",
        Home::Starter => "starter",
        _ => "",
    };
    listing([&cut(work.ritual.name(), 34), state], " · ")
}

pub fn nothing_open(canvas: &mut Canvas, area: Rect) {
    let inside = canvas.panel(area, "Nothing is open");
    let lines = ["", "Press n to design something new,", "or / to find something in the library."];
    canvas.lines(padded(inside), lines.map(Into::into));
}

pub fn block(app: &App, Appraisal { ritual, circle, assessment }: &Appraisal) -> Page {
    stat_block::page(ritual, circle, assessment, app.audience(), Detail::Screen, app.lore())
}

/// When the sky will next be right for it, if it isn't now.
fn next_window(app: &App, work: &Work) -> Option<Moment> {
    let when = &work.ritual.design.limitations.when;
    app.library.rules.calendar.next_window(when, app.library.party.clock)?.opens
}

/// For the keys that the Design and Circle screens share.
pub fn offer_on_work(app: &App, work: &Work, action: Action) -> Offer {
    match action {
        Action::WaitForSky => {
            next_window(app, work).map_or(Offer::No, |day| Offer::As(format!("wait for day {}", day.day())))
        }
        Action::MakeRitual if work.ritual.system() != System::Weaving => Offer::No,
        Action::MakeRitual => {
            use Problem::{AbilityScore, ArtLevel, BeyondWeaving, NotThaumaturge, OffPath};
            let findings = work.appraise(&app.library).assessment.findings;
            let barred =
                [OffPath, BeyondWeaving, NotThaumaturge, ArtLevel, AbilityScore].map(|bar| findings.has(bar));
            if barred.contains(&true) { Offer::Yes } else { Offer::Quiet }
        }
        _ => Offer::Yes,
    }
}

pub fn act_on_work(app: &mut App, action: Action) -> Flow {
    let Some(work) = app.works.last() else { return Flow::Pass };
    let appraisal = work.appraise(&app.library);
    match action {
        Action::Read => app.open(Pager::new("Stat block", block(app, &appraisal))),
        Action::Copy => library::copy(app, &block(app, &appraisal)),
        Action::MakeRitual => switch_system(app, System::Ritual),
        Action::WaitForSky => next_window(app, work).into_iter().for_each(|opens| clock::set(app, opens)),
        Action::Standing => {
            let now = appraisal.assessment.price.standing.label(work.ritual.system());
            let standings = circle::rows::standings(&work.draft.sketch, &appraisal, &app.library);
            let at = standings.iter().position(|standing| standing.1 == now).unwrap_or(0);
            let (ruling, label) = standings[(at + 1) % standings.len()];
            app.edit_sketch("standing", |sketch| sketch.muster.lineup.standing = ruling);
            app.say(format!(
                "{}, {}.",
                capital(label),
                if ruling.is_some() { "by your ruling" } else { "with no ruling" }
            ));
        }
        Action::Cast => app.go(Screen::Circle),
        _ => return Flow::Pass,
    }
    Flow::Done
}

fn switch_system(app: &mut App, system: System) {
    let mut lost = Vec::new();
    app.edit_sketch("system", |sketch| {
        lost = sketch.design.switch_to(system);
        (sketch.muster.lineup.standing, sketch.muster.lineup.distraction) = (None, 0);
    });
    let lost =
        if lost.is_empty() { "Everything carried over.".into() } else { format!("It lost {}.", join(lost)) };
    app.say(format!("It is now a {}. {lost}", system.terms().noun));
}

fn offer_systems(app: &mut App) {
    let Some(work) = app.works.last() else { return };
    let mut menu = Menu::ask("Switch system", format!("It is a {} now.", work.ritual.system().terms().noun));
    for &system in System::ALL.iter().filter(|system| **system != work.ritual.system()) {
        let lost = work.draft.sketch.design.clone().switch_to(system);
        let lost = if lost.is_empty() { "keeps everything".into() } else { format!("loses {}", join(lost)) };
        let key = system.word().chars().next().unwrap_or_default();
        let label = format!("{}: {lost}", capital(system.terms().noun));
        menu = menu.answer(key, &label, move |app| switch_system(app, system));
    }
    app.open(menu);
}

//! The settings that are worth changing without an editor.

use ratatui::layout::Rect;

use crate::rules::house::HouseRules;
use crate::tui::keys::{self, DIALOG, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp, MachineOptions};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

#[derive(Clone, PartialEq)]
struct Choices {
    machine: MachineOptions,
    rules: HouseRules,
}

impl Choices {
    fn of(machine: MachineOptions, cx: &Context) -> Self {
        Self {
            machine,
            rules: cx.house.clone(),
        }
    }

    fn rows(&self) -> Rows<'static, Self> {
        let mut rows = Rows::of(self);
        rows.heading("On this machine");
        rows.tick("Secret mode", |c| &mut c.machine.secret)
            .help("Hides DCs, odds, GM notes, passes and misses. S does it anywhere.");
        rows.tick("ASCII only", |c| &mut c.machine.ascii)
            .help("For a terminal or a font that lacks box and block characters.");
        rows.tick("Use the mouse", |c| &mut c.machine.mouse)
            .help("While it is on, hold Shift to select text; Option or Fn on a Mac.");
        rows.heading("In this campaign's house rules");
        let risk = self.rules.solo.complication_percent;
        rows.number("Complications", 0..=100, |c| {
            &mut c.rules.solo.complication_percent
        })
        .stops(vec![0, 5, 10, 15, 25, 50, 75, 100], |c| {
            &mut c.rules.solo.complication_percent
        })
        .shown(if risk == 0 {
            "off".into()
        } else {
            format!("{risk}% risk")
        })
        .help("The chance that something turns up between checks. The workbench's own rule.");
        rows.number("Days in a moon", 2..=10_000, |c| {
            &mut c.rules.calendar.moon_days
        })
        .help("From new moon to new moon. It is full halfway.");
        rows.number("  Already gone", 0..=10_000, |c| {
            &mut c.rules.calendar.moon_offset
        })
        .help("Days since the new moon, on the eve of day 1.");
        rows.number("Days in a year", 4..=100_000, |c| {
            &mut c.rules.calendar.year_days
        })
        .help("From one winter solstice to the next.");
        rows.number("  Already gone", 0..=100_000, |c| {
            &mut c.rules.calendar.year_offset
        })
        .help("Days since the winter solstice, on the eve of day 1.");
        rows.number("Hour of dawn", 0..=23, |c| &mut c.rules.calendar.dawn_hour)
            .help("When a night's work ends.");
        rows.tick("Hide all the starters", |c| &mut c.rules.hide_starters)
            .help("Leaves only your own in the library.");
        if !self.rules.hidden_starters.is_empty() {
            rows.toggle("Bring back the deleted starters", false, |c, _| {
                c.rules.hidden_starters.clear()
            })
            .help(self.rules.hidden_starters.join(", "));
        }
        rows
    }
}

/// The Options dialog.
pub struct Options {
    form: Form,
    machine: MachineOptions,
}

impl Options {
    pub fn new(machine: MachineOptions) -> Self {
        Self {
            form: Form::default(),
            machine,
        }
    }
}

impl Pane for Options {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability(action).unwrap_or(Availability::Yes)
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        let now = Choices::of(self.machine, cx);
        match self.form.handle(intent, &now.rows(), &now, false) {
            FormEvent::Changed(next, what) => {
                self.machine = next.machine;
                Reply::Stay(Effect::all([
                    Effect::SetOptions(next.machine),
                    cx.edit_house_rules(&what, FollowUp::Nothing, |rules| *rules = next.rules),
                ]))
            }
            event => Reply::to_form(&event, intent),
        }
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let rows = Choices::of(self.machine, cx).rows();
        self.form
            .view_in_popup(surface, area, "Options", &rows, (50, rows.list.len()), 18);
    }
}

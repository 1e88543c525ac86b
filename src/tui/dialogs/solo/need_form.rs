//! A need written by hand.

use ratatui::layout::Rect;

use super::door;
use crate::rules::core::limits::{MAX_GP, MAX_LEVEL, MAX_SMALL};
use crate::rules::core::time::{DAY, HOUR, Moment};
use crate::rules::party::need::Need;
use crate::rules::solo::scene::Visit;
use crate::rules::spell::kind::EffectKind;
use crate::tui::keys::{self, DIALOG, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::form::{Form, FormEvent};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::rows::Rows;
use crate::tui::widgets::surface::Surface;

/// The need as it is being written.
pub struct NeedForm {
    form: Form,
    need: Need,
    now: Moment,
}

impl NeedForm {
    pub fn new(cx: &Context) -> Self {
        let need = Need::plain("A stranger", EffectKind::Healing, cx.clock().plus(3 * DAY));
        Self {
            form: Form::default(),
            need,
            now: cx.clock(),
        }
    }

    fn rows(&self) -> Rows<'static, Need> {
        let (mut rows, now) = (Rows::of(&self.need), self.now);
        rows.required("Who", |need| &mut need.name)
            .help("Their name, which is also the casting's target.");
        rows.text("What is wrong", |need| &mut need.text)
            .prose()
            .help("In your own words.");
        rows.word("It takes", |need| &mut need.kind)
            .help("Any ritual that is good for this kind of thing meets it.");
        rows.number("Of level", 0..=MAX_LEVEL, |need| &mut need.level)
            .help("The lowest level of ritual that will do.");
        let left = self.need.deadline.since(now);
        let (days, hours) = ((left / DAY) as i32, (left % DAY / HOUR) as i32);
        let due =
            move |days: i32, hours: i32| now.plus(i64::from(days) * DAY + i64::from(hours) * HOUR);
        let help = format!(
            "The casting must end by {}.",
            self.need.deadline.to_string().to_lowercase()
        );
        rows.counter("Days left", days, 0..=MAX_SMALL, move |need, days| {
            need.deadline = due(days, hours)
        })
        .help(&help);
        rows.counter("  And hours", hours, 0..=23, move |need, hours| {
            need.deadline = due(days, hours)
        })
        .help(&help);
        rows.number("Offers, in gp", 0..=MAX_GP, |need| &mut need.gp)
            .help("It goes into the purse when the need is met.");
        rows.text("If not", |need| &mut need.missed)
            .help("What follows if it is not met.");
        rows.button("Let them in", Action::Begin)
            .help("They wait on the Solo screen, and the clock holds them to the deadline.");
        rows
    }
}

impl Pane for NeedForm {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        keys::for_form(&self.form, &[], &[&DIALOG])
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        self.form.availability_in_short_form(action, "")
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match self.form.handle(intent, &self.rows(), &self.need, false) {
            FormEvent::Changed(need, _) => self.need = need,
            FormEvent::Pressed(_) => {
                let need = self.need.clone();
                return Reply::Close(door::admit(
                    cx,
                    Visit {
                        need: Box::new(need),
                        draw: None,
                        mark: String::new(),
                    },
                ));
            }
            event => return Reply::to_form(&event, intent),
        }
        Reply::HANDLED
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        let rows = self.rows();
        self.form.view_in_popup(
            surface,
            area,
            "A need of your own",
            &rows,
            (64, rows.list.len()),
            14,
        );
    }
}

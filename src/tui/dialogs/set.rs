//! Shows what a set would bring, and asks what to do about each ritual that differs.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use crate::library::Change;
use crate::library::set::{Arrival, Keep};
use crate::report::format::Page;
use crate::report::format::text::pad;
use crate::report::ritual::set::{self, SetSummary};
use crate::tui::keys::{Keymap, LISTS, SET};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{ACCENT, GOOD, QUIET, Surface};

/// The set's rituals: first those that differ, then the new ones, then the rest.
pub struct SetDialog {
    arrivals: Vec<Arrival>,
    counts: String,
    cursor: Cursor,
}

impl SetDialog {
    pub fn new(mut arrivals: Vec<Arrival>) -> Self {
        arrivals.sort_by_cached_key(|own| (!own.differs(), own.mine.is_some()));
        // Until the user says otherwise, nothing of either side's is lost.
        arrivals.iter_mut().for_each(|own| own.keep = Keep::Both);
        Self {
            counts: SetSummary::of(&arrivals).counts(),
            arrivals,
            cursor: Cursor::default(),
        }
    }

    fn detail(&self, cx: &Context) -> Page {
        match self.arrivals.get(self.cursor.at) {
            Some(arrival) if arrival.differs() && !cx.is_secret() => {
                set::differences(arrival, cx.rules())
            }
            Some(arrival) => {
                crate::report::ritual::handout::page(&arrival.theirs, cx.audience, cx.rules())
            }
            None => Page::default(),
        }
    }
}

impl Pane for SetDialog {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&SET, &LISTS]
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        Availability::when(
            !matches!(action, Action::Left | Action::Right | Action::MarkAll)
                || self
                    .arrivals
                    .get(self.cursor.at)
                    .is_some_and(Arrival::differs),
        )
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        const CHOICES: [Keep; 3] = [Keep::Mine, Keep::Both, Keep::Theirs];
        let keep = self
            .arrivals
            .get(self.cursor.at)
            .map_or(Keep::Both, |own| own.keep);
        let place = CHOICES.iter().position(|own| *own == keep).unwrap_or(0);
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::Accept) => {
                return Reply::Close(Effect::write(
                    "import",
                    Change::ImportSet(std::mem::take(&mut self.arrivals)),
                    FollowUp::Say("The set is imported. One u takes all of it back.".into()),
                ));
            }
            Intent::Do(Action::Read) => {
                return Reply::Stay(Effect::read("Import", self.detail(cx)));
            }
            Intent::Do(Action::Left) => {
                self.arrivals[self.cursor.at].keep = CHOICES[(place + 2) % 3]
            }
            Intent::Do(Action::Right) => {
                self.arrivals[self.cursor.at].keep = CHOICES[(place + 1) % 3]
            }
            Intent::Do(Action::MarkAll) => self.arrivals.iter_mut().for_each(|own| own.keep = keep),
            Intent::Do(action) => drop(self.cursor.act(action, self.arrivals.len())),
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        surface.clear(area);
        let [top, bottom] = Layout::vertical([
            Length(
                (self.arrivals.len() as u16)
                    .saturating_add(2)
                    .min(area.height * 2 / 5),
            ),
            Fill(1),
        ])
        .areas(area);
        let list = surface.panel(top, &format!("Import a set: {}", self.counts));
        self.cursor.view(surface, list, self.arrivals.len(), |at| {
            let arrival = &self.arrivals[at];
            let state = match arrival.mine {
                None => Span::styled("new", GOOD),
                Some(_) if arrival.differs() => Span::styled(
                    format!("different: ‹ {} ›", set::choice(arrival.keep)),
                    ACCENT,
                ),
                Some(_) => Span::styled("the same", QUIET),
            };
            vec![
                format!(" {} ", pad(arrival.theirs.name(), 40)).into(),
                state,
            ]
            .into()
        });
        surface.page_panel(bottom, "", &self.detail(cx));
        surface.explain("Nothing is written yet. One of yours that is replaced goes to the trash.");
    }
}

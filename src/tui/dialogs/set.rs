//! Shows what a set would bring, and asks what to do about each ritual that differs.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use crate::library::Change;
use crate::library::set::{Arrival, Keep, Set};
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
    cautions: Page,
    /// Each ritual by its place, and under one that is chosen key by key, each key and its words.
    rows: Vec<(usize, Option<(String, String)>)>,
    cursor: Cursor,
}

impl SetDialog {
    pub fn new(set: Set) -> Self {
        let (cautions, mut arrivals) = (set::cautions(&set), set.arrivals);
        arrivals.sort_by_cached_key(|own| (!own.differs(), own.mine.is_some()));
        // Until the user says otherwise, nothing of either side's is lost.
        arrivals.iter_mut().for_each(|own| own.keep = Keep::Both);
        Self {
            counts: SetSummary::of(&arrivals).counts(),
            rows: (0..arrivals.len()).map(|at| (at, None)).collect(),
            arrivals,
            cautions,
            cursor: Cursor::default(),
        }
    }

    fn highlighted(&self) -> Option<&Arrival> {
        self.arrivals.get(self.rows.get(self.cursor.at)?.0)
    }

    /// Steps through the choices for a ritual, or changes sides on one of its keys.
    fn choose(&mut self, cx: &Context, by: usize) {
        const CHOICES: [Keep; 4] = [Keep::Mine, Keep::Both, Keep::Theirs, Keep::ByKey];
        let Some((at, key)) = self.rows.get(self.cursor.at).cloned() else {
            return;
        };
        let arrival = &mut self.arrivals[at];
        match key {
            Some((key, _)) if arrival.taken.remove(&key) => {}
            Some((key, _)) => drop(arrival.taken.insert(key)),
            None => {
                arrival.keep = CHOICES[(CHOICES
                    .iter()
                    .position(|own| *own == arrival.keep)
                    .unwrap_or(0)
                    + by)
                    % 4]
            }
        }
        self.list(cx);
    }

    fn list(&mut self, cx: &Context) {
        self.rows.clear();
        for (at, arrival) in self.arrivals.iter().enumerate() {
            self.rows.push((at, None));
            if arrival.keep == Keep::ByKey && !cx.is_secret() {
                self.rows.extend(
                    set::keys(arrival, cx.rules())
                        .into_iter()
                        .map(|key| (at, Some(key))),
                );
            }
        }
    }

    fn detail(&self, cx: &Context) -> Page {
        let mut page = self.cautions.clone();
        page.append(match self.highlighted() {
            Some(arrival) if arrival.differs() && !cx.is_secret() => {
                set::differences(arrival, cx.rules())
            }
            Some(arrival) => {
                crate::report::ritual::handout::page(&arrival.theirs, cx.audience, cx.rules())
            }
            None => Page::default(),
        });
        page
    }
}

impl Pane for SetDialog {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&SET, &LISTS]
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        Availability::when(
            !matches!(action, Action::Left | Action::Right | Action::MarkAll)
                || self.highlighted().is_some_and(Arrival::differs),
        )
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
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
            Intent::Do(Action::Left) => self.choose(cx, 3),
            Intent::Do(Action::Right) => self.choose(cx, 1),
            Intent::Do(Action::MarkAll) if let Some(model) = self.highlighted().cloned() => {
                for arrival in &mut self.arrivals {
                    (arrival.keep, arrival.taken) = (model.keep, model.taken.clone());
                }
                self.cursor.at = 0;
                self.list(cx);
            }
            Intent::Do(action) => drop(self.cursor.act(action, self.rows.len())),
            _ => {}
        }
        Reply::HANDLED
    }

    fn view(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        surface.clear(area);
        let [top, bottom] = Layout::vertical([
            Length(
                (self.rows.len() as u16)
                    .saturating_add(2)
                    .min(area.height * 2 / 5),
            ),
            Fill(1),
        ])
        .areas(area);
        let list = surface.panel(top, &format!("Import a set: {}", self.counts));
        self.cursor.view(surface, list, self.rows.len(), |row| {
            let arrival = &self.arrivals[self.rows[row].0];
            if let Some((key, words)) = &self.rows[row].1 {
                let side = if arrival.taken.contains(key) {
                    "‹ theirs ›"
                } else {
                    "‹ mine ›"
                };
                return vec![
                    format!("   {} ", pad(&words.replace('\n', " "), 58)).into(),
                    Span::styled(side, ACCENT),
                ]
                .into();
            }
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

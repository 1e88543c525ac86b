//! The footer's one line of keys, and the list of every command that works now.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::report::format::text::cut;
use crate::rules::systems::profile::Part;
use crate::tui::chrome::Window;
use crate::tui::keys::Binding;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Command;
use crate::tui::widgets::input::{Action, Availability, Click, Hotspot, Key};
use crate::tui::widgets::lines::Lines;
use crate::tui::widgets::surface::ACCENT;
use crate::tui::widgets::wording::worded;

/// The footer names no more keys than this, however wide it is.
const MOST_TIPS: usize = 7;

/// The bindings that work now, each with what the footer calls it. A key goes to the first that has it.
fn working(window: &Window, cx: &Context) -> Vec<(&'static Binding, String)> {
    let (mut working, mut taken): (Vec<(&Binding, String)>, Vec<Key>) = (Vec::new(), Vec::new());
    let (pane, system) = (window.pane(), window.system(cx));
    for binding in pane
        .keymaps(cx)
        .into_iter()
        .flat_map(|keymap| keymap.bindings)
    {
        let is_shadowed = binding.keys.first().is_some_and(|key| taken.contains(key));
        let label = match pane.availability(cx, binding.action) {
            Availability::No => continue,
            _ if is_shadowed || !cx.allows(binding.action) => continue,
            Availability::Quiet => String::new(),
            Availability::Yes => worded(binding.label, system),
            Availability::As(label) => label,
        };
        taken.extend(binding.keys);
        working.push((binding, label));
    }
    working
}

/// Every command that can be run from the list. Moving about is left out.
pub fn commands(window: &Window, cx: &Context) -> Vec<Command> {
    use Action::{Digits, Down, First, Help, Last, Left, PageDown, PageUp, Right, Up};
    let system = window.system(cx);
    let mut bindings: Vec<&Binding> = working(window, cx).into_iter().map(|own| own.0).collect();
    bindings.retain(|own| {
        !own.help.is_empty()
            && !matches!(
                own.action,
                Digits | Help | Up | Down | Left | Right | PageUp | PageDown | First | Last
            )
            && (system.has(Part::Spell) || !own.action.is_magic())
    });
    // The screen's own come before those of its rows.
    bindings.sort_by_key(|own| {
        !window
            .screen
            .keymap()
            .bindings
            .as_ptr_range()
            .contains(&std::ptr::from_ref(*own))
    });
    let command = |own: &Binding| Command {
        action: own.action,
        key: own.keys.first().map(Key::to_string).unwrap_or_default(),
        help: worded(own.help, system),
    };
    bindings.into_iter().map(command).collect()
}

/// One key, and what the footer calls it.
struct Tip {
    action: Action,
    key: Option<Key>,
    keys: String,
    label: String,
}

impl Tip {
    fn width(&self) -> u16 {
        (self.keys.width() + 1 + self.label.width()) as u16
    }
}

/// The few keys that matter most here.
pub struct Footer(Vec<Tip>);

impl Footer {
    /// `undo` is what `u` would take back.
    pub fn of(window: &Window, cx: &Context, undo: Option<&str>, width: u16) -> Self {
        let mut tips = Vec::new();
        for (binding, mut label) in working(window, cx) {
            if binding.action == Action::Undo {
                label = undo
                    .map(|what| cut(&format!("undo {what}"), 18))
                    .unwrap_or_default();
            }
            if !label.is_empty() && !binding.caption().is_empty() {
                tips.push(Tip {
                    action: binding.action,
                    key: binding.keys.first().copied(),
                    keys: binding.caption(),
                    label,
                });
            }
        }
        // The last give way first, and the ways out always stay.
        let is_spare =
            |tip: &Tip| !matches!(tip.action, Action::Undo | Action::Help | Action::Back);
        while (tips.len() > MOST_TIPS
            || tips.iter().map(|tip| tip.width() + 2).sum::<u16>() > width + 1)
            && let Some(at) = tips.iter().rposition(is_spare)
        {
            tips.remove(at);
        }
        Self(tips)
    }

    fn places(&self, area: Rect) -> Rc<[Rect]> {
        let [_, area] = Layout::horizontal([Length(1), Fill(1)]).areas(area);
        Layout::horizontal(self.0.iter().map(|tip| Length(tip.width())))
            .spacing(2)
            .split(area)
    }

    pub fn hotspots(&self, area: Rect) -> Vec<Hotspot> {
        let hotspot = |(tip, place): (&Tip, &Rect)| {
            Some(Hotspot {
                place: *place,
                click: Click::Keys {
                    rows: 0,
                    then: Some(tip.key?),
                },
            })
        };
        self.0
            .iter()
            .zip(self.places(area).iter())
            .filter_map(hotspot)
            .collect()
    }
}

impl Widget for Footer {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let places = self.places(area);
        for (tip, place) in self.0.into_iter().zip(places.iter()) {
            Lines(vec![
                vec![
                    Span::styled(tip.keys + " ", ACCENT.bold()),
                    tip.label.into(),
                ]
                .into(),
            ])
            .render(*place, buffer);
        }
    }
}

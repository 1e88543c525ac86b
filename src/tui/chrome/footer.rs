//! The keys that work now.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Window;
use crate::report::format::text::cut;
use crate::tui::state::context::Context;
use crate::tui::widgets::input::{Action, Availability, Click, Hotspot, Key};
use crate::tui::widgets::surface::{ACCENT, Surface};
use crate::tui::widgets::wording::worded;

/// One key, and what the footer calls it.
pub struct Tip {
    action: Action,
    key: Option<Key>,
    keys: String,
    label: String,
}

fn tips(window: &Window, cx: &Context, undo: Option<&str>) -> Vec<Tip> {
    let (mut tips, mut taken) = (Vec::new(), Vec::new());
    let (pane, system) = (window.pane(), window.system(cx));
    for binding in pane
        .keymaps(cx)
        .into_iter()
        .flat_map(|keymap| keymap.bindings)
    {
        let availability = pane.availability(cx, binding.action);
        let shadowed = binding.keys.first().is_some_and(|key| taken.contains(key));
        if availability == Availability::No || shadowed {
            continue;
        }
        taken.extend(binding.keys);
        let label = match (binding.action, availability) {
            (Action::Undo, Availability::Yes) => undo
                .map(|what| cut(&format!("undo {what}"), 18))
                .unwrap_or_default(),
            (_, Availability::Yes) => worded(binding.label, system),
            (_, Availability::As(label)) => label,
            _ => String::new(),
        };
        if !label.is_empty() {
            tips.push(Tip {
                action: binding.action,
                key: binding.keys.first().copied(),
                keys: binding.caption(),
                label,
            });
        }
    }
    tips
}

/// Takes tips off the end until the rest fit, and gives them in their order. The ways out always stay.
fn trim(tips: &mut Vec<Tip>, width: usize) -> Vec<Tip> {
    let room = |tip: &Tip| tip.keys.width() + tip.label.width() + 3;
    let spare = |tip: &Tip| {
        !matches!(
            tip.action,
            Action::Undo | Action::Help | Action::Quit | Action::Back
        )
    };
    let (mut used, mut left_over) = (tips.iter().map(room).sum::<usize>(), Vec::new());
    while used > width + 1
        && let Some(at) = tips.iter().rposition(spare)
    {
        used -= room(&tips[at]);
        left_over.insert(0, tips.remove(at));
    }
    left_over
}

pub fn draw(surface: &mut Surface, area: Rect, row: u16, tips: Vec<Tip>) {
    let mut line = Line::default();
    for (at, tip) in tips.into_iter().enumerate() {
        let (gap, from) = (if at == 0 { " " } else { "  " }, line.width());
        line.push_span(Span::styled(format!("{gap}{} ", tip.keys), ACCENT.bold()));
        line.push_span(tip.label);
        let place = Rect::new(
            area.x + from as u16,
            area.y + row,
            (line.width() - from) as u16,
            1,
        );
        surface.hotspots.extend(tip.key.map(|key| Hotspot {
            place,
            click: Click::Keys {
                rows: 0,
                then: Some(key),
            },
        }));
    }
    surface.put(area, row.into(), line);
}

/// The footer, and a line of the keys that it has no room for.
pub fn footer(
    window: &Window,
    cx: &Context,
    undo: Option<&str>,
    width: usize,
) -> (Vec<Tip>, Vec<Tip>) {
    let mut first = tips(window, cx, undo);
    let mut second = trim(&mut first, width);
    trim(&mut second, width);
    (first, second)
}

/// Every key that works now, in a few words each.
pub fn all(window: &Window, cx: &Context) -> Vec<String> {
    tips(window, cx, None)
        .into_iter()
        .map(|tip| format!("{} {}", tip.keys, tip.label).replace(' ', "\u{a0}"))
        .collect()
}

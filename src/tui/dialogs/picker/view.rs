//! Draws the picker: its filters, its list and the highlighted spell.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders};

use super::{Focus, Picker, PickerRow};
use crate::report::format::text::{cut, pad};
use crate::report::format::{Page, Piece};
use crate::report::ritual::spell;
use crate::report::solo::need;
use crate::rules::core::words::{count, listing};
use crate::rules::systems::profile::Part;
use crate::tui::state::context::Context;
use crate::tui::widgets::surface::{ACCENT, QUIET, STRONG, Surface, lines_of, padded};

impl Picker {
    fn filters(&self) -> Line<'static> {
        let filter = |focus: Focus| {
            let (label, value) = match focus {
                Focus::System => ("", self.system.to_string()),
                Focus::School => ("school ", self.school.unwrap_or("any").to_lowercase()),
                Focus::Class => ("class ", self.class.unwrap_or("any").to_owned()),
                _ => (
                    "level ",
                    self.level.map_or("any".into(), |level| level.to_string()),
                ),
            };
            let value = if focus == self.focus {
                Span::styled(format!("‹ {value} ›"), STRONG.reversed())
            } else {
                Span::raw(format!("  {value}  "))
            };
            [Span::styled(format!(" {}", label.trim()), QUIET), value]
        };
        self.fields().into_iter().skip(1).flat_map(filter).collect()
    }

    fn preview(&self, cx: &Context) -> Page {
        let Some(spell) = self.spell(cx) else {
            return Page(vec![Piece::Text(match self.shown.get(self.cursor.at) {
                Some(PickerRow::Feat) => "A great feat of skill or labour. Describe it, and give it a level.".into(),
                _ => "Anything that the catalogue lacks. Name it and give it a level, then whatever else is known.".into(),
            })]);
        };
        let mut page = spell::page(spell);
        if spell.level_choices().len() > 1 {
            page.0.insert(
                2,
                Piece::Fact(
                    "Take it at".into(),
                    format!("‹ level {} ›", self.level_of(spell)),
                ),
            );
        }
        page
    }

    pub(super) fn draw(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let terms = self.system.terms();
        let title = if self.replacing {
            "Another spell".into()
        } else if let Some(need) = &self.need {
            format!(
                "For {}: {}",
                need.name,
                listing([need::demand(need), need::reach(need)], ", ")
            )
        } else {
            format!(
                "A new {}: type its {}, or what it should do",
                terms.noun, terms.spell
            )
        };
        let inside = surface.popup(area, 110, 34, &title);
        let [search, filters, body] =
            Layout::vertical([Length(1), Length(2), Fill(1)]).areas(inside);
        self.field.view_after(" /", surface, search);
        surface.render(
            Block::new().borders(Borders::BOTTOM).border_style(QUIET),
            filters,
        );
        surface.put(filters, 0, self.filters());
        let [list, side] = Layout::horizontal([Length(body.width * 10 / 21), Fill(1)]).areas(body);
        self.cursor.view(surface, list, self.shown.len(), |at| {
            match &self.shown[at] {
                PickerRow::Spell(at) => cx.spells.all().get(*at).map_or(Line::default(), |spell| {
                    let origin = cut(spell.origin.as_deref().unwrap_or_default(), 10);
                    let tail = format!(
                        " {origin} {} {} ",
                        pad(&spell.plain_school().chars().take(4).collect::<String>(), 4),
                        self.listed_level(spell)
                    );
                    let name = pad(
                        &spell.name,
                        usize::from(list.width).saturating_sub(Span::raw(&tail).width() + 2),
                    );
                    vec![format!(" {name}").into(), Span::styled(tail, QUIET)].into()
                }),
                PickerRow::OwnEffect => Span::styled(" An effect of my own…", ACCENT).into(),
                PickerRow::Feat => Span::styled(" A mundane work…", ACCENT).into(),
            }
        });
        surface.lines(
            padded(side),
            lines_of(&self.preview(cx), padded(side).width),
        );
        if self.system.has(Part::Spell) {
            surface.caption(
                inside,
                &count(
                    self.shown
                        .iter()
                        .filter(|c| matches!(c, PickerRow::Spell(_)))
                        .count() as i64,
                    "spell",
                ),
            );
        }
    }
}

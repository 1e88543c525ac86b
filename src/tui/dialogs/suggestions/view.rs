//! Draws the suggested ways, and says what their odds take for granted.

use super::SuggestionList;
use crate::report::format::text::wrap;
use crate::report::format::{Page, Piece};
use crate::report::ritual::method::time_words;
use crate::report::ritual::suggestions as worded;
use crate::report::{gold, percent};
use crate::rules::advice::way::Way;
use crate::rules::core::rule_note::{Problem, Topic, Warning};
use crate::rules::core::time::DAY;
use crate::rules::core::words::listing;
use crate::rules::core::words::{count, only_if, signed};
use crate::rules::design::ritual::Ritual;
use crate::rules::party::character::Character;
use crate::rules::party::lineup::Lineup;
use crate::rules::party::standing::Standing;
use crate::rules::solo::blood;
use crate::tui::state::context::Context;
use crate::tui::state::open_design::OpenDesign;
use crate::tui::state::priced::PricedDesign;
use crate::tui::widgets::input::Key;
use crate::tui::widgets::surface::{ACCENT, STRONG, Surface, lines_of, padded};
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

const WIDTH: u16 = 78;

/// What its toll brings in a season.
fn troubles(way: &Way, cx: &Context) -> usize {
    blood::troubles_for(way.lineup.commission.as_ref(), &way.design.toll, cx.house)
}

impl SuggestionList {
    fn notes(&self, cx: &Context, open: &OpenDesign) -> Page {
        let lacks = self.found.unaffordable.iter();
        let mut page = Page(
            lacks
                .map(|price| Piece::Warning(worded::unaffordable(*price, &open.ritual.design)))
                .collect(),
        );
        let (mut setup, first) = (open.draft.copy.setup.clone(), self.found.ways.first());
        let mut ritual = open.ritual.clone();
        if let Some(way) = first {
            ritual = Ritual::resolve(way.design.clone(), cx.spells).unwrap_or(ritual);
            setup.lineup = Lineup {
                standing: setup.lineup.standing,
                ..way.lineup.clone()
            };
        }
        let today = PricedDesign::of(ritual, &setup, cx);
        let notes = &today.assessment.rule_notes;
        // No way mends these, so each would be cast against the rules.
        let problems = notes.problems.iter().filter(|note| {
            first.is_some()
                && (note.code != Problem::NeedUnmet
                    || note
                        .topics
                        .iter()
                        .any(|own| matches!(own, Topic::Printed | Topic::Spell | Topic::Level)))
        });
        page.0.splice(
            ..0,
            problems
                .take(2)
                .map(|note| Piece::Problem(note.message.clone())),
        );
        for note in &notes.warnings {
            if matches!(note.code, Warning::WrongTime | Warning::DeadTooLong) {
                page.add(Piece::Warning(note.message.clone()));
            }
        }
        let differs = only_if(
            self.found.ways.len() > 1,
            "Each later way says only how it differs from the first.",
        );
        page.text(listing([differs, self.whose_odds(&today, cx)], " "));
        page
    }

    /// What the odds take for granted. `today` is the first way, by the leader's sheet.
    fn whose_odds(&self, today: &PricedDesign, cx: &Context) -> String {
        let Some(Character { name, .. }) = today.circle.leader_sheet() else {
            let bonus = today.circle.leader.map_or(cx.nameless_bonus, |leader| {
                leader.bonus("", &cx.house.harm).value
            });
            return format!(
                "These odds are for a leader with a bonus of {}. The Leader row changes that.",
                signed(bonus)
            );
        };
        let (first, as_it_is) = (
            self.found.ways.first(),
            today.assessment.odds.map_or(0.0, |odds| odds.success),
        );
        match (today.strict_need, first.map(|way| way.lineup.standing)) {
            _ if self.assumes_mastery && first.is_some_and(|way| way.success > as_it_is) => {
                format!(
                    "These odds are for when {name} has {} it. As it is, the first way has {}. Press s to go by the sheet.",
                    if today.ritual.system().can_be_mastered() {
                        Standing::Mastered
                    } else {
                        Standing::Learned
                    },
                    percent(as_it_is)
                )
            }
            _ if self.assumes_mastery => String::new(),
            (Some(_), None) => "No way would meet the need with this spell. Try another.".into(),
            (Some(_), Some(Some(Standing::Learned | Standing::Mastered))) => {
                format!("These odds come after {name} has spent a day learning it.")
            }
            (Some(_), Some(Some(Standing::Faked))) => {
                format!("{name} can't learn it in time, which makes it harder.")
            }
            (None, _) if self.is_unlearned => format!(
                "{name} has never learned this, which makes it harder.{}",
                only_if(
                    !cx.party.is_solo(),
                    " Press s to see the odds once it is mastered."
                )
            ),
            _ => String::new(),
        }
    }

    pub(super) fn draw(&self, cx: &Context, surface: &mut Surface, area: Rect) {
        let Some(open) = cx.design else {
            return;
        };
        let mut items = Vec::new();
        for (way, number) in self.found.ways.iter().zip(1..) {
            let (casting, own) = (&way.design.casting, &open.ritual.design.casting);
            let gp = casting.materials_gp
                + way.wages
                + if casting.focus_gp > own.focus_gp {
                    casting.focus_gp
                } else {
                    0
                };
            let troubles = troubles(way, cx);
            let figures = format!(
                "{:<20}{:>4}   DC {:<5}{:<13}{}",
                worded::name(way),
                percent(way.success),
                way.dc,
                if way.wait > 0 {
                    format!("in {}", count((way.wait + DAY - 1) / DAY, "day"))
                } else {
                    time_words(way.seconds)
                },
                listing(
                    [
                        only_if(gp > 0, gold(gp)),
                        only_if(troubles > 0, count(troubles as i64, "trouble")),
                        // There is no room for all three, and the story says it too.
                        only_if(
                            way.pays_as_broad && (gp == 0 || troubles == 0),
                            "wins goodwill"
                        )
                    ],
                    ", "
                )
            );
            let mut lines = vec![Line::from(vec![
                Span::styled(format!("  {number}  "), ACCENT.bold()),
                Span::styled(figures, STRONG),
            ])];
            lines.extend(
                wrap(
                    &worded::story(way, &self.found.ways[0], &open.ritual, cx.party, cx.rules()),
                    usize::from(WIDTH) - 6,
                )
                .into_iter()
                .map(|line| Line::from(format!("     {line}"))),
            );
            lines.extend((self.found.ways.len() < 4).then(Line::default));
            items.push(lines);
        }
        let notes = lines_of(&self.notes(cx, open), WIDTH - 2);
        let heights: Vec<_> = items.iter().chain([&notes]).map(Vec::len).collect();
        surface.clear(area);
        let inside = surface.popup(
            area,
            WIDTH,
            heights.iter().sum(),
            &worded::title(&self.found, &open.ritual, cx.party, cx.rules()),
        );
        let places =
            Layout::vertical(heights.iter().map(|height| Length(*height as u16))).split(inside);
        surface.lines(padded(places[items.len()]), notes);
        for (at, lines) in items.into_iter().enumerate() {
            surface.lines(places[at], lines);
            surface.clickable(
                places[at],
                0,
                at as isize - self.cursor.at as isize,
                (at == self.cursor.at).then_some(Key::Enter),
            );
        }
        surface.highlight(places[self.cursor.at], 0);
    }
}

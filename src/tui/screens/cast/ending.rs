//! The end of a casting: what to read aloud, and under it everything that Enter will change.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::{CastScreen, InPlay};
use crate::library::journal::{Entry, Status};
use crate::report::format::text::{Tone, pad, wrap};
use crate::report::play::change_lines::{ChangeLine, change_lines};
use crate::rules::casting::{Awaiting, Move, Progress};
use crate::rules::consequence::line::{LineResult, RollLine};
use crate::rules::consequence::rolls::ConsequenceRolls;
use crate::rules::core::identity::Identified;
use crate::rules::core::words::{capital, listing};
use crate::rules::party::character::Character;
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Menu;
use crate::tui::state::effect::Effect;
use crate::tui::widgets::roll_list;
use crate::tui::widgets::surface::{STRONG, Surface, lines_of, padded};

/// One line under the ending.
#[derive(Clone)]
pub(super) enum EndingRow {
    /// A save, or dice to roll.
    Roll(RollLine),
    /// A change to a sheet, the purse or the clock. `person` is its place among those whom the consequence reaches.
    Change {
        label: String,
        words: String,
        person: Option<usize>,
    },
}

/// The dice first, and once they are all rolled, what they and the toll come to.
pub(super) fn rows(cx: &Context, entry: &Entry, progress: &Progress) -> Vec<EndingRow> {
    let nothing = ConsequenceRolls::default();
    let is_kept_back = cx.is_secret() && progress.is_a_deceit();
    let rolls = if is_kept_back {
        &nothing
    } else {
        progress.consequence_rolls.as_ref().unwrap_or(&nothing)
    };
    let mut rows: Vec<EndingRow> = rolls
        .slots()
        .into_iter()
        .filter(|line| rolls.has_dice(*line))
        .map(EndingRow::Roll)
        .collect();
    if rolls.next_unrolled().is_some() {
        return rows;
    }
    let mut after = cx.party.clone();
    entry.activity.settle(&mut after, cx.rules());
    let mut changes = match cx.is_secret() {
        true => change_lines(&cx.party.as_told(), &after.as_told(), &cx.house.harm),
        false => change_lines(cx.party, &after, &cx.house.harm),
    };
    // The hours mend an NPC who is elsewhere, which is not this casting's doing.
    changes.retain(|line| {
        let sheet = line.sheet.as_ref().and_then(|id| cx.party.get(id));
        sheet.is_none_or(|sheet| !sheet.npc)
            || progress.took_part.iter().any(|own| own.sheet == line.sheet)
            || rolls.people.iter().any(|own| own.sheet == line.sheet)
    });
    // Someone who is left out needs a row, to be put back from.
    for (person, who) in rolls.people.iter().enumerate() {
        if rolls.is_spared(person)
            && (rolls.doubt_about(person).is_some()
                || changes
                    .iter()
                    .all(|line| line.sheet.is_none() || line.sheet != who.sheet))
        {
            rows.push(EndingRow::Change {
                label: who.name.clone(),
                words: listing(
                    [
                        rolls
                            .why_not(person)
                            .unwrap_or("They are left out.".into())
                            .as_str(),
                        "Press x to have it land on them.",
                    ],
                    " ",
                ),
                person: Some(person),
            });
        }
    }

    for ChangeLine {
        sheet,
        label,
        words,
    } in changes
    {
        rows.push(EndingRow::Change {
            label,
            words,
            person: rolls
                .people
                .iter()
                .position(|who| sheet.is_some() && who.sheet == sheet),
        });
    }
    rows
}

impl CastScreen {
    /// The highlighted row's place. Until the user moves, it is the next one to roll.
    pub(super) fn ending_at(&self, now: &InPlay) -> usize {
        let next = now.rolls().and_then(ConsequenceRolls::next_unrolled);
        let is_next = |row: &EndingRow| matches!(row, EndingRow::Roll(line) if Some(*line) == next);
        self.chosen_row
            .or_else(|| self.pages.rows.iter().position(is_next))
            .unwrap_or(0)
            .min(self.pages.rows.len().saturating_sub(1))
    }

    pub(super) fn highlighted_line(&self, now: &InPlay) -> Option<RollLine> {
        // The rows are not shown while the toll's dice are still asked for.
        if now.awaiting != Awaiting::Nothing {
            return None;
        }
        match self.pages.rows.get(self.ending_at(now))? {
            EndingRow::Roll(line) => Some(*line),
            EndingRow::Change { .. } => None,
        }
    }

    /// What `x` does on the highlighted row, and whether that puts something back.
    pub(super) fn skipping(&self, now: &InPlay) -> Option<(Move, bool)> {
        let rolls = now.rolls()?;
        match self.pages.rows.get(self.ending_at(now))? {
            EndingRow::Roll(line) => Some((
                Move::Skip(*line),
                rolls.answer(*line) == LineResult::Skipped,
            )),
            EndingRow::Change { person, .. } => {
                person.map(|person| (Move::Spare(person), rolls.is_spared(person)))
            }
        }
    }
}

pub(super) fn ask_for_bystander(cx: &Context, now: &InPlay) -> Effect {
    let caught = |sheet: &Character| {
        now.rolls()
            .is_some_and(|rolls| rolls.people.iter().any(|who| who.sheet == Some(sheet.id())))
    };
    let mut menu = Menu::ask("Who was standing by?", "");
    for sheet in cx.party.characters.iter().filter(|sheet| !caught(sheet)) {
        menu = menu.option(
            &sheet.name,
            Effect::play(
                "bystander",
                Move::Catch(Box::new(sheet.as_recipient(&cx.house.harm))),
            ),
        );
    }
    if menu.items.is_empty() {
        Effect::say("It has reached everyone with a sheet already.")
    } else {
        Effect::open(menu)
    }
}

pub(super) fn view(
    screen: &CastScreen,
    cx: &Context,
    surface: &mut Surface,
    area: Rect,
    entry: &Entry,
) {
    let (pages, now) = (&screen.pages, screen.in_play(cx));
    let title = capital(&pages.title);
    let Some(now) = now else {
        let inside = surface.panel(area, &title);
        screen.cursor.view_scrolled(
            surface,
            inside,
            lines_of(&pages.summary, padded(inside).width),
        );
        surface.hint = Some(match entry.status {
            Status::Owed => (
                Tone::Problem,
                "The toll is still owed: it could not be put on the sheets.".into(),
            ),
            _ => (
                Tone::Quiet,
                "All of this is on the sheets, and in the journal.".into(),
            ),
        });
        return;
    };
    let lines: Vec<Vec<Line>> = pages
        .rows
        .iter()
        .map(|row| row_lines(screen, cx, &now, row, area.width.saturating_sub(2)))
        .collect();
    let (at, needed) = (
        screen.ending_at(&now),
        lines.iter().map(Vec::len).sum::<usize>(),
    );
    let spare = area
        .height
        .saturating_sub(lines_of(&pages.summary, area.width.saturating_sub(4)).len() as u16 + 2);
    let [top, bottom] = Layout::vertical([
        Fill(1),
        Length(if needed == 0 {
            0
        } else {
            (needed as u16 + 2).min(spare.max(area.height / 3))
        }),
    ])
    .areas(area);
    surface.page_panel(top, &title, &pages.summary);

    let is_rolled = now
        .rolls()
        .is_none_or(|rolls| rolls.next_unrolled().is_none());
    let list = surface.panel(
        bottom,
        if is_rolled {
            "Enter puts this on the sheets"
        } else {
            "Still to roll"
        },
    );
    let first: usize = lines[..at].iter().map(Vec::len).sum();
    let window = screen.cursor.window(
        first..first + lines.get(at).map_or(0, Vec::len),
        needed,
        list.height,
    );
    if window.end < needed {
        surface.caption(list, "↓ more");
    }
    let owners = lines
        .into_iter()
        .enumerate()
        .flat_map(|(row, lines)| lines.into_iter().map(move |line| (row, line)));
    for (y, (row, line)) in owners.skip(window.start).take(window.len()).enumerate() {
        surface.put(list, y, line);
        surface.clickable(list, y, row as isize - at as isize, None);
    }
    surface.highlight(list, first.saturating_sub(window.start));
    surface.hint = Some(match pages.peril.as_str() {
        "" if is_rolled => (Tone::Quiet, "Nothing changes until you press Enter.".into()),
        // At 80 columns the keys for rolling leave no room for this one.
        "" if now.progress.reaches_bystanders() => (
            Tone::Quiet,
            "Press n to add a bystander. Space rolls the highlighted line.".into(),
        ),
        "" => (
            Tone::Quiet,
            "Space rolls the highlighted line, or type a number of your own.".into(),
        ),
        peril => (Tone::Problem, peril.to_owned()),
    });
}

fn row_lines(
    screen: &CastScreen,
    cx: &Context,
    now: &InPlay,
    row: &EndingRow,
    width: u16,
) -> Vec<Line<'static>> {
    match (row, now.rolls()) {
        (EndingRow::Roll(line), Some(rolls)) => {
            let typing = (screen.highlighted_line(now) == Some(*line)).then_some(&screen.own_die);
            vec![roll_list::line(rolls, *line, typing, cx.audience, width)]
        }
        (EndingRow::Change { label, words, .. }, _) => {
            let mut label = Some(label.as_str());
            let line = |words: String| {
                Line::from(vec![
                    Span::styled(
                        format!("  {} ", pad(label.take().unwrap_or_default(), 15)),
                        STRONG,
                    ),
                    words.into(),
                ])
            };
            wrap(words, usize::from(width).saturating_sub(19))
                .into_iter()
                .map(line)
                .collect()
        }
        _ => Vec::new(),
    }
}

//! The players' window: large, and nearly wordless.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Palette;
use crate::report::format::text::{cut, pad};
use crate::report::players::view::{EnemySeen, MemberSeen, PlayersView, SkillSeen};
use crate::rules::core::words::count;
use crate::rules::design::System;
use crate::tui::widgets::figures::{bar, huge, odds_style};
use crate::tui::widgets::finish;
use crate::tui::widgets::surface::{ACCENT, BAD, GOOD, QUIET, STRONG, Surface, lines_of};

pub fn draw(view: &PlayersView, buffer: &mut Buffer, palette: Palette) {
    let area = buffer.area;
    let mut surface = Surface::new(buffer, palette.force_ascii, true, System::default());
    let room = usize::from(area.height).saturating_sub(2);
    let lines = match view.ritual {
        Some(_) if view.outcome.is_some() => ending(view, area.width),
        Some(_) if let Some(enemy) = &view.enemy => enemys(enemy, area.width, room),
        Some(_) => under_way(view, area.width, room),
        None => party(view, area.width, room),
    };
    let title = view.ritual.as_deref().unwrap_or_default().to_uppercase();
    let clock = format!("{} ", view.clock);
    let title = cut(
        &title,
        usize::from(area.width).saturating_sub(clock.len() + 2),
    );
    let indent = (usize::from(area.width).saturating_sub(title.len()) / 2)
        .min(usize::from(area.width).saturating_sub(title.len() + clock.len() + 1));
    surface.put(
        area,
        0,
        Span::styled(" ".repeat(indent) + &title, ACCENT.bold()),
    );
    surface.put_right(area, 0, clock);
    let top = 1 + (room + 1).saturating_sub(lines.len()) / 2;
    for (row, line) in lines.into_iter().enumerate() {
        let indent = usize::from(area.width).saturating_sub(line.width()) / 2;
        surface.put(
            Rect {
                x: area.x + indent as u16,
                width: area.width - indent as u16,
                ..area
            },
            top + row,
            line,
        );
    }
    finish::finish(buffer, palette.force_ascii, palette.no_colour);
}

/// Pads lines to one width, so that they stay a block when they are centred.
fn as_block(mut lines: Vec<Line<'static>>) -> Vec<Line<'static>> {
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    for line in &mut lines {
        line.push_span(" ".repeat(widest - line.width()));
    }
    lines
}

fn pips(skill: &SkillSeen) -> String {
    let Some(passed) = skill.passed else {
        return format!("×{}", skill.needed);
    };
    let missed = skill.missed.unwrap_or(0);
    if skill.needed > 10 {
        return format!("{passed} of {}", skill.needed);
    }
    [
        ("● ", passed),
        ("✗ ", missed),
        ("○ ", skill.needed - passed - missed),
    ]
    .map(|(pip, count)| pip.repeat(count.max(0) as usize))
    .concat()
}

fn under_way(view: &PlayersView, width: u16, room: usize) -> Vec<Line<'static>> {
    let widest = |of: fn(&SkillSeen) -> String| {
        view.skills
            .iter()
            .map(|skill| of(skill).chars().count())
            .max()
            .unwrap_or(0)
    };
    let (names, marks) = (
        widest(|skill| skill.skill.clone()).min(usize::from(width) / 3),
        widest(pips),
    );
    let skill = |skill: &SkillSeen| {
        Line::from(vec![
            (pad(&skill.skill, names) + "   ").into(),
            Span::styled(pad(&pips(skill), marks + 2), GOOD.bold()),
            Span::styled(cut(&skill.by, 20), QUIET),
        ])
    };
    let mut top = as_block(view.skills.iter().map(skill).collect());
    top.extend(
        view.minutes_left
            .map(|minutes| Line::styled(format!("{} to go", count(minutes, "minute")), STRONG)),
    );
    let last = view.checks.last();
    let style = match last.and_then(|check| check.passed) {
        Some(true) => GOOD,
        Some(false) => BAD,
        None => ACCENT,
    };
    let bottom = [
        last.map(|check| Line::styled(check.sentence(), style.bold())),
        view.danger
            .then(|| Line::styled("! One more miss, and it turns on you.", BAD.bold())),
        view.next.clone().map(|next| Line::styled(next, STRONG)),
        view.beside
            .as_ref()
            .map(|enemy| Line::styled(format!("{}: {}", enemy.who, enemy.time_left), BAD)),
    ];
    let spare = room.saturating_sub(top.len() + 2 * bottom.len() + 1);
    if let Some(figure) = last.and_then(|check| check.d20.or(check.total)) {
        top.push(Line::default());
        top.extend(huge(&figure.max(0).to_string(), style, (width, spare)));
    }
    top.into_iter()
        .chain(
            bottom
                .into_iter()
                .flatten()
                .flat_map(|line| [Line::default(), line]),
        )
        .collect()
}

fn enemys(enemy: &EnemySeen, width: u16, room: usize) -> Vec<Line<'static>> {
    let mut lines = vec![
        Line::styled(cut(&enemy.who, width.into()), STRONG),
        Line::default(),
        bar(enemy.done, width * 2 / 3, BAD),
        Line::styled(enemy.time_left.clone(), BAD.bold()),
        Line::default(),
    ];
    let shown = room.saturating_sub(lines.len()).min(5);
    lines.extend(
        enemy.story[enemy.story.len().saturating_sub(shown)..]
            .iter()
            .map(|line| Line::from(cut(line, width.into()))),
    );
    lines
}

fn ending(view: &PlayersView, width: u16) -> Vec<Line<'static>> {
    let last = view
        .checks
        .last()
        .map(|check| Line::styled(check.sentence(), STRONG));
    last.into_iter()
        .chain([Line::default()])
        .chain(as_block(lines_of(
            &view.summary,
            width.saturating_sub(4).clamp(10, 90),
        )))
        .collect()
}

fn party(view: &PlayersView, width: u16, room: usize) -> Vec<Line<'static>> {
    let names = view
        .party
        .iter()
        .map(|member| member.name.chars().count())
        .max()
        .unwrap_or(0)
        .min(24);
    let length = (width / 5).max(4);
    let rest = usize::from(width - length.min(width)).saturating_sub(names + 16);
    let member = |member: &MemberSeen| {
        let mut line = Line::from(Span::styled(pad(&member.name, names + 2), STRONG));
        if let Some((now, full)) = member.hp_now.zip(member.hp_most) {
            let share = f64::from(now.max(0)) / f64::from(full.max(1));
            line.spans
                .extend(bar(share, length, odds_style(share)).spans);
            line.push_span(format!(" {:<9}", format!("{}/{full}", now.max(0))));
        }
        line.push_span(Span::styled(cut(&member.troubles, rest), BAD));
        line
    };
    let is_roomy = room >= 2 * view.party.len() + 7 && view.last.is_none();
    let members = view
        .party
        .iter()
        .flat_map(|own| [Some(member(own)), is_roomy.then(Line::default)])
        .flatten();
    let members = as_block(members.collect());
    let time = view.clock.rsplit(' ').next().unwrap_or_default();
    let spare = room.saturating_sub(members.len() + 1);
    let last = view.last.as_ref().map(|last| {
        as_block(lines_of(
            &last.page(),
            width.saturating_sub(4).clamp(10, 90),
        ))
    });
    let mut lines = last
        .filter(|lines| lines.len() <= spare)
        .unwrap_or_else(|| huge(time, ACCENT, (width / 2, spare.saturating_sub(2))));
    lines.push(Line::default());
    lines.extend(members);
    lines
}

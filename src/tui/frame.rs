//! What surrounds every screen: the tabs, banners and the line of explanation.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};

use super::app::App;
use super::footer::footer;
use super::receipts::brief;
use super::screens::{Screen, cast};
use super::upsets::Upset;
use super::widgets::canvas::{ACCENT, BAD, Canvas, toned};
use super::widgets::finish;
use crate::report::layout::{cut, wrap};
use crate::report::{listing, only_if};
use crate::rules::time::span;

const LEAST: (u16, u16) = (80, 24);

/// Gives the cursor's place, if a field has it.
pub fn draw(app: &App, buffer: &mut Buffer) -> Option<Position> {
    let (area, ascii) = (buffer.area, app.force_ascii || app.settings.ascii);
    let mut canvas = Canvas::new(buffer, ascii, app.settings.secret, app.system());
    if area.width < LEAST.0 || area.height < LEAST.1 {
        let (width, height) = LEAST;
        let needs =
            format!("The workbench needs {width}x{height}, and this is {}x{}.", area.width, area.height);
        let lines = wrap(&format!("{needs} Enlarge the window to carry on."), area.width.into());
        canvas.lines(area, lines.into_iter().map(Line::from));
    } else {
        compose(app, &mut canvas, area);
    }
    let cursor = canvas.cursor;
    finish::finish(buffer, ascii, app.no_colour);
    cursor
}

fn compose(app: &App, canvas: &mut Canvas, area: Rect) {
    header(app, canvas, area);
    let banner: Vec<String> =
        banner(app).map(|text| wrap(&text, usize::from(area.width) - 2)).unwrap_or_default();
    let banner_rows = banner.len().min(2) as u16;
    for (row, text) in banner.iter().take(2).enumerate() {
        canvas.put(
            area,
            row + 1,
            Span::styled(format!(" {text:<0$}", area.width as usize - 2), BAD.reversed()),
        );
    }
    let body = Rect { y: area.y + 1 + banner_rows, height: area.height - 3 - banner_rows, ..area };
    app.screen.pane().view(app, canvas, body);
    for dialog in &app.dialogs {
        (canvas.hint, canvas.cursor) = (None, None);
        canvas.fade(body);
        dialog.view(app, canvas, body);
    }
    let (footer, left_over) = footer(app, area.width.into());
    match app.status.clone().or(canvas.hint.take()).filter(|(_, text)| !text.is_empty()) {
        Some((tone, text)) => {
            let mut lines = wrap(&text, usize::from(area.width) - 2);
            lines.truncate(5);
            // A long message grows upward, over the screen, so that nothing moves.
            let place =
                Rect { y: area.bottom() - 1 - lines.len() as u16, height: lines.len() as u16, ..area };
            canvas.clear(place);
            canvas.lines(place, lines.into_iter().map(|line| toned(tone, format!(" {line}")).into()));
        }
        None => canvas.put(area, usize::from(area.height) - 2, left_over),
    }
    canvas.put(area, usize::from(area.height) - 1, footer);
}

fn header(app: &App, canvas: &mut Canvas, area: Rect) {
    let mut tabs = Line::default();
    for screen in Screen::ALL {
        let under_way = app.library.open.len();
        let mark = match screen {
            Screen::Cast if cast::any_due(app) => "!".to_owned(),
            Screen::Cast if under_way > 0 && (under_way > 1 || app.screen != screen) => {
                format!(" {under_way}")
            }
            _ => String::new(),
        };
        let title = format!("{}{mark}", screen.title(app.system()));
        tabs.push_span(match screen == app.screen {
            true => Span::styled(format!("[{title}]"), ACCENT.bold()),
            false => Span::raw(format!(" {title} ")),
        });
    }
    let clock = match (app.library.party.clock, cast::time_taken(app)) {
        (clock, taken) if taken == 0 || app.screen == Screen::Cast => clock.plus(taken).to_string(),
        (clock, taken) => format!("{clock} +{}", span(taken)),
    };
    let secret = only_if(app.settings.secret, "SECRET ");
    let room = usize::from(area.width).saturating_sub(tabs.width() + clock.len() + secret.len() + 5);
    let campaign = app.library.folder.campaign.as_deref().filter(|_| room > 1).map(|name| cut(name, room));
    canvas.put(area, 0, tabs);
    let place = format!("{} ", listing([campaign.unwrap_or_default(), clock], " · "));
    canvas.put_right(area, 0, vec![Span::styled(secret, BAD.bold()), place.into()]);
}

fn banner(app: &App) -> Option<String> {
    let faults = &app.library.faults;

    if let Some(why) = &app.not_saved {
        Some(format!("NOT SAVED (^S tries again). {why}"))
    } else if let Some(fault) = faults.house_rules.as_ref().or(faults.party.as_ref()) {
        Some(format!("Not read: {}", brief(fault)))
    } else {
        app.upset().map(|upset| match upset {
            Upset::Rival(_) => "Its file changed outside, under your edits. ^S asks what to keep.".into(),
            Upset::Broken(fault) => format!("This is how it last read. {}", brief(fault)),
        })
    }
}

//! What surrounds every screen: the tabs, banners and the line of explanation.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Tabs};

use super::{Notices, Window};
use crate::report::errors::brief;
use crate::report::format::text::{Tone, cut, wrap};
use crate::rules::core::time::span;
use crate::rules::core::words::{listing, only_if};
use crate::tui::chrome::footer::Footer;
use crate::tui::state::context::Context;
use crate::tui::state::model::Model;
use crate::tui::state::open_design::Conflict;
use crate::tui::state::screen::Screen;
use crate::tui::widgets::finish;
use crate::tui::widgets::input::{Click, Hotspot};
use crate::tui::widgets::surface::{ACCENT, BAD, Surface, padded, toned};

const LEAST: (u16, u16) = (80, 24);

/// Gives the cursor's place, if a field has it.
pub fn draw(
    window: &Window,
    model: &Model,
    notices: &Notices,
    buffer: &mut Buffer,
) -> Option<Position> {
    let cx = &model.context();
    let (area, ascii) = (
        buffer.area,
        window.palette.force_ascii || model.settings.ascii,
    );
    let mut surface = Surface::new(buffer, ascii, cx.is_secret(), window.system(cx));
    surface.scrolled = window.scrolled.take();
    if area.width < LEAST.0 || area.height < LEAST.1 {
        let (width, height) = LEAST;
        let needs = format!(
            "The workbench needs {width}x{height}, and this is {}x{}.",
            area.width, area.height
        );
        let lines = wrap(
            &format!("{needs} Enlarge the window to carry on."),
            area.width.into(),
        );
        surface.lines(area, lines.into_iter().map(Line::from));
    } else {
        compose(window, model, notices, &mut surface, area);
    }
    let cursor = surface.cursor;
    window
        .scrolled
        .replace(std::mem::take(&mut surface.scrollable));
    window
        .hotspots
        .replace(std::mem::take(&mut surface.hotspots));
    finish::finish(buffer, ascii, window.palette.no_colour);
    cursor
}

fn compose(window: &Window, model: &Model, notices: &Notices, surface: &mut Surface, area: Rect) {
    let cx = &model.context();
    let mut banner = banner(window, model, notices)
        .map(|text| wrap(&text, usize::from(area.width) - 2))
        .unwrap_or_default();
    banner.truncate(2);
    let rows = |message_rows: usize| {
        Layout::vertical([
            Length(1),
            Length(banner.len() as u16),
            Fill(1),
            Length(message_rows as u16),
            Length(1),
        ])
        .areas::<5>(area)
    };
    let [top, banner_rows, body, mut message_rows, bottom] = rows(1);
    draw_panes(window, cx, surface, body);
    let (tone, message) = window
        .status
        .clone()
        .or(surface.hint.take())
        .unwrap_or((Tone::Plain, String::new()));
    let mut message = wrap(&message, usize::from(area.width) - 2);
    message.truncate(4);
    // A long message takes its room from the screen, so that it covers nothing.
    if message.len() > 1 {
        let [_, _, shorter, taller, _] = rows(message.len());
        surface.render(Clear, body);
        surface.hotspots.clear();
        surface.scrollable.clear();
        draw_panes(window, cx, surface, shorter);
        message_rows = taller;
    }
    surface.lines(
        padded(message_rows),
        message.into_iter().map(|line| toned(tone, line).into()),
    );

    header(window, model, surface, top);
    surface.render(Block::new().style(BAD.reversed()), banner_rows);
    surface.lines(
        padded(banner_rows),
        banner.iter().map(|line| Line::from(line.as_str())),
    );
    let footer = Footer::of(window, cx, notices.undo, area.width);
    surface.hotspots.extend(footer.hotspots(bottom));
    surface.render(footer, bottom);
}

/// The screen, and whatever is open over it.
fn draw_panes(window: &Window, cx: &Context, surface: &mut Surface, body: Rect) {
    window.screens.get(window.screen).view(cx, surface, body);
    if let Some(recap) = &window.recap {
        let [_, place] =
            Layout::horizontal([Length((body.width * 9 / 20).min(56)), Fill(1)]).areas(body);
        surface.clear(place);
        surface.page_panel(place, "Where things stand", recap);
    }
    for dialog in &window.dialogs {
        surface.hotspots.clear();
        surface.scrollable.clear();
        (surface.hint, surface.cursor) = (None, None);
        surface.fade(body);
        dialog.view(cx, surface, body);
    }
}

fn header(window: &Window, model: &Model, surface: &mut Surface, area: Rect) {
    let cx = &model.context();
    let (mut titles, mut width) = (Vec::new(), 0);
    for screen in Screen::ALL {
        let under_way = cx.open.len();
        let mark = match screen {
            Screen::Cast if cx.castings.iter().any(|state| state.is_due(cx.now())) => {
                "!".to_owned()
            }
            Screen::Cast if under_way > 0 && (under_way > 1 || window.screen != screen) => {
                format!(" {under_way}")
            }
            _ => String::new(),
        };
        let title = format!("{}{mark}", screen.title(window.system(cx)));
        let place = Rect::new(area.x + width as u16, area.y, title.len() as u16 + 2, 1);
        if window.dialogs.is_empty() {
            surface.hotspots.push(Hotspot {
                place,
                click: Click::Tab(screen as usize),
            });
        }
        width += title.len() + 2;
        titles.push(if screen == window.screen {
            format!("[{title}]")
        } else {
            format!(" {title} ")
        });
    }
    let clock = match (cx.party.clock, window.screens.cast.time_taken(cx)) {
        (clock, taken) if taken == 0 || window.screen == Screen::Cast => {
            clock.plus(taken).to_string()
        }
        (clock, taken) => format!("{clock} +{}", span(taken)),
    };
    let secret = only_if(cx.is_secret(), "SECRET ");
    let room = usize::from(area.width).saturating_sub(width + clock.len() + secret.len() + 5);
    let campaign = only_if(
        room > 1,
        cut(
            model.library.folder.campaign.as_deref().unwrap_or_default(),
            room,
        ),
    );
    surface.render(
        Tabs::new(titles)
            .select(window.screen as usize)
            .highlight_style(ACCENT.bold())
            .divider("")
            .padding("", ""),
        area,
    );
    let place = format!("{} ", listing([campaign, clock], " · "));
    surface.put_right(
        area,
        0,
        vec![Span::styled(secret, BAD.bold()), place.into()],
    );
}

fn banner(window: &Window, model: &Model, notices: &Notices) -> Option<String> {
    let errors = &model.library.errors;

    if let Some(why) = notices.not_saved {
        Some(format!("NOT SAVED (^S tries again). {why}"))
    } else if let Some(error) = errors.house_rules.as_ref().or(errors.party.as_ref()) {
        Some(format!("Not read: {}", brief(error)))
    } else {
        window.conflict(model).map(|conflict| match conflict {
            Conflict::Rival(_) => {
                "Its file changed outside, under your edits. ^S asks what to keep.".into()
            }
            Conflict::Broken(error) => format!("This is how it last read. {}", brief(error)),
        })
    }
}

//! The address of the players' page, as text and as a QR code.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::report::format::{Page, Piece};
use crate::tui::keys::{Keymap, PLAYERS_PAGE};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, PageEffect, TerminalEffect};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Intent};
use crate::tui::widgets::surface::{STRONG, Surface, lines_of, padded};
use crate::web::{Network, PageAddress};

/// The dialog that P opens while the page is being served.
pub struct PageDialog {
    address: PageAddress,
    code: Vec<String>,
}

impl PageDialog {
    pub fn new(address: PageAddress) -> Self {
        // The light squares are the drawn ones, so that it also scans on a dark terminal with no colours.
        let draw = |code: QrCode| {
            code.render::<Dense1x2>()
                .quiet_zone(false)
                .dark_color(Dense1x2::Light)
                .light_color(Dense1x2::Dark)
                .build()
        };
        let squares = QrCode::with_error_correction_level(&address.url, EcLevel::L)
            .map(draw)
            .unwrap_or_default();
        Self {
            address,
            code: with_margin(&squares),
        }
    }
}

/// A scanner needs a light border. The code has an odd number of rows, so the lower half of its last line is border too.
fn with_margin(squares: &str) -> Vec<String> {
    let mut lines: Vec<String> = squares.lines().map(|line| format!("██{line}██")).collect();
    if let Some(last) = lines.last_mut() {
        *last = last.replace('▀', "█").replace(' ', "▄");
    }
    let edge = "█".repeat(lines.first().map_or(0, |line| line.chars().count()));
    [vec![edge.clone()], lines, vec![edge]].concat()
}

impl Pane for PageDialog {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&PLAYERS_PAGE]
    }

    fn handle(&mut self, _: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => Reply::CLOSE,
            Intent::Do(Action::Copy) => Reply::Stay(Effect::all([
                Effect::Terminal(TerminalEffect::Clipboard(self.address.url.clone())),
                Effect::say("The address is on the clipboard, if this terminal allows that."),
            ])),
            Intent::Do(Action::PageOff) => Reply::Close(Effect::Page(PageEffect::Stop)),
            Intent::Do(Action::NewAddress) => Reply::Close(Effect::Page(PageEffect::Renew)),
            _ => Reply::HANDLED,
        }
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        let is_for_phones = self.address.listening.network == Network::Local;
        let code = if is_for_phones && !surface.ascii {
            self.code.as_slice()
        } else {
            &[]
        };
        let inside =
            padded(surface.popup(area, 76, code.len().max(6) + 1, "The players' page is on"));
        let [address, rest] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        surface.put(address, 0, Span::styled(self.address.url.clone(), STRONG));
        let [left, right] = Layout::horizontal([
            Length(
                code.first()
                    .map_or(0, |line| line.chars().count() as u16 + 2),
            ),
            Fill(1),
        ])
        .areas(rest);
        surface.lines(
            left,
            code.iter().map(|line| {
                Line::from(Span::styled(
                    line.clone(),
                    Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(16)),
                ))
            }),
        );
        let mut page = Page::default();
        for paragraph in [
            if is_for_phones {
                "Scan the code, or type the address, on any phone or television on this network."
            } else {
                "Open this address in a browser on this computer. For phones, turn the page off and choose the local network."
            },
            "It is served until you quit. Anyone who has the address can watch, and nobody can change anything.",
        ] {
            page.add(Piece::Gap);
            page.text(paragraph);
        }
        surface.lines(right, lines_of(&page, right.width));
    }
}

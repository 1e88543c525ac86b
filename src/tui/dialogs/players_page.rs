//! The address of the players' page, as text and as a QR code.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::report::format::{Page, Piece};
use crate::tui::keys::{Keymap, PLAYERS_PAGE};
use crate::tui::state::context::Context;
use crate::tui::state::effect::{Effect, FollowUp, PageEffect, TerminalEffect};
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::surface::{Surface, lines_of, padded};
use crate::web::PageAddress;

/// The dialog that P opens while the page is being served.
pub struct PageDialog {
    address: PageAddress,
    /// The place among its hosts of the one on show.
    host: usize,
}

impl PageDialog {
    pub fn new(address: PageAddress) -> Self {
        Self { address, host: 0 }
    }
}

/// The light squares are the drawn ones, so that it also scans on a dark terminal with no colours.
fn qr_code(url: &str) -> String {
    let draw = |code: QrCode| {
        code.render::<Dense1x2>()
            .dark_color(Dense1x2::Light)
            .light_color(Dense1x2::Dark)
            .build()
    };
    QrCode::with_error_correction_level(url, EcLevel::L)
        .map(draw)
        .unwrap_or_default()
}

impl Pane for PageDialog {
    fn availability(&self, cx: &Context, action: Action) -> Availability {
        match action {
            Action::Right => Availability::when(self.address.hosts.len() > 1),
            Action::HideHp => Availability::called(if cx.party.hide_hp {
                "show hp"
            } else {
                "hide hp"
            }),
            _ => Availability::Yes,
        }
    }
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&PLAYERS_PAGE]
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Right) => {
                self.host = (self.host + 1) % self.address.hosts.len().max(1);
                Reply::HANDLED
            }
            Intent::Do(Action::HideHp) => {
                Reply::Stay(cx.edit_party("page", FollowUp::Nothing, |party| {
                    party.hide_hp = !party.hide_hp
                }))
            }
            Intent::Do(Action::Back) => Reply::CLOSE,
            Intent::Do(Action::Copy) => Reply::Stay(Effect::all([
                Effect::Terminal(TerminalEffect::Clipboard(self.address.url(self.host))),
                Effect::say("The address is on the clipboard, if this terminal allows that."),
            ])),
            Intent::Do(Action::PageOff) => Reply::Close(Effect::Page(PageEffect::Stop)),
            Intent::Do(Action::NewAddress) => Reply::Close(Effect::Page(PageEffect::Renew)),
            _ => Reply::HANDLED,
        }
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        let (url, network) = (
            self.address.url(self.host),
            self.address.hosts.get(self.host),
        );
        let code = if network.is_some() && !surface.ascii {
            qr_code(&url)
        } else {
            String::new()
        };
        let inside = padded(surface.popup(area, 76, code.lines().count().max(6), &url));
        let width = code
            .lines()
            .next()
            .map_or(0, |line| line.chars().count() as u16 + 2);
        let [left, right] = Layout::horizontal([Length(width), Fill(1)]).areas(inside);
        surface.lines(
            left,
            code.lines().map(|line| {
                Span::styled(
                    line.to_owned(),
                    Style::new().fg(Color::Indexed(231)).bg(Color::Indexed(16)),
                )
                .into()
            }),
        );
        let mut page = Page::default();
        page.text(match network {
        Some((_, name)) => format!("The players' page is on. Scan the code, or type the address above, on any phone or television on this network ({name})."),
        None => "The players' page is on. Open the address above in a browser on this computer. For phones, turn the page off and choose the local network.".into(),
    });
        page.add(Piece::Gap);
        page.text("Anyone who has the address can watch, and nobody can change anything. An ending appears when you press V or Enter.");
        surface.lines(right, lines_of(&page, right.width));
    }
}

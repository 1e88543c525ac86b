//! Numbers as pictures: big digits and a bar.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::surface::{BAD, GOOD, QUIET};

const DIGITS: [[&str; 3]; 10] = [
    ["█▀█", "█ █", "▀▀▀"],
    ["▀█ ", " █ ", "▀▀▀"],
    ["▀▀█", "█▀▀", "▀▀▀"],
    ["▀▀█", " ▀█", "▀▀▀"],
    ["█ █", "▀▀█", "  ▀"],
    ["█▀▀", "▀▀█", "▀▀▀"],
    ["█▀▀", "█▀█", "▀▀▀"],
    ["▀▀█", "  █", "  ▀"],
    ["█▀█", "█▀█", "▀▀▀"],
    ["█▀█", "▀▀█", "▀▀▀"],
];

/// Digits as large as fit in so many columns and rows. Nothing, if even the smallest don't.
pub fn huge(text: &str, style: Style, (width, height): (u16, usize)) -> Vec<Line<'static>> {
    // A digit is three dots by five, and a dot is two cells wide for each one that it is tall.
    let is_set = |c: char, x: usize, y: usize| match c.to_digit(10) {
        Some(digit) => DIGITS[digit as usize][y / 2]
            .chars()
            .nth(x)
            .is_some_and(|cell| cell == '█' || (cell == '▀' && y.is_multiple_of(2))),
        None => x == 1 && y % 2 == 1,
    };
    let dots = (4 * text.chars().count()).saturating_sub(1).max(1);
    let scale = (height / 5).min(usize::from(width) / (2 * dots));
    let row = |row: usize| {
        let cells = text.chars().flat_map(|c| {
            (0..4).map(move |x| {
                if is_set(c, x, row / scale) {
                    "█"
                } else {
                    " "
                }
            })
        });
        Line::styled(
            cells
                .take(dots)
                .map(|cell| cell.repeat(2 * scale))
                .collect::<String>(),
            style,
        )
    };
    (0..5 * scale).map(row).collect()
}

pub fn odds_style(chance: f64) -> Style {
    if chance >= 0.5 { GOOD } else { BAD }
}

pub fn bar(share: f64, width: u16, style: Style) -> Line<'static> {
    let width = usize::from(width);
    let filled = ((share * width as f64).round() as usize).min(width);
    vec![
        Span::styled("█".repeat(filled), style),
        Span::styled("░".repeat(width - filled), QUIET),
    ]
    .into()
}

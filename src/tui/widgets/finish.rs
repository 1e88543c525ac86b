//! The last pass over a frame, for terminals without colour or without Unicode.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

pub fn finish(buffer: &mut Buffer, ascii: bool, no_colour: bool) {
    if !ascii && !no_colour {
        return;
    }
    for cell in &mut buffer.content {
        if no_colour {
            cell.fg = Color::Reset;
        }
        if ascii && !cell.symbol().is_ascii() {
            cell.set_char(cell.symbol().chars().next().map_or(' ', plain));
        }
    }
}

/// One character for one, so that columns stay where they are.
fn plain(c: char) -> char {
    match c {
        '├' | '┤' | '╭' | '╮' | '╰' | '╯' => '+',
        '│' => '|',
        '─' | '·' => '-',
        '▸' | '→' | '›' => '>',
        '←' | '‹' => '<',
        '↑' => '^',
        '↓' => 'v',
        '█' | '▒' => '#',
        '▄'..='▇' => ':',
        '▁'..='▃' | '░' => '.',
        '●' | '•' => '*',
        '○' => 'o',
        '✓' => '+',
        '✗' | '×' => 'x',
        '…' => '~',
        _ => any_ascii::any_ascii_char(c)
            .chars()
            .find(|c| *c == ' ' || c.is_ascii_graphic())
            .unwrap_or('?'),
    }
}

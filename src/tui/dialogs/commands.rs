//! Every command that works now. Typing narrows the list, and Enter runs one.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use crate::rules::core::name;
use crate::tui::keys::{COMMANDS, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::dialog::Command;
use crate::tui::state::effect::Effect;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::input::{Action, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{ACCENT, Surface};

/// The commands, and those among them that match what is typed.
pub struct CommandList {
    all: Vec<Command>,
    field: Field,
    shown: Vec<usize>,
    cursor: Cursor,
}

/// A GM's own words for a command, which its help doesn't use.
fn other_words(action: Action) -> &'static str {
    match action {
        Action::Hurt | Action::Disrupt | Action::Distract => {
            "battle fight combat attack damage concentration kill dead"
        }
        Action::Enemy => "battle fight cult villain npc",
        Action::Clock | Action::Rest | Action::Round | Action::Minute | Action::Wait => {
            "time wait sleep day"
        }
        Action::Variant | Action::Duplicate | Action::Adjust => "tweak variant change copy",
        Action::Suggest | Action::Tune => "tweak easier better odds advice",
        Action::NextScreen | Action::PreviousScreen => "tab party journal library",
        Action::Interrupt => "stop abort cancel",
        _ => "",
    }
}

impl CommandList {
    pub fn new(all: Vec<Command>) -> Self {
        Self {
            shown: (0..all.len()).collect(),
            all,
            field: Field::default(),
            cursor: Cursor::default(),
        }
    }

    fn narrow(&mut self) {
        let typed = name::fold(self.field.text().trim());
        self.shown = (0..self.all.len())
            .filter(|at| {
                typed.is_empty()
                    || name::is_begun_by(
                        &format!(
                            "{} {}",
                            self.all[*at].help,
                            other_words(self.all[*at].action)
                        ),
                        &typed,
                    )
            })
            .collect();
        self.shown
            .sort_by_key(|at| !name::fold(&self.all[*at].help).starts_with(&typed));
        self.cursor = Cursor::default();
    }
}

impl Pane for CommandList {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&COMMANDS]
    }

    fn handle(&mut self, _: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::Accept) if let Some(at) = self.shown.get(self.cursor.at) => {
                return Reply::Close(Effect::Run(self.all[*at].action));
            }
            Intent::Do(action) => drop(self.cursor.act(action, self.shown.len())),
            _ => match self.field.handle(intent) {
                Ok(()) => self.narrow(),
                Err(why) => return Reply::Stay(Effect::complain(why)),
            },
        }
        Reply::HANDLED
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        let inside = surface.popup(area, 76, self.all.len() + 1, "Commands");
        let [typed, list] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        self.field.view_after(" ?", surface, typed);
        self.cursor.view(surface, list, self.shown.len(), |at| {
            let command = &self.all[self.shown[at]];
            vec![
                Span::styled(format!(" {:<10}", command.key), ACCENT.bold()),
                command.help.as_str().into(),
            ]
            .into()
        });
        surface.explain(if self.shown.is_empty() {
            "No command here has those words."
        } else {
            "Type a word to narrow the list."
        });
    }
}

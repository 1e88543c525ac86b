//! A question that is answered by typing.

use ratatui::layout::Rect;

use crate::library::fs::scan;
use crate::tui::dialogs::answers::Wording;
use crate::tui::keys::{FIELD, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::state::question::Question;
use crate::tui::widgets::editor::Editor;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::input::{Action, Availability, Intent};
use crate::tui::widgets::surface::Surface;

/// A title and one field.
pub struct Prompt {
    question: Question,
    wording: Wording,
    editor: Editor,
}

impl Prompt {
    pub fn new(question: Question, cx: &Context) -> Self {
        let wording = question.wording(cx);
        let mut editor = Editor::new(&wording.text, wording.kind, Vec::new());
        editor.guide.clone_from(&wording.guide);
        let mut prompt = Self {
            question,
            wording,
            editor,
        };
        if prompt.is_for_a_path() {
            prompt.editor.carry_on();
        }
        prompt
    }

    fn is_for_a_path(&self) -> bool {
        matches!(self.question, Question::ImportPath(_))
    }
}

impl Pane for Prompt {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&FIELD]
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        match action {
            Action::NextField if self.is_for_a_path() => Availability::called("complete"),
            _ => self.editor.availability(action),
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::NextField) if self.is_for_a_path() => {
                self.editor.field = Field::new(&scan::completed(self.editor.field.text()), false)
            }
            Intent::Do(Action::Accept | Action::Save) => {
                match self.question.answer(cx, self.editor.answer()) {
                    Ok(effect) => return Reply::Close(effect),
                    Err(why) => self.editor.error = Some(why),
                }
            }
            _ => self.editor.handle(intent),
        }
        Reply::HANDLED
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        surface.explain(self.wording.help);
        self.editor.view(surface, area, &self.wording.title);
    }
}

//! A question that is answered by typing.

use ratatui::layout::Rect;

use crate::tui::app::App;
use crate::tui::keys::{Action, FIELD, Keymap};
use crate::tui::pane::{Cue, Flow, Offer, Pane};
use crate::tui::widgets::canvas::Canvas;
use crate::tui::widgets::editor::{Editor, Kind};

type Answer = Box<dyn Fn(&mut App, &str) -> Result<(), String>>;

pub struct Prompt {
    title: String,
    explanation: &'static str,
    editor: Editor,
    /// An error keeps the prompt open.
    answer: Answer,
}

impl Prompt {
    pub fn new(
        title: &str,
        text: &str,
        answer: impl Fn(&mut App, &str) -> Result<(), String> + 'static,
    ) -> Self {
        let editor = Editor::new(text, Kind::Words, Vec::new());
        Self { title: title.to_owned(), explanation: "", editor, answer: Box::new(answer) }
    }

    pub fn prose(
        title: &str,
        text: &str,
        answer: impl Fn(&mut App, &str) -> Result<(), String> + 'static,
    ) -> Self {
        Self { editor: Editor::new(text, Kind::Prose, Vec::new()), ..Self::new(title, "", answer) }
    }

    pub fn explained(self, explanation: &'static str) -> Self {
        Self { explanation, ..self }
    }
}

impl Pane for Prompt {
    fn keymaps(&self, _: &App) -> Vec<&'static Keymap> {
        vec![&FIELD]
    }

    fn offer(&self, _: &App, action: Action) -> Offer {
        self.editor.offer(action)
    }

    fn handle(&mut self, app: &mut App, cue: Cue) -> Flow {
        match cue {
            Cue::Do(Action::Back) => return Flow::Close,
            Cue::Do(Action::Accept | Action::Save) => match (self.answer)(app, self.editor.answer()) {
                Ok(()) => return Flow::Close,
                Err(why) => self.editor.error = Some(why),
            },
            _ => self.editor.handle(cue),
        }
        Flow::Done
    }

    fn view(&self, _: &App, canvas: &mut Canvas, area: Rect) {
        canvas.explain(self.explanation);
        self.editor.view(canvas, area, &self.title);
    }
}

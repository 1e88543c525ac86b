//! A question that is answered by typing.

use ratatui::layout::Rect;

use crate::tui::keys::{FIELD, Keymap};
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::editor::{Editor, Kind};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::input::{Action, Availability, InputError, Intent};
use crate::tui::widgets::surface::Surface;

/// Reads what was typed into what it asks for.
type Answer = Box<dyn Fn(&Context, &str) -> Result<Effect, InputError>>;

/// A title and one field.
pub struct Prompt {
    title: String,
    explanation: &'static str,
    editor: Editor,
    /// An error keeps the prompt open.
    answer: Answer,
    /// What Tab makes of the text.
    completion: Option<fn(&str) -> String>,
}

impl Prompt {
    pub fn new(
        title: &str,
        text: &str,
        answer: impl Fn(&Context, &str) -> Result<Effect, InputError> + 'static,
    ) -> Self {
        let editor = Editor::new(text, Kind::Words, Vec::new());
        Self {
            title: title.to_owned(),
            explanation: "",
            editor,
            answer: Box::new(answer),
            completion: None,
        }
    }

    pub fn prose(
        title: &str,
        text: &str,
        answer: impl Fn(&Context, &str) -> Result<Effect, InputError> + 'static,
    ) -> Self {
        Self {
            editor: Editor::new(text, Kind::Prose, Vec::new()),
            ..Self::new(title, "", answer)
        }
    }

    pub fn completing(mut self, completion: fn(&str) -> String) -> Self {
        self.editor.carry_on();
        Self {
            completion: Some(completion),
            ..self
        }
    }

    pub fn explained(self, explanation: &'static str) -> Self {
        Self {
            explanation,
            ..self
        }
    }
}

impl Pane for Prompt {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&FIELD]
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        match action {
            Action::NextField if self.completion.is_some() => Availability::called("complete"),
            _ => self.editor.availability(action),
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::NextField) if let Some(complete) = self.completion => {
                self.editor.field = Field::new(&complete(self.editor.field.text()), false)
            }
            Intent::Do(Action::Accept | Action::Save) => {
                match (self.answer)(cx, self.editor.answer()) {
                    Ok(effect) => return Reply::Close(effect),
                    Err(why) => self.editor.error = Some(why),
                }
            }
            _ => self.editor.handle(intent),
        }
        Reply::HANDLED
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        surface.explain(self.explanation);
        self.editor.view(surface, area, &self.title);
    }
}

//! The oracle, over any screen: one field for a question or for dice, and its latest answers.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::report::format::text::wrap;
use crate::report::solo::news;
use crate::rules::core::dice::BadDice;
use crate::rules::core::words::{Word, capital};
use crate::rules::solo::oracle::{Consultation, Likelihood, Oracle, looks_like_dice};
use crate::rules::solo::scene::Scene;
use crate::tui::keys::{Keymap, ORACLE};
use crate::tui::state::context::Context;
use crate::tui::state::effect::Effect;
use crate::tui::state::pane::{Pane, Reply};
use crate::tui::widgets::field::Field;
use crate::tui::widgets::input::{Action, Availability, InputError, Intent};
use crate::tui::widgets::list::Cursor;
use crate::tui::widgets::surface::{QUIET, STRONG, Surface, padded};

const WIDTH: u16 = 66;
const ANSWER_ROWS: usize = 7;

/// What is being asked, and what has been answered since it opened.
pub struct OracleDialog {
    field: Field,
    /// Among the likelihoods. One past them is inspiration.
    cursor: Cursor,
    answers: Vec<Consultation>,
}

impl Default for OracleDialog {
    fn default() -> Self {
        let mut cursor = Cursor::default();
        cursor.at = Likelihood::default() as usize;
        Self {
            field: Field::default(),
            cursor,
            answers: Vec::new(),
        }
    }
}

impl OracleDialog {
    fn consult(&mut self, cx: &Context) -> Effect {
        let oracle = Oracle {
            party: cx.party,
            fresh_seed: cx.ids.seed(),
            context: cx.rules(),
        };
        let asked = self.field.text().trim();
        let said = match (
            looks_like_dice(asked).then(|| oracle.roll(asked)),
            Likelihood::ALL.get(self.cursor.at),
        ) {
            (Some(Err(BadDice::Sum)), _) => {
                return Effect::complain(InputError::from(BadDice::Free));
            }
            (Some(Err(why)), _) => return Effect::complain(InputError::from(why)),
            (Some(Ok(said)), _) => said,
            (None, Some(likelihood)) => oracle.ask(asked, *likelihood),
            (None, None) => oracle.inspire(asked),
        };
        self.field = Field::default();
        self.answers.push(said.clone());
        cx.record_scene("oracle", Scene::Oracle(said))
    }
}

impl Pane for OracleDialog {
    fn keymaps(&self, _: &Context) -> Vec<&'static Keymap> {
        vec![&ORACLE]
    }

    fn availability(&self, _: &Context, action: Action) -> Availability {
        match action {
            Action::Accept if looks_like_dice(self.field.text()) => Availability::called("roll"),
            _ => Availability::Yes,
        }
    }

    fn handle(&mut self, cx: &Context, intent: Intent) -> Reply {
        match intent {
            Intent::Do(Action::Back) => return Reply::CLOSE,
            Intent::Do(Action::Accept) => return Reply::Stay(self.consult(cx)),
            Intent::Do(action) => drop(self.cursor.act(action, Likelihood::ALL.len() + 1)),
            _ => {
                if let Err(why) = self.field.handle(intent) {
                    return Reply::Stay(Effect::complain(why));
                }
            }
        }
        Reply::HANDLED
    }

    fn view(&self, _: &Context, surface: &mut Surface, area: Rect) {
        let choices = Likelihood::ALL.len() + 1;
        let inside = surface.popup(area, WIDTH, 3 + choices + ANSWER_ROWS, "The oracle");
        surface.caption(inside, "the workbench's own");
        let [question, list, answers] =
            Layout::vertical([Length(1), Length(choices as u16), Fill(1)])
                .spacing(1)
                .areas(inside);
        self.field.view_after(" ?", surface, question);
        self.cursor
            .view(surface, list, choices, |at| match Likelihood::ALL.get(at) {
                Some(likelihood) => vec![
                    format!(" {:<16}", capital(likelihood.word())).into(),
                    Span::styled(format!("{}% yes", likelihood.percent()), QUIET),
                ]
                .into(),
                None => " A few words of inspiration".into(),
            });
        let mut lines = Vec::new();
        for (at, said) in self.answers.iter().rev().take(ANSWER_ROWS).enumerate() {
            let style = if at == 0 { STRONG } else { QUIET };
            let wrapped = wrap(&news::consultation(said), usize::from(WIDTH) - 2);
            lines.extend(wrapped.into_iter().map(|line| Line::styled(line, style)));
        }
        surface.lines(padded(answers), lines);
        surface.explain("Type a question to be answered yes or no, or dice such as 2d6+3.");
    }
}

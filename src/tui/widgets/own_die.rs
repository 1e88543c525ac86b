//! A player's own roll as it is typed: `17` for the die's face, and `=17` or `27` for the total.

use ratatui::text::{Line, Span};

use super::input::{Intent, Key};
use super::surface::{BAD, GOOD, QUIET, STRONG};
use crate::report::play::casting::sum;
use crate::report::players::Audience;
use crate::rules::core::dice::{Purpose, Roller};
use crate::rules::core::roll::{BadThrow, Roll, Throw};

/// What has been typed so far.
#[derive(Default)]
pub struct OwnDie(String);

impl OwnDie {
    pub fn is_typing(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn throw(&self) -> Result<Throw, BadThrow> {
        Throw::typed(&self.0)
    }

    pub fn handle(&mut self, intent: Intent) {
        match intent {
            Intent::Key(Key::Backspace) => drop(self.0.pop()),
            Intent::Key(Key::Char(c)) => self.push(c),

            _ => {}
        }
    }

    fn push(&mut self, c: char) {
        let fits = c.is_ascii_digit() || matches!((self.0.as_str(), c), ("", '=') | ("=", '-'));
        if fits && self.0.len() < 6 {
            self.0.push(c);
        }
    }

    /// The field, and what its number would come to against `stakes`: a bonus and a DC.
    pub fn line(&self, stakes: Option<(i32, i32)>, audience: Audience) -> Line<'static> {
        let mut line = Line::from(vec![
            Span::styled("Roll: ", QUIET),
            Span::styled(format!("{}_", self.0), STRONG),
        ]);
        let Some((throw, (bonus, dc))) = self.throw().ok().zip(stakes) else {
            return line;
        };
        match Roll::make(throw, bonus, dc, Roller::new(0, Purpose::Check, 0)) {
            Ok(roll) => {
                line.push_span(format!("   {}  ", sum(&roll)));
                let style = if roll.passed { GOOD } else { BAD };
                line.push_span(Span::styled(audience.verdict(&roll), style.bold()));
            }
            Err(why) => line.push_span(Span::styled(format!("  {why}"), BAD)),
        }
        line
    }
}

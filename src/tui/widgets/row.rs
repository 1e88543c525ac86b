//! One row of a form: how it looks, and how it changes a `T`.

use super::editor::Kind;
use super::input::{Action, InputError};
use crate::report::format::text::Tone;
use crate::rules::core::identity::Identity;
use crate::rules::core::rule_note::Topic;

/// How a row is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Look {
    Heading,
    Tick(bool),
    /// One of a few values, which space goes round.
    Choice,
    Stepper,
    /// One entry of a list.
    Entry,
    /// It adds an entry to the list above it.
    Adder,
    /// Enter does something, which its label says.
    Button,
    #[default]
    Text,
}

type Alteration<'a, T> = Box<dyn Fn(&mut T) + 'a>;

type Stepper<'a, T> = Box<dyn Fn(&mut T, i32) + 'a>;

type Setter<'a, T> = Box<dyn Fn(&mut T, &str) -> Result<(), InputError> + 'a>;

/// How a row is changed by typing.
pub struct Typed<'a, T> {
    pub text: String,
    pub kind: Kind,
    /// It takes nothing but a whole number.
    pub is_whole: bool,
    pub set: Setter<'a, T>,
}

/// A label and a value, with the closures that change it.
pub struct Row<'a, T> {
    pub label: String,
    pub value: String,
    pub look: Look,
    pub help: String,
    pub topics: Vec<Topic>,
    /// Lines under the row.
    pub notes: Vec<(Tone, String)>,
    /// Its value is hidden in secret mode.
    pub secret: bool,
    /// It would change nothing here, and so is dimmed.
    pub is_idle: bool,
    /// Its book allows it, and takes nothing off for it.
    pub has_no_price: bool,
    pub step: Option<Stepper<'a, T>>,
    /// Switches it on or off. Where switching on needs words, this supplies some for the what-if.
    pub flip: Option<Alteration<'a, T>>,
    pub clear: Option<Alteration<'a, T>>,
    pub typed: Option<Typed<'a, T>>,
    /// What digits change, where Enter edits something else.
    pub count: Option<Typed<'a, T>>,
    /// Enter takes the best suggestion, unless what was typed is chosen on purpose.
    pub picks: bool,
    pub suggestions: Option<Box<dyn Fn() -> Vec<String> + 'a>>,
    pub press: Option<Action>,
    /// The character that it stands for.
    pub character: Option<Identity>,
}

impl<'a, T> Row<'a, T> {
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = help.into();
        self
    }

    pub fn shown(&mut self, value: impl Into<String>) -> &mut Self {
        self.value = value.into();
        self
    }

    /// A part of the ledger that the row stands for.
    pub fn topic(&mut self, topic: Topic) -> &mut Self {
        self.topics.push(topic);
        self
    }

    pub fn note(&mut self, tone: Tone, note: impl Into<String>) -> &mut Self {
        let note = note.into();
        if !note.is_empty() {
            self.notes.push((tone, note));
        }
        self
    }

    /// Dims it, and says why. A value that a file has given it can still be cleared.
    pub fn idle(&mut self, why: Option<&str>, is_set: bool) -> &mut Self {
        if let Some(why) = why
            && !is_set
        {
            (self.is_idle, self.step, self.flip, self.typed, self.help) =
                (true, None, None, None, why.to_owned());
        }
        self
    }

    pub fn secret(&mut self) -> &mut Self {
        self.secret = true;
        self
    }

    pub fn on_step(&mut self, step: impl Fn(&mut T, i32) + 'a) -> &mut Self {
        self.step = Some(Box::new(step));
        self
    }

    pub fn on_flip(&mut self, flip: impl Fn(&mut T) + 'a) -> &mut Self {
        self.flip = Some(Box::new(flip));
        self
    }

    pub fn on_clear(&mut self, clear: impl Fn(&mut T) + 'a) -> &mut Self {
        self.clear = Some(Box::new(clear));
        self
    }

    pub fn on_text(
        &mut self,
        text: &str,
        kind: Kind,
        set: impl Fn(&mut T, &str) -> Result<(), InputError> + 'a,
    ) -> &mut Self {
        self.typed = Some(Typed {
            text: text.to_owned(),
            kind,
            is_whole: false,
            set: Box::new(set),
        });
        self
    }

    pub fn suggest(&mut self, suggestions: impl Fn() -> Vec<String> + 'a) -> &mut Self {
        self.suggestions = Some(Box::new(suggestions));
        self
    }

    /// For a name that is nearly always one of a list.
    pub fn choose_from(&mut self, names: impl Fn() -> Vec<String> + 'a) -> &mut Self {
        self.picks = true;
        self.suggest(names)
    }

    /// Refuses letters as they are typed.
    pub fn whole(&mut self) -> &mut Self {
        if let Some(typed) = &mut self.typed {
            typed.is_whole = true;
        }
        self
    }

    pub fn on_count(
        &mut self,
        set: impl Fn(&mut T, &str) -> Result<(), InputError> + 'a,
    ) -> &mut Self {
        self.count = Some(Typed {
            text: String::new(),
            kind: Kind::Number,
            is_whole: true,
            set: Box::new(set),
        });
        self
    }

    /// What an editor of this kind is changing.
    pub fn typed_as(&self, kind: Kind) -> Option<&Typed<'a, T>> {
        match &self.count {
            Some(count) if kind == Kind::Number => Some(count),
            _ => self.typed.as_ref(),
        }
    }

    pub fn prose(&mut self) -> &mut Self {
        if let Some(typed) = &mut self.typed {
            typed.kind = Kind::Prose;
        }
        self
    }

    /// Steps through `stops`, rather than by ones.
    pub fn stops(&mut self, stops: Vec<i32>, lens: impl Lens<'a, T, i32>) -> &mut Self {
        self.on_step(move |t, by| *lens(t) = next_stop(&stops, *lens(t), by).unwrap_or(*lens(t)))
    }
}

/// The way from a `T` to one of its fields.
pub trait Lens<'a, T, V>: Fn(&mut T) -> &mut V + Copy + 'a {}

/// The nearest stop above `from`, or below it.
pub fn next_stop(stops: &[i32], from: i32, by: i32) -> Option<i32> {
    let beyond = stops
        .iter()
        .copied()
        .filter(|stop| (stop - from).signum() == by.signum());
    beyond.min_by_key(|stop| stop.abs_diff(from))
}

impl<'a, T, V, F: Fn(&mut T) -> &mut V + Copy + 'a> Lens<'a, T, V> for F {}

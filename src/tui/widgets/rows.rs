//! A form's rows as a list, with a builder for each common kind of row.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::editor::Kind;
use super::input::{Action, InputError};
use super::row::{Look, Row};
use crate::rules::core::dice::BadDice;
use crate::rules::core::words::{Word, capital, thousands, typed_number};
use crate::tui::widgets::row::Lens;

pub fn number_in(text: &str, range: &RangeInclusive<i32>) -> Result<i32, InputError> {
    let number = typed_number(text)
        .and_then(|n| i32::try_from(n).ok())
        .filter(|n| range.contains(n));
    number.ok_or(InputError::NotInRange(*range.start(), *range.end()))
}

pub fn needed(text: &str) -> Result<String, InputError> {
    if text.is_empty() {
        Err(InputError::Empty)
    } else {
        Ok(text.to_owned())
    }
}

/// "a, b; c" as three words.
pub fn split_words(text: &str) -> Vec<String> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// The rows of a form over a `T`, as they are being listed.
pub struct Rows<'a, T> {
    pub list: Vec<Row<'a, T>>,
    /// A copy, since a lens can only read what it could also write.
    pub now: T,
}

impl<'a, T: Clone> Rows<'a, T> {
    pub fn of(now: &T) -> Self {
        Self {
            list: Vec::with_capacity(96),
            now: now.clone(),
        }
    }

    pub fn add(&mut self, label: &str, look: Look) -> &mut Row<'a, T> {
        self.list.push_mut(Row {
            label: label.to_owned(),
            value: String::new(),
            look,
            help: String::new(),
            topics: Vec::new(),
            notes: Vec::new(),
            secret: false,
            is_idle: false,
            has_no_price: false,
            step: None,
            flip: None,
            clear: None,
            typed: None,
            count: None,
            picks: false,
            suggestions: None,
            press: None,
            character: None,
        })
    }

    pub fn heading(&mut self, label: &str) -> &mut Row<'a, T> {
        self.add(&capital(label), Look::Heading)
    }

    pub fn button(&mut self, label: &str, action: Action) -> &mut Row<'a, T> {
        let row = self.add(label, Look::Button);
        row.press = Some(action);
        row
    }

    pub fn toggle(
        &mut self,
        label: &str,
        on: bool,
        set: impl Fn(&mut T, bool) + 'a,
    ) -> &mut Row<'a, T> {
        self.add(label, Look::Tick(on))
            .on_flip(move |t| set(t, !on))
    }

    pub fn tick(&mut self, label: &str, lens: impl Lens<'a, T, bool>) -> &mut Row<'a, T> {
        let on = *lens(&mut self.now);
        self.toggle(label, on, move |t, on| *lens(t) = on)
            .on_clear(move |t| *lens(t) = false)
    }

    pub fn counter(
        &mut self,
        label: &str,
        now: i32,
        range: RangeInclusive<i32>,
        set: impl Fn(&mut T, i32) + Copy + 'a,
    ) -> &mut Row<'a, T> {
        let (least, most) = (*range.start(), *range.end());
        self.add(label, Look::Stepper)
            .shown(thousands(now))
            .on_step(move |t, by| set(t, now.saturating_add(by).clamp(least, most)))
            .on_clear(move |t| set(t, 0.clamp(least, most)))
            .on_text(&now.to_string(), Kind::Number, move |t, text| {
                number_in(text, &range).map(|n| set(t, n))
            })
            .whole()
    }

    pub fn number(
        &mut self,
        label: &str,
        range: RangeInclusive<i32>,
        lens: impl Lens<'a, T, i32>,
    ) -> &mut Row<'a, T> {
        let now = *lens(&mut self.now);
        self.counter(label, now, range, move |t, n| *lens(t) = n)
    }

    /// A number that may be absent. The first step up gives `first`, and a step below the range takes it away.
    pub fn maybe(
        &mut self,
        label: &str,
        now: Option<i32>,
        (range, first, absent): (RangeInclusive<i32>, i32, &str),
        set: impl Fn(&mut T, Option<i32>) + Clone + 'a,
    ) -> &mut Row<'a, T> {
        let (least, most) = (*range.start(), *range.end());
        let (on_step, on_clear) = (set.clone(), set.clone());
        let stepped = move |by: i32| match now {
            Some(n) => Some((n + by).min(most)).filter(|n| *n >= least),
            None => (by > 0).then_some(first),
        };
        self.add(label, Look::Stepper)
            .shown(now.map_or(absent.to_owned(), thousands))
            .on_step(move |t, by| on_step(t, stepped(by)))
            .on_clear(move |t| on_clear(t, None))
            .on_text(
                &now.map(|n| n.to_string()).unwrap_or_default(),
                Kind::Number,
                move |t, text| {
                    set(
                        t,
                        if text.is_empty() {
                            None
                        } else {
                            Some(number_in(text, &range)?)
                        },
                    );
                    Ok(())
                },
            )
            .whole()
    }

    pub fn one_of<V: Clone + PartialEq + 'a>(
        &mut self,
        label: &str,
        now: &V,
        options: Vec<(V, String)>,
        set: impl Fn(&mut T, V) + 'a,
    ) -> &mut Row<'a, T> {
        let at = options
            .iter()
            .position(|option| option.0 == *now)
            .unwrap_or(0);
        let shown = options
            .get(at)
            .map(|option| option.1.clone())
            .unwrap_or_default();
        self.add(label, Look::Choice)
            .shown(shown)
            .on_step(move |t, by| {
                let to = at
                    .saturating_add_signed(by as isize)
                    .min(options.len().saturating_sub(1));
                if to != at
                    && let Some((value, _)) = options.get(to)
                {
                    set(t, value.clone());
                }
            })
    }

    pub fn word<W: Word>(&mut self, label: &str, lens: impl Lens<'a, T, W>) -> &mut Row<'a, T> {
        let options = W::ALL
            .iter()
            .map(|word| (*word, word.word().replace('-', " ")))
            .collect();
        let now = *lens(&mut self.now);
        self.one_of(label, &now, options, move |t, word| *lens(t) = word)
    }

    pub fn maybe_word<W: Word>(
        &mut self,
        label: &str,
        lens: impl Lens<'a, T, Option<W>>,
    ) -> &mut Row<'a, T> {
        let words = W::ALL
            .iter()
            .map(|word| (Some(*word), word.word().to_owned()));
        let now = *lens(&mut self.now);
        self.one_of(
            label,
            &now,
            [(None, "none".into())].into_iter().chain(words).collect(),
            move |t, w| *lens(t) = w,
        )
        .on_clear(move |t| *lens(t) = None)
    }

    /// Words that any text will do for, and that clearing empties.
    pub fn phrase(
        &mut self,
        label: &str,
        now: &str,
        set: impl Fn(&mut T, &str) + Copy + 'a,
    ) -> &mut Row<'a, T> {
        self.add(label, Look::Text)
            .shown(now)
            .on_clear(move |t| set(t, ""))
            .on_text(now, Kind::Words, move |t, text| {
                set(t, text);
                Ok(())
            })
    }

    /// Dice, or any other text that has to parse. Empty is none.
    pub fn parsed<V: FromStr<Err = BadDice> + fmt::Display>(
        &mut self,
        label: &str,
        lens: impl Lens<'a, T, Option<V>>,
    ) -> &mut Row<'a, T> {
        let now = lens(&mut self.now)
            .as_ref()
            .map(V::to_string)
            .unwrap_or_default();
        self.add(label, Look::Text)
            .shown(&now)
            .on_clear(move |t| *lens(t) = None)
            .on_text(&now, Kind::Words, move |t, text| {
                *lens(t) = if text.is_empty() {
                    None
                } else {
                    Some(text.parse()?)
                };
                Ok(())
            })
    }

    pub fn text(&mut self, label: &str, lens: impl Lens<'a, T, String>) -> &mut Row<'a, T> {
        let now = lens(&mut self.now).clone();
        self.phrase(label, &now, move |t, text| text.clone_into(lens(t)))
    }

    pub fn required(&mut self, label: &str, lens: impl Lens<'a, T, String>) -> &mut Row<'a, T> {
        let now = lens(&mut self.now).clone();
        let set = move |t: &mut T, text: &str| needed(text).map(|text| *lens(t) = text);
        self.add(label, Look::Text)
            .shown(&now)
            .on_text(&now, Kind::Words, set)
    }

    /// Ticked while it has words.
    pub fn ticked_text(&mut self, label: &str, lens: impl Lens<'a, T, String>) -> &mut Row<'a, T> {
        let on = !lens(&mut self.now).is_empty();
        let row = self
            .text(label, lens)
            .on_flip(move |t| *lens(t) = if on { "" } else { "?" }.into());
        row.look = Look::Tick(on);
        row
    }

    /// A list of single words, typed with commas between them.
    pub fn words(&mut self, label: &str, lens: impl Lens<'a, T, Vec<String>>) -> &mut Row<'a, T> {
        let now = lens(&mut self.now).join(", ");
        self.phrase(label, &now, move |t, text| *lens(t) = split_words(text))
    }

    /// A row that adds something, unless it is left empty.
    pub fn adder(&mut self, label: &str, add: impl Fn(&mut T, &str) + 'a) -> &mut Row<'a, T> {
        self.add(label, Look::Adder)
            .on_text("", Kind::Words, move |t, text| {
                if !text.is_empty() {
                    add(t, text);
                }
                Ok(())
            })
    }

    /// A row for each entry, which may hold commas, and a row that adds one. Gives them all.
    pub fn entries(
        &mut self,
        adder: &str,
        lens: impl Lens<'a, T, Vec<String>>,
    ) -> &mut [Row<'a, T>] {
        let first = self.list.len();
        for (at, entry) in lens(&mut self.now).clone().iter().enumerate() {
            let row = self.phrase("", entry, move |t, text| {
                if text.is_empty() {
                    lens(t).remove(at);
                } else {
                    text.clone_into(&mut lens(t)[at]);
                }
            });
            row.look = Look::Entry;
        }
        self.adder(adder, move |t, text| lens(t).push(text.to_owned()));
        &mut self.list[first..]
    }
}

//! Reads the values of flags, and says what is wrong with one.

use std::ffi::OsStr;
use std::marker::PhantomData;

use clap::builder::{PossibleValue, TypedValueParser};
use encoding_rs::Encoding;

use crate::rules::core::dice::SEED_LIMIT;
use crate::rules::core::name;
use crate::rules::core::words::{Word, thousands, typed_number};

/// A flag's value that can't be used. clap says which flag.
#[derive(Debug, thiserror::Error)]
pub enum BadFlagValue {
    #[error("it is one of {words}.{hint}")]
    Word { words: String, hint: String },
    #[error("it is a whole number from {} to {}", thousands(*.0), thousands(*.1))]
    Number(i32, i32),
    #[error("a seed is a whole number from 0 and below 2^53")]
    Seed,
    #[error("it is a percentage from 0 to 100")]
    Percent,
    #[error("try windows-1252, macintosh or shift_jis")]
    Encoding,
}

fn word<W: Word>(text: &str) -> Result<W, BadFlagValue> {
    let words: Vec<&str> = W::ALL.iter().map(|word| word.word()).collect();
    W::parse(text).ok_or_else(|| BadFlagValue::Word {
        words: words.join(", "),
        hint: name::hint(text, words),
    })
}

pub fn number(least: i32, most: i32) -> impl Fn(&str) -> Result<i32, BadFlagValue> + Clone {
    move |text| {
        let number = typed_number(text)
            .and_then(|n| i32::try_from(n).ok())
            .filter(|n| (least..=most).contains(n));
        number.ok_or(BadFlagValue::Number(least, most))
    }
}

pub fn seed(text: &str) -> Result<u64, BadFlagValue> {
    text.trim()
        .parse()
        .ok()
        .filter(|seed| *seed < SEED_LIMIT)
        .ok_or(BadFlagValue::Seed)
}

pub fn percent(text: &str) -> Result<f64, BadFlagValue> {
    let percent = text
        .trim()
        .trim_end_matches('%')
        .parse::<f64>()
        .ok()
        .filter(|p| (0.0..=100.0).contains(p));
    percent
        .map(|percent| percent / 100.0)
        .ok_or(BadFlagValue::Percent)
}

pub fn encoding(label: &str) -> Result<&'static Encoding, BadFlagValue> {
    let known = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    known(label)
        .or_else(|| known(&label.replace('-', "")))
        .ok_or(BadFlagValue::Encoding)
}

/// One of a list of fixed words, matched loosely. The help and the completions list them.
#[derive(Clone)]
pub struct OneOf<W>(pub PhantomData<W>);

impl<W: Word + Send + Sync> TypedValueParser for OneOf<W> {
    type Value = W;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<W, clap::Error> {
        word::<W>.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            W::ALL.iter().map(|word| PossibleValue::new(word.word())),
        ))
    }
}

//! A roll as it is made at the table: with the workbench's dice, or a player's own.

use super::dice::{Dice, Roller};

words! {
    /// Where a result came from.
    Source { Rolled = "rolled", Typed = "typed", Ruled = "ruled" }
}

/// How the user wants a roll made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Throw {
    /// With the workbench's dice.
    Dice,
    Face(i32),
    Total(i32),
    /// The GM says that it passed or missed.
    Ruled {
        passed: bool,
    },
}

/// A player's own number that the dice could not have shown.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadThrow {
    #[error("Type a number.")]
    NoNumber,
    #[error("A d20 shows 1 to 20. For a total, type ={0}.")]
    Face(i32),
    #[error("{dice} comes to {least} to {most}. Type = first for any other total.")]
    Sum { dice: Dice, least: i32, most: i32 },
}

impl Throw {
    /// "17" is the die's face and "=17" the total.
    pub fn typed(text: &str) -> Result<Self, BadThrow> {
        let text = text.trim();
        let number = text
            .trim_start_matches('=')
            .trim()
            .parse()
            .map_err(|_| BadThrow::NoNumber)?;
        Ok(if text.starts_with('=') {
            Self::Total(number)
        } else {
            Self::Face(number)
        })
    }

    /// What `dice` come to when they are thrown this way.
    pub fn sum(self, dice: &Dice, mut roller: Roller) -> Result<(i32, Source), BadThrow> {
        let range = dice.range();
        match self {
            Self::Dice => Ok((dice.roll(&mut roller), Source::Rolled)),
            Self::Face(total) if range.contains(&total) => Ok((total, Source::Typed)),
            Self::Total(total @ 0..) => Ok((total, Source::Typed)),
            _ => Err(BadThrow::Sum {
                dice: dice.clone(),
                least: *range.start(),
                most: *range.end(),
            }),
        }
    }
}

/// A d20 check as it fell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roll {
    pub d20: Option<i32>,
    pub bonus: i32,
    pub total: Option<i32>,
    pub dc: i32,
    pub passed: bool,
    pub source: Source,
}

impl Roll {
    pub fn make(throw: Throw, bonus: i32, dc: i32, mut roller: Roller) -> Result<Self, BadThrow> {
        let scored = |d20, total, source| Self {
            d20,
            bonus,
            total: Some(total),
            dc,
            passed: total >= dc,
            source,
        };
        match throw {
            Throw::Dice => {
                let face = roller.die(20);
                Ok(scored(
                    Some(face),
                    bonus.saturating_add(face),
                    Source::Rolled,
                ))
            }
            Throw::Face(face @ 1..=20) => Ok(scored(
                Some(face),
                bonus.saturating_add(face),
                Source::Typed,
            )),
            // No d20 shows it, so it can only be a total.
            Throw::Face(total @ 21..) => Self::make(Throw::Total(total), bonus, dc, roller),
            Throw::Face(face) => Err(BadThrow::Face(face)),
            Throw::Total(total) => Ok(scored(None, total, Source::Typed)),
            Throw::Ruled { passed } => Ok(Self {
                d20: None,
                bonus,
                total: None,
                dc,
                passed,
                source: Source::Ruled,
            }),
        }
    }
}

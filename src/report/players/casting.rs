//! How much of a casting the players may know.

use serde::Serialize;

use crate::report::format::{Page, Piece};
use crate::report::play::enemy;
use crate::rules::casting::{Casting, Check, Event, Exposure};
use crate::rules::party::Party;

/// What the players get of one casting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Nothing,
    /// That it is being cast, and each die, but not what comes of them.
    DiceOnly,
    /// Whose it is and how near its end, but none of its numbers.
    FromOutside,
    Everything,
}

impl Sight {
    pub fn of(casting: &Casting, party: &Party) -> Self {
        let leader = casting
            .progress()
            .plan
            .members
            .first()
            .and_then(|leader| leader.sheet_in(party));
        // One on the clock is an enemy's, unless a player's character leads it.
        let is_enemys = leader.map_or(casting.on_clock, |leader| leader.npc);
        match casting.exposure {
            Exposure::Revealed if casting.is_an_enemys(party) => Self::FromOutside,
            Exposure::Revealed => Self::Everything,
            Exposure::Hidden => Self::Nothing,
            _ if is_enemys || casting.enemy.is_some() => Self::Nothing,
            Exposure::Secret => Self::DiceOnly,
            Exposure::Open => Self::Everything,
        }
    }

    /// Whether the players learn what comes of it.
    pub fn is_revealed(self) -> bool {
        matches!(self, Self::FromOutside | Self::Everything)
    }
}

/// One roll, without its DC.
#[derive(Serialize)]
pub struct CheckSeen {
    pub by: String,
    pub skill: String,
    pub d20: Option<i32>,
    pub bonus: i32,
    pub total: Option<i32>,
    /// Left out of a secret casting.
    pub passed: Option<bool>,
}

impl CheckSeen {
    pub fn all(casting: &Casting, sight: Sight) -> Vec<Self> {
        let mut checks = Vec::new();
        for event in casting.events() {
            if let Event::Check(Check {
                by, skill, roll, ..
            }) = event
            {
                checks.push(Self {
                    by: by.clone(),
                    skill: skill.clone(),
                    d20: roll.d20,
                    bonus: roll.bonus,
                    total: roll.total,
                    passed: (sight == Sight::Everything).then_some(roll.passed),
                });
            }
        }
        checks
    }

    /// "Bram rolls 5 + 9 = 14.   A miss."
    pub fn words(&self) -> String {
        let sum = match (self.d20, self.total) {
            (Some(face), Some(total)) => format!(
                " {face} {} {} = {total}",
                if self.bonus < 0 { '-' } else { '+' },
                self.bonus.abs()
            ),
            (None, Some(total)) => format!(" {total}"),
            _ => String::new(),
        };
        let verdict = self
            .passed
            .map_or("", |passed| if passed { " A  pass." } else { " A  miss." });
        format!("{} rolls{sum}.{verdict}", self.by)
    }
}

/// The ending, or else the last roll, as short Markdown that is fit for the players. `None` before there is either.
pub fn for_chat(casting: &Casting, party: &Party, ending: &Page) -> Option<String> {
    let mut page = Page::default();
    if casting.progress().outcome.is_some() {
        page.0.extend(
            ending
                .0
                .iter()
                .filter(|piece| !matches!(piece, Piece::Aside(_)))
                .cloned(),
        );
    } else if casting.is_an_enemys(party) {
        page.text(format!(
            "{}: {}",
            casting.design.name,
            enemy::story(casting).pop()?
        ));
    } else {
        let check = CheckSeen::all(casting, Sight::of(casting, party)).pop()?;
        page.text(format!(
            "{}, {}: {}",
            casting.design.name,
            check.skill,
            check.words()
        ));
    }
    Some(page.map_text(super::without_dcs).to_markdown(3))
}

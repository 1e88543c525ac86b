//! Tells whose each clue is: the first character's, the next one's, or a familiar's.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clue::{Clue, Doubt, Key, Value, Weight};
use super::names;
use super::scan::Gathered;
use super::terms::Term;
use super::tokens::{Kind, Tokens};
use crate::rules::core::skill::Ability;

fn is_plain_figure(clue: &&Clue) -> bool {
    clue.key.is_figure() && clue.weight >= Weight::Plain
}

/// A figure or a skill, which only a sheet would give.
fn is_theirs_alone(clue: &&Clue) -> bool {
    (clue.key.is_figure() || matches!(clue.key, Key::Skill(_))) && clue.weight >= Weight::Plain
}

/// Drops a companion's clues. A block that only names one goes on with its master's own figures, which are kept and marked.
pub fn without_companions(found: &mut Gathered) {
    let block_of = |at: usize| {
        Some(found.companions.partition_point(|block| block.end <= at)).filter(|own| {
            found
                .companions
                .get(*own)
                .is_some_and(|block| block.contains(&at))
        })
    };
    let masters: BTreeMap<Key, ()> = found
        .clues
        .iter()
        .filter(|clue| block_of(clue.tokens.start).is_none())
        .map(|clue| (clue.key.clone(), ()))
        .collect();
    let mut repeats = vec![false; found.companions.len()];
    for clue in found
        .clues
        .iter()
        .filter(|clue| clue.key.is_figure() && masters.contains_key(&clue.key))
    {
        if let Some(block) = block_of(clue.tokens.start) {
            repeats[block] = true;
        }
    }
    found
        .details
        .retain(|own| block_of(own.0.start).is_none_or(|block| !repeats[block]));
    found.clues.retain_mut(|clue| {
        let Some(block) = block_of(clue.tokens.start) else {
            return true;
        };
        (clue.weight, clue.doubt) = (Weight::Hint, Some(Doubt::Anothers));
        !repeats[block] && clue.key != Key::Name
    });
}

/// What the lines under a title are.
enum Under {
    TheSameSheet,
    Another,
    /// A familiar, a wild shape or a second character: something with figures of its own.
    Something,
    Companion,
}

fn under(t: &Tokens, title: &Clue, rest: &[Clue], seen: &BTreeMap<Key, Value>) -> Under {
    let is_introduced = |clue: &Clue| {
        clue.key == Key::Name
            && (clue.weight == Weight::Listed || names::is_described(t, &clue.tokens))
    };
    let own: Vec<&Clue> = rest
        .iter()
        .take(60)
        .take_while(|clue| !is_introduced(clue) || clue.tokens.start < title.tokens.end + 8)
        .filter(is_plain_figure)
        .take(10)
        .collect();
    let differs = |clue: &&&Clue| {
        seen.get(&clue.key)
            .is_some_and(|value| *value != clue.value)
    };
    let (repeats, differing) = (
        own.iter()
            .filter(|clue| seen.contains_key(&clue.key))
            .count(),
        own.iter().filter(differs).count(),
    );
    // A wild shape keeps its owner's mind, and a beast has little of one.
    let has_a_mind = own.iter().filter(differs).any(|clue| {
        matches!(
            clue.key,
            Key::Score(Ability::Int | Ability::Wis | Ability::Cha)
        )
    }) && own
        .iter()
        .all(|clue| clue.key != Key::Score(Ability::Int) || clue.number() > 2);
    let around = title.tokens.start.saturating_sub(4)
        ..t.rest_of_line(t.rest_of_line(title.tokens.end).end + 1)
            .end
            .min(title.tokens.end + 8);
    // A name in a backstory may have a class and a level too, but nothing to roll.
    let line_ends = t.rest_of_line(title.tokens.end).end;
    let on_its_line = || rest.iter().take_while(|clue| clue.tokens.start < line_ends);
    let is_a_sheet_in_a_line = seen.contains_key(&Key::Level)
        && on_its_line().any(|clue| clue.key == Key::Level)
        && on_its_line().any(|clue| is_theirs_alone(&clue));
    match () {
        () if repeats == 0 && !is_a_sheet_in_a_line
            || seen.get(&Key::Name) == Some(&title.value) =>
        {
            Under::TheSameSheet
        }
        () if around.clone().any(|at| {
            t.kind(at) == Kind::Term(Term::Companion) || t.is(at, "animal") && at > title.tokens.end
        }) =>
        {
            Under::Companion
        }
        () if is_introduced(title)
            && title.weight >= Weight::Plain
            && (own.len() >= 3 || title.weight == Weight::Listed || is_a_sheet_in_a_line) =>
        {
            Under::Another
        }
        () if repeats >= 6 && has_a_mind && title.tokens.len() > 1 => Under::Another,
        () if differing >= 3
            || own
                .iter()
                .filter(differs)
                .any(|clue| clue.key == Key::HitPoints) =>
        {
            Under::Something
        }
        () => Under::TheSameSheet,
    }
}

/// Each character's tokens and clues. A title counts as a name only at the top of a sheet.
pub fn sheets(t: &Tokens, clues: &[Clue]) -> Vec<(Range<usize>, Vec<Clue>)> {
    let (mut sheets, mut start, mut own) = (Vec::new(), 0, Vec::<Clue>::new());
    let (mut seen, mut whose, mut has_begun) = (BTreeMap::new(), Under::TheSameSheet, false);
    for (at, clue) in clues.iter().enumerate() {
        let mut clue = clue.clone();
        if clue.key == Key::Name && has_begun {
            match under(t, &clue, &clues[at + 1..], &seen) {
                Under::Another => {
                    sheets.push((start..clue.tokens.start, std::mem::take(&mut own)));
                    (start, seen, whose, has_begun) = (
                        clue.tokens.start,
                        BTreeMap::new(),
                        Under::TheSameSheet,
                        false,
                    );
                    clue.weight = clue.weight.max(Weight::Plain);
                }
                Under::TheSameSheet
                    if clue.weight == Weight::Listed || t.is(clue.tokens.start - 1, "about") => {}
                Under::TheSameSheet => continue,
                other => {
                    whose = other;
                    continue;
                }
            }
        }
        has_begun |= is_theirs_alone(&&clue);
        match whose {
            Under::Companion if clue.key != Key::Xp => continue,
            Under::Something => {
                (clue.weight, clue.doubt) = (clue.weight.min(Weight::Aside), Some(Doubt::Anothers))
            }
            _ if clue.weight >= Weight::Plain => {
                _ = seen.entry(clue.key.clone()).or_insert(clue.value.clone())
            }
            _ => {}
        }
        own.push(clue);
    }
    sheets.push((start..t.len(), own));
    sheets
}

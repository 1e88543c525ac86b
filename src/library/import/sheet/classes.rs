//! Reads "Wiz 3 / Clr 3 / Mystic Theurge 2", and the caster level that follows from it.

use super::clue::Doubt;
use super::terms::{Class, Term};
use super::tokens::{Kind, Tokens};
use crate::rules::core::skill::Ability;

/// Levels in one class. The class is `None` if it is not one that we know, and the count if the text gives it elsewhere.
#[derive(Clone, Copy)]
pub struct Levels {
    pub class: Option<Class>,
    pub count: Option<i32>,
}

fn count_at(t: &Tokens, at: usize) -> Option<i32> {
    let (Kind::Number(count) | Kind::Ordinal(count)) = t.kind(at) else {
        return None;
    };
    let is_anothers = t.kind(at + 1) == Kind::Term(Term::Unit)
        || (t.is(at + 1, "/") && t.kind(at + 2).number().is_some() && !t.kind(at + 3).is_word());
    ((1..=60).contains(&count) && !is_anothers).then_some(count)
}

/// One class and its levels, and the token after them.
fn one(t: &Tokens, from: usize) -> Option<(Levels, usize)> {
    let (mut at, mut class, mut words) = (from, None, 0);
    while at < from + 16 && words <= 5 {
        match t.kind(at) {
            _ if words > 0
                && let Some(count) = count_at(t, at + usize::from(t.after(at) == at + 3)) =>
            {
                return Some((
                    Levels {
                        class,
                        count: Some(count),
                    },
                    t.after(at),
                ));
            }
            Kind::Term(Term::Class(own)) => class = class.or(Some(own)),
            Kind::Term(Term::Level) | Kind::Cell | Kind::Mark('(' | ':' | '.')
                if words > 0 && (class.is_some() || !t.is(at, ": .")) => {}
            Kind::Line
                if count_at(t, at + 1).is_some()
                    || t.kind(at + 1) == Kind::Term(Term::Level)
                    || t.is(at + 1, "(") => {}
            kind if (kind.is_word() && !kind.is_label() && !t.is(at, "with has at is and"))
                || t.is(at, "-") => {}
            _ => break,
        }
        words += usize::from(t.kind(at).is_word());
        at = t.after(at);
    }
    None
}

/// All the classes around a token that is one, or that follows their label, and the tokens that they take.
pub fn chain(t: &Tokens, at: usize) -> Option<(Vec<Levels>, std::ops::Range<usize>)> {
    let is_joint = |at: usize| t.is(at, "/ , + & and");
    let Some((first, mut end)) = one(t, at) else {
        return numbers_first(t, at);
    };
    let (mut all, mut start) = (vec![first], at);
    let from = t.at(at).line.max(at.saturating_sub(30));
    while let Some((earlier, own)) = (from..start).rev().take(7).find_map(|from| {
        let (earlier, _) = one(t, from).filter(|own| own.1 < start && is_joint(own.1))?;
        (!t.kind(from - 1).is_label()).then_some((earlier, from))
    }) {
        all.insert(0, earlier);
        start = own;
    }
    while all.len() < 9 {
        let line = t.past(t.rest_of_line(end).end + 1, &[Kind::Cell]);
        let next = match t.kind(line) {
            _ if is_joint(t.past(end, &[Kind::Line])) => {
                t.past(t.past(end, &[Kind::Line]) + 1, &[Kind::Line])
            }
            Kind::Term(Term::Classes) if t.kind(line + 1).number().is_some() => {
                t.past(line + 2, &[Kind::Mark(':'), Kind::Cell])
            }
            _ => break,
        };
        let Some((levels, after)) = one(t, next) else {
            break;
        };
        all.push(levels);
        end = after;
    }
    Some((all, start..end))
}

/// "5 Fighter / 2 Rogue".
fn numbers_first(t: &Tokens, at: usize) -> Option<(Vec<Levels>, std::ops::Range<usize>)> {
    let levels = |at: usize| match t.kind(at) {
        Kind::Term(Term::Class(class)) => Some(Levels {
            class: Some(class),
            count: Some(count_at(t, at - 1)?),
        }),
        _ => None,
    };
    let all: Vec<Levels> = (0..9).map_while(|n| levels(at + 3 * n)).collect();
    (!all.is_empty()).then(|| (all.clone(), at - 1..at + 3 * all.len() - 2))
}

/// The caster levels that the classes may give, with the likeliest first, and the ability of the best.
pub fn caster_levels(classes: &[Levels], level: i32) -> (Vec<i32>, Option<Doubt>, Option<Ability>) {
    let count = |own: &Levels| own.count.unwrap_or(level);
    let levels_in = |class| {
        classes
            .iter()
            .filter(|own| own.class == class)
            .map(count)
            .sum::<i32>()
    };
    let (advancing, unknown) = (levels_in(Some(Class::Advancing)), levels_in(None));
    let mut casters: Vec<(i32, Ability)> = classes
        .iter()
        .filter_map(|own| match own.class? {
            Class::Caster(ability) => Some((count(own) + advancing, ability)),
            Class::HalfCaster(ability) if count(own) >= 4 => Some((count(own) / 2, ability)),
            _ => None,
        })
        .collect();
    casters.sort_by_key(|own| -own.0);
    let mut values: Vec<i32> = casters.iter().map(|own| own.0).collect();
    let best = values.first().copied().unwrap_or(0);
    values.extend([best, best + unknown]);
    // Editions count a ranger's and a paladin's differently.
    let is_half = classes
        .iter()
        .any(|own| matches!(own.class, Some(Class::HalfCaster(_))) && count(own) >= 4);
    let is_sure = casters.len() <= 1
        && advancing + unknown == 0
        && !is_half
        && classes.iter().map(count).sum::<i32>() == level;
    (
        values,
        (!is_sure).then_some(Doubt::ByClasses),
        casters.first().map(|own| own.1),
    )
}

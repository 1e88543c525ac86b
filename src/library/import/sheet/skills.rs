//! The rulebook's name for a skill as someone wrote it, on a sheet or in a ritual.

use super::terms::Term;
use super::tokens::{Kind, Tokens};
use crate::rules::core::words::listing;
use crate::rules::core::{name, skill};

/// The skills that are named at a token, and the token after them. "Knowledge (nature, local)" is two.
pub fn at(t: &Tokens, at: usize) -> Option<(Vec<String>, usize)> {
    let family = match t.kind(at) {
        Kind::Term(Term::Skill(skill)) => return Some((vec![skill.into()], at + 1)),
        Kind::Term(Term::Lore(kind)) => return Some((vec![format!("Knowledge ({kind})")], at + 1)),
        Kind::Term(Term::Family(family)) => family,
        _ => return None,
    };
    let start = t.past(
        at + 1,
        &[
            Kind::Mark('.'),
            Kind::Mark(':'),
            Kind::Mark('-'),
            Kind::Mark('/'),
            Kind::Mark(','),
            Kind::Line,
        ],
    );
    let is_a_kind = |at: &usize| {
        t.kind(*at).is_word()
            && !matches!(t.kind(*at), Kind::Term(Term::Score(_) | Term::Column(_)))
    };
    let (inside, end) = match t.at(start).close {
        Some(close) if is_a_kind(&(start + 1)) => (start + 1..close, close + 1),
        Some(_) => (start..start, at + 1),
        None if matches!(t.kind(start), Kind::Term(Term::Lore(_))) => (start..start + 1, start + 1),
        None if t.words(at..at + 1).len() < 4
            || t.is(start, "or")
            || t.words(at..start).contains([',', '\n']) =>
        {
            return None;
        }
        None => {
            let end = start + (start..start + 2).take_while(is_a_kind).count();
            (start..end, end)
        }
    };
    let kinds = t.words(inside.clone()).to_lowercase();
    let kinds = kinds
        .split([',', '/'])
        .map(|kind| listing(kind.split_whitespace(), " "));
    let named = kinds
        .filter(|kind| {
            !kind.starts_with("any")
                && !kind.starts_with("all ")
                && !["all", "untrained"].contains(&kind.as_str())
        })
        .map(|kind| match kind.trim_start_matches("and ") {
            "" => family.to_owned(),
            kind if family == "Knowledge" => format!("Knowledge ({})", lore(kind)),
            kind => format!("{family} ({kind})"),
        });
    Some((named.collect(), end))
}

fn lore(written: &str) -> String {
    let t = Tokens::of(written.trim_end_matches('.'));
    match t.kind(1) {
        Kind::Term(Term::Lore(kind)) if t.kind(2) == Kind::Gap => kind.into(),
        _ => nearest(&format!("Knowledge ({written})"))
            .map_or(written.into(), |own| skill::short(&own).into()),
    }
}

/// The rulebook's skill that a name is a letter or two away from.
fn nearest(written: &str) -> Option<String> {
    let key = Some(name::skill_key(written)).filter(|key| (5..60).contains(&key.len()))?;
    let slips = |skill: &String| strsim::damerau_levenshtein(&name::skill_key(skill), &key);
    let known = skill::known()
        .into_iter()
        .chain(skill::families().map(String::from));
    known
        .min_by_key(slips)
        .filter(|skill| slips(skill) <= 1 + usize::from(key.len() > 9))
}

/// The rulebook's name for a short form or a slip. `None` for a skill of someone's own.
pub fn standard(written: &str) -> Option<String> {
    let t = Tokens::of(written);
    if let Some((mut skills, end)) = at(&t, 1)
        && skills.len() == 1
        && t.kind(end) == Kind::Gap
    {
        return skills.pop();
    }
    nearest(written).or_else(|| {
        let (family, kind) = written.split_once(" (")?;
        Some(format!("{} ({kind}", nearest(family)?))
    })
}

//! Finds the lines that could be a character's name.

use std::ops::Range;

use super::clue::{Clue, Key, Value, Weight};
use super::terms::Term;
use super::tokens::{Kind, Tokens};

/// Words that a name has in lower case, and words that no name has.
const PARTICLES: &str = "of the de du van von al ap son la";
const CHAT: &str = "hi hey hello dear thanks re subject from to posted quote originally my for new ok here here's this and is so i i'm";

/// Whether a class, a race or a level is near enough to say what the name belongs to.
pub fn is_described(t: &Tokens, name: &Range<usize>) -> bool {
    let describes = |kind| {
        matches!(
            kind,
            Kind::Term(
                Term::Class(_) | Term::Classes | Term::People | Term::Level | Term::Challenge
            )
        )
    };
    let line = t.rest_of_line(name.end);
    let next = t.rest_of_line(line.end + 1);
    t.has(line, describes) || t.has(next.start..next.end.min(next.start + 8), describes)
}

/// From `start` to where a name would end.
fn head(t: &Tokens, start: usize) -> Range<usize> {
    let tells_more = |at: usize| {
        matches!(
            t.kind(at),
            Kind::Term(Term::People | Term::Class(_) | Term::Level)
                | Kind::Number(_)
                | Kind::Ordinal(_)
        ) || t.is(at, "a an")
    };
    let ends = |at: &usize| {
        let space = t.at(*at).place.start - t.at(at - 1).place.end;
        match t.kind(*at) {
            _ if *at > start && (space >= 3 || t.is(*at, "is was")) => true,
            Kind::Mark(',') => (at + 1..at + 3).any(tells_more) || !t.kind(at + 1).is_word(),
            Kind::Mark('-') => space > 0,
            Kind::Mark('.') => t.words(at - 1..*at).len() > 2,
            Kind::Mark(mark) => !"\"“”'&".contains(mark),
            Kind::Term(Term::Class(_)) => t.kind(at + 1).number().is_some(),
            Kind::Term(term) => term == Term::Challenge,
            kind => kind != Kind::Word,
        }
    };
    start..(start..start + 20).find(ends).unwrap_or(start)
}

fn clue(t: &Tokens, tokens: Range<usize>, weight: Weight) -> Option<Clue> {
    let name = t
        .words(tokens.clone())
        .trim_end_matches("'s page")
        .trim_end_matches("’s page")
        .replace('\n', " ");
    (t.kind(tokens.start).is_word() && !tokens.is_empty() && name.len() <= 200).then_some(Clue {
        key: Key::Name,
        value: Value::Name(name),
        tokens,
        weight,
        doubt: None,
    })
}

/// The name after its label, which ends at `from`.
pub fn labelled(t: &Tokens, from: usize) -> Option<Clue> {
    let start = t.past(
        from,
        &[
            Kind::Mark(':'),
            Kind::Mark('='),
            Kind::Mark('-'),
            Kind::Cell,
            Kind::Line,
        ],
    );
    let name = head(t, start);
    let is_set_off = start > from || t.at(start).place.start - t.at(from - 1).place.end >= 2;
    let is_a_label = t.is(name.end, ":") || !t.has(name.clone(), |kind| kind == Kind::Word);
    if is_set_off && !is_a_label {
        clue(t, name, Weight::Listed)
    } else {
        None
    }
}

/// The name that a line is the title of, or that it introduces.
pub fn title(t: &Tokens, start: usize) -> Option<Clue> {
    let line = t.rest_of_line(start);
    let is_capital = |at: &usize| {
        t.words(*at..at + 1).contains(char::is_uppercase)
            || !t.words(*at..at + 1).contains(char::is_lowercase)
    };
    let introduced = line.clone().take(12).find(|at| {
        t.is(*at, "playing meet named called is")
            && t.kind(at + 1) == Kind::Word
            && is_capital(&(at + 1))
    });
    let is_about = t.is(start, "about");
    let name = head(t, start + usize::from(is_about));
    let words = || name.clone().filter(|at| t.kind(*at).is_word());
    let is_a_label = match t.kind(name.end) {
        Kind::Mark(':' | '=') | Kind::Cell => {
            !t.has(line.clone(), |kind| kind == Kind::Term(Term::Challenge))
                && t.has(name.end..line.end, |kind| kind != Kind::Cell)
        }
        Kind::Mark('!' | '?')
        | Kind::Number(_)
        | Kind::Signed(_)
        | Kind::Ordinal(_)
        | Kind::Dice(_) => true,
        _ => t.is(name.end, ".") && name.end + 1 == line.end,
    };
    // "Female Dwarf Cleric" describes, and "Hunter Vale" names.
    let terms = words()
        .filter(|at| {
            t.kind(*at) != Kind::Word
                && !matches!(t.kind(*at), Kind::Term(Term::Lore(_) | Term::Unit))
        })
        .count();
    let is_chat = words().any(|at| t.is(at, CHAT))
        || line
            .clone()
            .any(|at| t.is(at, "am pm") && t.kind(at - 1).number().is_some());
    if is_a_label
        || t.kind(start) == Kind::Term(Term::Other)
        || is_chat
        || words().count() > 7
        || terms >= words().count().min(2)
    {
        return clue(t, head(t, introduced? + 1), Weight::Hint);
    }
    let is_a_page = t.words(name.clone()).ends_with("s page");
    let in_capitals = is_a_page || words().all(|at| is_capital(&at) || t.is(at, PARTICLES));
    // A printed sheet has its labels under their lines, so the player's name may be on the same one.
    let is_over_labels = t.kind(line.end + 1) == Kind::Term(Term::Name)
        && t.is(line.end + 2, "player")
        && name.end == line.end;
    let is_a_title = !t.is(name.end, "is was") && (terms == 0 || start == 1) && !is_over_labels;
    let weight = match (start == 1 || is_about, is_described(t, &name)) {
        (true, true) if is_a_title => Weight::Plain,
        (true, false) if name.len() == 1 => Weight::Hint,
        (true, _) | (_, true) if is_a_title && in_capitals => Weight::Plain,
        (_, true) if in_capitals => Weight::Aside,
        (false, false) if !in_capitals => return None,
        _ => Weight::Hint,
    };
    clue(t, name, weight)
}

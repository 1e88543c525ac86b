//! Reads a list of names, such as feats or spells.

use super::terms::{List, Term};
use super::tokens::{Kind, Tokens};
use crate::library::import::plain::split_outside;
use crate::rules::core::words::listing;

/// The names after a label that ends at `from`, and the token after them.
pub fn after(t: &Tokens, from: usize, list: List) -> (Vec<String>, usize) {
    let from = if t.is(from, "(") { t.after(from) } else { from };
    let start = t.past(from, &[Kind::Mark(':'), Kind::Cell, Kind::Line, Kind::Gap]);
    let ends = |at: &usize| match t.kind(*at) {
        _ if t.at(*at).in_brackets => false,
        Kind::Gap => true,
        Kind::Term(Term::Scores | Term::Score(_))
            if t.kind(at + 1).number().is_some() || t.kind(at + 1).is_label() =>
        {
            true
        }
        // A label of any sort begins something else, though a list of spells has labels of its own.
        Kind::Word if list != List::Spells && *at > start && *at == t.at(*at).line => {
            t.is(at + 1, ":") || (t.kind(at + 1).is_word() && t.is(at + 2, ":"))
        }
        Kind::Mark('.') => t.words(at - 1..*at).len() > 3 || t.is(at - 1, ")"),
        Kind::Term(Term::Section(_)) => {
            t.opens(*at)
                && !t.is(at.saturating_sub(2), ",")
                && (t.is(at + 1, ":") || !t.is(*at, "skill weapon focus combat"))
        }
        kind => {
            kind.is_label()
                && t.opens(*at)
                && (t.is(at + 1, ":") || t.kind(at + 1).number().is_some())
        }
    };
    let end = (start..start + 800).find(ends).unwrap_or(start);
    let text = t.words(start..end).replace("-\n", "-");
    // A sentence about how spells are cast lists none.
    if pattern!(r"\bcasts?\s[^.]*\bspells\s+as\b").is_match(&text) {
        return (Vec::new(), start);
    }
    let text = pattern!(r"\b\d(?:st|nd|rd|th) - ").replace_all(&text, ",");
    let has_commas = split_outside(&text, &[","]).len() > 1;
    let text = if has_commas && list != List::Spells {
        text.replace('\n', " ")
    } else {
        text.replace(",\n", ",").replace('\n', ",")
    };
    // A spell's level stands before it. A feat may have a bonus feat's B, or its book, after it.
    let trimmings = match list {
        List::Spells => pattern!(r"^.*(?::|—|--| – )|\s*[(\[].*|\s*[x×]\d$|^[^a-zA-Z].*"),
        _ => pattern!(r"^(?:\d\w*|[Ll]e?ve?l \d+) ?[:.)-]|([a-z)]) ?(?:B|\(B\)|\[\w+\]|\*)+$"),
    };
    let names = split_outside(&text, &[",", ";"])
        .into_iter()
        .map(|name| listing(trimmings.replace_all(name, "$1").split_whitespace(), " "));
    (
        names
            .filter(|name| {
                name.contains(char::is_alphabetic)
                    && name.len() <= 80
                    && (list != List::Spells || !name.contains('+'))
            })
            .take(200)
            .collect(),
        end,
    )
}

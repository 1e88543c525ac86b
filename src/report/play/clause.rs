//! Clauses that agree with one person or several, and the sentences that they make.

use crate::rules::core::words::{capital, join};

/// Something that is said of a person, such as "takes 7 damage". The verb agrees with one or with several.
#[derive(Clone, PartialEq)]
pub struct Clause {
    verb: (&'static str, &'static str),
    rest: String,
}

pub(super) const IS: (&str, &str) = ("is", "are");
pub(super) const HAS: (&str, &str) = ("has", "have");
pub(super) const TAKES: (&str, &str) = ("takes", "take");
pub(super) const GAINS: (&str, &str) = ("gains", "gain");
pub(super) const REGAINS: (&str, &str) = ("regains", "regain");
pub(super) const CATCHES: (&str, &str) = ("catches", "catch");
pub(super) const SPENDS: (&str, &str) = ("spends", "spend");

pub(super) fn clause(verb: (&'static str, &'static str), rest: impl Into<String>) -> Clause {
    Clause {
        verb,
        rest: rest.into(),
    }
}

impl Clause {
    pub fn saving(passed: bool) -> Self {
        clause(
            if passed {
                ("makes", "make")
            } else {
                ("misses", "miss")
            },
            "the save",
        )
    }

    /// Harm or healing with no figures, for a story.
    pub fn by_hand(mends: bool) -> Self {
        if mends {
            clause(IS, "tended")
        } else {
            clause(("comes", "come"), "to harm")
        }
    }

    pub fn unaffected() -> Self {
        clause(IS, "not affected")
    }

    pub(super) fn followed_by(self, more: &str) -> Self {
        clause(self.verb, self.rest + more)
    }

    /// As it is said of one person.
    pub fn words(&self) -> String {
        format!("{} {}", self.verb.0, self.rest)
    }
}

/// Whether a target such as "the hives" or "12 soldiers" is several. A person's name never is.
fn is_plural(name: &str) -> bool {
    let name = name.to_lowercase();
    let subject = [" of ", " in ", " at ", " on ", " from ", " who ", " that "]
        .iter()
        .fold(name.as_str(), |subject, link| {
            subject.split(link).next().unwrap_or(subject)
        });
    let noun = subject.rsplit(' ').next().unwrap_or_default();
    let looks_plural = (noun.ends_with('s') && !noun.ends_with("ss") && !noun.ends_with("us"))
        || ["children", "men", "women", "people", "cattle", "geese"].contains(&noun);
    looks_plural && (name.starts_with("the ") || name.starts_with(|c: char| c.is_ascii_digit()))
}

/// "Ada and Bram take 7 damage and are exhausted."
pub fn sentence_about(names: &[&str], clauses: &[Clause]) -> String {
    let worded = |own: &Clause| {
        if matches!(names, [only] if !is_plural(only)) {
            own.words()
        } else {
            format!("{} {}", own.verb.1, own.rest)
        }
    };
    let mut parts: Vec<String> = clauses.iter().map(worded).collect();
    let (last, has_commas) = (
        parts.pop().unwrap_or_default(),
        parts
            .iter()
            .any(|part| part.contains([',']) || part.contains(" and ")),
    );
    let and = match parts.len() {
        0 => "",
        1 if !has_commas => " and ",
        _ => ", and ",
    };
    format!("{} {}{and}{last}.", capital(&join(names)), parts.join(", "))
}

//! Fixed words such as "rare", and the small grammar of messages.

use unicode_normalization::UnicodeNormalization;

/// One of a short, ordered list of fixed words.
pub trait Word: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    fn parse(text: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|w| super::name::same(w.word(), text))
    }
}

/// Declares an enum that files, JSON and screens all spell the same way.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$own:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        $(#[$meta])*
        pub enum $name { $($(#[$own])* #[serde(rename = $word)] $variant),+ }

        impl $crate::rules::core::words::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad($crate::rules::core::words::Word::word(*self))
            }
        }
    };
}

/// "1 helper", "3 helpers", "2 successes", "4 entries".
pub fn count(n: impl Into<i64>, noun: &str) -> String {
    let n = n.into();
    let (stem, ending) = match noun.strip_suffix('y') {
        _ if n == 1 => (noun, ""),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => (stem, "ies"),
        _ if noun.ends_with('s') => (noun, "es"),
        _ => (noun, "s"),
    };
    format!("{} {stem}{ending}", thousands(n))
}

/// "Bram", "Bram and Tam", "Bram, Tam and Wren".
pub fn join<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|s| s.as_ref().to_owned()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

/// "a ritual", "an incantation".
pub fn a(noun: &str) -> String {
    format!(
        "{} {noun}",
        if noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
            "an"
        } else {
            "a"
        }
    )
}

pub fn signed(n: i32) -> String {
    format!("{n:+}")
}

pub fn thousands(n: impl Into<i64>) -> String {
    let n = n.into();
    if n.abs() < 1000 {
        n.to_string()
    } else {
        format!("{},{:03}", thousands(n / 1000), n.abs() % 1000)
    }
}

/// Stores a type as the text that it prints and parses. `$format` tells the file reader how to check it.
macro_rules! text_form {
    ($name:ident, $format:literal) => {
        // Any text is some removal, and the other forms can fail.
        #[allow(clippy::infallible_try_from)]
        impl TryFrom<String> for $name {
            type Error = <$name as std::str::FromStr>::Err;
fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "format": $format })
            }
        }
    };
}

pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .map(|first| first.to_uppercase().chain(chars).collect())
        .unwrap_or_default()
}

/// A target's name in the middle of a sentence, where "The imp" is "the imp".
pub fn in_passing(name: &str) -> String {
    match name.split_once(' ') {
        Some((article @ ("The" | "A" | "An"), rest)) => {
            format!("{} {rest}", article.to_lowercase())
        }
        _ => name.to_owned(),
    }
}

/// Someone else's text as a sentence of its own, with a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let text = capital(text.trim());
    if text.is_empty() || text.ends_with(['.', '!', '?', '"', '”', '…']) {
        text
    } else {
        text + "."
    }
}

/// `text` if `wanted`, else nothing.
pub fn only_if(wanted: bool, text: impl Into<String>) -> String {
    if wanted { text.into() } else { String::new() }
}

/// The parts that say something, with a separator between them.
pub fn listing<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, separator: &str) -> String {
    let parts: Vec<S> = parts
        .into_iter()
        .filter(|part| !part.as_ref().is_empty())
        .collect();
    parts
        .iter()
        .map(AsRef::as_ref)
        .collect::<Vec<_>>()
        .join(separator)
}

/// "5,000 gp", "+7", "−3", "4.0". `None` for whatever reads two ways, such as "5.000" or "5,00".
pub fn typed_number(text: &str) -> Option<i64> {
    let text = text
        .nfkc()
        .collect::<String>()
        .to_lowercase()
        .replace(['−', '–'], "-");
    let text = text.trim();
    let text = ["gp", "gp.", "gold"]
        .iter()
        .find_map(|unit| text.strip_suffix(unit))
        .unwrap_or(text)
        .trim_end();
    let text = text
        .strip_suffix(".0")
        .or(text.strip_suffix(".00"))
        .unwrap_or(text);
    let (sign, digits) = text
        .strip_prefix('-')
        .map_or((1, text.strip_prefix('+').unwrap_or(text)), |rest| {
            (-1, rest)
        });
    let groups: Vec<&str> = digits
        .trim_start()
        .split([',', ' ', '_', '\'', '’'])
        .collect();
    let (first, rest) = groups.split_first()?;
    let grouped = rest.is_empty()
        || ((1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.iter().all(|group| group.len() == 3));
    let digits = groups.concat();
    (grouped && digits.bytes().all(|b| b.is_ascii_digit()))
        .then(|| digits.parse::<i64>().ok())?
        .map(|n| sign * n)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nouns_take_their_plurals() {
        let counted = [(1, "entry"), (0, "entry"), (2, "day"), (2, "success")]
            .map(|(n, noun)| count(n, noun));
        assert_eq!(counted, ["1 entry", "0 entries", "2 days", "2 successes"]);
    }
}

//! Gives back what toml_edit changes unasked: it gathers a table's dotted keys together, and spells them all alike.

use std::cmp::Reverse;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A key and its value, or a [header], with the comments and blank lines above it.
#[derive(Clone, Copy, Default)]
struct Statement<'a> {
    /// Up to the equals sign. For a header, all of it.
    lead: &'a str,
    /// The key within the lead.
    key: &'a str,
    rest: &'a str,
}

impl Statement<'_> {
    fn has_key_of(&self, other: &Statement) -> bool {
        let letters = |c: &char| !c.is_whitespace() && !matches!(c, '"' | '\'');
        self.key
            .chars()
            .filter(letters)
            .eq(other.key.chars().filter(letters))
    }

    fn is_same_as(&self, other: &Statement) -> bool {
        self.has_key_of(other) && self.rest == other.rest
    }
}

/// A header and the statements under it. The top of a file has an empty header.
#[derive(Default)]
struct Section<'a> {
    header: Statement<'a>,
    statements: Vec<Statement<'a>>,
}

/// A text's sections, and the comments after the last.
fn sections(text: &str) -> (Vec<Section<'_>>, &str) {
    let mut sections = vec![Section::default()];
    let (mut start, mut key_start, mut equals, mut depth) = (0, None, None, 0);
    for token in Source::new(text).lex() {
        let (from, to) = (token.span().start(), token.span().end());
        match token.kind() {
            TokenKind::Whitespace | TokenKind::Comment | TokenKind::Eof => continue,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            TokenKind::Equals if depth == 0 => equals = Some(from),
            TokenKind::Newline => {
                if depth == 0
                    && let Some(key_start) = key_start.take()
                {
                    let split = equals.unwrap_or(to);
                    let statement = Statement {
                        lead: &text[start..split],
                        key: &text[key_start..split],
                        rest: &text[split..to],
                    };
                    match (equals.take(), sections.last_mut()) {
                        (Some(_), Some(section)) => section.statements.push(statement),
                        _ => sections.push(Section {
                            header: statement,
                            statements: Vec::new(),
                        }),
                    }
                    start = to;
                }
                continue;
            }
            _ => {}
        }
        key_start.get_or_insert(from);
    }
    (sections, &text[start..])
}

/// `patched` in the order and spelling of `old`. `reprinted` is what toml_edit makes of `old` with no change.
/// Each ends in a newline.
pub fn restore(old: &str, reprinted: &str, patched: String) -> String {
    let (old_sections, reprinted_sections) = (sections(old).0, sections(reprinted).0);
    if old == reprinted || old_sections.len() != reprinted_sections.len() {
        return patched;
    }
    let mut sources: Vec<_> = old_sections.iter().zip(&reprinted_sections).collect();
    let (new_sections, last_comments) = sections(&patched);
    let mut text = String::new();
    for new in &new_sections {
        let shared = |at: &usize| {
            let is_there = |own: &&Statement| {
                sources[*at]
                    .1
                    .statements
                    .iter()
                    .any(|other| other.is_same_as(own))
            };
            Reverse(new.statements.iter().filter(is_there).count())
        };
        let namesakes =
            (0..sources.len()).filter(|at| sources[*at].1.header.has_key_of(&new.header));
        match namesakes
            .take(8)
            .min_by_key(shared)
            .map(|at| sources.remove(at))
        {
            Some((old, reprinted)) => write_as_before(&mut text, new, old, reprinted),
            None => write_as_before(&mut text, new, &Section::default(), &Section::default()),
        }
    }
    text + last_comments
}

fn write_as_before(text: &mut String, new: &Section, old: &Section, reprinted: &Section) {
    *text += if new.header.lead == reprinted.header.lead {
        old.header.lead
    } else {
        new.header.lead
    };
    // A new statement stays after the one that it follows now.
    let (mut placed, mut place) = (Vec::new(), None);
    for statement in &new.statements {
        let Some(at) = old
            .statements
            .iter()
            .position(|own| own.has_key_of(statement))
        else {
            placed.push((place, statement.lead, statement.rest));
            continue;
        };
        let is_unchanged = reprinted
            .statements
            .iter()
            .any(|own| own.is_same_as(statement));
        place = Some(at);
        placed.push((
            place,
            old.statements[at].lead,
            if is_unchanged {
                old.statements[at].rest
            } else {
                statement.rest
            },
        ));
    }
    placed.sort_by_key(|own| own.0);
    text.extend(placed.into_iter().flat_map(|(_, lead, rest)| [lead, rest]));
}

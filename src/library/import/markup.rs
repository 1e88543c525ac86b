//! Strips BBCode, Markdown, HTML and wiki marks from a paste. Nothing else in the readers knows of them.

/// Lines as they would read on the page. A table's cells are parted by tabs, and indentation stays.
/// Bold stays as `**`, since it may mark a label.
pub fn lines(text: &str) -> Vec<String> {
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{2009}', '\u{202f}'], " ")
        .replace(['\u{feff}', '\u{ad}', '\u{200b}', '\u{fe0f}'], "");
    // A superscript's marks may stand on two lines.
    let text = if text.contains("^^") {
        pattern!(r"(\^\^[^^\n]+)\n([^^\n]+\^\^)")
            .replace_all(&text, "$1 $2")
            .into_owned()
    } else {
        text
    };
    let text = without_tags(without_front_matter(text.trim_start_matches(['\n', ' '])));
    text.lines()
        .filter(|own| !is_a_rule_in_a_table(own))
        .map(line)
        .collect()
}

/// Front matter goes, unless it is where a note keeps its numbers.
fn without_front_matter(text: &str) -> &str {
    let parts = text
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"));
    match parts {
        Some((front, body))
            if pattern!(r"^[\w-]+:").is_match(front)
                && !pattern!(r"(?im)^(hp|xp|class|\w*stats):").is_match(front) =>
        {
            body
        }
        _ => text,
    }
}

/// Tags may run over several lines, so they go before the text is cut into lines.
fn without_tags(text: &str) -> String {
    if !text.contains(['[', '<']) {
        return text.to_owned();
    }
    let text = pattern!(r"(?i)\s*(?:\[|<)/t[dh](?:\]|>)\s*(?:\[|<)t[dh]\b[^\[\]<>\n]*(?:\]|>)")
        .replace_all(text, "\t");
    let text = pattern!(r"(?i)\s*(?:\[|<)/tr(?:\]|>)\s*|<br ?/?>|</(?:p|h\d|li|div)>|\[/h\d?\]")
        .replace_all(&text, "\n");
    let text = pattern!(r#"(?i)\[(?:spoiler|sblock|fieldset|spoilerbutton)="?([^\[\]"\n]+)"?\]"#)
        .replace_all(&text, "$1:\n");
    let text = pattern!(r"(?i)\[/?b\]|</?(?:b|strong)>").replace_all(&text, "**");
    let tags = pattern!(
        r"(?i)\[/?(?:[ius]|\*|url|size|colou?r|font|center|left|right|indent|list|table|t[rdh]|spoiler\w*|sblock|fieldset|quote|code|pre|ooc|roll|img|hr|h[1-6]?|highlight|float|su[bp])(?:[= ][^\[\]\n]*)?\]|</?[a-z][^<>\n]*>"
    );
    html_escape::decode_html_entities(&tags.replace_all(&text, "")).into_owned()
}

/// Such as `|---|---|`, which would part a table's headings from its rows.
fn is_a_rule_in_a_table(line: &str) -> bool {
    let line = line.trim();
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+ ".contains(c))
        || line.starts_with("{|")
        || line.starts_with("|-")
        || line == "|}"
}

fn line(written: &str) -> String {
    let indent = &written[..written.len() - written.trim_start_matches([' ', '\t']).len()];
    let mut line = written
        .trim_start_matches([' ', '\t'])
        .trim_end_matches(' ')
        .to_owned();
    if line.starts_with("```")
        || line.starts_with("{{")
        || line == "}}"
        || line.chars().all(|c| "-=_*:~+ \t─═━".contains(c))
    {
        return String::new();
    }
    if line.contains(['[', '_', '/', '^', '\'', '`']) {
        let marks = pattern!(
            r"\[\[\[?(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]\]?|\[([^\]\[]+)\]\([^()\s]+\)|\^\^|`|(^|[\s(])(?://|__?)|(?://|__?)($|[\s.,;:)])"
        );
        line = marks
            .replace_all(&line.replace("'''", "**").replace("''", ""), "$1$2$3$4")
            .into_owned();
    }
    if line.contains("..") {
        line = pattern!(r" ?\.{3,}:? ?([-+\d])|\.{2,}:")
            .replace_all(&line, ": $1")
            .into_owned();
    }
    line = line.replace(
        |c: char| matches!(c, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}'),
        "",
    );
    let line = if line.contains("~~") {
        pattern!(r"~~[^~]+~~ ?").replace_all(&line, "").into_owned()
    } else {
        line
    };
    // The marks of a heading or a list, or the time and the speaker in a chat.
    let lead = pattern!(
        r"^(?:(?:-?[#>]+|\+{2,}|[-*•·;]|=+|-{2,})\s+)+|^\+ \b|^={2,}|^\[\d[^\]]+\] [^\s:]+: "
    );
    let line = line.trim_start_matches(' ');
    let line = &line[lead
        .find(
            &line[..line.floor_char_boundary(if line.starts_with(char::is_alphanumeric) {
                0
            } else {
                60
            })],
        )
        .map_or(0, |found| found.end())..];
    let line = if line.ends_with('=') || line.ends_with("--") {
        line.trim_end_matches(['=', '-', ' '])
    } else {
        line
    };
    format!("{indent}{}", cells(line).trim_end_matches(' '))
}

/// A row of a table, in whichever wiki's marks, with tabs between its cells.
fn cells(line: &str) -> String {
    let is_ruled = line.starts_with(['|', '^']) || line.starts_with("! ");
    if !is_ruled && !line.ends_with('|') && (line.matches('|').count() < 2 || line.contains("||")) {
        return line.to_owned();
    }
    let line = line
        .strip_prefix("! ")
        .unwrap_or(line)
        .replace("||~", "|")
        .replace("||", "|")
        .replace("!!", "|")
        .replace('^', "|");
    let inside = line.strip_prefix('|').unwrap_or(&line);
    inside
        .strip_suffix('|')
        .unwrap_or(inside)
        .split('|')
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("\t")
}

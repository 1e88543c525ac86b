//! Says what to do about the slips in TOML that people make, where the parser speaks of tokens.

/// The parser's `message` about offset `at`, with advice if the line shows a common slip.
pub fn explain(text: &str, at: usize, message: &str) -> String {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    let mut earlier = before.rsplit('\n');
    let (lead, rest) = (
        earlier.next().unwrap_or_default(),
        after.split('\n').next().unwrap_or_default(),
    );
    let line = format!("{lead}{rest}");
    let leaves_quote_open =
        |line: &str| line.matches('"').count() % 2 == 1 && !line.contains(['#', '\\']);
    if message.contains("recursion") {
        return "lists or tables are nested too deeply here. Look for a bracket that is never closed".into();
    }
    let is_odd_space = |c: char| {
        (c.is_whitespace() && !c.is_ascii())
            || matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
    };
    let code = line.split('#').next().unwrap_or_default();
    let has_odd_space = code
        .split('"')
        .step_by(2)
        .any(|unquoted| unquoted.contains(is_odd_space));
    let advice = if has_odd_space {
        "The line has a no-break or zero-width space, as copied text often does: type it again"
    } else if line.starts_with("```") {
        "Take out the ``` lines, which come from copying out of a chat or a page"
    } else if line.contains('\r') {
        "Its lines end in a lone CR: save it with LF or CRLF line ends"
    } else if message.starts_with("duplicate key") {
        "A key or a [section] may stand only once"
    } else if rest.starts_with(['“', '”', '‘', '’', '„'])
        || (leaves_quote_open(&line) && line.contains('”'))
    {
        "Use straight quotes (\") around text, not curly ones"
    } else if message.contains("escape") {
        "Inside double quotes, write a backslash as \\\\"
    } else if leaves_quote_open(&line) || earlier.next().is_some_and(leaves_quote_open) {
        "Close the quotes on the line where they open, or put \"\"\" around text of several lines"
    } else if rest.starts_with(',') && lead.ends_with(|c: char| c.is_ascii_digit()) {
        "Write a number without commas, or in quotes: 5000 or \"5,000\""
    } else if message.contains("must be quoted") {
        return "this needs quotes (\") around it".into();
    } else {
        return message.into();
    };
    format!(
        "{}. {advice}",
        message.split(", expected").next().unwrap_or(message)
    )
}

//! Splits a command into its words.

use crate::problem::Problem;

/// Splits as a shell would, except that a backslash escapes only a space or a
/// quote. The shell-splitting crates would turn `bin\new.exe` into `binnew.exe`.
pub(crate) fn split_words(command: &str) -> Result<Vec<String>, Problem> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut characters = command.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, quote) {
            ('\\', None | Some('"')) => {
                let escaped = characters
                    .next_if(|&next| next == '"' || quote.is_none() && matches!(next, ' ' | '\''));
                word.get_or_insert_default().push(escaped.unwrap_or('\\'));
            }
            ('"' | '\'', None) => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (_, Some(open)) if character == open => quote = None,
            (_, None) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    if let Some(open) = quote {
        return Err(Problem::new(
            format!("the command opens a quote ({open}) and never closes it"),
            format!("Add the closing {open}."),
        ));
    }
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_words_and_windows_paths_survive() {
        let split = |command| split_words(command).unwrap();
        assert_eq!(
            split(r#" sh  -c 'echo "a b"' "" x\ y"#),
            ["sh", "-c", r#"echo "a b""#, "", "x y"]
        );
        assert_eq!(
            split(r#""C:\My Games\new.exe" bin\new"#),
            [r"C:\My Games\new.exe", r"bin\new"]
        );
        assert!(split_words("say 'hello").is_err());
    }
}

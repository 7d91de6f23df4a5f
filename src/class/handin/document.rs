//! The text of a test plan, be it a text file or a Word document.

use std::sync::LazyLock;

use regex::Regex;

use crate::archive::{self, Budget, Entry};
use crate::class::pattern;
use crate::text;

/// `None` if the file is neither.
pub(crate) fn text(file: &Entry) -> Option<String> {
    if file.is("docx") {
        return word_text(&file.bytes);
    }
    let text = file.is("txt").then(|| text::decode(&file.bytes))?;
    (!text.contains('\0')).then_some(text)
}

/// The page headers, then the body. A table's row becomes a line with tabs between its cells.
fn word_text(bytes: &[u8]) -> Option<String> {
    static PIECE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"<w:t(?: [^>]*)?>([^<]*)|</w:(?:p|tc|tr)>|<w:(?:tab|br) ?/>"));
    let parts = archive::unzip(bytes, &mut Budget::default()).ok()?;
    let body = parts.iter().find(|it| it.path == "word/document.xml")?;
    let headers = parts.iter().filter(|it| it.path.starts_with("word/header"));
    let mut text = String::new();
    for part in headers.chain([body]) {
        for piece in PIECE.captures_iter(&String::from_utf8_lossy(&part.bytes)) {
            match (piece.get(1), &piece[0]) {
                (Some(run), _) => text.push_str(&unescape(run.as_str())),
                (None, end @ ("</w:tc>" | "</w:tr>")) => {
                    text.truncate(text.trim_end_matches(['\n', '\t']).len());
                    text.push(if end == "</w:tc>" { '\t' } else { '\n' });
                }
                (None, tag) if tag.starts_with("<w:tab") => text.push('\t'),
                (None, _) => text.push('\n'),
            }
        }
    }
    Some(text)
}

fn unescape(xml: &str) -> String {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&apos;", "'"),
        ("&#39;", "'"),
        ("&amp;", "&"),
    ];
    entities
        .iter()
        .fold(xml.to_owned(), |text, (entity, plain)| {
            text.replace(entity, plain)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn word_text_has_the_page_header_and_joins_runs_and_cells() {
        let header = "<w:p><w:r><w:t>Sec</w:t></w:r><w:t xml:space=\"preserve\">tion 1</w:t></w:p>";
        let body = "<w:tbl><w:tr><w:tc><w:p><w:t>Name</w:t></w:p></w:tc>\
                    <w:tc><w:p><w:t>A &amp;lt; B</w:t></w:p></w:tc></w:tr></w:tbl>";
        let parts = [("word/document.xml", body), ("word/header1.xml", header)];
        let docx = archive::zip(parts.map(|(path, xml)| Entry::new(path, xml))).unwrap();
        let read = text(&Entry::new("Assign2.docx", docx));
        assert_eq!(read.unwrap(), "Section 1\nName\tA &lt; B\n");
        assert_eq!(text(&Entry::new("Assign2.docx", "renamed")), None);
    }
}

//! The text of a test plan, be it a text file or a Word document.

use roxmltree::{Document, Node};

use crate::archive::{self, Budget, Entry};
use crate::problem::Problem;
use crate::text;

/// How every file of the Word and Excel of before 2007 begins, and one locked with a password.
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

const OPEN_DOCUMENT: &[u8] = b"mimetypeapplication/vnd.oasis.opendocument";

/// What is in the file decides, and not its name, which a student may have changed.
pub(super) fn text(file: &Entry) -> Result<String, Problem> {
    let kind = match &file.bytes[..] {
        bytes if bytes.starts_with(OLD_OFFICE) && file.is("docx") => {
            "it is locked with a password, or is an old Word document (.doc) under a new name"
        }
        bytes if bytes.starts_with(OLD_OFFICE) => "it is an old Word document (.doc)",
        bytes if bytes.starts_with(b"%PDF-") => "it is a PDF",
        bytes if bytes.starts_with(b"{\\rtf") => "it is a rich text (RTF) document",
        // Such a file is a zip that opens with its type, uncompressed.
        bytes
            if bytes
                .get(30..)
                .is_some_and(|it| it.starts_with(OPEN_DOCUMENT))
                || file.is("odt") =>
        {
            "it is an OpenDocument text (.odt)"
        }
        bytes => {
            let plain = || Some(text::decode(bytes)).filter(|it| !it.contains('\0'));
            let read = if file.is("txt") {
                plain()
            } else {
                word_text(bytes).filter(|_| file.is("docx"))
            };
            match read {
                Some(text) => return Ok(text),
                None => "it is neither plain text nor a Word document",
            }
        }
    };
    Err(Problem::new(
        kind,
        "Open the document that you wrote, choose File > Save As, and pick the type Word Document \
         (.docx) or Plain Text (.txt). Changing the name is not enough.",
    ))
}

/// The page headers, then the body. A table's row becomes a line with tabs between its cells.
fn word_text(bytes: &[u8]) -> Option<String> {
    let parts = archive::unzip(bytes, &mut Budget::default()).ok()?;
    // Word on the web calls the body document2.xml.
    let body = parts
        .iter()
        .find(|it| it.path.starts_with("word/document"))?;
    let headers = parts.iter().filter(|it| it.path.starts_with("word/header"));
    let mut text = String::new();
    for part in headers.chain([body]) {
        let xml = text::decode(&part.bytes);
        if nesting(&xml) > MAX_NESTING {
            return None;
        }
        add_text(Document::parse(&xml).ok()?.root(), &mut text);
    }
    Some(text)
}

/// A table in a text box in a table is about 40 elements deep.
const MAX_NESTING: usize = 200;

/// How deep the elements stand inside one another. Each level takes room on the stack.
fn nesting(xml: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    for tag in xml.split('<').skip(1) {
        let is_empty = tag.split_once('>').is_some_and(|it| it.0.ends_with('/'));
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !is_empty {
            depth += 1;
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn add_text(node: Node, text: &mut String) {
    let name = node.tag_name().name();
    match name {
        "t" => text.push_str(node.text().unwrap_or_default()),
        "tab" => text.push('\t'),
        "br" | "cr" => text.push('\n'),
        "noBreakHyphen" => text.push('-'),
        // A paragraph's tab stops, and a text box's second copy for older programs.
        "pPr" | "Fallback" => {}
        _ => node.children().for_each(|child| add_text(child, text)),
    }
    match name {
        "p" => text.push('\n'),
        "tc" | "tr" => {
            text.truncate(text.trim_end_matches(['\n', '\t']).len());
            text.push(if name == "tc" { '\t' } else { '\n' });
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn docx(header: &str, body: &str) -> Entry {
        let part = |(path, xml)| Entry::new(path, format!("<w:x xmlns:w='w'>{xml}</w:x>"));
        let parts = [("word/document.xml", body), ("word/header1.xml", header)];
        Entry::new("Plan.docx", archive::zip(parts.map(part)).unwrap())
    }

    #[test]
    fn word_text_has_the_page_header_and_joins_runs_and_cells() {
        let header = "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Sec</w:t></w:r>\
                      <w:t xml:space=\"preserve\">tion 1</w:t></w:p>";
        let body = "<w:tbl><w:tr><w:tc><w:p><w:t>Name</w:t></w:p></w:tc>\
                    <w:tc><w:p><w:t>Zo&#xEB; &amp;lt;</w:t></w:p></w:tc></w:tr></w:tbl>";
        assert_eq!(
            text(&docx(header, body)).unwrap(),
            "Section 1\nName\tZoë &lt;\n"
        );
    }

    #[test]
    fn what_cannot_be_read_is_called_what_it_is() {
        let deep = "<w:p>".repeat(50_000) + &"</w:p>".repeat(50_000);
        for (file, words) in [
            (
                Entry::new("Plan.doc", OLD_OFFICE),
                "is an old Word document",
            ),
            (
                Entry::new("Plan.txt", OLD_OFFICE),
                "is an old Word document",
            ),
            (Entry::new("Plan.docx", OLD_OFFICE), "under a new name"),
            (Entry::new("Plan.docx", "%PDF-1.7"), "a PDF"),
            (Entry::new("Plan.txt", "{\\rtf1"), "RTF"),
            (
                Entry::new("Plan.docx", [&[0; 30], OPEN_DOCUMENT].concat()),
                "OpenDocument",
            ),
            (Entry::new("Plan.docx", "renamed"), "neither"),
            (docx("", &deep), "neither"),
        ] {
            let problem = text(&file).unwrap_err();
            assert!(problem.what.contains(words), "{problem}");
        }
    }
}

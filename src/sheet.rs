//! CSV files, read as Excel saves them in any country, and written so that every cell stays text.

use std::sync::LazyLock;

use regex::Regex;

use crate::report::style::harmless;

/// Without it at the start of a file, Excel misreads every accent.
pub(crate) const BOM: &str = "\u{feff}";

/// The signs with which a spreadsheet starts a formula.
pub(crate) const FORMULA_SIGNS: &str = "=+-@＝＋－＠";

/// A sheet from its heading down. Any lines above that are titles.
pub(crate) struct Sheet {
    pub delimiter: u8,
    pub heading: Vec<String>,
    pub lines: Vec<Line>,
}

/// One row. A cell with line breaks makes it longer than one line of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// Where it starts in the file, from 1.
    pub number: usize,
    /// As they stand in the file: see [`unguarded`].
    pub cells: Vec<String>,
}

/// `None` unless some delimiter brings out a row that `is_heading` accepts.
pub(crate) fn read(text: &str, is_heading: impl Fn(&[String]) -> bool) -> Option<Sheet> {
    [b',', b';', b'\t', b'|'].into_iter().find_map(|delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        reader
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true);
        // The text is in memory and rows may differ in length, so reading cannot fail.
        let records = reader.from_reader(text.as_bytes()).into_records();
        let mut lines = records.map_while(Result::ok).map(|record| {
            // A record's position is that of the empty lines before it.
            let (line, byte) = record
                .position()
                .map_or((1, 0), |it| (it.line(), it.byte()));
            let before = text
                .bytes()
                .skip(byte as usize)
                .take_while(|it| b"\r\n".contains(it));
            Line {
                number: line as usize + before.filter(|&it| it == b'\n').count(),
                cells: record.iter().map(str::to_owned).collect(),
            }
        });
        let heading = lines.find(|line| is_heading(&line.cells))?.cells;
        Some(Sheet {
            delimiter,
            heading,
            lines: lines.collect(),
        })
    })
}

/// With commas, and no [`BOM`].
pub(crate) fn write(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> String {
    write_with(b',', rows)
}

pub(crate) fn write_with(
    delimiter: u8,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> String {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        // This only makes the writer quote a cell with a semicolon, at which some Excels split.
        .comment(Some(b';'))
        .from_writer(Vec::new());
    for row in rows {
        let cells = row.into_iter().map(|cell| guarded(cell.as_ref()));
        writer.write_record(cells).expect(IN_MEMORY);
    }
    String::from_utf8_lossy(&writer.into_inner().expect(IN_MEMORY)).into_owned()
}

/// Where a formula could start, and the `'` that may already stand there. An Excel that splits at
/// semicolons pays no heed to quotes in the middle of a line, so those and line breaks count too.
static FORMULA: LazyLock<Regex> = LazyLock::new(|| {
    let sign = format!("[{}]", regex::escape(FORMULA_SIGNS));
    Regex::new(&format!("(?<start>^|[;\n])'?(?<formula> *{sign})")).expect("the pattern is valid")
});

/// Text that a spreadsheet never takes for a formula. Guarding it again changes nothing.
fn guarded(cell: &str) -> String {
    let text = harmless(&cell.replace("\r\n", "\n")).replace('\t', " ");
    match text.as_str() {
        // Moodle's sign for "never", which is no formula.
        "-" => text,
        _ => FORMULA.replace_all(&text, "$start'$formula").into_owned(),
    }
}

/// A cell without the `'` that [`write`] puts before what looks like a formula.
pub(crate) fn unguarded(cell: &str) -> String {
    FORMULA.replace_all(cell, "$start$formula").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_stays_text() {
        for (text, expected) in [
            ("Zoë", "Zoë"),
            ("=1+1", "'=1+1"),
            ("'=1+1", "'=1+1"),
            ("\t@SUM(A1)", "' @SUM(A1)"),
            ("a;=1+1", "\"a;'=1+1\""),
            ("\"a\",\r\n-b\x07", "\"\"\"a\"\",\n'-b<U+0007>\""),
        ] {
            assert_eq!(write([[text]]), format!("{expected}\r\n"));
        }
    }

    #[test]
    fn what_is_written_is_read_back_with_any_delimiter_and_its_line_numbers() {
        let comment = "=1+1; -2,\n- \"b\" | <b>";
        for delimiter in *b",;\t|" {
            let rows = write_with(delimiter, [["who", "what"], ["Zoë", comment]]);
            let text = format!("Title\n{rows}\n\nlast");
            let sheet = read(&text, |cells| cells == ["who", "what"]).unwrap();
            assert_eq!(sheet.delimiter, delimiter);
            assert_eq!(unguarded(&sheet.lines[0].cells[1]), comment);
            assert_eq!(
                Vec::from_iter(sheet.lines.iter().map(|it| it.number)),
                [3, 7]
            );
        }
    }
}

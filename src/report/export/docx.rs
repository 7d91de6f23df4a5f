//! The exported plan as a Word document: the overview, then one table, with typed input in green.

use super::document::{Actual, COLUMNS, Document, OPENING, Stage, Test, untabbed};
use crate::archive::{self, Entry};
use crate::problem::Problem;
use crate::report::xml::escape;

/// In twentieths of a point. Each set fills a Letter page between the margins.
const OVERVIEW_WIDTHS: [u32; 4] = [560, 1280, 1200, 7400];
const TEST_WIDTHS: [u32; 3] = [2200, 2940, 5300];

/// A cell with more markup than this, some 15 lines, may split between pages. Word would cut off a
/// row that cannot split and is taller than a page.
const UNSPLIT_BYTES: usize = 2000;

const HEADING_FILL: &str = "D9E2F3";

const PLAIN: &str = "";
const BOLD: &str = "<w:b/>";
const FAINT: &str = r#"<w:i/><w:color w:val="595959"/>"#;
const TYPED: &str = r#"<w:b/><w:color w:val="008000"/>"#;

const MARKED: &str = r#"<w:highlight w:val="yellow"/>"#;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>
<Override PartName="/word/styles.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml"/>
</Types>"#;

const STYLES: &str = r#"<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Calibri"/><w:sz w:val="22"/></w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:pPr><w:spacing w:after="40"/></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:pPr><w:spacing w:after="160"/></w:pPr><w:rPr><w:b/><w:sz w:val="40"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:pPr><w:keepNext/><w:spacing w:before="240" w:after="80"/><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:b/><w:sz w:val="24"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Cell"><w:name w:val="Cell"/><w:basedOn w:val="Normal"/><w:pPr><w:spacing w:after="0"/></w:pPr><w:rPr><w:sz w:val="19"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="TestHeading"><w:name w:val="Test Heading"/><w:basedOn w:val="Cell"/><w:pPr><w:keepNext/></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="PageHeading"><w:name w:val="Page Heading"/><w:basedOn w:val="Heading1"/><w:pPr><w:pageBreakBefore/></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="Console"><w:name w:val="Console"/><w:basedOn w:val="Normal"/><w:pPr><w:spacing w:after="0"/></w:pPr><w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/><w:sz w:val="16"/></w:rPr></w:style>"#;

const PAGE: &str = r#"<w:sectPr><w:pgSz w:w="12240" w:h="15840"/><w:pgMar w:top="800" w:right="900" w:bottom="800" w:left="900" w:header="360" w:footer="360" w:gutter="0"/></w:sectPr>"#;

pub(super) fn file(document: &Document) -> Result<Vec<u8>, Problem> {
    let relation = |sort: &str, target: &str| {
        format!(
            r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" Type="{RELATIONS}/{sort}" Target="{target}"/></Relationships>"#
        )
    };
    let parts = [
        ("[Content_Types].xml", CONTENT_TYPES.to_owned()),
        (
            "_rels/.rels",
            relation("officeDocument", "word/document.xml"),
        ),
        (
            "word/_rels/document.xml.rels",
            relation("styles", "styles.xml"),
        ),
        (
            "word/styles.xml",
            format!(r#"<w:styles xmlns:w="{NAMESPACE}">{STYLES}</w:styles>"#),
        ),
        (
            "word/document.xml",
            format!(
                r#"<w:document xmlns:w="{NAMESPACE}"><w:body>{}{PAGE}</w:body></w:document>"#,
                body(document)
            ),
        ),
    ];
    archive::zip(parts.map(|(name, xml)| Entry::new(name, format!("{DECLARATION}{xml}"))))
}

fn body(document: &Document) -> String {
    let mut body = paragraph("Title", &[(PLAIN, &document.heading)]);
    for (label, value) in &document.details {
        body += &paragraph("Normal", &[(BOLD, &format!("{label} ")), (PLAIN, value)]);
    }
    for group in &document.groups {
        body += &paragraph("Heading1", &[(PLAIN, &group.heading)]);
        let rows: String = group.tests.iter().map(overview_row).collect();
        body += &table(&OVERVIEW_WIDTHS, &rows);
    }
    if let Some(left_out) = &document.left_out {
        body += &(paragraph("Cell", &[]) + &paragraph("Normal", &[(PLAIN, left_out)]));
    }
    // The overview has the first page to itself.
    let mut heading = "PageHeading";
    if !document.opening.is_empty() {
        body += &(paragraph(heading, &[(PLAIN, OPENING)]) + &actual(&document.opening));
        heading = "Heading1";
    }
    if document.tests().next().is_some() {
        body += &paragraph(heading, &[(PLAIN, "The tests")]);
        let labels = COLUMNS.map(|label| {
            (
                Some(HEADING_FILL),
                paragraph("TestHeading", &[(BOLD, label)]),
            )
        });
        let mut rows = row("<w:tblHeader/>", &TEST_WIDTHS, &labels);
        rows.extend(document.tests().map(test_rows));
        body += &table(&TEST_WIDTHS, &rows);
    }
    body += &paragraph("Cell", &[]);
    body.extend(
        document
            .closing
            .iter()
            .map(|it| paragraph("Cell", &[(FAINT, it)])),
    );
    body
}

fn overview_row(test: &Test) -> String {
    let plain = |text: &str| (None, paragraph("Cell", &[(PLAIN, text)]));
    let verdict = (
        Some(fill(test)),
        paragraph("Cell", &[(BOLD, &test.verdict)]),
    );
    row(
        "",
        &OVERVIEW_WIDTHS,
        &[
            plain(&test.number.to_string()),
            verdict,
            plain(test.kind),
            plain(test.title),
        ],
    )
}

fn fill(test: &Test) -> &'static str {
    match (test.is_fault, test.stages.is_empty()) {
        (true, _) => "F8CBAD",
        (false, true) => "F2F2F2",
        (false, false) => "E2F0D9",
    }
}

fn test_rows(test: &Test) -> String {
    let label = format!("{}: {}", test.label(), test.verdict);
    let mut heading = paragraph("TestHeading", &[(BOLD, &label)])
        + &paragraph("TestHeading", &[(PLAIN, test.title)]);
    let remarks = test.remarks.iter().flat_map(|remark| remark.lines());
    heading.extend(remarks.map(|line| paragraph("TestHeading", &[(FAINT, line)])));
    let mut rows = row("", &TEST_WIDTHS, &[(Some(fill(test)), heading)]);
    rows.extend(test.stages.iter().map(stage_row));
    rows
}

fn stage_row(stage: &Stage) -> String {
    let mut input = String::new();
    for typed in &stage.input {
        let (whole, last) = typed.text.rsplit_once('\n').unwrap_or(("", &typed.text));
        input.extend(
            whole
                .lines()
                .map(|line| paragraph("Cell", &[(TYPED, line)])),
        );
        input += &paragraph("Cell", &[(TYPED, last), (PLAIN, &typed.aside())]);
    }
    let expected = stage.expected.iter().flat_map(|it| it.split('\n'));
    let expected = expected.map(|line| paragraph("Cell", &[(PLAIN, line)]));
    let cells = [input, expected.collect(), actual(&stage.actual)];
    let is_short = cells.iter().all(|cell| cell.len() < UNSPLIT_BYTES);
    row(
        if is_short { "<w:cantSplit/>" } else { "" },
        &TEST_WIDTHS,
        &cells.map(|it| (None, it)),
    )
}

fn actual(lines: &[Actual]) -> String {
    let line = |line: &Actual| match line {
        Actual::Line(it) => paragraph(
            "Console",
            &[(PLAIN, it.printed), (TYPED, it.typed.unwrap_or_default())],
        ),
        Actual::Marked(it) => paragraph(
            "Console",
            &[(MARKED, it.printed), (TYPED, it.typed.unwrap_or_default())],
        ),
        Actual::Remark(remark) => paragraph("Console", &[(FAINT, &format!("[{remark}]"))]),
    };
    lines.iter().map(line).collect()
}

fn table(widths: &[u32], rows: &str) -> String {
    let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
    let borders = sides
        .map(|side| format!(r#"<w:{side} w:val="single" w:sz="4" w:space="0" w:color="A6A6A6"/>"#))
        .concat();
    let margins = (sides[..4].iter().zip([25, 70, 25, 70]))
        .map(|(side, margin)| format!(r#"<w:{side} w:w="{margin}" w:type="dxa"/>"#))
        .collect::<String>();
    let grid: String = widths
        .iter()
        .map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#))
        .collect();
    let width: u32 = widths.iter().sum();
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="{width}" w:type="dxa"/><w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"#
    )
}

/// A row from the fill and the paragraphs of each cell. The last cell covers the columns that are left.
fn row(properties: &str, widths: &[u32], cells: &[(Option<&str>, String)]) -> String {
    let cell = |(place, (fill, paragraphs)): (usize, &(Option<&str>, String))| {
        let end = if place + 1 == cells.len() {
            widths.len()
        } else {
            place + 1
        };
        cell(&widths[place..end], *fill, paragraphs)
    };
    let cells: String = cells.iter().enumerate().map(cell).collect();
    format!("<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>")
}

fn cell(widths: &[u32], fill: Option<&str>, paragraphs: &str) -> String {
    let (width, columns) = (widths.iter().sum::<u32>(), widths.len());
    let fill = fill.map(|fill| format!(r#"<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>"#));
    // Word refuses a cell with no paragraph.
    let paragraphs = if paragraphs.is_empty() {
        &paragraph("Cell", &[])
    } else {
        paragraphs
    };
    format!(
        r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/><w:gridSpan w:val="{columns}"/>{}</w:tcPr>{paragraphs}</w:tc>"#,
        fill.unwrap_or_default()
    )
}

/// A paragraph in the named style, from the look and the text of each run.
fn paragraph(style: &str, runs: &[(&str, &str)]) -> String {
    let run = |(look, text): &(&str, &str)| {
        format!(
            r#"<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>"#,
            escape(&untabbed(text))
        )
    };
    let runs: String = runs
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(run)
        .collect();
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>"#)
}

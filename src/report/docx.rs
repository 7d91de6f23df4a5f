//! The exported plan as a Word document: one table, a row for each case, typed input in green.

use super::export::{self, COLUMNS, Export, untabbed};
use super::xml::escape;
use crate::archive::{self, Entry};
use crate::problem::Problem;
use crate::runner::{Outcome, Verdict};

/// In twentieths of a point. Together they fill a Letter page on its side, between the margins.
const WIDTHS: [u32; 6] = [560, 2600, 2600, 3240, 4300, 1100];

const PLAIN: &str = "";
const BOLD: &str = "<w:b/>";
const FAINT: &str = r#"<w:i/><w:color w:val="595959"/>"#;
const TYPED: &str = r#"<w:b/><w:color w:val="008000"/>"#;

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
<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:pPr><w:keepNext/><w:spacing w:before="240" w:after="80"/><w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:b/><w:sz w:val="28"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Cell"><w:name w:val="Cell"/><w:basedOn w:val="Normal"/><w:pPr><w:spacing w:after="20"/></w:pPr><w:rPr><w:sz w:val="19"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Console"><w:name w:val="Console"/><w:basedOn w:val="Normal"/><w:pPr><w:spacing w:after="0"/></w:pPr><w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/><w:sz w:val="16"/></w:rPr></w:style>"#;

const PAGE: &str = r#"<w:sectPr><w:pgSz w:w="15840" w:h="12240" w:orient="landscape"/><w:pgMar w:top="720" w:right="720" w:bottom="720" w:left="720" w:header="360" w:footer="360" w:gutter="0"/></w:sectPr>"#;

pub(crate) fn plan(export: &Export) -> Result<Vec<u8>, Problem> {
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
                body(export)
            ),
        ),
    ];
    archive::zip(parts.map(|(name, xml)| Entry::new(name, format!("{DECLARATION}{xml}"))))
}

fn body(export: &Export) -> String {
    let mut body = paragraph("Title", &[(PLAIN, &export.heading())]);
    for (label, value) in export.details() {
        body += &paragraph("Normal", &[(BOLD, &format!("{label} ")), (PLAIN, &value)]);
    }
    body += &paragraph("Heading1", &[(PLAIN, "Tests")]);
    body += &table(export.outcomes);
    body += &paragraph("Heading1", &[(PLAIN, "Summary")]);
    body.extend(
        export
            .summary()
            .iter()
            .map(|line| paragraph("Normal", &[(PLAIN, line)])),
    );
    body
}

fn table(outcomes: &[Outcome]) -> String {
    let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
    let borders = sides
        .map(|side| format!(r#"<w:{side} w:val="single" w:sz="4" w:space="0" w:color="A6A6A6"/>"#))
        .concat();
    let margins = sides[..4]
        .iter()
        .map(|side| format!(r#"<w:{side} w:w="70" w:type="dxa"/>"#))
        .collect::<String>();
    let grid = WIDTHS
        .map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#))
        .concat();
    let [input, expected, actual] = COLUMNS;
    let labels = ["No.", "Description", input, expected, actual, "Verdict"];
    let header = cells(labels.map(|label| (Some("D9E2F3"), paragraph("Cell", &[(BOLD, label)]))));
    let rows: String = outcomes
        .iter()
        .zip(1..)
        .map(|(outcome, number)| row(number, outcome))
        .collect();
    let width: u32 = WIDTHS.iter().sum();
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="{width}" w:type="dxa"/><w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid><w:tr><w:trPr><w:tblHeader/></w:trPr>{header}</w:tr>{rows}</w:tbl>"#
    )
}

fn row(number: usize, outcome: &Outcome) -> String {
    let mut description = paragraph("Cell", &[(PLAIN, &outcome.title)]);
    description.extend(
        outcome
            .kind
            .map(|kind| paragraph("Cell", &[(FAINT, kind.id())])),
    );
    description.extend(
        export::started_as(outcome).map(|command| paragraph("Console", &[(PLAIN, &command)])),
    );
    let lines = outcome.transcript.lines();
    let mut actual: String = (lines.iter())
        .map(|line| {
            paragraph(
                "Console",
                &[
                    (PLAIN, line.printed),
                    (TYPED, line.typed.unwrap_or_default()),
                ],
            )
        })
        .collect();
    let reasons = export::reasons(outcome);
    actual.extend(
        reasons
            .iter()
            .flat_map(|reason| reason.lines())
            .map(|line| paragraph("Cell", &[(FAINT, line)])),
    );
    let fill = match outcome.verdict {
        Verdict::Pass => "E2F0D9",
        Verdict::Skipped => "F2F2F2",
        Verdict::Fail | Verdict::New | Verdict::Unknown | Verdict::Error => "F8CBAD",
    };
    // Word cuts off a row that may not split and is taller than the page.
    let written: usize = outcome
        .steps
        .iter()
        .map(|step| step.typed.len() + step.expected.concat().len())
        .sum();
    let is_short = lines.len() <= 30
        && outcome.transcript.text().len() < 900
        && written + outcome.title.len() < 500;
    let keep = if is_short {
        "<w:trPr><w:cantSplit/></w:trPr>"
    } else {
        ""
    };
    let cells = cells([
        (None, paragraph("Cell", &[(BOLD, &number.to_string())])),
        (None, description),
        (None, inputs(outcome)),
        (None, expectations(outcome)),
        (None, actual),
        (
            Some(fill),
            paragraph("Cell", &[(BOLD, &export::verdict(outcome))]),
        ),
    ]);
    format!("<w:tr>{keep}{cells}</w:tr>")
}

fn inputs(outcome: &Outcome) -> String {
    let mut cell = String::new();
    for (index, step) in outcome.steps.iter().enumerate().skip(1) {
        let meaning = step
            .meaning
            .map(|meaning| format!(" ({meaning})"))
            .unwrap_or_default();
        cell += &paragraph(
            "Cell",
            &[
                (FAINT, &format!("Step {index}:  ")),
                (TYPED, &step.typed),
                (PLAIN, &meaning),
            ],
        );
    }
    if outcome.steps.len() == 1 {
        paragraph("Cell", &[(FAINT, "none")])
    } else {
        cell
    }
}

fn expectations(outcome: &Outcome) -> String {
    if let Some(text) = export::fallback_expectation(outcome).filter(|_| !outcome.steps.is_empty())
    {
        return paragraph("Cell", &[(PLAIN, text)]);
    }
    let mut cell = String::new();
    for (index, step) in outcome
        .steps
        .iter()
        .enumerate()
        .filter(|(_, step)| !step.expected.is_empty())
    {
        let moment = if index == 0 {
            "At the start:".to_owned()
        } else {
            format!("After step {index}:")
        };
        cell += &paragraph("Cell", &[(FAINT, &moment)]);
        cell.extend(
            step.expected
                .iter()
                .map(|line| paragraph("Cell", &[(PLAIN, line)])),
        );
    }
    cell
}

/// A table row's cells, from the fill and the paragraphs of each.
fn cells(cells: [(Option<&str>, String); 6]) -> String {
    let cell = |((fill, paragraphs), width): ((Option<&str>, String), u32)| {
        let fill =
            fill.map(|fill| format!(r#"<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>"#));
        // Word refuses a cell with no paragraph.
        let paragraphs = if paragraphs.is_empty() {
            paragraph("Cell", &[])
        } else {
            paragraphs
        };
        format!(
            r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{}</w:tcPr>{paragraphs}</w:tc>"#,
            fill.unwrap_or_default()
        )
    };
    cells.into_iter().zip(WIDTHS).map(cell).collect()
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

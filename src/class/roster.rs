//! The gradebook's export, which has the keys that an import needs and a download lacks.

use std::path::Path;

use super::name::{self, squash, words};
use crate::assignment::{Points, SubmissionRules};
use crate::files;
use crate::problem::Problem;
use crate::text::listed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Roster {
    pub people: Vec<Person>,
    /// The gradebook column that the marks go to.
    pub item: GradeItem,
    /// What may follow a student's name in the name of their zip, squashed.
    pub(super) endings: Vec<String>,
}

/// A field is empty where the roster has no such column.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Person {
    pub last: String,
    pub first: String,
    pub id: String,
    pub username: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GradeItem {
    pub name: String,
    pub out_of: Option<Points>,
}

const MAX_LINES: usize = 100_000;

const EXPORT_IT: &str = "In Brightspace, choose Grades > Export, with both keys, the names and \
                         the assignment's points grade, and save it as CSV.";

impl Roster {
    /// `item` names the grade item, where the grader has chosen one.
    pub fn read(
        path: &Path,
        item: Option<&str>,
        rules: &SubmissionRules,
        title: &str,
    ) -> Result<Self, Problem> {
        Self::parse(&files::read_text(path)?, item, rules, title)
            .map_err(|problem| problem.in_file(path))
    }

    pub fn has_names(&self) -> bool {
        self.people
            .iter()
            .any(|it| !(it.first.is_empty() && it.last.is_empty()))
    }

    pub(super) fn parse(
        text: &str,
        item: Option<&str>,
        rules: &SubmissionRules,
        title: &str,
    ) -> Result<Self, Problem> {
        if text.lines().count() > MAX_LINES {
            let what = format!("a roster can have at most {MAX_LINES} lines");
            return Err(Problem::new(
                what,
                "Export the gradebook of one course only.",
            ));
        }
        let Some(sheet) = [b',', b';', b'\t', b'|']
            .into_iter()
            .find_map(|it| Sheet::read(text, it))
        else {
            return Err(Problem::new(
                "no row names an OrgDefinedId or a Username column",
                EXPORT_IT,
            ));
        };
        let [id, username] = KEYS.map(|names| sheet.column(names));
        let last = sheet.column(&["lastname", "surname", "familyname"]);
        let first = sheet.column(&["firstname", "givenname"]);
        let first = first.or_else(|| sheet.column(&["name", "fullname", "student", "studentname"]));
        let mut people = Vec::new();
        for (line, row) in &sheet.rows {
            let cell = |column: Option<usize>| {
                let cell = column.and_then(|at| row.get(at)).map_or("", String::as_str);
                cell.trim_start_matches(['#', '\'']).trim().to_owned()
            };
            let person = Person {
                last: cell(last),
                first: cell(first),
                id: cell(id),
                username: cell(username),
            };
            let fault = |what: &str| {
                let shown = text.lines().nth(line - 1).unwrap_or_default();
                Err(Problem::new(what, EXPORT_IT).at_line(*line, shown))
            };
            if row
                .iter()
                .skip(sheet.header.len())
                .any(|cell| !cell.is_empty())
            {
                return fault("this row has more cells than the header");
            } else if row
                .iter()
                .any(|cell| cell.matches('\n').count() > 1 && cell.contains('#'))
            {
                return fault("a quotation mark in this row is never closed");
            } else if person.id.to_uppercase().contains("E+") {
                return fault("a spreadsheet has rounded this student number");
            } else if !(person.id.is_empty() && person.username.is_empty()) && *row != sheet.header
            {
                people.push(person);
            }
        }
        people.sort();
        people.dedup();
        if people.is_empty() {
            return Err(Problem::new("the roster has no students", EXPORT_IT));
        }
        let items = sheet.header.iter().filter_map(|it| GradeItem::parse(it));
        let item = GradeItem::choose(
            items.collect(),
            item,
            &[&rules.also_called[..], &[title.to_owned()]].concat(),
        )?;
        Ok(Self {
            people,
            item,
            endings: name::of_assignment(rules),
        })
    }
}

impl Person {
    /// "Ada Byron (byro0001)"
    pub fn describe(&self) -> String {
        let key = if self.username.is_empty() {
            &self.id
        } else {
            &self.username
        };
        format!("{} {} ({key})", self.first, self.last)
            .trim()
            .replace("  ", " ")
    }
}

const KEYS: [&[&str]; 2] = [&["orgdefinedid"], &["username"]];

/// The rows from the header on, each with its line number.
struct Sheet {
    header: Vec<String>,
    rows: Vec<(usize, Vec<String>)>,
}

impl Sheet {
    /// `None` unless `separator` brings out a header. Any rows above it are titles.
    fn read(text: &str, separator: u8) -> Option<Self> {
        let mut reader = csv::ReaderBuilder::new();
        reader
            .delimiter(separator)
            .has_headers(false)
            .flexible(true);
        let records = reader.from_reader(text.as_bytes()).into_records();
        let mut rows = records.map_while(Result::ok).map(|record| {
            let line = record.position().map_or(1, |at| at.line() as usize);
            let cell = |cell: &str| cell.trim().trim_matches('"').replace('\u{a0}', " ");
            (line, record.iter().map(cell).collect::<Vec<_>>())
        });
        let is_key = |cell: &String| KEYS.concat().contains(&squash(cell).as_str());
        let (_, header) = rows.find(|(_, row)| row.iter().any(is_key))?;
        Some(Self {
            header,
            rows: rows.collect(),
        })
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        self.header
            .iter()
            .position(|cell| names.contains(&squash(cell).as_str()))
    }
}

impl GradeItem {
    /// Reads `Assignment 2 Points Grade <Numeric MaxPoints:20>`.
    fn parse(header: &str) -> Option<Self> {
        let small = header.to_ascii_lowercase().replace('_', " ");
        let name = header[..small.rfind(" points grade")?].trim().to_owned();
        let out_of = small.split_once("maxpoints:").and_then(|(_, rest)| {
            Points::new(
                rest.trim()
                    .split([' ', '>'])
                    .next()?
                    .replace(',', ".")
                    .parse()
                    .ok()?,
            )
        });
        Some(Self { name, out_of })
    }

    /// An import overwrites a column and is published at once, so a doubt is an error.
    fn choose(
        mut items: Vec<Self>,
        wanted: Option<&str>,
        titles: &[String],
    ) -> Result<Self, Problem> {
        let names: Vec<String> = items
            .iter()
            .map(|item| format!("\"{}\"", item.name))
            .collect();
        match wanted {
            _ if items.is_empty() => {
                let name = wanted.unwrap_or(&titles[0]).to_owned();
                return Ok(Self { name, out_of: None });
            }
            Some(name) => items.retain(|item| squash(&item.name) == squash(name)),
            None if items.len() > 1 => {
                items.retain(|item| titles.iter().any(|it| item.is_called(it)))
            }
            None => {}
        }
        match &items[..] {
            [only] => Ok(only.clone()),
            _ => Err(Problem::new(
                format!(
                    "which grade item takes the marks? The roster has {}",
                    listed(&names)
                ),
                format!("Name one of them, as in --item {}.", names[0]),
            )),
        }
    }

    /// Whether some words in a row of its name spell `title`.
    fn is_called(&self, title: &str) -> bool {
        let (words, title) = (words(&self.name), squash(title));
        (1..=words.len()).any(|length| words.windows(length).any(|it| it.concat() == title))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, item: Option<&str>) -> Result<Roster, Problem> {
        Roster::parse(text, item, &crate::nim::assignment().submission, "")
    }

    const CLEAN: &str = "OrgDefinedId,Username,Last Name,First Name,\
        Nim Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\n\
        #040,#byro1,Byron,Ada,,#\n#041,#wu2,Wu,Cy,,#\n";

    #[test]
    fn a_roster_reads_the_same_however_it_is_saved() {
        let clean = parse(CLEAN, None).unwrap();
        assert_eq!(clean.people[0].describe(), "Ada Byron (byro1)");
        assert_eq!(
            (clean.people[0].id.as_str(), clean.item.out_of),
            ("040", Points::new(20.0))
        );
        for saved in [
            CLEAN.replace(',', ";"),
            CLEAN.replace(',', "\t"),
            CLEAN.replace(',', " , ").replace('#', ""),
            CLEAN.replace('\n', "\n,,,\n\n"),
            CLEAN.replace("OrgDefinedId", "org defined ID"),
            format!("sep=,\nCST8107, Fall\n\n{CLEAN}{CLEAN}"),
        ] {
            assert_eq!(parse(&saved, None).unwrap(), clean, "{saved}");
        }
    }

    #[test]
    fn a_doubt_is_an_error_that_names_its_cause() {
        let two_items = CLEAN.replace("Nim", "Lab 1 Points Grade,Lab 2");
        for (saved, words) in [
            (
                "Name,Email\nAda,a@b".to_owned(),
                "OrgDefinedId or a Username",
            ),
            (
                CLEAN.replace("#041", "4.1E+08"),
                "line 3: a spreadsheet has rounded",
            ),
            (
                CLEAN.replace("Byron", "Byron, Jr"),
                "line 2: this row has more cells",
            ),
            (
                CLEAN.replace("Byron", "\"Byron") + "#1,#a,B,C,,#\n",
                "never closed",
            ),
            (
                CLEAN.to_owned() + &"a\n".repeat(MAX_LINES),
                "at most 100000 lines",
            ),
            (two_items, "\"Lab 1\" and \"Lab 2\""),
        ] {
            let problem = parse(&saved, None).unwrap_err().to_string();
            assert!(problem.contains(words), "{problem}");
        }
    }

    #[test]
    fn the_grade_item_is_the_one_named_or_the_only_likely_one() {
        for (columns, wanted, chosen) in [
            (
                "Lab 1 Points Grade,Lab 2 Points Grade",
                Some("lab 2"),
                "Lab 2",
            ),
            (
                "Assignment 21 Points Grade,Assignment #2: Game Points Grade",
                None,
                "Assignment #2: Game",
            ),
            ("Email", None, "Assignment 2"),
        ] {
            let roster = parse(&format!("Username,{columns}\n#ada"), wanted);
            assert_eq!(roster.unwrap().item.name, chosen);
        }
    }
}

//! Reads the names that Brightspace, Canvas and Moodle give to the entries of a download.

use std::fmt;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::class::name;
use crate::class::pattern::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Platform {
    Brightspace,
    Canvas,
    Moodle,
    /// A folder or zip that somebody named by hand.
    Plain,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub platform: Platform,
    /// The platform's own number for the student. Two students can share a name, but not this.
    pub id: String,
    pub name: String,
    pub time: Option<Time>,
    /// Canvas numbers its files in the order in which they came.
    pub serial: u64,
    pub late: bool,
    /// What the platform put before the student's own name for the file.
    pub prefix: String,
    /// The student's own name for the file, with any folders.
    pub file: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Time {
    year: i16,
    month: i8,
    day: i8,
    hour: i8,
    minute: i8,
}

static BRIGHTSPACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^([0-9]+)-[0-9]+ - (.+)$"));
/// The first that fits is taken: an anonymous student; real numbers, before which a group's name
/// may hold `_1`; any numbers.
static CANVAS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"(?<late>(?i:late)_)?(?<name>anon_(?<id>[[:alnum:]]+))_(?<serial>[0-9]+)",
        r"(?<name>\S*?)(?<late>_(?i:late))?_(?<id>[0-9]{3,})_(?<serial>[0-9]{3,})",
        r"(?<name>[^_]*)(?<late>_(?i:late))?_(?<id>[0-9]+)_(?<serial>[0-9]+)",
    ]
    .map(|start| pattern(&format!("(?s)^{start}_(?<file>.+)$")))
});
/// Canvas adds `-1`, `-2`… to a name that the student has used before.
static REPEAT: LazyLock<Regex> = LazyLock::new(|| pattern(r"-[0-9]{1,2}(\.[A-Za-z0-9]+)$"));
static MOODLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(.+?)_([0-9]+)_assignsubmission_(?:file|onlinetext|comments)_?(.*)$")
});
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi)^
        (?: (?<month>\p{L}+)\.?\s+(?<day>[0-9]{1,2})
          | (?<day2>[0-9]{1,2})\s+(?<month2>\p{L}+)\.? ) ,?\s+
        (?<year>[0-9]{4}) ,?\s+
        (?<hour>[0-9]{1,2}) [:_.h\s]* (?<minute>[0-9]{2}) \s*
        (?: (?<half>[ap]) \.?\s?m\.? )? \s*$",
    )
});

impl Label {
    /// Reads a path that starts at the top of a download.
    pub fn parse(path: &str) -> Option<Self> {
        let (top, below) = match path.split_once('/') {
            Some((top, below)) => (top, Some(below)),
            None => (path, None),
        };
        let mut label = Self::brightspace(top, below.is_some())
            .or_else(|| Self::moodle(top))
            .or_else(|| Self::canvas(top))?;
        match below {
            Some(below) if label.file.is_empty() => {
                (label.prefix, label.file) = (format!("{top}/"), below.to_owned());
            }
            // Somebody has unpacked the student's zip where it lay.
            Some(below) => label.file = format!("{}/{below}", label.file),
            None => {}
        }
        Some(label)
    }

    /// The label of a folder or zip that no platform named.
    pub fn plain(name: &str, file: &str) -> Self {
        Self {
            prefix: format!("{name}/"),
            ..Self::new(Platform::Plain, name, name, file, file)
        }
    }

    fn new(platform: Platform, id: &str, name: &str, top: &str, file: &str) -> Self {
        Self {
            platform,
            id: id.to_owned(),
            name: name.trim().to_owned(),
            time: None,
            serial: 0,
            late: false,
            prefix: top[..top.len() - file.len()].to_owned(),
            file: file.to_owned(),
        }
    }

    fn brightspace(top: &str, is_folder: bool) -> Option<Self> {
        let numbered = BRIGHTSPACE.captures(top).map(|found| found.extract().1);
        let rest = numbered.map_or(top, |[_, rest]| rest);
        // Both the student's name and the file's may hold " - ", so the time is the landmark.
        for (at, dash) in rest.match_indices("- ") {
            let after = &rest[at + dash.len()..];
            let (time, file) = after.split_once("- ").unwrap_or((after, ""));
            if let time @ Some(_) = Time::parse(time) {
                let name = rest[..at].trim();
                let id = numbered.map_or(name, |[id, _]| id);
                let label = Self::new(Platform::Brightspace, id, name, top, file);
                return Some(Self { time, ..label });
            }
        }
        // The time is in a form that we cannot read, or there is none.
        let [id, _] = numbered?;
        let parts: Vec<&str> = rest.split(" - ").collect();
        let last_possible = parts.len().saturating_sub(if is_folder { 1 } else { 2 });
        let (name, file) = match (1..=last_possible).find(|&at| name::has_digit(parts[at])) {
            Some(at) => (parts[..at].join(" - "), parts[at + 1..].join(" - ")),
            None => (parts[0].to_owned(), parts[1..].join(" - ")),
        };
        Some(Self::new(Platform::Brightspace, id, &name, top, &file))
    }

    fn moodle(top: &str) -> Option<Self> {
        let (_, [name, id, file]) = MOODLE.captures(top)?.extract();
        Some(Self::new(Platform::Moodle, id, name, top, file))
    }

    fn canvas(top: &str) -> Option<Self> {
        let found = CANVAS.iter().find_map(|it| it.captures(top))?;
        let file = &found["file"];
        Some(Self {
            serial: found["serial"].parse().ok()?,
            late: found.name("late").is_some(),
            file: REPEAT.replace(file, "$1").into_owned(),
            ..Self::new(Platform::Canvas, &found["id"], &found["name"], top, file)
        })
    }
}

impl Time {
    fn parse(text: &str) -> Option<Self> {
        let found = TIME.captures(text)?;
        let either = |a, b| Some(found.name(a).or(found.name(b))?.as_str());
        let hour: i8 = found["hour"].parse().ok()?;
        let time = Self {
            year: found["year"].parse().ok()?,
            month: month(either("month", "month2")?)?,
            day: either("day", "day2")?.parse().ok()?,
            hour: match found.name("half").map(|half| half.as_str()) {
                Some("p" | "P") => hour % 12 + 12,
                Some(_) => hour % 12,
                None => hour,
            },
            minute: found["minute"].parse().ok()?,
        };
        time.civil().map(|_| time)
    }

    /// `None` if there is no such day or hour.
    pub fn civil(self) -> Option<DateTime> {
        DateTime::new(
            self.year,
            self.month,
            self.day,
            self.hour,
            self.minute,
            0,
            0,
        )
        .ok()
    }
}

/// The number of a month that is named in English or French, in full or in short.
fn month(word: &str) -> Option<i8> {
    const STARTS: [&str; 12] = [
        "jan", "feb fev", "mar", "apr avr", "may mai", "jun juin", "jul juil", "aug aou", "sep",
        "oct", "nov", "dec",
    ];
    let word = name::squash(word);
    let named = |starts: &str| starts.split(' ').any(|start| word.starts_with(start));
    (1..).zip(STARTS).find(|it| named(it.1)).map(|it| it.0)
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:02}-{:02} ", self.year, self.month, self.day)?;
        write!(f, "{:02}:{:02}", self.hour, self.minute)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    const NAMES: [(&str, &str); 19] = [
        (
            "1-2 - Ada Byron- Dec 3, 2024 1159 PM - a- b.py",
            "1|Ada Byron|a- b.py",
        ),
        (
            "1-2 - Ada Lee-Byron- Dec 3, 2024 1159 PM/a.py",
            "1|Ada Lee-Byron|a.py",
        ),
        (
            "Ada Byron- Dec 3, 2024 1159 PM - a.py",
            "Ada Byron|Ada Byron|a.py",
        ),
        ("anon_x7Kq2_99001_a.c", "x7Kq2|anon_x7Kq2|a.c"),
        ("LATE_anon_12345_99001_1_a.c", "12345|anon_12345|1_a.c"),
        ("team_1_LATE_4711_99001_a.c", "4711|team_1|a.c"),
        ("team_1_4711_99001_a.c", "4711|team_1|a.c"),
        (
            "12345-67890 - Ada Byron - Dec 3, 2024 1159 PM/A.zip",
            "12345|Ada Byron|A.zip",
        ),
        (
            "12345-67890 - Ada Byron - Dec 3, 2024 1159 PM - A - b.zip",
            "12345|Ada Byron|A - b.zip",
        ),
        (
            "1-2 - Ada - Lee Byron - 3 December, 2024 11:59 PM/s/N.java",
            "1|Ada - Lee Byron|s/N.java",
        ),
        (
            "1-2 - byro0001 - Ada Byron - Dec 3, 2024 112 PM/",
            "1|byro0001 - Ada Byron|",
        ),
        (
            "1-2 - Ada Byron - 2024年12月3日 - A.zip",
            "1|Ada Byron|A.zip",
        ),
        ("1-2 - Ada Byron - Assign2.zip", "1|Ada Byron|Assign2.zip"),
        ("byronada_4711_99001_Nim.java", "4711|byronada|Nim.java"),
        (
            "byronada_LATE_4711_99001_my_2_3_Nim-1.java",
            "4711|byronada|my_2_3_Nim.java",
        ),
        ("byronada_4711_99001_A/Nim.java", "4711|byronada|A/Nim.java"),
        (
            "Ada Byron_123456_assignsubmission_file/A.zip",
            "123456|Ada Byron|A.zip",
        ),
        (
            "Ada Byron_123456_assignsubmission_file_/A.zip",
            "123456|Ada Byron|A.zip",
        ),
        (
            "Ada_Byron_123456_assignsubmission_file_1_2_A.zip",
            "123456|Ada_Byron|1_2_A.zip",
        ),
    ];

    #[test]
    fn each_platform_gives_an_id_a_name_and_a_file() {
        for (path, expected) in NAMES {
            let Label { id, name, file, .. } = Label::parse(path).unwrap();
            assert_eq!(format!("{id}|{name}|{file}"), expected);
        }
        for path in ["index.html", "ByronAdaAssign2.zip", "ada/IMG_1_2_x.png"] {
            assert_eq!(Label::parse(path), None);
        }
    }

    #[test]
    fn times_are_read_without_colon_or_padding() {
        for (text, expected) in [
            ("Dec 3, 2024 112 PM", "2024-12-03 13:12"),
            ("Dec 3, 2024 1102 AM", "2024-12-03 11:02"),
            ("Dec 3, 2024 1205 AM", "2024-12-03 00:05"),
            ("Dec 3, 2024 1205\u{202f}PM", "2024-12-03 12:05"),
            ("Sept. 30, 2024 11 59 p.m.", "2024-09-30 23:59"),
            ("3 December, 2024 11:59 PM", "2024-12-03 23:59"),
            ("3 févr. 2025 23 h 59", "2025-02-03 23:59"),
        ] {
            assert_eq!(Time::parse(text).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn a_mangled_name_keeps_a_prefix_of_its_own_path() {
        let mut dice = rand_pcg::Pcg32::seed_from_u64(1);
        let pieces = ["", " - ", "/", "_", "é", "9", "٣", "\n", ".", " "];
        for _ in 0..2000 {
            let mut letters: Vec<String> = NAMES[dice.random_range(0..NAMES.len())]
                .0
                .chars()
                .map(String::from)
                .collect();
            for _ in 0..3 {
                let at = dice.random_range(0..letters.len());
                letters[at] = pieces[dice.random_range(0..pieces.len())].to_owned();
            }
            let path = letters.concat();
            assert!(
                Label::parse(&path).is_none_or(|label| path.starts_with(&label.prefix)),
                "{path:?}"
            );
        }
    }
}

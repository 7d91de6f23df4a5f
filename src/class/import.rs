//! Matches a download's students to the roster, and says whose marks can go to the gradebook.

use std::collections::{BTreeSet, HashMap};

use super::download::{Platform, Student};
use super::name::{self, has_digit, squash};
use super::roster::{Mark, Person, Roster};
use crate::assignment::Points;
use crate::text::listed;

/// One student of the class.
pub(crate) struct Marked<'a> {
    pub student: &'a Student,
    /// `None` while a person has yet to decide.
    pub total: Option<Points>,
    /// For the student. Only Moodle's import has a place for it.
    pub comment: String,
}

pub(crate) struct Import<'a> {
    pub roster: &'a Roster,
    pub marks: Vec<Mark<'a>>,
    /// Each student's place in the class, and why the import lacks them.
    pub left_out: Vec<(usize, String)>,
    /// Those on the roster to whom no submission can belong.
    pub absent: Vec<&'a Person>,
}

impl<'a> Import<'a> {
    /// Every name that the import file can have.
    pub const FILE_NAMES: [&'static str; 3] = [
        "brightspace-import.csv",
        "canvas-import.csv",
        "moodle-import.csv",
    ];

    pub fn of(roster: &'a Roster, class: &[Marked]) -> Self {
        let index = Index::of(roster);
        let matches: Vec<Vec<usize>> = class.iter().map(|it| index.find(it.student)).collect();
        let (mut claims, mut possible) = (vec![0; roster.people.len()], BTreeSet::new());
        for found in &matches {
            possible.extend(found.iter().copied());
            if let [only] = found[..] {
                claims[only] += 1;
            }
        }
        let (mut marks, mut left_out) = (Vec::new(), Vec::new());
        // Moodle passes over a grade above the maximum, and does not say so.
        let most = roster
            .item
            .out_of
            .filter(|_| roster.platform() == Platform::Moodle);
        for (at, (found, marked)) in matches.iter().zip(class).enumerate() {
            let who = || {
                listed(&Vec::from_iter(
                    found.iter().map(|&it| roster.people[it].describe()),
                ))
            };
            let why = match (&found[..], marked.total) {
                ([], _) if marked.student.is_anonymous() => {
                    "unmatched: the download is anonymous".to_owned()
                }
                ([], _) => "unmatched: not on the roster".to_owned(),
                ([_, _, ..], _) => format!("ambiguous: the roster has {}", who()),
                ([only], _) if claims[*only] > 1 => {
                    format!("ambiguous: another submission matches {} too", who())
                }
                (_, None) => "not marked: needs a person".to_owned(),
                (_, Some(total)) if most.is_some_and(|most| total > most) => {
                    format!("too high: Moodle takes no mark above its maximum, and this is {total}")
                }
                ([only], Some(total)) => {
                    marks.push(Mark {
                        person: &roster.people[*only],
                        total,
                        comment: marked.comment.clone(),
                    });
                    continue;
                }
            };
            left_out.push((at, why));
        }
        let people = roster.people.iter().enumerate();
        let absent = people
            .filter(|(at, _)| !possible.contains(at))
            .map(|it| it.1)
            .collect();
        Self {
            roster,
            marks,
            left_out,
            absent,
        }
    }

    pub fn caution(&self) -> &'static str {
        match self.roster.platform() {
            Platform::Brightspace => "Students see an import at once",
            _ => "Students may see an import at once",
        }
    }

    pub fn file_name(&self) -> &'static str {
        let [brightspace, canvas, moodle] = Self::FILE_NAMES;
        match self.roster.platform() {
            Platform::Brightspace | Platform::Plain => brightspace,
            Platform::Canvas => canvas,
            Platform::Moodle => moodle,
        }
    }

    pub fn platform_name(&self) -> &'static str {
        match self.roster.platform() {
            Platform::Brightspace | Platform::Plain => "Brightspace",
            Platform::Canvas => "Canvas",
            Platform::Moodle => "Moodle",
        }
    }

    pub fn csv(&self) -> String {
        self.roster.import(&self.marks)
    }
}

/// The roster's rows by their squashed keys and names.
struct Index<'a> {
    roster: &'a Roster,
    by_number: HashMap<String, BTreeSet<usize>>,
    by_key: HashMap<String, BTreeSet<usize>>,
    by_name: HashMap<String, BTreeSet<usize>>,
}

impl<'a> Index<'a> {
    fn of(roster: &'a Roster) -> Self {
        let [mut by_number, mut by_key, mut by_name] = Default::default();
        for (at, person) in roster.people.iter().enumerate() {
            let file = |map: &mut HashMap<_, BTreeSet<_>>, text: String| {
                if !text.is_empty() {
                    map.entry(text).or_default().insert(at);
                }
            };
            file(&mut by_number, person.number.clone());
            // A spreadsheet may have dropped a number's leading zeros.
            file(&mut by_key, key(&person.id));
            file(&mut by_key, key(&person.username));
            let (first, last) = (&person.first, &person.last);
            let both = format!("{first} {last}");
            // A name in one column reads "Byron, Ada" or "Ada Byron".
            let whole = first.rsplit_once(' ').filter(|_| last.is_empty());
            let halves = both.split_once(',').or(whole).unwrap_or((first, last));
            let turned = format!("{} {}", halves.1, halves.0);
            file(&mut by_name, squash(&both));
            file(&mut by_name, squash(&turned));
        }
        Self {
            roster,
            by_number,
            by_key,
            by_name,
        }
    }

    fn find(&self, student: &Student) -> Vec<usize> {
        // Brightspace's gradebook lacks the numbers of its downloads.
        let is_numbered = student.platform == self.roster.platform() && !self.by_number.is_empty();
        match student.number() {
            _ if student.is_anonymous() => Vec::new(),
            Some(number) if is_numbered => self
                .by_number
                .get(number)
                .into_iter()
                .flatten()
                .copied()
                .collect(),
            _ => self.find_by_name(&student.name),
        }
    }

    fn find_by_name(&self, student: &str) -> Vec<usize> {
        let look_up = |map: &HashMap<_, BTreeSet<usize>>, text: &str| {
            map.get(text).cloned().unwrap_or_default()
        };
        let whole = squash(student);
        let assignment = self.roster.assignment_names.iter();
        let bare = assignment.filter_map(|it| whole.strip_suffix(it).or(whole.strip_prefix(it)));
        let mut found = [&whole[..]]
            .into_iter()
            .chain(bare)
            .map(|it| look_up(&self.by_name, it));
        let named = found.find(|it| !it.is_empty()).unwrap_or_default();
        if !named.is_empty() {
            return Vec::from_iter(named);
        }
        // The download may have a username or a student number beside the name, or in its place.
        let parts: Vec<&str> = student
            .split([' ', '(', ')', '_', ','])
            .filter(|it| !squash(it).is_empty())
            .collect();
        let mut keyed = BTreeSet::new();
        for (at, part) in parts.iter().enumerate() {
            let rest = squash(&[&parts[..at], &parts[at + 1..]].concat().concat());
            let named = look_up(&self.by_name, &rest);
            // A username without a digit could be somebody else's first name.
            let is_sure = |it: &usize| has_digit(part) || rest.is_empty() || named.contains(it);
            keyed.extend(
                look_up(&self.by_key, &key(part))
                    .into_iter()
                    .filter(is_sure),
            );
        }
        let named = look_up(&self.by_name, &name::proper_words(student).concat());
        if keyed.is_empty() {
            // Where the roster has both keys, one that it does not know is a namesake's.
            let lacks_key = |&at: &usize| {
                self.roster.people[at].id.is_empty() || self.roster.people[at].username.is_empty()
            };
            named.into_iter().filter(lacks_key).collect()
        } else if named.is_disjoint(&keyed) {
            named.union(&keyed).copied().collect()
        } else {
            Vec::from_iter(keyed)
        }
    }
}

fn key(text: &str) -> String {
    squash(text).trim_start_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roster() -> Roster {
        let text = "OrgDefinedId,Username,Last Name,First Name\n\
            #040,#byro1,Byron,Ada\n#041,#li1,Li,Bo\n#042,#li2,Li,Bo\n\
            #043,#zoe,O'Brien,Zoë\n#044,#c.wu,Wu,Cy\n";
        Roster::parse(text, None, &crate::nim::assignment().submission, "").unwrap()
    }

    fn import<'a>(roster: &'a Roster, class: &[(&str, Option<Points>)]) -> Import<'a> {
        let students: Vec<Student> = class.iter().map(|it| Student::named(it.0)).collect();
        let marked = students.iter().zip(class).map(|(student, it)| Marked {
            student,
            total: it.1,
            comment: String::new(),
        });
        Import::of(roster, &Vec::from_iter(marked))
    }

    #[test]
    fn canvas_and_moodle_match_by_their_own_number_and_never_by_a_name() {
        let rules = crate::nim::assignment().submission;
        let (seven, nine) = (Points::new(7.0), Points::new(9.0));
        let text = "Student,ID,Section\nBo Li,11,A\nBo Li,12,A\nCy Wu,13,A\nDi Ek,14,A";
        let canvas = Roster::parse(text, None, &rules, "").unwrap();
        let class = [
            ("libo_12_9_a.c", seven),
            ("wucy_99_9_a.c", seven),
            ("anon_11_9_a.c", seven),
            ("Ek, Di", nine),
        ];
        let found = import(&canvas, &class);
        assert_eq!(found.file_name(), "canvas-import.csv");
        assert_eq!(
            found.csv(),
            "Student,ID,Section,Assignment 2\r\nBo Li,12,A,7\r\nDi Ek,14,A,9\r\n"
        );

        let text = "Identifier,Grade,Maximum grade,Last modified (grade)\nParticipant 1,,8,-\nParticipant 2,,8,-";
        let moodle = Roster::parse(text, None, &rules, "").unwrap();
        let found = import(
            &moodle,
            &[
                ("A_2_assignsubmission_file/", seven),
                ("A_1_assignsubmission_file/", nine),
            ],
        );
        assert!(
            found
                .csv()
                .ends_with("Participant 1,,8,-\r\nParticipant 2,7,8,-\r\n")
        );
        assert!(matches!(&found.left_out[..], [(1, why)] if why.contains("maximum")));
    }

    #[test]
    fn a_student_is_found_by_key_or_by_name_and_never_by_a_guess() {
        let roster = roster();
        let index = Index::of(&roster);
        for (student, usernames) in [
            ("Ada Byron", "byro1"),
            ("BYRON, Ada", "byro1"),
            ("byronada", "byro1"),
            ("ByronAdaAssign2", "byro1"),
            ("Augusta King (040)", "byro1"),
            ("Zoe OBrien", "zoe"),
            ("c.wu Cy Wu", "c.wu"),
            ("Bo Li", "li1 li2"),
            ("li2 - Bo Li", "li2"),
            ("Ada Byron (li1)", "byro1 li1"),
            ("Ada Byron (byro2)", ""),
            ("Zoe Smith", ""),
            ("Ada", ""),
        ] {
            let found = index.find_by_name(student).into_iter();
            let found: Vec<_> = found
                .map(|at| roster.people[at].username.as_str())
                .collect();
            assert_eq!(found.join(" "), usernames, "{student}");
        }
    }

    #[test]
    fn only_a_sure_match_with_a_total_is_imported() {
        let (roster, mark) = (roster(), Points::new(7.0));
        let class = [
            ("Ada Byron", mark),
            ("Ada Byron", mark),
            ("Bo Li", mark),
            ("Di Ek", mark),
            ("Cy Wu", None),
            ("Bo Li 042", mark),
        ];
        let import = import(&roster, &class);
        let reasons: Vec<_> = import
            .left_out
            .iter()
            .map(|(at, why)| (*at, &why[..9]))
            .collect();
        assert_eq!(
            reasons,
            [
                (0, "ambiguous"),
                (1, "ambiguous"),
                (2, "ambiguous"),
                (3, "unmatched"),
                (4, "not marke")
            ]
        );
        assert!(matches!(import.marks[..], [Mark { person, .. }] if person.id == "042"));
        assert!(matches!(import.absent[..], [person] if person.id == "043"));
    }
}

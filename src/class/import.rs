//! Matches a download's students to the roster, and says whose marks can go to the gradebook.

use std::collections::{BTreeSet, HashMap};

use super::name::{self, has_digit, squash};
use super::roster::{Person, Roster};
use crate::assignment::Points;
use crate::text::listed;

pub(crate) struct Import<'a> {
    pub roster: &'a Roster,
    pub marks: Vec<(&'a Person, Points)>,
    /// Each student's place in the class, and why the import lacks them.
    pub left_out: Vec<(usize, String)>,
    /// Those on the roster to whom no submission can belong.
    pub absent: Vec<&'a Person>,
}

impl<'a> Import<'a> {
    /// `class` has each student's name in the download, and their total.
    pub fn of(roster: &'a Roster, class: &[(&str, Option<Points>)]) -> Self {
        let index = Index::of(roster);
        let matches: Vec<Vec<usize>> = class.iter().map(|it| index.find(it.0)).collect();
        let (mut claims, mut possible) = (vec![0; roster.people.len()], BTreeSet::new());
        for found in &matches {
            possible.extend(found.iter().copied());
            if let [only] = found[..] {
                claims[only] += 1;
            }
        }
        let (mut marks, mut left_out) = (Vec::new(), Vec::new());
        for (at, (found, (_, total))) in matches.iter().zip(class).enumerate() {
            let who = || {
                listed(
                    &found
                        .iter()
                        .map(|&it| roster.people[it].describe())
                        .collect::<Vec<_>>(),
                )
            };
            match (&found[..], total) {
                ([], _) => left_out.push((at, "unmatched: not on the roster".to_owned())),
                ([_, _, ..], _) => {
                    left_out.push((at, format!("ambiguous: the roster has {}", who())))
                }
                ([only], _) if claims[*only] > 1 => {
                    left_out.push((
                        at,
                        format!("ambiguous: another submission matches {} too", who()),
                    ));
                }
                (_, None) => left_out.push((at, "not marked: needs a person".to_owned())),
                ([only], Some(total)) => marks.push((&roster.people[*only], *total)),
            }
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
}

/// The roster's rows by their squashed keys and names.
struct Index<'a> {
    people: &'a [Person],
    endings: &'a [String],
    by_key: HashMap<String, BTreeSet<usize>>,
    by_name: HashMap<String, BTreeSet<usize>>,
}

impl<'a> Index<'a> {
    fn of(roster: &'a Roster) -> Self {
        let (mut by_key, mut by_name) = (HashMap::new(), HashMap::new());
        for (at, person) in roster.people.iter().enumerate() {
            let file = |map: &mut HashMap<_, BTreeSet<_>>, text: String| {
                if !text.is_empty() {
                    map.entry(text).or_default().insert(at);
                }
            };
            // A spreadsheet may have dropped a number's leading zeros.
            file(&mut by_key, key(&person.id));
            file(&mut by_key, key(&person.username));
            let (first, last) = (&person.first, &person.last);
            let both = format!("{first} {last}");
            let turned = both
                .split_once(',')
                .map_or(format!("{last} {first}"), |(a, b)| format!("{b} {a}"));
            file(&mut by_name, squash(&both));
            file(&mut by_name, squash(&turned));
        }
        Self {
            people: &roster.people,
            endings: &roster.endings,
            by_key,
            by_name,
        }
    }

    fn find(&self, student: &str) -> Vec<usize> {
        let look_up = |map: &HashMap<_, BTreeSet<usize>>, text: &str| {
            map.get(text).cloned().unwrap_or_default()
        };
        let whole = squash(student);
        let named = look_up(
            &self.by_name,
            self.endings
                .iter()
                .find_map(|it| whole.strip_suffix(it))
                .unwrap_or(&whole),
        );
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
            let lacks_key =
                |&at: &usize| self.people[at].id.is_empty() || self.people[at].username.is_empty();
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
            let found = index.find(student).into_iter();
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
        let import = Import::of(&roster, &class);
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
        assert!(matches!(import.marks[..], [(person, _)] if person.id == "042"));
        assert!(matches!(import.absent[..], [person] if person.id == "043"));
    }
}

use super::*;
use crate::assignment::Points;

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

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (7),Nim (8),Final Score\n\
    ,,,,,Manual Posting,,\n    Points Possible,,,,,5.00,20.50,(read only)\n\
    \"Byron, Ada\",4711,040,ada@school.test,A,5.00,,80\n\"Wu, Cy\",4712,041,cy,A,4.00,3.00,70\n\
    \"Student, Test\",4713,,f00,A,,,\n";

/// The import that gives the first person 7.5.
fn import(text: &str, comment: &str) -> String {
    let roster = parse(text, None).unwrap();
    let stored: Roster = serde_json::from_str(&serde_json::to_string(&roster).unwrap()).unwrap();
    let (person, total) = (&roster.people[0], Points::new(7.5).unwrap());
    stored.import(&[Mark {
        person,
        total,
        comment: comment.to_owned(),
    }])
}

#[test]
fn canvas_gets_one_assignments_column_in_the_manner_of_its_export() {
    assert_eq!(parse(CANVAS, None).unwrap().people.len(), 2);
    assert_eq!(
        import(CANVAS, ""),
        "Student,ID,SIS User ID,SIS Login ID,Section,Nim (8)\r\nPoints Possible,,,,,20.5\r\n\
         \"Byron, Ada\",4711,040,ada@school.test,A,7.5\r\n"
    );
    assert_eq!(
        import(
            "LastName;FirstName;ID;Section;A (1)\nPoints Possible;;;;20,50\nByron;Ada;4711;A;\n",
            ""
        ),
        "LastName;FirstName;ID;Section;A (1)\r\nPoints Possible;;;;20,5\r\nByron;Ada;4711;A;7,5\r\n"
    );
    assert_eq!(
        parse(&CANVAS.replace("4711", "4710.0"), None)
            .unwrap()
            .people[0]
            .number,
        "4710"
    );
    let twice = CANVAS.replace("Lab 1", "Nim");
    assert!(
        parse(&twice, None)
            .unwrap_err()
            .what
            .contains("\"Nim (7)\" and \"Nim (8)\"")
    );
    assert_eq!(
        parse(&twice, Some("Nim (7)")).unwrap().item.out_of,
        Points::new(5.0)
    );
}

#[test]
fn moodles_worksheet_is_filled_in_whatever_its_language_and_a_comment_stays_text() {
    let rows = |grade: &str, comment: &str| {
        format!(
            "Participant 12,Ada Byron,a@school.test,{grade},20.00,-,{comment}\r\nParticipant 13,Cy Wu,c@school.test,3.00,20.00,-,Kept\r\n"
        )
    };
    for heading in [
        "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade),Feedback comments",
        "Identifiant,Nom complet,Courriel,Note,Note maximale,Derniere modification (note),Commentaires",
    ] {
        let saved = format!("{heading}\n{}", rows("", "")).replace(',', ";");
        assert_eq!(parse(&saved, None).unwrap().item.out_of, Points::new(20.0));
        let comment = "\"&#61;1+1<br>&lt;b&gt;&#45;\"";
        assert_eq!(
            import(&saved, "=1+1\n<b>-"),
            format!("{heading}\r\n{}", rows("7.5", comment))
        );
    }
    let scale = "Identifier,Grade,Scale,Last modified (grade)\nParticipant 1,,Good,-";
    assert!(parse(scale, None).unwrap_err().next.contains("Point"));
}

//! The pages as files: on a wide screen, on a phone and on paper.

use serde_json::json;

use super::chromium::Browser;
use super::{GRADE, MODEL, NO_DICE, RAR, UNBUILT, WRONG, class, feedback_of, page_of};
use crate::common::Folder;

const SHOWN: &str = "tbody tr:not([hidden]) th a";
const BOX: &str = "document.querySelector('.scroll')";

#[test]
#[ignore = "needs chromium, pdftotext and python3"]
fn a_class_can_be_searched_sorted_read_and_printed() {
    let folder = class(64);
    let mut browser = Browser::start(&folder);
    browser.resize(1280);
    browser.open_file(&folder, "marks/index.html");
    every_link_leads_somewhere(&mut browser, &folder);
    the_summary_hides_nothing(&mut browser);
    every_sheet_has_headings_and_whole_notes(&mut browser, &folder);
    names_are_found_as_they_are_typed(&mut browser);
    for width in [1280, 360] {
        browser.resize(width);
        the_grid_keeps_its_place(&mut browser, width);
    }
    a_students_page_says_why_and_what_next(&mut browser, &folder);
}

fn every_link_leads_somewhere(browser: &mut Browser, folder: &Folder) {
    let links = browser.eval("[...document.links].map(it => it.getAttribute('href'))");
    for link in links
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.as_str().unwrap())
    {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        assert!(folder.path("marks").join(file).is_file(), "{link}");
        let has_anchor = || {
            folder
                .read(&format!("marks/{file}"))
                .contains(&format!("id=\"{anchor}\""))
        };
        assert!(anchor.is_empty() || has_anchor(), "{link}");
    }
}

fn the_summary_hides_nothing(browser: &mut Browser) {
    browser.click(".fault summary");
    browser.assert_says(".fault", "does not build");
    browser.assert_says(".fault", "Łukasz O'Brien 107");
    browser.assert_says("#attention", "Łukasz Lee 101 Not checked");
    browser.click("#attention summary");
    let scrolls = "[...document.querySelectorAll('#attention *')].some(it => it.scrollHeight > it.clientHeight && it.clientHeight > 100)";
    assert_eq!(browser.eval(scrolls), false);
    browser.assert_says("#groups .item", "2 students");
    browser.assert_says("#groups .item", "The largest is");
}

fn every_sheet_has_headings_and_whole_notes(browser: &mut Browser, folder: &Folder) {
    let sheets = browser.print(folder);
    let of_grid = Vec::from_iter(
        sheets
            .iter()
            .filter(|it| it.matches("marks for style.").count() > 2),
    );
    assert!(of_grid.len() > 1, "{sheets:?}");
    for sheet in &of_grid {
        assert!(
            ["Student", "Total", "hidden/cold", "Note"]
                .iter()
                .all(|it| sheet.contains(it)),
            "{sheet}"
        );
    }
    let words = Vec::from_iter(of_grid.iter().flat_map(|it| it.split_whitespace())).join(" ");
    assert!(words.contains("That takes 2 off."), "{words}");
}

fn search(browser: &mut Browser, words: &str) {
    browser.eval("document.getElementById('filter').select()");
    browser.keys(words);
}

fn names_are_found_as_they_are_typed(browser: &mut Browser) {
    for (words, found) in [
        (
            "soren byron",
            json!(["Søren Byron 100", "Søren Byron 130", "Søren Byron 160"]),
        ),
        (
            "lukasz obrien",
            json!(["Łukasz O'Brien 107", "Łukasz O'Brien 137"]),
        ),
        ("duc wu", json!(["Đức Wu 114", "Đức Wu 144"])),
        ("Lee, Kim", json!(["Kim Lee 121", "Kim Lee 151"])),
        ("nemo", json!([])),
    ] {
        search(browser, words);
        assert_eq!(browser.texts(SHOWN), found);
    }
    browser.assert_says("#found", "Nobody");
}

fn the_grid_keeps_its_place(browser: &mut Browser, width: u32) {
    browser.assert_fits(width);
    search(browser, "style");
    browser.click("thead th:nth-child(2)");
    browser.eval(&format!("{BOX}.scrollTop = 900"));
    browser.click("thead th:nth-child(3) span");
    assert_eq!(browser.texts("[aria-sort]"), json!(["first"]));
    assert_eq!(browser.eval(&format!("{BOX}.scrollTop")), 0);
    assert_eq!(browser.texts(SHOWN)[0], "Łukasz O'Brien 107");

    browser.eval("document.querySelector('tbody tr:nth-child(40) a').focus()");
    for _ in 0..25 {
        browser.keys("\t");
        let is_in_view = "document.activeElement.closest('tbody') != null && document.activeElement.getBoundingClientRect().top >= document.querySelector('th').getBoundingClientRect().bottom";
        assert_eq!(browser.eval(is_in_view), true);
    }

    let view = format!(
        "[{BOX}.scrollTop, scrollY, filter.value, document.querySelector('[aria-sort]').innerText, {BOX}.innerText]"
    );
    let ways_back: [fn(&mut Browser); 2] =
        [|it| drop(it.eval("history.back()")), |it| it.click("nav a")];
    for (row, go_back) in [30, 50].into_iter().zip(ways_back) {
        let link = format!("tbody tr:nth-child({row}) a");
        browser.eval(&format!(
            "document.querySelector('{link}').scrollIntoView({{block: 'center'}})"
        ));
        let before = browser.eval(&view);
        assert!(before[0].as_f64() > Some(0.0) && before[1].as_f64() > Some(0.0));
        browser.load(|it| drop(it.eval(&format!("document.querySelector('{link}').click()"))));
        browser.assert_fits(width);
        browser.load(go_back);
        browser.until(&format!(
            "JSON.stringify({view}) == JSON.stringify({before})"
        ));
    }
}

fn a_students_page_says_why_and_what_next(browser: &mut Browser, folder: &Folder) {
    browser.open_file(folder, &format!("marks/{}#first", page_of(folder, WRONG)));
    assert_eq!(
        browser.texts(":target figcaption"),
        json!(["Input", "Expected", "Printed"])
    );
    assert_eq!(browser.texts(":target kbd"), json!(["9 2 4"]));
    browser.assert_says(":target figure + figure", "Largest: 9");
    browser.assert_says(":target mark", "Largest: 4");
    // A wide line keeps its shape on a phone, and its end on paper.
    browser.assert_fits(360);
    assert_eq!(
        browser.eval("document.querySelector(':target mark').offsetHeight < 30"),
        true
    );
    let on_screen = browser.text("main").matches("edge").count();
    assert_eq!(
        browser.print(folder).concat().matches("edge").count(),
        on_screen
    );

    browser.open_file(folder, feedback_of(folder, NO_DICE));
    browser.assert_says(".tile", "4\nso far");
    browser.assert_says("#why-no-total", "No verdict on lucky");
    browser.assert_says("#why-no-total", "Your grader will decide");
    browser.open_file(folder, feedback_of(folder, RAR));
    browser.assert_says(".card", "RAR");
    browser.open_file(folder, feedback_of(folder, UNBUILT));
    browser.assert_says(".card", "max.py:1");

    folder
        .write(
            "download/100-9 - Søren Byron - Dec 3, 2026 1000 PM/notes.txt",
            "",
        )
        .testplan(&GRADE)
        .success();
    browser.open_file(folder, feedback_of(folder, 0));
    browser.assert_says(".card", "Tell your grader which one to mark");
    browser.assert_says("main", "The latest attempt lacks max.py");
}

#[test]
#[ignore = "needs chromium and python3"]
fn a_runs_page_is_about_the_latest_run() {
    let folder = class(1);
    let mut browser = Browser::start(&folder);
    browser.resize(360);
    let mut run = |program: &str, code: i32| {
        folder.write("mine/max.py", program);
        folder
            .testplan(&["run", "--program", "mine", "--html", "run.html"])
            .code(code);
        browser.open_file(&folder, "run.html");
        browser.assert_fits(360);
        browser.assert_says("header", "mine");
        browser.assert_says("time", "-");
        (
            browser.text("main"),
            browser.eval("[...document.querySelectorAll('mark')].map(it => it.dataset.line)"),
        )
    };
    assert!(run(MODEL, 0).0.contains("3 passed"));
    let (text, marked_lines) = run(&MODEL.replace("max(n)", "n[-1]"), 1);
    assert!(
        text.contains("To repeat it: testplan run testplan/first.in --program mine"),
        "{text}"
    );
    assert_eq!(marked_lines, json!(["1", "2"]));
    let (text, _) = run("def", 2);
    assert!(
        text.contains("No case was run") && !text.contains("passed"),
        "{text}"
    );
}

//! `testplan review`, worked as a grader would.

use serde_json::json;

use super::chromium::Browser;
use super::{GRADE, LATE, NO_DICE, RAR, REWORDED, UNBUILT, WRONG, class, feedback_of, page_of};
use crate::classes::rows;
use crate::decisions::{self, column};
use crate::review::Review;

const COMMENT: &str = "=1+1 <b>is</b>\n\"two\"";

#[test]
#[ignore = "needs chromium"]
fn deciding_undoing_and_reloading() {
    let folder = decisions::class();
    let (review, mut browser) = (Review::start(&folder), Browser::start(&folder));
    browser.resize(1280);
    browser.open(&review.address());
    browser.load(|it| it.keys("n"));
    browser.assert_says("[aria-current]", "Total");
    browser.click("#sum h3");
    browser.click("#sum button.pass");
    browser.click("#style h3");
    browser.keys("2.5c");
    browser.settle();
    browser.keys(&format!("{}\n", COMMENT.replace('\n', "\r")));
    browser.settle();
    browser.assert_says(".tile", "8.5");
    browser.assert_says("#sum", "A person decided this. testplan's verdict: unknown");
    browser.load(|it| drop(it.call("Page.reload", json!({}))));
    assert_eq!(
        browser.eval("document.querySelector('#style textarea').value"),
        COMMENT
    );
    assert_eq!(column(&folder, "comment")[0], format!("style: {COMMENT}"));
    assert!(folder.read("marks/decisions.csv").contains("\"'=1+1"));

    // What cannot be saved keeps the grader on the page.
    browser.keys("t11n");
    browser.settle();
    browser.assert_says("#total", "Give at most 10");
    browser.assert_says("h1", "Ada Byron");
    browser.keys("\x1b");
    // Nor does a key that comes too early change Ada's marks.
    let keys = "for (const key of 'nf') document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))";
    browser.click("#style h3");
    browser.load(|it| drop(it.eval(keys)));
    browser.assert_says("header", "Id 12");

    // A spreadsheet gets there first. Its comment stays, and its value is shown before it is replaced.
    browser.keys("6");
    folder.write(
        "marks/decisions.csv",
        folder.read("marks/decisions.csv") + ",12,total,4,Mine\n",
    );
    browser.keys("\n");
    browser.settle();
    browser.assert_says("#total", "is now “4”");
    assert_eq!(column(&folder, "total"), ["8.5", "4", ""]);
    browser.keys("\n");
    browser.settle();
    assert_eq!(column(&folder, "total"), ["8.5", "6", ""]);
    assert_eq!(column(&folder, "comment")[1], "total: Mine");

    browser.keys("u");
    browser.until("document.querySelector('#total [name=value]').value == '4'");
    browser.load(|it| it.keys("u"));
    browser.assert_says("[aria-current]", "2.5 / 4");
    browser.assert_says("nav", "Undone: Ada Byron, style");
    assert_eq!(column(&folder, "comment")[0], "");

    // A click on a link saves the field that it leaves.
    browser.keys("1");
    browser.load(|it| it.click("nav .button"));
    assert_eq!(column(&folder, "total"), ["7", "4", ""]);
    browser.resize(360);
    browser.assert_fits(360);
    review.stop();
    browser.keys("5\n");
    browser.settle();
    browser.assert_says("#total", "Not saved: testplan review has stopped");
}

#[test]
#[ignore = "needs chromium and python3"]
fn a_class_gets_the_same_gradebook_through_the_browser_and_through_a_spreadsheet() {
    let folder = class(30);
    let results = || {
        let import = folder.read("marks/brightspace-import.csv");
        let feedback = folder.read(feedback_of(&folder, WRONG));
        (import, folder.read("marks/marks.csv"), feedback)
    };
    let offered = folder.read("marks/decisions.csv");
    let (review, mut browser) = (Review::start(&folder), Browser::start(&folder));
    browser.resize(1280);
    browser.open(&review.address());
    assert_eq!(
        browser
            .texts("#groups .waits h3 span")
            .as_array()
            .unwrap()
            .len(),
        1
    );
    let group = browser.text("#groups .waits h3 code");
    browser.click("#groups .waits button.pass");
    browser.load(|it| it.keys("n"));
    for _ in 0..30 {
        let id = browser.text("header .faint");
        let keys = match id[3..6].parse::<usize>().unwrap() - 100 {
            RAR => "7n",
            // The style, and then the case without a verdict.
            NO_DICE => "3\nfn",
            _ => "3n",
        };
        browser.load(|it| it.keys(keys));
    }
    browser.assert_says("#attention", "Nobody");
    // The appeal.
    browser.open(&format!(
        "{}{}#first",
        review.address(),
        page_of(&folder, WRONG)
    ));
    browser.keys(&format!("1c{}\n", COMMENT.replace('\n', "\r")));
    browser.settle();
    review.stop();
    let through_browser = results();

    let totals = rows(&folder.path("marks/brightspace-import.csv"));
    assert_eq!(totals.len(), 30);
    for row in totals {
        let total = match row["OrgDefinedId"].parse::<usize>().unwrap() - 100 {
            RAR | NO_DICE | LATE => "7",
            WRONG => "6",
            UNBUILT => "3",
            _ => "9",
        };
        assert_eq!(row["Lab Points Grade"], total, "{row:?}");
    }
    browser.open_file(&folder, feedback_of(&folder, WRONG));
    assert_eq!(browser.text("#first blockquote"), COMMENT);
    browser.assert_says("#first", "A person decided this.");
    assert!(!browser.text("main").contains("-37"));
    browser.open_file(&folder, feedback_of(&folder, REWORDED[0]));
    assert!(!browser.text("main").contains("Marks lost"));
    assert!(!browser.text("main").contains("same code"));
    browser.open_file(&folder, &format!("marks/{}", page_of(&folder, REWORDED[0])));
    browser.assert_says("main", "same code as Søren Lee");
    browser.assert_says("#first", "for the whole group. testplan's verdict: fail");
    browser.open_file(&folder, "marks/index.html");
    assert_eq!(
        browser.texts(".note i:not(:empty)"),
        json!([format!("first: {COMMENT}")])
    );

    // The sheet that grade offered, filled in, with two lines added.
    std::fs::remove_dir_all(folder.path("marks")).unwrap();
    folder.testplan(&GRADE).success();
    assert_eq!(folder.read("marks/decisions.csv"), offered);
    let filled = offered
        .replace("style,,", "style,3,")
        .replace("total,,", "total,7,")
        .replace("lucky,,", "lucky,fail,");
    let quoted = COMMENT.replace('"', "\"\"");
    let added = format!(
        "{group},,,pass,\r\n,{},first,1,\"{quoted}\"\r\n",
        100 + WRONG
    );
    folder
        .write("marks/decisions.csv", filled + &added)
        .testplan(&GRADE)
        .success();
    assert_eq!(results(), through_browser);
}

//! `testplan review`, without a browser: whom it answers, and what it saves.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use predicates::str::contains;

use crate::common::Folder;
use crate::decisions::{HEADINGS, class, column};

const SHEET: &str = "marks/decisions.csv";
const ADA: &str = "students/ada-byron-011.html";

/// A running `testplan review marks`, which is killed when this is dropped.
pub struct Review {
    child: Child,
    client: Client,
}

#[derive(Clone)]
struct Client {
    host: String,
    token: String,
}

impl Review {
    pub fn start(folder: &Folder) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_testplan"))
            .args(["review", "marks"])
            .current_dir(folder.path(""))
            .env_remove("CLICOLOR_FORCE")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let parts = Vec::from_iter(line.split('/'));
        let (host, token) = (parts[2].to_owned(), parts[3].to_owned());
        Self {
            child,
            client: Client { host, token },
        }
    }

    #[cfg(unix)]
    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.client.host, self.client.token)
    }

    /// As Ctrl-C does.
    #[cfg(unix)]
    pub fn stop(mut self) {
        use rustix::process::{Pid, Signal, kill_process};
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Client {
    /// Returns the status and the whole reply. `head` is the request's method and path.
    fn send(&self, head: &str, headers: &str, body: &str) -> io::Result<(u16, String)> {
        let mut stream = TcpStream::connect(&self.host)?;
        let request = format!(
            "{head} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\
             Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}",
            body.len()
        );
        stream.write_all(request.as_bytes())?;
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply)?;
        let reply = String::from_utf8_lossy(&reply).into_owned();
        let status = reply.split(' ').nth(1).and_then(|it| it.parse().ok());
        Ok((status.ok_or(io::ErrorKind::UnexpectedEof)?, reply))
    }

    fn ask(&self, method: &str, name: &str, body: &str) -> io::Result<(u16, String)> {
        self.send(
            &format!("{method} /{}/{name}", self.token),
            &format!("Host: {}", self.host),
            body,
        )
    }

    fn get(&self, name: &str) -> (u16, String) {
        self.ask("GET", name, "").unwrap()
    }

    fn post(&self, name: &str, body: &str) -> (u16, String) {
        self.ask("POST", name, body).unwrap()
    }
}

/// A form about Ada.
fn form(about: &str, was: &str, value: &str) -> String {
    format!(
        "student=ada-byron-011&about={about}&was_value={was}&value={value}&was_comment=&comment="
    )
}

#[track_caller]
fn assert_reply((status, reply): (u16, String), expected: u16, words: &str) {
    assert!(status == expected && reply.contains(words), "{reply}");
}

#[test]
fn only_the_graders_own_page_is_answered() {
    let folder = class();
    let (review, before) = (Review::start(&folder), folder.read(SHEET));
    let client @ Client { host, token } = &review.client;
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    let ours = format!("Host: {host}");
    for (prefix, headers) in [
        (String::new(), ours.clone()),
        ("/".to_owned(), ours.clone()),
        (format!("/{}", &token[1..]), ours.clone()),
        (format!("/{token}0"), ours.clone()),
        (format!("/{token}"), format!("Host: other.example:{port}")),
        (
            format!("/{token}"),
            format!("Host: localhost.other.example:{port}"),
        ),
        (format!("/{token}"), "Accept: */*".to_owned()),
        (
            format!("/{token}"),
            format!("{ours}\r\nOrigin: http://other.example"),
        ),
        (
            format!("/{token}"),
            format!("{ours}\r\nOrigin: http://127.0.0.1"),
        ),
        (format!("/{token}"), format!("{ours}\r\nOrigin: null")),
    ] {
        for head in [
            format!("GET {prefix}/index.html"),
            format!("POST {prefix}/decide"),
        ] {
            let (status, reply) = client
                .send(&head, &headers, &form("total", "", "1"))
                .unwrap();
            assert!(
                status == 403 && !reply.contains(token),
                "{head} {headers}: {reply}"
            );
        }
    }
    assert_eq!(folder.read(SHEET), before);
    let headers = format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}");
    assert_reply(
        client
            .send(&format!("GET /{token}/"), &headers, "")
            .unwrap(),
        200,
        "Ada Byron",
    );
    assert_ne!(&Review::start(&class()).client.token, token);
}

#[test]
fn nothing_but_the_pages_and_their_three_files_is_served() {
    let folder = class();
    folder.write("private.txt", "not for the page");
    let review = Review::start(&folder);
    for name in [
        "../private.txt",
        "%2e%2e/private.txt",
        "students/..\\..\\private.txt",
        ".testplan-grade/setup",
        "students/",
    ] {
        assert_eq!(review.client.get(name).0, 404, "{name}");
    }
    assert_reply(review.client.get("marks.csv"), 200, "Ada Byron");
    #[cfg(unix)]
    for name in ["feedback.zip", "marks.csv", ADA, "decisions.csv"] {
        let path = folder.path("marks").join(name);
        fs::remove_file(&path).unwrap();
        std::os::unix::fs::symlink(folder.path("private.txt"), path).unwrap();
        for asked in [name, ""] {
            assert!(
                !review.client.get(asked).1.contains("not for the page"),
                "{name}"
            );
        }
    }
}

#[test]
fn a_decision_and_its_total_are_on_disk_before_the_reply() {
    let folder = class();
    let review = Review::start(&folder);
    let client = &review.client;
    for (about, value, total) in [
        ("sum", "pass", ""),
        ("style", "2,5", "8.5"),
        ("late", "1", "7.5"),
    ] {
        assert_reply(client.post("decide", &form(about, "", value)), 200, "Saved");
        assert_eq!(column(&folder, "total")[0], total);
    }
    let before = folder.read(SHEET);
    assert_reply(
        client.post("decide", &form("style", "2.5", "5")),
        409,
        "at most 4",
    );
    assert_reply(
        client.post("decide", &form("stile", "", "1")),
        409,
        "no such",
    );
    assert_eq!(folder.read(SHEET), before);
    for total in ["8.5", "", ""] {
        assert_reply(client.post("undo", ""), 200, "Ada Byron");
        assert_eq!(column(&folder, "total")[0], total);
    }
    assert_reply(client.post("undo", ""), 409, "nothing to undo");
    folder
        .testplan(&["review", "marks"])
        .code(2)
        .stderr(contains("another testplan"));
    folder
        .testplan(&["review", "download"])
        .code(2)
        .stderr(contains("testplan grade"));
}

#[test]
fn a_spreadsheets_edit_is_kept_and_a_broken_sheet_is_left_alone() {
    let folder = class();
    let review = Review::start(&folder);
    let client = &review.client;
    folder.write(SHEET, format!("{HEADINGS},12,total,6,\n,11,total,3,\n"));
    assert_reply(
        client.post("decide", &form("total", "", "9")),
        409,
        "meanwhile",
    );
    assert_reply(
        client.post("decide", &form("total", "3", "9")),
        200,
        "Saved",
    );
    assert_eq!(column(&folder, "total"), ["9", "6", ""]);

    let broken = format!("{HEADINGS},12,total,6,\n,11,<b>,3,\n");
    folder.write(SHEET, &broken);
    assert_reply(client.get(ADA), 200, "decisions.csv:3</code>");
    for action in ["decide", "undo", "restore"] {
        assert_reply(
            client.post(action, &form("style", "", "1")),
            409,
            "decisions.csv:3",
        );
    }
    assert_reply(client.get("marks.csv"), 409, "decisions.csv:3");
    drop(review);
    folder
        .testplan(&["review", "marks"])
        .code(2)
        .stderr(contains("decisions.csv:3"));
    assert_eq!(folder.read(SHEET), broken);
}

#[test]
fn what_an_open_spreadsheet_saves_over_can_be_put_back() {
    let folder = class();
    let (review, opened) = (Review::start(&folder), folder.read(SHEET));
    let client = &review.client;
    for lock in ["marks/.~lock.decisions.csv#", "marks/~$decisions.csv"] {
        assert!(!client.get(ADA).1.contains("would replace"));
        folder.write(lock, "");
        assert_reply(client.get(ADA), 200, "would replace the newer decisions");
        fs::remove_file(folder.path(lock)).unwrap();
    }
    for (action, total) in [("restore", "9"), ("forget", "")] {
        client.post("decide", &form("total", "", "9"));
        folder.write(SHEET, opened.clone() + ",12,total,6,\n");
        assert_reply(client.get(""), 200, "<li>Ada Byron, total: 9</li>");
        client.post(action, "");
        assert!(!client.get("").1.contains("has lost"));
        assert_eq!(column(&folder, "total"), [total, "6", ""]);
    }
}

#[test]
fn a_kill_at_any_moment_loses_no_saved_decision() {
    let folder = class();
    let mut saved = String::new();
    for moment in 0..8 {
        let review = Review::start(&folder);
        let (client, mut was) = (review.client.clone(), saved.clone());
        let hundredths = |value: &str| (value.parse().unwrap_or(0.0) * 100.0_f64).round();
        let next = move |value: &str| ((hundredths(value) + 1.0) / 100.0).to_string();
        assert_eq!(
            client.post("decide", &form("total", &was, &next(&was))).0,
            200
        );
        was = next(&was);
        let grader = thread::spawn(move || {
            while let Ok((200, _)) = client.ask("POST", "decide", &form("total", &was, &next(&was)))
            {
                was = next(&was);
            }
            was
        });
        thread::sleep(Duration::from_millis(3 * moment));
        drop(review);
        let confirmed = grader.join().unwrap();
        folder
            .testplan(&["grade", "download", "--out", "marks"])
            .success();
        saved = column(&folder, "total").remove(0);
        // One more may have been saved without its reply.
        assert!(
            [next(&confirmed), confirmed.clone()].contains(&saved),
            "{saved} for {confirmed}"
        );
    }
    let names = fs::read_dir(folder.path("marks"))
        .unwrap()
        .map(|it| it.unwrap().file_name());
    let names = format!("{:?}", Vec::from_iter(names));
    assert!(
        !names.contains("edited-") && !names.contains("draft"),
        "{names}"
    );
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_every_file_is_as_grade_would_write_it() {
    let folder = class();
    let review = Review::start(&folder);
    review.client.post("decide", &form("total", "", "7.25"));
    review.stop();
    let files = || {
        [
            "index.html",
            ADA,
            "feedback.zip",
            "gradescope/ada-byron-011/results.json",
        ]
        .map(|name| fs::read(folder.path("marks").join(name)).unwrap())
    };
    let after_review = files();
    assert!(folder.read(&format!("marks/{ADA}")).contains("7.25"));
    folder
        .testplan(&["grade", "download", "--out", "marks"])
        .success();
    assert!(files() == after_review);
}

#[test]
fn the_chart_leaves_out_no_fault() {
    let folder = Folder::new();
    folder.write("assignment.toml", "language = 'python'");
    let mut sheet = HEADINGS.to_owned();
    for case in 0..40 {
        folder.write(&format!("testplan/case-{case}.txt"), "> 2\n4");
        sheet += &format!("Ada,,case-{case},fail,\n");
    }
    folder
        .write("download/1-9 - Ada - Dec 3, 2026 900 PM/a.txt", "")
        .write(SHEET, sheet);
    folder
        .testplan(&["grade", "download", "--out", "marks"])
        .success();
    let page = folder.read("marks/index.html");
    assert!(page.contains("32 rarer faults"));
    assert_eq!(page.matches("<details class=\"fault\">").count(), 40);
}

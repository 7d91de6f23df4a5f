//! The class page in a real browser: Chromium from PATH, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::Test;
use crate::classes::{self, Layout, Oddity};
use crate::common::Folder;

pub fn tests() -> Vec<Test> {
    vec![
        Test::new(
            "the_grid_sorts_and_its_links_lead_to_the_evidence",
            the_grid_sorts_and_its_links_lead_to_the_evidence,
        )
        .slow(),
    ]
}

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
];

struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    /// The tab, once there is one.
    session: Option<Value>,
    calls: u64,
}

impl Browser {
    fn start(folder: &Folder) -> Self {
        let chromium = which::which("chromium").expect("this test needs chromium on PATH");
        // Chromium does not start as root with its sandbox. The folder's owner is whoever runs this.
        let is_root = folder.path(".").metadata().unwrap().uid() == 0;
        let mut child = Command::new("sh")
            // It reads commands on descriptor 3 and answers on 4.
            .args([
                "-c",
                r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#,
            ])
            .arg(chromium)
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!(
                "--user-data-dir={}",
                folder.path("profile").display()
            ))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self {
            child,
            replies,
            session: None,
            calls: 0,
        };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "chromium has ended");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.calls {
                return reply["result"].take();
            }
        }
    }

    fn eval(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    fn wait_for(&mut self, address_end: &str) {
        let arrived =
            format!("location.href.endsWith({address_end:?}) && document.readyState == 'complete'");
        for _ in 0..600 {
            if self.eval(&arrived) == true {
                return;
            }
            thread::sleep(Duration::from_millis(50));
        }
        panic!("{address_end} did not open");
    }

    /// Clicks with the mouse, so that an element which something covers is not reached.
    fn click(&mut self, selector: &str) {
        let middle = self.eval(&format!(
            "{{ const it = document.querySelector({selector:?});
                it.scrollIntoView({{block: 'center', inline: 'end'}});
                const box = it.getClientRects()[0];
                [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        assert!(middle.is_array(), "no {selector}");
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn texts(&mut self, selector: &str) -> Value {
        self.eval(&format!(
            "[...document.querySelectorAll({selector:?})].map(it => it.textContent)"
        ))
    }

    fn assert_fits(&mut self, width: u32) {
        let needed = self.eval("document.documentElement.scrollWidth");
        assert!(
            needed.as_u64().unwrap() <= width.into(),
            "{needed} pixels in {width}"
        );
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes its pipe, and at that it ends with all its helpers.
        let _ = self.child.wait();
    }
}

fn the_grid_sorts_and_its_links_lead_to_the_evidence() {
    let (folder, mut class) = (Folder::new(), classes::tidy(5));
    Oddity::Rar.apply(&mut class[3]);
    Oddity::DoesNotCompile.apply(&mut class[4]);
    class[3].first = "<b>Dalia".to_owned();
    classes::write(
        &class,
        Layout::BrightspaceFolders,
        &folder.path("download.zip"),
    );
    folder
        .testplan(&["grade", "download.zip", "--out", "marks"])
        .success();

    let mut browser = Browser::start(&folder);
    for width in [1280, 360] {
        let screen =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        let index = format!(
            "file://{}?{width}",
            folder.path("marks/index.html").display()
        );
        browser.call("Page.navigate", json!({"url": index}));
        browser.wait_for(&format!("?{width}"));
        browser.assert_fits(width);
        assert_eq!(
            browser.texts("#attention .unknown a"),
            json!(["<b>Dalia Dunmore"])
        );

        assert_eq!(browser.texts(".total"), json!(["?", "20", "22", "18", "4"]));
        browser.click("thead th:nth-child(2) button");
        assert_eq!(browser.texts(".total"), json!(["?", "4", "18", "20", "22"]));
        browser.click("thead th:nth-child(2) button");
        assert_eq!(browser.texts(".total"), json!(["22", "20", "18", "4", "?"]));
        browser.click("thead th:nth-child(5) button");
        assert_eq!(browser.texts("[aria-sort]"), json!(["count"]));
        assert_eq!(browser.texts("tbody th a")[0], "Chidi Castellan");

        browser.click("#filter");
        browser.call("Input.insertText", json!({"text": "chidi"}));
        assert_eq!(browser.texts("tr:not([hidden]) .total"), json!(["18"]));
        browser.click("tr:not([hidden]) td.fail a");
        browser.wait_for("students/chidi-castellan-10002.html#count");
        browser.assert_fits(width);
        assert_eq!(browser.texts(":target mark").as_array().unwrap().len(), 1);
        let colour = "getComputedStyle(document.querySelector(':target .game kbd')).color";
        assert_eq!(browser.eval(colour), "rgb(18, 112, 47)");
        browser.click("nav a");
        browser.wait_for("index.html");
    }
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

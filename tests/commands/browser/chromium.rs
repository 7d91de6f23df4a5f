//! Chromium from PATH, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::Folder;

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

pub struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    /// The tab, once there is one.
    session: Option<Value>,
    calls: u64,
}

impl Browser {
    pub fn start(folder: &Folder) -> Self {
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

    pub fn call(&mut self, method: &str, params: Value) -> Value {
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

    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    /// Waits until `condition` holds on a page that has loaded and has nothing left to save.
    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        let settled = format!(
            "document.readyState == 'complete' && document.body.ariaBusy != 'true' && !!({condition})"
        );
        for _ in 0..3000 {
            if self.eval(&settled) == true {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!(
            "never {condition}: {}",
            self.eval("location.href + document.body.innerText")
        );
    }

    #[track_caller]
    pub fn settle(&mut self) {
        self.until("true");
    }

    /// Does something that loads a page, and waits for that page.
    #[track_caller]
    pub fn load(&mut self, action: impl FnOnce(&mut Self)) {
        // A page that is left in the browser's memory comes back with its variables.
        self.eval("window.isOld = true; addEventListener('pageshow', () => window.isOld = false)");
        action(self);
        self.until("!window.isOld");
    }

    pub fn open(&mut self, address: &str) {
        self.load(|it| drop(it.call("Page.navigate", json!({"url": address}))));
    }

    pub fn open_file(&mut self, folder: &Folder, name: &str) {
        self.open(&format!("file://{}", folder.path(name).display()));
    }

    pub fn resize(&mut self, width: u32) {
        let screen =
            json!({"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    /// Presses keys without a pause. `\n` is Enter, `\r` Shift+Enter, `\t` Shift+Tab and `\x1b` Esc.
    pub fn keys(&mut self, keys: &str) {
        const SHIFT: u8 = 8;
        for key in keys.chars().map(String::from) {
            let (key, text, code, modifiers) = match key.as_str() {
                "\n" => ("Enter", "\r", 13, 0),
                "\r" => ("Enter", "\r", 13, SHIFT),
                "\t" => ("Tab", "", 9, SHIFT),
                "\x1b" => ("Escape", "", 27, 0),
                key => (key, key, 0, 0),
            };
            let event = json!({"type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// The text of each sheet that the page prints on. It needs pdftotext.
    pub fn print(&mut self, folder: &Folder) -> Vec<String> {
        let pdf = self.call("Page.printToPDF", json!({"preferCSSPageSize": true}));
        folder.write("page.base64", pdf["data"].as_str().unwrap());
        let text = Command::new("sh")
            .args([
                "-c",
                "base64 -d < page.base64 > page.pdf && pdftotext page.pdf -",
            ])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert!(text.status.success(), "{text:?}");
        String::from_utf8_lossy(&text.stdout)
            .split_terminator('\x0c')
            .map(str::to_owned)
            .collect()
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).innerText"));
        text.as_str()
            .unwrap_or_else(|| panic!("no {selector}"))
            .to_owned()
    }

    #[track_caller]
    pub fn assert_says(&mut self, selector: &str, words: &str) {
        let text = self.text(selector);
        assert!(text.contains(words), "{words:?} is not in {text:?}");
    }

    /// Clicks with the mouse, so that an element which something covers is not reached.
    pub fn click(&mut self, selector: &str) {
        let middle = self.eval(&format!(
            "{{ const it = document.querySelector({selector:?});
                it.scrollIntoView({{block: 'center', inline: 'nearest'}});
                const box = it.getClientRects()[0];
                [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        assert!(middle.is_array(), "no {selector}");
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": middle[0], "y": middle[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn texts(&mut self, selector: &str) -> Value {
        self.eval(&format!(
            "[...document.querySelectorAll({selector:?})].map(it => it.textContent)"
        ))
    }

    pub fn assert_fits(&mut self, width: u32) {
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

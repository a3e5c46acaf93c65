//! Headless Chromium, driven through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fs, io};

use ostov_report::Scene;
use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync --disable-quic \
    --window-size=1200,900";

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
    session: Option<Value>,
    events: Vec<Value>,
}

impl Browser {
    /// Says so and gives `None` if there is no `chromium` to run.
    pub fn start() -> Option<Self> {
        if Command::new("chromium").arg("--version").output().is_err() {
            // Unlike `eprintln`, this is not captured.
            io::stderr().write_all(b"SKIPPED: the page's test needs `chromium` on PATH\n").unwrap();
            return None;
        }
        let folder = TempDir::new().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        let mut process = Command::new("sh")
            .args(["-c", r#"exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh"])
            .args(FLAGS.split(' '))
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, folder, session: None, events: Vec::new() };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call(
            "Target.attachToTarget",
            json!({"targetId": target["targetId"], "flatten": true}),
        );
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Page.enable", json!({}));
        browser.call("Runtime.enable", json!({}));
        let downloads = json!({"behavior": "allowAndName", "downloadPath": browser.folder.path(), "eventsEnabled": true});
        browser.call("Browser.setDownloadBehavior", downloads);
        Some(browser)
    }

    pub fn open(&mut self, scene: &Scene) {
        let path = self.folder.path().join("report.html");
        scene.write_html(fs::File::create(&path).unwrap()).unwrap();
        self.events.clear();
        self.call("Page.navigate", json!({"url": format!("file://{}", path.display())}));
        self.event(|event| event["method"] == "Page.loadEventFired");
        while self.run("document.body.ariaBusy") != "false" {}
    }

    /// The value of a script, run once the page has been drawn. `$` finds an element by id.
    pub fn run(&mut self, script: &str) -> Value {
        let expression = format!(
            "new Promise((done) => requestAnimationFrame(() => setTimeout(done))).then(() => {{
                const $ = (id) => document.getElementById(id);
                return {script};
            }})"
        );
        let reply = self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true}),
        );
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].clone()
    }

    pub fn text(&mut self, id: &str) -> String {
        self.run(&format!("$('{id}').textContent")).as_str().unwrap().into()
    }

    pub fn press(&mut self, id: &str, key: &str) {
        self.run(&format!("$('{id}').focus()"));
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "End" => (35, ""),
            "Home" => (36, ""),
            "ArrowLeft" => (37, ""),
            "ArrowRight" => (39, ""),
            _ => (0, key),
        };
        let event =
            json!({"type": "keyDown", "key": key, "windowsVirtualKeyCode": code, "text": text});
        self.call("Input.dispatchKeyEvent", event);
    }

    /// Types over what a field holds, and presses Enter.
    pub fn enter(&mut self, id: &str, text: &str) {
        self.run(&format!("($('{id}').focus(), $('{id}').select())"));
        self.call("Input.insertText", json!({"text": text}));
        self.press(id, "Enter");
    }

    pub fn point_at_middle(&mut self, id: &str) {
        let area = self.run(&format!("$('{id}').getBoundingClientRect().toJSON()"));
        let middle =
            |a: &str, b: &str| area[a].as_f64().unwrap().midpoint(area[b].as_f64().unwrap());
        let event = json!({"type": "mouseMoved", "x": middle("left", "right"), "y": middle("top", "bottom")});
        self.call("Input.dispatchMouseEvent", event);
    }

    pub fn download(&mut self) -> String {
        self.press("download", "Enter");
        let done = self.event(|event| {
            event["method"] == "Browser.downloadProgress" && event["params"]["state"] == "completed"
        });
        fs::read_to_string(self.folder.path().join(done["params"]["guid"].as_str().unwrap()))
            .unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        let reply = self.event(|event| event["id"] == 1);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].clone()
    }

    /// Takes the first message that is wanted. An error in the page's own script fails the test.
    fn event(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(&is_wanted) {
                return self.events.remove(index);
            }
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            bytes.pop().expect("Chromium has quit");
            let event: Value = serde_json::from_slice(&bytes).unwrap();
            assert_ne!(event["method"], "Runtime.exceptionThrown", "{event}");
            self.events.push(event);
        }
    }
}

impl Drop for Browser {
    /// Waiting closes the pipe, at which Chromium quits.
    fn drop(&mut self) {
        self.process.wait().ok();
    }
}

//! The command's tests, in one binary.

#[cfg(target_os = "linux")]
mod endings;
mod replies;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_positional"))
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn assert_reply(arguments: &str, status: i32, fields: Value) {
    let (code, output, errors) = run(&format!("{arguments} --json"), "");
    assert_eq!((code, errors.as_str()), (status, ""), "{arguments}");
    let reply: Value = serde_json::from_str(&output).unwrap();
    for (name, expected) in fields.as_object().unwrap() {
        assert_eq!(reply.get(name), Some(expected), "{arguments}: {name}");
    }
}

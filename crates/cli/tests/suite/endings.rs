//! How a run ends under limits, signals and closed pipes, and that it loses no file.

use std::fs;
use std::process::Command;

/// Runs a shell script in `folder`, with the command as `$0`.
fn shell(script: &str, folder: &std::path::Path) -> (Option<i32>, String) {
    let output = Command::new("bash")
        .args(["-c", script, env!("CARGO_BIN_EXE_positional")])
        .current_dir(folder)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_system_that_runs_short_gives_a_clear_ending() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    for (script, status, text) in [
        ("ulimit -v 1000000; $0 solve hex:3 --memory 8GiB", 2, "cannot get 8589934592 bytes"),
        (
            "ulimit -v 1000000; $0 solve tic-tac-toe:5^3 --threads 256 --node-limit 4000",
            3,
            "node limit",
        ),
        (
            "ulimit -v 1000000; $0 solve connect:8x8 --threads 256 --node-limit 200000",
            3,
            "node limit",
        ),
        (
            "ulimit -v 1000000; $0 sweep triangle:K5 --p 1 --trials 2000 --threads 256",
            0,
            "maker 2000",
        ),
        ("$0 games >/dev/full", 2, "No space left"),
        ("trap '' XFSZ; ulimit -f 1; $0 convert mnk:9x9,k=3 game.json", 2, "game.json"),
    ] {
        let (code, output) = shell(script, folder.path());
        assert!(code == Some(status) && output.contains(text), "{script}: {code:?}, {output}");
    }
    assert_eq!(folder.path().read_dir()?.count(), 0, "no half-written file is left");
    Ok(())
}

/// Without its limit, each of these would run for hours, or take gigabytes.
#[test]
fn every_command_holds_its_limits() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let mut covered = vec!["games", "completions", "help", "known", "merge"];
    let setup = "$0 solve mnk:4x3,k=3 --certificate proof.json; \
                 $0 solve hex:9 --batch - --out replies --node-limit 1 <<< a1";
    shell(setup, folder.path());
    for (command, status) in [
        ("solve hamilton-cycle:K16 --rules strong --time-limit 0.1", 3),
        ("solve hamilton-path:K40 --time-limit 0.3", 3),
        ("solve matching:K60 --time-limit 0.1", 3),
        ("solve connectivity:K600 --line --time-limit 0.1", 3),
        ("solve connectivity:K600 --all-moves --time-limit 0.1", 3),
        ("check proof.json --node-limit 1", 3),
        ("explain hex:11 --time-limit 0.1 --html page.html", 3),
        ("explain hex:11 --swap pie --time-limit 0.3", 3),
        ("solve hex:11 --swap pie --certificate pie.json --time-limit 0.3", 3),
        ("potential tic-tac-toe:4^8 --time-limit 0.000001", 3),
        ("pairing tic-tac-toe:9^4 --node-limit 1", 3),
        ("verify tic-tac-toe:9^2 --strategy potential --time-limit 0.1", 3),
        ("colouring connect-tac-toe:4^7 --time-limit 0.1", 3),
        ("colouring connect-tac-toe:16^60000 --method mirror --time-limit 0.1", 3),
        ("hales-jewett 24 --effort 1000 --time-limit 0.1", 3),
        ("certify z3 --bias 4,15 --method table --memory 16MiB", 3),
        ("certify z32 --bias 1,62 --method fence --memory 1MiB", 3),
        ("certify square --method blocks --alpha 0.2 --beta 0.2 --side 1024 --time-limit 0.1", 3),
        ("count games mnk:9x9,k=5 --time-limit 0.1", 3),
        ("count walks z3 --length 60 --time-limit 0.1", 3),
        ("analyse hamilton-cycle:K16 --time-limit 0.1", 3),
        ("sweep hamilton-cycle:K16 --p 0.9 --trials 2 --time-limit 0.1", 3),
        ("threshold hamilton-cycle:K16 --trials 2 --time-limit 0.1", 3),
        ("certify square --p 0.99 --method clumps --max-radius 4000 --memory 64MiB", 3),
        ("match square --maker greedy --breaker greedy --rounds 100000000 --time-limit 0.1", 3),
        ("play hex:11 --as second --time-limit 0.1 <<< quit", 0),
        ("split hex:100 --depth 1 lines --node-limit 100", 3),
        ("split hex:100 --depth 2 lines", 2),
        ("join hex:9 --depth 2 replies --node-limit 100", 3),
        ("solve connect:9x7 --out long --time-limit 0.1", 3),
        ("train connect:9x7 --out guide --time-limit 0.1", 3),
        ("round connect:9x7 --checkpoint long --out round", 3),
        ("work connect:9x7 round --guide guide --out worked --time-limit 0.1", 3),
        ("value tumbleweeds:K12 --time-limit 0.1", 3),
        ("chance mnk:9x9,k=5 --time-limit 0.1", 3),
        ("draw hex:128 hex.svg --time-limit 0.000001", 3),
        ("convert mnk:300x300,k=5 game.json --memory 1MiB", 3),
    ] {
        let script = format!("ulimit -v 1000000; timeout -s KILL 120 $0 {command}");
        let (code, output) = shell(&script, folder.path());
        assert_eq!(code, Some(status), "{command}: {output:.300}");
        covered.extend(command.split(' ').next());
    }
    let (_, help) = shell("$0 --help", folder.path());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    for command in listed.map_while(|line| line.split_whitespace().next()) {
        assert!(covered.contains(&command), "{command} needs a case here");
    }
    Ok(())
}

#[test]
fn a_solve_that_is_killed_again_and_again_ends_with_a_proof_of_the_same_answer()
-> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let script = "RANDOM=1; for run in $(seq 1000); do \
                      timeout -s KILL $((run / 10)).$((run % 10))$RANDOM $0 solve connect:6x4 --out top --slice 500 --certificate proof; \
                      [ $? = 137 ] || break; \
                  done >/dev/null 2>&1; $0 solve connect:6x4 --out top && $0 check proof && $0 solve connect:6x4 --out top --json";
    let (code, output) = shell(script, folder.path());
    assert!(code == Some(0) && output.contains("The second player wins"), "{output}");
    assert!(output.contains("valid: second wins"), "{output}");
    assert!(output.contains(r#""method":"checkpoint""#), "{output}");
    Ok(())
}

#[test]
fn the_published_checkpoint_of_score_four_resumes() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let published = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/score-four");
    for name in ["top.jsonl.gz", "guide.json"] {
        fs::copy(format!("{published}/{name}"), folder.path().join(name))?;
    }
    let script = "gzip -d top.jsonl.gz && \
                  $0 solve connect-tac-toe:4^3 --out top.jsonl --guide guide.json --node-limit 1000 --json";
    let (code, output) = shell(script, folder.path());
    assert_eq!(code, Some(3), "{output}");
    let reply: serde_json::Value = serde_json::from_str(&output)?;
    assert!(reply["progress"]["nodes"].as_u64() > Some(10_000_000_000), "{output}");
    Ok(())
}

#[test]
fn no_output_replaces_an_input() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let text = "1 2\n1 3\n";
    fs::write(folder.path().join("in.txt"), text)?;
    shell("ln -s in.txt soft.txt; ln in.txt hard.txt; mkdir sub", folder.path());
    for output in ["in.txt", "sub/../in.txt", "soft.txt", "hard.txt"] {
        for command in [
            "solve in.txt --certificate",
            "solve - < in.txt --certificate",
            "solve triangle:in.txt --certificate",
            "solve hex:2 --batch in.txt --out",
            "split in.txt --depth 1",
            "convert in.txt",
            "explain in.txt --html",
            "draw deletion-contraction:in.txt",
            "sweep in.txt --p 0.5 --trials 1 --out",
        ] {
            let (code, reply) = shell(&format!("$0 {command} {output}"), folder.path());
            assert!(code == Some(2) && reply.contains("replace"), "{command} {output}: {reply}");
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("in.txt"))?, text);
    let script = "timeout -s KILL 120 $0 solve hex:11 --certificate missing/proof.json";
    assert_eq!(shell(script, folder.path()).0, Some(2));
    Ok(())
}

#[test]
fn a_closed_pipe_hides_no_failure_and_loses_no_reply() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("lines"), "-\n".repeat(3000))?;
    let failing = "verify tic-tac-toe:3^2 --rules maker-breaker --strategy potential";
    for (script, status) in [
        (&*format!("(sleep 0.1; $0 {failing}) | true"), 1),
        ("(sleep 0.1; $0 solve hex:1) | true", 0),
        ("$0 solve hex:1 --batch - < <(yes -) | head -1", 141),
        ("$0 solve hex:1 --batch lines --out replies --json | head -1", 0),
    ] {
        let (code, output) = shell(&format!("set -o pipefail; {script}"), folder.path());
        assert_eq!(code, Some(status), "{script}: {output}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("replies"))?.lines().count(), 3001);
    Ok(())
}

#[test]
fn a_signal_gets_a_reply_and_then_ends_the_command() -> std::io::Result<()> {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    for signal in [2, 15] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_positional"))
            .args("solve connect:12x9 --batch - --json".split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        child.stdin.take().unwrap().write_all(b"1,2,1,2,1,2\n-\n")?;
        // The first reply shows that the handlers are in place.
        let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
        replies.next().unwrap()?;
        shell(&format!("sleep 0.2; kill -{signal} {}", child.id()), ".".as_ref());
        assert!(replies.next().unwrap()?.contains(r#""stopped":"cancelled""#));
        assert_eq!(child.wait()?.signal(), Some(signal));
    }
    Ok(())
}

//! A full disk, a closed pipe and Ctrl-C end cleanly.

use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::{Folder, Run};

#[test]
fn full_disk_keeps_the_earlier_mesh_and_leaves_nothing_behind() {
    let folder = Folder::baked();
    let before = (folder.names(), folder.read("yard.nav"));
    // With no room for any file, writes fail as they do on a full disk.
    let script = r#"trap '' XFSZ; ulimit -f 0; exec "$0" bake yard.obj"#;
    let mut shell = Command::new("sh");
    shell.current_dir(&folder.0).args(["-c", script, env!("CARGO_BIN_EXE_navbake")]);
    Run::of(&mut shell).exits(2).complains_of(&["cannot write yard.nav"]);
    assert!((folder.names(), folder.read("yard.nav")) == before);
}

#[test]
fn full_standard_output_is_an_error() {
    let (folder, full) = (Folder::baked(), File::options().write(true).open("/dev/full").unwrap());
    Run::of(folder.command("info yard.nav").stdout(full)).exits(2).complains_of(&["standard output"]);
}

#[test]
fn closed_pipe_is_no_error_and_keeps_the_answer() {
    let folder = Folder::baked();
    for (command, code) in [("info yard.nav", 0), ("path yard.nav --from 1,0,1 --to 1,0,99", 1)] {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(Run::of(folder.command(command).stdout(writer)).exits(code).stderr, "");
    }
}

#[test]
fn ctrl_c_exits_130_and_keeps_the_earlier_mesh() {
    let folder = Folder::baked();
    let before = (folder.names(), folder.read("yard.nav"));
    let mut child =
        folder.command("bake yard.obj --config /dev/stdin").stdin(Stdio::piped()).spawn().unwrap();
    // This is more than a pipe holds, so once it is written the program is under way.
    let mut settings = child.stdin.take().unwrap();
    settings.write_all(&vec![b'\n'; 2 << 20]).unwrap();
    Command::new("sh").args(["-c", r#"kill -INT "$0""#, &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!((folder.names(), folder.read("yard.nav")) == before);
}

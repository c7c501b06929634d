//! Running a server's programs apart from the user's own settings.

use std::env;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

pub fn free_port() -> u16 {
    let free = TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr());
    free.expect("a free port").port()
}

/// Keeps a command from the `PG*` variables and the files of whoever runs the tests.
pub fn without_postgres_settings<'a>(command: &'a mut Command, home: &Path) -> &'a mut Command {
    let names = env::vars_os().map(|(name, _)| name);
    for name in names.filter(|name| name.as_encoded_bytes().starts_with(b"PG")) {
        command.env_remove(name);
    }
    command.env("HOME", home).env("APPDATA", home).env("PGSYSCONFDIR", home)
}

pub(crate) fn at_home(program: &Path, home: &Path) -> Command {
    let mut command = Command::new(program);
    without_postgres_settings(&mut command, home).current_dir(home).env("LC_ALL", "C");
    #[cfg(unix)]
    give_up_root(&mut command, home);
    command
}

/// The servers refuse to run as root, which is what a container's user often is.
#[cfg(unix)]
fn give_up_root(command: &mut Command, home: &Path) {
    use std::os::unix::fs::{MetadataExt, chown};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    if matches!(home.metadata().expect("the server's folder").uid(), 0 | NOBODY) {
        chown(home, Some(NOBODY), Some(NOBODY)).expect("root can give a folder away");
        command.uid(NOBODY).gid(NOBODY);
    }
}

/// Writes a file that only the server's user can read.
pub(crate) fn write_private(home: &Path, name: &str, bytes: &[u8]) {
    let path = home.join(name);
    std::fs::write(&path, bytes).expect("a server's file");
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

        let owner = home.metadata().expect("the server's folder").uid();
        chown(&path, Some(owner), None).expect("the folder's owner can have the file");
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).expect("a mode");
    }
}

pub(crate) fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

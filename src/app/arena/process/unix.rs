//! A child and its descendants on Unix: a process group.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};

/// A shell script that kills its own process group when its stdin closes. That happens however the
/// runner dies.
const WATCHDOG: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

/// Kills a child's descendants when dropped, and when this process dies.
pub struct ProcessGroup {
    group: libc::pid_t,
    /// `None` on a system without a shell.
    watchdog: Option<Child>,
}

impl ProcessGroup {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let watchdog = shell.spawn().ok();
        let mut group = Self { group: watchdog.as_ref().map_or(0, id), watchdog };
        #[cfg(target_os = "linux")]
        die_with_this_thread(&mut command);
        let child = command.process_group(group.group).spawn()?;
        group.group = id(group.watchdog.as_ref().unwrap_or(&child));
        Ok((child, group))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Group 0, left by a failed start, would mean our own.
        if self.group != 0 {
            // SAFETY: the call takes no pointers.
            unsafe { libc::killpg(self.group, libc::SIGKILL) };
        }
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.wait();
        }
    }
}

/// Whether the child was ended by a signal, such as Ctrl-C's, that may reach this process too.
pub fn was_interrupted(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(libc::SIGINT | libc::SIGTERM | libc::SIGHUP))
}

fn id(child: &Child) -> libc::pid_t {
    child.id().cast_signed()
}

/// Covers a child that leaves the group, or whose watchdog is killed too.
#[cfg(target_os = "linux")]
fn die_with_this_thread(command: &mut Command) {
    // SAFETY: the hook makes one system call, which neither allocates nor locks.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}

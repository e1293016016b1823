//! A child and its descendants on Windows: a job object.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, GetCurrentProcess};

/// Kills a child's descendants when dropped, and when this process dies.
pub struct ProcessGroup {
    _job: OwnedHandle,
}

impl ProcessGroup {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        join_a_job_for_life();
        let job = deadly_job()?;
        // In a group of its own the child does not hear Ctrl-C, which would look like a crash.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open. The call fails for a child that has already exited.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
        Ok((child, Self { _job: job }))
    }
}

/// Whether Ctrl-Break ended the child. It reaches every process of the console, in any group.
pub fn was_interrupted(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
}

/// Children inherit this process's job, which covers the moment before they join their own.
fn join_a_job_for_life() {
    static JOB: OnceLock<io::Result<OwnedHandle>> = OnceLock::new();
    JOB.get_or_init(|| {
        let job = deadly_job()?;
        // SAFETY: both handles are open.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), GetCurrentProcess()) };
        Ok(job)
    });
}

/// A job whose processes are killed when its handle closes.
fn deadly_job() -> io::Result<OwnedHandle> {
    // SAFETY: null asks for default security and no name.
    let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open and has no other owner.
    let job = unsafe { OwnedHandle::from_raw_handle(handle) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    let (class, length) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: `limits` has the type that `class` calls for, and is `length` bytes long.
    if unsafe { SetInformationJobObject(handle, class, (&raw const limits).cast(), length) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(job)
}

//! Spreads jobs over threads.

use std::sync::{Mutex, mpsc};
use std::thread;

/// Runs `work` on every job, and hands each result to `collect` on this thread as it comes.
pub fn for_each<Job, Done: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Sync,
    collect: impl FnMut(Done) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads);
        for _ in 0..threads {
            let (sender, work) = (sender.clone(), &work);
            // Once `collect` fails nobody listens, and the threads stop.
            scope.spawn(move || {
                std::iter::from_fn(next_job).try_for_each(|job| sender.send(work(job)))
            });
        }
        drop(sender);
        results.into_iter().try_for_each(collect)
    })
}

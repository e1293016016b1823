//! The worker pool: spreads jobs over threads.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::{iter, thread};

use anyhow::Context;

/// Runs `work` on every job, and hands each result to `collect` on this thread as it comes.
pub fn for_each<Job, Done: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Sync,
    mut collect: impl FnMut(Done) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for_each_until(threads, jobs, work, |done| collect(done).map(ControlFlow::Continue))
}

/// As [`for_each`], until `collect` breaks. The jobs in progress are waited for, and dropped.
pub fn for_each_until<Job, Done: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Sync,
    mut collect: impl FnMut(Done) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let jobs = Mutex::new(jobs);
    let next_job = || jobs.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(threads);
        for _ in 0..threads {
            let (sender, work) = (sender.clone(), &work);
            // Once `collect` has broken or failed nobody listens, and the threads stop.
            let worker = move || iter::from_fn(next_job).try_for_each(|job| sender.send(work(job)));
            thread::Builder::new().spawn_scoped(scope, worker).context("cannot start a thread")?;
        }
        drop(sender);
        for done in results {
            if collect(done)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_job_is_done_once() {
        let mut squares = Vec::new();
        let collect = |square| {
            squares.push(square);
            Ok(())
        };
        for_each(3, 1..=5, |number| number * number, collect).unwrap();
        squares.sort_unstable();
        assert_eq!(squares, [1, 4, 9, 16, 25]);
    }

    #[test]
    fn endless_jobs_end_with_a_break_or_a_failure() {
        assert!(for_each_until(3, 0u64.., drop, |()| Ok(ControlFlow::Break(()))).is_ok());
        let error = for_each(3, 0u64.., drop, |()| anyhow::bail!("full")).unwrap_err();
        assert_eq!(error.to_string(), "full");
    }
}

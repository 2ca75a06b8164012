//! The threads of one call, with its progress and its way of stopping.

use std::{
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    error::RunError,
    run::{self, Watch},
};

pub(super) struct Workers<'a> {
    /// New for each call, since rayon's global pool does not survive a `fork`.
    pool: ThreadPool,
    watch: Watch<'a>,
    stopped: AtomicBool,
    done: AtomicU64,
    total: u64,
}

impl<'a> Workers<'a> {
    pub fn new(threads: usize, watch: Watch<'a>, total: u64) -> Result<Workers<'a>, RunError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool
            .map_err(|why| RunError::TooLarge(format!("cannot start {threads} threads: {why}")))?;
        Ok(Workers { pool, watch, stopped: false.into(), done: 0.into(), total })
    }

    pub fn advance(&self, done: usize) {
        self.done.fetch_add(done as u64, Relaxed);
    }

    /// Fails if the work has been stopped. It is cheap enough for inner loops.
    #[inline]
    pub fn carry_on(&self) -> Result<(), RunError> {
        if self.stopped.load(Relaxed) { Err(RunError::Interrupted) } else { Ok(()) }
    }

    /// Tells the watch how far the work has got, and fails if it says to stop.
    pub fn report(&self) -> Result<(), RunError> {
        let reported = run::report(self.watch, self.done.load(Relaxed).min(self.total), self.total);
        reported.inspect_err(|_| self.stopped.store(true, Relaxed))
    }

    /// Runs `work` on the pool, while this thread keeps the watch informed.
    pub fn run<T: Send>(
        &self,
        work: impl FnOnce() -> Result<T, RunError> + Send,
    ) -> Result<T, RunError> {
        self.report()?;
        self.pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work())));
            loop {
                match receiver.recv_timeout(Duration::from_millis(20)) {
                    Ok(result) => return self.carry_on().and(result),
                    Err(RecvTimeoutError::Timeout) => drop(self.report()),
                    Err(RecvTimeoutError::Disconnected) => return Err(RunError::Interrupted),
                }
            }
        })
    }
}

//! The threads of one call, with its progress and its way of stopping.

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    error::RunError,
    run::{self, Watch, memory::address_space},
};

/// About the most memory that solving one family directly takes.
const DIRECT_BYTES: u64 = 192 << 20;

pub(super) struct Workers<'a> {
    /// New for each call, since rayon's global pool does not survive a `fork`.
    pool: ThreadPool,
    watch: Watch<'a>,
    stopped: AtomicBool,
    done: AtomicU64,
    total: u64,
    /// Held while a family is solved directly, if there is room for only one at a time.
    direct: Option<Mutex<()>>,
}

impl<'a> Workers<'a> {
    pub fn new(
        threads: usize,
        watch: Watch<'a>,
        total: u64,
        spare: u64,
    ) -> Result<Workers<'a>, RunError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool
            .map_err(|why| RunError::TooLarge(format!("cannot start {threads} threads: {why}")))?;
        // A thread's first allocation may reserve much address space. Have that done with.
        pool.broadcast(|_| drop(std::hint::black_box(Box::new(0u8))));
        let direct = (spare / DIRECT_BYTES < threads as u64).then(Mutex::default);
        Ok(Workers { pool, watch, stopped: false.into(), done: 0.into(), total, direct })
    }

    /// Waits for a turn to solve a family of so many cells directly. It fails if the address
    /// space has no room for that.
    pub fn room_to_solve_directly(&self, cells: usize) -> Option<Option<MutexGuard<'_, ()>>> {
        let turn = self.direct.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner));
        let bytes = DIRECT_BYTES.min(cells as u64 * (2048 + 32 * cells as u64));
        (bytes < address_space()).then_some(turn)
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

//! Lending a value to one thread at a time, with waits that end on Ctrl-C and after a fork.

use std::{
    collections::VecDeque,
    process,
    sync::{Mutex, MutexGuard, PoisonError},
    thread::{self, Thread},
    time::Duration,
};

use pyo3::prelude::*;

use crate::errors::refuse;

/// Its lock is only held with the GIL, as a fork is only made with it. So no child finds it held.
pub struct Turns<T>(Mutex<Line<T>>);

struct Line<T> {
    /// `None` while it is lent.
    value: Option<T>,
    /// The thread whose turn it is, and then those that wait.
    threads: VecDeque<Thread>,
    /// The process that those threads are in.
    process: u32,
}

/// A place in the line, which is given up when it is dropped.
struct Place<'a, T> {
    turns: &'a Turns<T>,
    value: Option<T>,
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Turns<T> {
        let line = Line { value: Some(value), threads: VecDeque::new(), process: process::id() };
        Turns(Mutex::new(line))
    }

    fn line(&self) -> MutexGuard<'_, Line<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work` once the threads that asked earlier have done theirs.
    pub fn with<R>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> PyResult<R>) -> PyResult<R> {
        let (mut place, me) = (self.join()?, thread::current().id());
        loop {
            let mut line = self.line();
            if line.threads.front().is_some_and(|first| first.id() == me) {
                place.value = line.value.take();
            }
            drop(line);
            if let Some(value) = &mut place.value {
                return work(value);
            }
            py.detach(|| thread::park_timeout(Duration::from_millis(50)));
            py.check_signals()?;
        }
    }

    fn join(&self) -> PyResult<Place<'_, T>> {
        let (mut line, me, here) = (self.line(), thread::current(), process::id());
        if line.process != here {
            if line.value.is_none() {
                return Err(refuse!(PulucError, "env-in-use";
                    "this process was forked while another thread was in a call of this \
                     VectorEnv, so its copy is half changed; make a new one"
                ));
            }
            line.threads.clear();
            line.process = here;
        }
        if line.threads.iter().any(|thread| thread.id() == me.id()) {
            return Err(refuse!(PulucError, "env-in-use";
                "this VectorEnv cannot be used from within a call of its own, as by a signal handler"
            ));
        }
        line.threads.push_back(me);
        Ok(Place { turns: self, value: None })
    }
}

impl<T> Drop for Place<'_, T> {
    fn drop(&mut self) {
        let (mut line, me) = (self.turns.line(), thread::current().id());
        line.value = self.value.take().or(line.value.take());
        line.threads.retain(|thread| thread.id() != me);
        line.threads.front().into_iter().for_each(Thread::unpark);
    }
}

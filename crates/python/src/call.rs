//! One command at work on a thread of its own, so that Python's thread stays free to hear Ctrl-C.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use cardinal_core::{Event, Stop};
use cardinal_jobs::{Error, Fault, Host, JobResult, Verdict};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;

use crate::{CheckError, InputError};

/// A stream waits for its reader once it is so far ahead.
const MOST_WAITING: usize = 256;
/// Python looks for signals this often.
const PATIENCE: Duration = Duration::from_millis(50);
/// As much as the program's own main thread has.
const STACK_BYTES: usize = 8 << 20;

enum Message {
    Event(Event),
    /// The results will come one by one.
    Stream,
    /// One result of a stream, as JSON.
    Item(String),
    End(Box<Result<JobResult, Error>>),
}

/// A command line at work. It is stopped when nobody listens any more.
#[pyclass(frozen, module = "cardinal._native")]
pub struct Call {
    stop: Stop,
    messages: Mutex<Receiver<Message>>,
}

#[pymethods]
impl Call {
    #[new]
    fn new(arguments: Vec<OsString>) -> PyResult<Self> {
        let (sender, messages) = mpsc::sync_channel(MOST_WAITING);
        let (events, items) = (sender.clone(), sender.clone());
        let mut host = Host::default();
        let stop = host.stop.clone();
        host.observer = Box::new(move |event| drop(events.send(Message::Event(event))));
        host.sink = Box::new(move |item| {
            items
                .send(Message::Item(item.json.to_string()))
                .map_err(|_| ErrorKind::BrokenPipe.into())
        });
        let work = move || {
            let result = cardinal::answer(arguments, host, || drop(sender.send(Message::Stream)));
            drop(sender.send(Message::End(result.into())));
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
        Ok(Self { stop, messages: messages.into() })
    }

    /// Asks it to save its work and end.
    fn stop(&self) {
        self.stop.request();
    }

    /// The kind and the content of the next message: progress, note, warning, stream, item, answer, or
    /// after a short wait nothing.
    fn receive(&self, python: Python) -> PyResult<(&'static str, Py<PyAny>)> {
        let wait =
            || self.messages.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(PATIENCE);
        let (kind, text) = match python.detach(wait) {
            Ok(Message::End(result)) => {
                return Ok(("answer", Answer::of(*result)?.into_py_any(python)?));
            }
            Ok(Message::Stream) => ("stream", String::new()),
            Ok(Message::Item(json)) => ("item", json),
            Ok(Message::Event(event)) => in_words(event),
            Err(RecvTimeoutError::Timeout) => ("nothing", String::new()),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the search ended with no answer"));
            }
        };
        Ok((kind, text.into_py_any(python)?))
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.stop.request();
    }
}

fn in_words(event: Event) -> (&'static str, String) {
    match event {
        Event::Progress(progress) if progress.fraction > 0.0 => {
            let left = progress.eta.map(|eta| format!(", about {} s left", eta.as_secs()));
            let percent = (progress.fraction * 1e3).floor() / 10.0;
            ("progress", format!("{}: {percent:.1}%{}", progress.stage, left.unwrap_or_default()))
        }
        Event::Progress(progress) => ("progress", progress.stage),
        Event::Line(line) => ("progress", line),
        Event::Warning(warning) => ("warning", warning),
        Event::Directory(path) => ("note", format!("Saving this run in {}", path.display())),
        Event::Continuing(path) => ("note", format!("Continuing the run in {}", path.display())),
        _ => ("nothing", String::new()),
    }
}

/// What a command gave. Its page is drawn only on request.
#[pyclass(frozen, module = "cardinal._native")]
pub struct Answer(JobResult);

impl Answer {
    fn of(result: Result<JobResult, Error>) -> PyResult<Self> {
        match result.map_err(raised)? {
            wrong if wrong.verdict() == Verdict::Disagrees => {
                Err(CheckError::new_err(wrong.text()))
            }
            result => Ok(Self(result)),
        }
    }
}

#[pymethods]
impl Answer {
    fn json(&self) -> String {
        self.0.json().to_string()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn html(&self) -> String {
        self.0.document().to_html()
    }

    fn bfile(&self, key: &str) -> PyResult<String> {
        self.0.bfile(key).map_err(raised)
    }
}

fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error.fault() {
        Fault::Input => InputError::new_err(message),
        Fault::System => PyOSError::new_err(message),
        Fault::Result => CheckError::new_err(message),
        Fault::Stopped => PyTimeoutError::new_err(message),
    }
}

//! Shows a run's progress on standard error: a bar on a terminal, else a plain line now and then.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cardinal_core::{Event, Progress};
use indicatif::{FormattedDuration, HumanDuration, ProgressBar, ProgressStyle};

use crate::output::{note, remark};

/// A job that ends sooner shows no progress at all.
const PATIENCE: Duration = Duration::from_millis(300);
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const BAR_STEPS: f64 = 10_000.0;

/// Clears its bar when dropped.
pub struct Display(Arc<Mutex<Screen>>);

struct Screen {
    style: Style,
    started: Instant,
    /// When the next plain line is due, counted from the start.
    next_line: Duration,
}

enum Style {
    Bar(ProgressBar),
    Plain,
    Off,
}

impl Display {
    /// `how` is the value of `--progress`.
    pub fn new(how: Option<&str>) -> Self {
        let (style, first_line) = match how {
            Some("off") => (Style::Off, Duration::MAX),
            Some("plain") => (Style::Plain, Duration::ZERO),
            _ if io::stderr().is_terminal() => {
                (Style::Bar(ProgressBar::new(BAR_STEPS as u64)), Duration::MAX)
            }
            _ => (Style::Plain, Duration::from_secs(5)),
        };
        Self(Arc::new(Mutex::new(Screen { style, started: Instant::now(), next_line: first_line })))
    }

    /// Shows only warnings.
    pub fn quiet() -> Self {
        Self::new(Some("off"))
    }

    pub fn observer(&self) -> Box<dyn Fn(Event) + Send + Sync> {
        let screen = Arc::clone(&self.0);
        Box::new(move |event| screen.lock().unwrap_or_else(PoisonError::into_inner).show(event))
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Style::Bar(bar) = &self.0.lock().unwrap_or_else(PoisonError::into_inner).style {
            bar.finish_and_clear();
        }
    }
}

impl Screen {
    fn show(&mut self, event: Event) {
        match event {
            Event::Progress(progress) if !progress.stage.is_empty() => self.advance(&progress),
            Event::Line(line) if !matches!(self.style, Style::Off) => self.say(&line),
            Event::Warning(warning) => self.say(&format!("warning: {warning}")),
            Event::Directory(path) => self.say(&format!("Saving this run in {}", path.display())),
            Event::Continuing(path) => self.say(&format!(
                "Continuing the unfinished run in {}. To start afresh, name a new directory with --out.",
                path.display()
            )),
            _ => {}
        }
    }

    fn say(&self, line: &str) {
        match &self.style {
            Style::Bar(bar) if self.started.elapsed() >= PATIENCE => bar.suspend(|| remark(line)),
            _ => remark(line),
        }
    }

    fn advance(&mut self, progress: &Progress) {
        let elapsed = self.started.elapsed();
        // The runner's ETA, not indicatif's, which would count resumed work as done in no time.
        let eta = progress.eta.map(|eta| format!(", about {} left", HumanDuration(eta)));
        let percent = (progress.fraction * 1e3).floor() / 10.0;
        let state = format!("{percent:.1}%{}", eta.unwrap_or_default());
        // Work whose total is unknown never reports a share of it.
        let has_share = progress.fraction > 0.0;
        match &self.style {
            Style::Bar(bar) if elapsed >= PATIENCE => {
                bar.set_style(layout(has_share));
                bar.set_prefix(progress.stage.clone());
                bar.set_message(state);
                bar.set_position((progress.fraction * BAR_STEPS) as u64);
            }
            Style::Plain if elapsed >= self.next_line => {
                let so_far = || format!("{} so far", FormattedDuration(elapsed));
                note(&format!("{}: {}", progress.stage, if has_share { state } else { so_far() }));
                self.next_line = elapsed + elapsed.clamp(Duration::from_secs(1), LONGEST_SILENCE);
            }
            _ => {}
        }
    }
}

fn layout(has_share: bool) -> ProgressStyle {
    let template = match has_share {
        true => "{prefix} {bar:30.cyan/dim} {elapsed} {wide_msg}",
        false => "{prefix} {elapsed}",
    };
    ProgressStyle::with_template(template).expect("the template is well formed")
}

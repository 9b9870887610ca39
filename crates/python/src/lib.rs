//! `cardinal._native`: what the Python package needs of Rust. It knows no command by name.
#![cfg(feature = "module")]

mod call;

use std::ffi::OsString;

use cardinal_sorters::{Card, Policy, View};
use clap::{Arg, ArgAction, Command};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde_json::{Value, json};

pyo3::create_exception!(cardinal, InputError, PyValueError, "Bad input, or an impossible request.");
pyo3::create_exception!(
    cardinal,
    CheckError,
    PyRuntimeError,
    "A result failed a check: do not use it."
);

/// Every command with its help and its flags, as JSON.
#[pyfunction]
fn commands() -> String {
    describe(&cardinal::command()).to_string()
}

fn describe(command: &Command) -> Value {
    let flag = |flag: &Arg| {
        json!({
            "name": flag.get_id().as_str(),
            "long": flag.get_long(),
            "help": flag.get_help().map(ToString::to_string),
            "value_name": flag.get_value_names().and_then(<[_]>::first).map(ToString::to_string),
            "is_switch": !flag.get_action().takes_values(),
            "is_required": flag.is_required_set(),
            "repeats": matches!(flag.get_action(), ArgAction::Append),
        })
    };
    json!({
        "name": command.get_name(),
        "about": command.get_about().map(ToString::to_string),
        "flags": Vec::from_iter(command.get_arguments().map(flag)),
        "commands": Vec::from_iter(command.get_subcommands().map(describe)),
    })
}

/// The stacks from and to which `rules` move in a view, where 0 is an empty stack.
#[pyfunction]
fn move_for(rules: &str, view: [Card; 3]) -> PyResult<Option<(String, String)>> {
    let policy = Policy::read(rules).map_err(|error| InputError::new_err(error.to_string()))?;
    Ok(policy.move_for(View(view)).map(|step| (step.from.to_string(), step.to.to_string())))
}

/// Runs the program, and gives its exit code.
#[pyfunction]
fn main(python: Python, arguments: Vec<OsString>) -> u8 {
    python.detach(|| cardinal::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::call::{Answer, Call};
    #[pymodule_export]
    use super::{CheckError, InputError, commands, main, move_for};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

//! A client of the public items that commit 3e207ca added, which must go on compiling. Never edit this
//! folder: a later release adds a folder of its own.
//!
//! Each function names the new members of one item with their types, as rustdoc listed them.
#![allow(dead_code, clippy::all)]

fn core_error() {
    let _: fn(cardinal_core::Error) -> Option<std::path::PathBuf> = |value| {
        if let cardinal_core::Error::UnknownMethod { path, .. } = value { Some(path) } else { None }
    };
    let _: fn(cardinal_core::Error) -> Option<String> = |value| {
        if let cardinal_core::Error::UnknownMethod { method, .. } = value {
            Some(method)
        } else {
            None
        }
    };
}

fn core_event() {
    let _: fn(std::path::PathBuf) -> cardinal_core::Event = cardinal_core::Event::Continuing;
}

fn core_runner() {
    let _: fn(&mut cardinal_core::Runner, u64) -> Result<(), cardinal_core::Error> =
        cardinal_core::Runner::set_aside;
    let _: fn(
        &mut cardinal_core::Runner,
        cardinal_core::StoredMethod,
        cardinal_core::StoredMethod,
        &[cardinal_core::StoredMethod],
    ) -> Result<cardinal_core::StoredMethod, cardinal_core::Error> =
        cardinal_core::Runner::choose_method;
}

fn core_shard() {
    let _: fn(cardinal_core::Shard) -> u32 = cardinal_core::Shard::count;
}

fn core_stage() {
    let _: fn(&cardinal_core::Stage) -> u64 = cardinal_core::Stage::least_memory;
}

fn core_stored_method()
where
    cardinal_core::StoredMethod:
        Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display,
{
    let _: fn(cardinal_core::StoredMethod) -> &'static str = |value| value.name;
    let _: fn(cardinal_core::StoredMethod) -> u32 = |value| value.version;
    let _: fn(&'static str, u32) -> cardinal_core::StoredMethod = cardinal_core::StoredMethod::new;
}

fn core_layered_folded_grid()
where
    cardinal_core::layered::FoldedGrid: Clone + std::fmt::Debug,
{
    const _: usize = cardinal_core::layered::FoldedGrid::MOST_COLUMNS;
    let _: fn(
        Vec<cardinal_core::layered::Link>,
        Vec<u32>,
        &cardinal_core::layered::Coordinate,
        &[u8],
    ) -> cardinal_core::layered::FoldedGrid = cardinal_core::layered::FoldedGrid::new;
    let _: fn(&cardinal_core::layered::FoldedGrid) -> u64 =
        cardinal_core::layered::FoldedGrid::cells;
    let _: fn(&cardinal_core::layered::FoldedGrid) -> u64 =
        cardinal_core::layered::FoldedGrid::memory;
}

fn core_layered_link()
where
    cardinal_core::layered::Link: Clone + Copy + std::fmt::Debug + PartialEq + Eq,
{
    let _: fn(cardinal_core::layered::Link) -> u32 = |value| value.row;
    let _: fn(cardinal_core::layered::Link) -> u32 = |value| value.map;
}

fn cube_count() {
    let _: fn(cardinal_cube::Count) -> bool = |value| value.symmetry;
    let _: fn(cardinal_cube::Count) -> bool = |value| value.classes;
    let _: fn(&cardinal_cube::Count, u64) -> Option<usize> = cardinal_cube::Count::deepest_within;
}

fn cube_count_error() {
    let _: fn(String) -> cardinal_cube::CountError = cardinal_cube::CountError::WrongAntipodes;
}

fn cube_definition() {
    let _: fn(&str) -> Option<Result<cardinal_cube::Definition, cardinal_cube::PuzzleError>> =
        cardinal_cube::Definition::built_in;
}

fn cube_group()
where
    cardinal_cube::Group: Clone
        + Copy
        + std::fmt::Debug
        + PartialEq
        + Eq
        + serde::Serialize
        + serde::de::DeserializeOwned,
{
    let _: fn(cardinal_cube::Group) -> usize = |value| value.order;
    let _: fn(cardinal_cube::Group) -> bool = |value| value.inversion;
    let _: fn(cardinal_cube::Group) -> bool = |value| value.is_subgroup;
}

fn cube_ncube() {
    let _: fn(cardinal_cube::NCube) -> bool = |value| value.centre_slabs;
}

fn cube_play() {
    let _: fn(cardinal_cube::Play) -> Vec<String> = |value| value.omit_orientations;
    let _: fn(cardinal_cube::Play) -> bool = |value| value.one_way;
}

fn cube_positions() {
    let _: fn(cardinal_cube::Positions) -> Option<cardinal_cube::Group> = |value| value.group;
    let _: fn(cardinal_cube::Positions) -> Option<Vec<u128>> = |value| value.classes;
}

fn cube_puzzle() {
    let _: fn(&cardinal_cube::Puzzle) -> u64 = cardinal_cube::Puzzle::memory;
    let _: fn(&cardinal_cube::Puzzle) -> &[String] = cardinal_cube::Puzzle::left_out_moves;
    let _: fn(&cardinal_cube::Puzzle) -> bool = cardinal_cube::Puzzle::is_up_to_rotation;
}

fn cube_bounds_phase()
where
    cardinal_cube::bounds::Phase: Clone + std::fmt::Debug,
{
    let _: fn(cardinal_cube::bounds::Phase) -> &'static str = |value| value.goal;
    let _: fn(cardinal_cube::bounds::Phase) -> &'static str = |value| value.generators;
    let _: fn(cardinal_cube::bounds::Phase) -> cardinal_cube::Positions = |value| value.cosets;
}

fn cube_bounds_phases()
where
    cardinal_cube::bounds::Phases: Clone + std::fmt::Debug,
{
    let _: fn(cardinal_cube::Metric) -> cardinal_cube::bounds::Phases =
        cardinal_cube::bounds::Phases::new;
    let _: fn(
        &cardinal_cube::bounds::Phases,
        &mut cardinal_core::Runner,
    ) -> Result<Vec<cardinal_cube::bounds::Phase>, cardinal_cube::CountError> =
        cardinal_cube::bounds::Phases::run;
    let _: fn(
        &cardinal_cube::bounds::Phases,
        &cardinal_core::Runner,
    ) -> Result<cardinal_cube::Estimate, cardinal_cube::CountError> =
        cardinal_cube::bounds::Phases::estimate;
}

fn cube_solver_optimal() {
    let _: fn(
        cardinal_cube::NCube,
        &cardinal_cube::Play,
    ) -> Result<cardinal_cube::solver::Optimal, cardinal_cube::PuzzleError> =
        cardinal_cube::solver::Optimal::for_cube;
    let _: fn(
        cardinal_cube::Definition,
        &cardinal_cube::Play,
    ) -> Result<cardinal_cube::solver::Optimal, cardinal_cube::PuzzleError> =
        cardinal_cube::solver::Optimal::for_definition;
    let _: fn(&cardinal_cube::solver::Optimal) -> &cardinal_cube::Puzzle =
        cardinal_cube::solver::Optimal::puzzle;
    let _: fn(
        &cardinal_cube::solver::Optimal,
        &str,
        &mut cardinal_core::Runner,
    ) -> Result<cardinal_cube::solver::Proof, cardinal_cube::solver::SolveError> =
        cardinal_cube::solver::Optimal::solve;
    let _: fn(
        &cardinal_cube::solver::Optimal,
        &str,
        &mut cardinal_core::Runner,
    ) -> Result<cardinal_cube::solver::Proof, cardinal_cube::solver::SolveError> =
        cardinal_cube::solver::Optimal::solve_facelets;
}

fn cube_solver_proof()
where
    cardinal_cube::solver::Proof: Clone + std::fmt::Debug + PartialEq + Eq,
{
    let _: fn(cardinal_cube::solver::Proof) -> Option<cardinal_cube::solver::Solution> =
        |value| value.best;
    let _: fn(cardinal_cube::solver::Proof) -> usize = |value| value.lower_bound;
}

fn cube_solver_scramble() {
    let _: fn(
        &str,
        cardinal_cube::solver::Puzzle,
    ) -> Result<cardinal_cube::solver::Scramble, cardinal_core::ReadError> =
        cardinal_cube::solver::Scramble::from_facelets;
}

fn cube_solver_solution() {
    let _: fn(cardinal_cube::solver::Solution) -> usize = |value| value.lower_bound;
}

fn cube_solver_solve_error()
where
    cardinal_cube::solver::SolveError: std::fmt::Debug + std::error::Error + std::fmt::Display,
{
    let _: fn(cardinal_core::ReadError) -> cardinal_cube::solver::SolveError =
        cardinal_cube::solver::SolveError::Unreadable;
    let _: fn(String) -> cardinal_cube::solver::SolveError =
        cardinal_cube::solver::SolveError::Refused;
    let _: fn(cardinal_cube::solver::FailedReplay) -> cardinal_cube::solver::SolveError =
        cardinal_cube::solver::SolveError::Replay;
    let _: fn(cardinal_core::Error) -> cardinal_cube::solver::SolveError =
        cardinal_cube::solver::SolveError::Run;
}

fn cube_solver_two_phase() {
    const _: u64 = cardinal_cube::solver::TwoPhase::MEMORY;
    let _: fn(
        cardinal_cube::Metric,
        &cardinal_core::Session,
    ) -> Result<cardinal_cube::solver::TwoPhase, cardinal_core::Error> =
        cardinal_cube::solver::TwoPhase::new;
    let _: fn(&cardinal_cube::solver::TwoPhase) -> usize =
        cardinal_cube::solver::TwoPhase::upper_bound;
    let _: fn(
        &cardinal_cube::solver::TwoPhase,
        &cardinal_cube::solver::Scramble,
    ) -> Result<cardinal_cube::solver::Solution, cardinal_cube::solver::FailedReplay> =
        cardinal_cube::solver::TwoPhase::solve;
}

fn jobs_job() {
    let _: fn(&cardinal_jobs::Job) -> bool = cardinal_jobs::Job::is_stoppable;
}

fn jobs_job_result() {
    let _: fn(&std::path::Path) -> Result<cardinal_jobs::JobResult, cardinal_jobs::Error> =
        cardinal_jobs::JobResult::from_file;
    let _: fn(&cardinal_jobs::JobResult, usize) -> String = cardinal_jobs::JobResult::text_within;
    let _: fn(&cardinal_jobs::JobResult) -> bool = cardinal_jobs::JobResult::is_open;
}

fn proofs_census()
where
    cardinal_proofs::Census: Clone + std::fmt::Debug,
{
    let _: fn(
        &cardinal_proofs::Census,
        &cardinal_core::Runner,
    ) -> Result<cardinal_proofs::Forecast, cardinal_sorters::search::SearchError> =
        cardinal_proofs::Census::estimate;
    const _: cardinal_sorters::Card = cardinal_proofs::Census::RACE_CARDS;
    const _: u64 = cardinal_proofs::Census::RACE_STARTS;
    let _: fn(
        cardinal_sorters::Space,
        &cardinal_sorters::Constraints,
        Option<(usize, u64)>,
        u32,
    ) -> Result<cardinal_proofs::Census, cardinal_sorters::search::SearchError> =
        cardinal_proofs::Census::new;
    let _: fn(
        cardinal_sorters::Space,
        Vec<cardinal_sorters::Table>,
        u32,
    ) -> cardinal_proofs::Census = cardinal_proofs::Census::of_tables;
    let _: fn(
        &cardinal_proofs::Census,
        &mut cardinal_core::Runner,
    ) -> Result<cardinal_proofs::Verdicts, cardinal_sorters::search::SearchError> =
        cardinal_proofs::Census::run;
}

fn proofs_certificate()
where
    cardinal_proofs::Certificate:
        Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize + serde::de::DeserializeOwned,
{
    let _: fn(
        &cardinal_proofs::Certificate,
        &cardinal_core::Stop,
    ) -> Result<cardinal_proofs::Outline, cardinal_proofs::Rejection> =
        cardinal_proofs::Certificate::verify;
}

fn proofs_class()
where
    cardinal_proofs::Class:
        Clone + std::fmt::Debug + PartialEq + serde::Serialize + serde::de::DeserializeOwned,
{
    let _: fn(cardinal_proofs::Class) -> u64 = |value| value.policies;
    let _: fn(cardinal_proofs::Class) -> String = |value| value.example;
    let _: fn(cardinal_proofs::Class) -> Vec<(cardinal_sorters::Card, u64)> = |value| value.curve;
}

fn proofs_confirmed()
where
    cardinal_proofs::Confirmed: Clone + std::fmt::Debug + PartialEq + Eq,
{
    let _: fn(cardinal_proofs::Outline) -> cardinal_proofs::Confirmed =
        cardinal_proofs::Confirmed::Proof;
    let _: fn(cardinal_sorters::Card) -> cardinal_proofs::Confirmed =
        cardinal_proofs::Confirmed::Failure;
    let _: cardinal_proofs::Confirmed = cardinal_proofs::Confirmed::Nothing;
}

fn proofs_decision()
where
    cardinal_proofs::Decision: Clone + std::fmt::Debug,
{
    let _: fn(cardinal_proofs::Certificate, cardinal_proofs::Outline) -> cardinal_proofs::Decision =
        cardinal_proofs::Decision::Proved;
    let _: fn(cardinal_proofs::Decision) -> Option<cardinal_sorters::Game> = |value| {
        if let cardinal_proofs::Decision::Refuted { game, .. } = value { Some(game) } else { None }
    };
    let _: fn(cardinal_proofs::Decision) -> Option<bool> = |value| {
        if let cardinal_proofs::Decision::Refuted { least, .. } = value {
            Some(least)
        } else {
            None
        }
    };
    let _: fn(cardinal_proofs::Doubt) -> cardinal_proofs::Decision =
        cardinal_proofs::Decision::Open;
}

fn proofs_doubt()
where
    cardinal_proofs::Doubt: Clone + std::fmt::Debug + Default,
{
    let _: fn(cardinal_proofs::Doubt) -> Option<cardinal_sorters::Card> =
        |value| value.exhausted_to;
    let _: fn(cardinal_proofs::Doubt) -> Option<cardinal_sorters::Card> = |value| value.sampled_to;
    let _: fn(cardinal_proofs::Doubt) -> usize = |value| value.steps;
    let _: fn(cardinal_proofs::Doubt) -> usize = |value| value.cases_left;
    let _: fn(cardinal_proofs::Doubt) -> Vec<(cardinal_sorters::View, cardinal_sorters::Move)> =
        |value| value.views;
    let _: fn(cardinal_proofs::Doubt) -> Vec<(String, cardinal_sorters::Move)> = |value| value.walk;
}

fn proofs_failure()
where
    cardinal_proofs::Failure: Clone
        + std::fmt::Debug
        + PartialEq
        + Eq
        + PartialOrd
        + Ord
        + serde::Serialize
        + serde::de::DeserializeOwned,
{
    let _: fn(cardinal_proofs::Failure) -> cardinal_sorters::Card = |value| value.cards;
    let _: fn(cardinal_proofs::Failure) -> String = |value| value.policy;
    let _: fn(cardinal_proofs::Failure) -> String = |value| value.start;
    let _: fn(cardinal_proofs::Failure) -> u64 = |value| value.moves;
    let _: fn(cardinal_proofs::Failure) -> bool = |value| value.least;
}

fn proofs_forecast()
where
    cardinal_proofs::Forecast: Clone + Copy + std::fmt::Debug,
{
    let _: fn(cardinal_proofs::Forecast) -> f64 = |value| value.cpu_seconds;
    let _: fn(cardinal_proofs::Forecast) -> u64 = |value| value.memory;
    let _: fn(cardinal_proofs::Forecast) -> f64 = |value| value.candidates;
    let _: fn(cardinal_proofs::Forecast) -> usize = |value| value.timed;
}

fn proofs_outline()
where
    cardinal_proofs::Outline: Clone
        + std::fmt::Debug
        + Default
        + PartialEq
        + Eq
        + serde::Serialize
        + serde::de::DeserializeOwned,
{
    let _: fn(cardinal_proofs::Outline) -> cardinal_sorters::Card = |value| value.from_cards;
    let _: fn(cardinal_proofs::Outline) -> cardinal_sorters::Card = |value| value.large_from;
    let _: fn(cardinal_proofs::Outline) -> usize = |value| value.cases;
    let _: fn(cardinal_proofs::Outline) -> Vec<cardinal_proofs::Said> = |value| value.steps;
}

fn proofs_proof_error()
where
    cardinal_proofs::ProofError:
        Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display,
{
    let _: fn(cardinal_sorters::Card) -> cardinal_proofs::ProofError =
        cardinal_proofs::ProofError::MentionsCard;
    let _: fn(cardinal_proofs::Rejection) -> cardinal_proofs::ProofError =
        cardinal_proofs::ProofError::Rejected;
}

fn proofs_prover()
where
    cardinal_proofs::Prover: Clone + std::fmt::Debug,
{
    const _: u32 = cardinal_proofs::Prover::MAX_EFFORT;
    let _: fn(cardinal_sorters::Cards) -> cardinal_proofs::Prover = cardinal_proofs::Prover::new;
    let _: fn(cardinal_proofs::Prover, u32) -> cardinal_proofs::Prover =
        cardinal_proofs::Prover::with_effort;
    let _: fn(cardinal_proofs::Prover, u64, &cardinal_core::Stop) -> cardinal_proofs::Prover =
        cardinal_proofs::Prover::within;
    let _: fn(
        &cardinal_proofs::Prover,
        &cardinal_sorters::Policy,
    ) -> Result<cardinal_proofs::Decision, cardinal_proofs::ProofError> =
        cardinal_proofs::Prover::decide;
}

fn proofs_racer()
where
    cardinal_proofs::Racer: Clone
        + std::fmt::Debug
        + PartialEq
        + Eq
        + PartialOrd
        + Ord
        + serde::Serialize
        + serde::de::DeserializeOwned,
{
    let _: fn(cardinal_proofs::Racer) -> u64 = |value| value.moves;
    let _: fn(cardinal_proofs::Racer) -> String = |value| value.policy;
}

fn proofs_rejection()
where
    cardinal_proofs::Rejection:
        Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display,
{
    let _: fn(String) -> cardinal_proofs::Rejection = cardinal_proofs::Rejection::Invalid;
    let _: fn(String) -> cardinal_proofs::Rejection = cardinal_proofs::Rejection::Unusable;
    let _: fn(cardinal_core::Stopped) -> cardinal_proofs::Rejection =
        cardinal_proofs::Rejection::Stopped;
}

fn proofs_said()
where
    cardinal_proofs::Said:
        Clone + std::fmt::Debug + PartialEq + Eq + serde::Serialize + serde::de::DeserializeOwned,
{
    let _: fn(cardinal_proofs::Said) -> String = |value| value.number;
    let _: fn(cardinal_proofs::Said) -> String = |value| value.words;
    let _: fn(cardinal_proofs::Said) -> usize = |value| value.cases_left;
}

fn proofs_verdicts()
where
    cardinal_proofs::Verdicts: Clone
        + std::fmt::Debug
        + Default
        + PartialEq
        + serde::Serialize
        + serde::de::DeserializeOwned,
{
    let _: fn(cardinal_proofs::Verdicts) -> u64 = |value| value.proved;
    let _: fn(cardinal_proofs::Verdicts) -> u64 = |value| value.refuted;
    let _: fn(cardinal_proofs::Verdicts) -> u64 = |value| value.open;
    let _: fn(cardinal_proofs::Verdicts) -> u128 = |value| value.population;
    let _: fn(cardinal_proofs::Verdicts) -> u64 = |value| value.unlisted;
    let _: fn(
        cardinal_proofs::Verdicts,
    ) -> std::collections::BTreeMap<cardinal_sorters::Card, u64> = |value| value.by_failing_cards;
    let _: fn(cardinal_proofs::Verdicts) -> std::collections::BTreeMap<String, u64> =
        |value| value.by_step;
    let _: fn(
        cardinal_proofs::Verdicts,
    ) -> std::collections::BTreeMap<String, cardinal_proofs::Class> = |value| value.by_growth;
    let _: fn(cardinal_proofs::Verdicts) -> Option<cardinal_proofs::Failure> =
        |value| value.latest_failure;
    let _: fn(cardinal_proofs::Verdicts) -> Option<cardinal_proofs::Racer> = |value| value.fastest;
    const _: [&str; 10] = cardinal_proofs::Verdicts::STEPS;
}

fn proofs_verify() {
    let _: fn(
        &serde_json::Value,
        &cardinal_core::Stop,
    ) -> Result<cardinal_proofs::Confirmed, cardinal_proofs::Rejection> = cardinal_proofs::verify;
}

fn report_bars()
where
    cardinal_report::Bars: Clone + std::fmt::Debug + PartialEq,
{
    let _: fn(cardinal_report::Bars) -> cardinal_report::Bars = cardinal_report::Bars::logarithmic;
}

fn report_block() {
    let _: fn(cardinal_report::Bars) -> cardinal_report::Block = cardinal_report::Block::Bars;
}

fn report_chart() {
    let _: fn(cardinal_report::Chart) -> cardinal_report::Chart =
        cardinal_report::Chart::logarithmic_across;
}

fn report_document() {
    let _: fn(&cardinal_report::Document) -> Vec<cardinal_report::Export> =
        cardinal_report::Document::exports;
}

fn report_export()
where
    cardinal_report::Export: Clone + std::fmt::Debug + PartialEq + Eq,
{
    let _: fn(cardinal_report::Export) -> String = |value| value.name;
    let _: fn(cardinal_report::Export) -> String = |value| value.contents;
}

fn sorters_constraints()
where
    cardinal_sorters::Constraints: Clone + std::fmt::Debug + Default,
{
    let _: fn(
        cardinal_sorters::Constraints,
        &[cardinal_sorters::Move],
    ) -> cardinal_sorters::Constraints = cardinal_sorters::Constraints::only_moves;
    let _: fn(
        &cardinal_sorters::Constraints,
        cardinal_sorters::View,
        cardinal_sorters::Move,
    ) -> bool = cardinal_sorters::Constraints::allows;
    let _: fn(&cardinal_sorters::Constraints) -> Option<cardinal_sorters::Sight> =
        cardinal_sorters::Constraints::sight;
    let _: fn(&cardinal_sorters::Constraints) -> Option<cardinal_sorters::Card> =
        cardinal_sorters::Constraints::middle;
    let _: fn(&cardinal_sorters::Constraints) -> &[cardinal_core::ReadError] =
        cardinal_sorters::Constraints::unread;
    let _: fn(
        &cardinal_sorters::Constraints,
        cardinal_sorters::Space,
    ) -> Option<cardinal_sorters::View> = cardinal_sorters::Constraints::view_without_moves;
    let _: fn(
        &cardinal_sorters::Constraints,
        cardinal_sorters::Space,
    ) -> Vec<std::ops::Range<usize>> = cardinal_sorters::Constraints::idle_rules;
    let _: fn(&str) -> Result<cardinal_sorters::Constraints, cardinal_core::ReadError> =
        cardinal_sorters::Constraints::read;
}

fn sorters_growth() {
    let _: fn(
        cardinal_sorters::Growth,
    ) -> Option<std::ops::RangeInclusive<cardinal_sorters::Card>> = |value| {
        if let cardinal_sorters::Growth::Exponential { seen, .. } = value {
            Some(seen)
        } else {
            None
        }
    };
    let _: fn(cardinal_sorters::Growth) -> Option<u32> = |value| {
        if let cardinal_sorters::Growth::Exponential { base, .. } = value {
            Some(base)
        } else {
            None
        }
    };
    let _: fn(cardinal_sorters::Growth) -> Option<String> = |value| {
        if let cardinal_sorters::Growth::Exponential { formula, .. } = value {
            Some(formula)
        } else {
            None
        }
    };
    let _: fn(
        cardinal_sorters::Growth,
    ) -> Option<std::ops::RangeInclusive<cardinal_sorters::Card>> = |value| {
        if let cardinal_sorters::Growth::Recurrence { seen, .. } = value {
            Some(seen)
        } else {
            None
        }
    };
    let _: fn(cardinal_sorters::Growth) -> Option<Vec<i64>> = |value| {
        if let cardinal_sorters::Growth::Recurrence { coefficients, .. } = value {
            Some(coefficients)
        } else {
            None
        }
    };
    let _: fn(
        cardinal_sorters::Growth,
    ) -> Option<std::ops::RangeInclusive<cardinal_sorters::Card>> = |value| {
        if let cardinal_sorters::Growth::Geometric { seen, .. } = value { Some(seen) } else { None }
    };
    let _: fn(cardinal_sorters::Growth) -> Option<f64> = |value| {
        if let cardinal_sorters::Growth::Geometric { ratio, .. } = value {
            Some(ratio)
        } else {
            None
        }
    };
    let _: fn(&cardinal_sorters::Growth) -> std::ops::RangeInclusive<cardinal_sorters::Card> =
        cardinal_sorters::Growth::seen;
    let _: fn(&cardinal_sorters::Growth) -> bool = cardinal_sorters::Growth::is_exact;
}

fn sorters_move()
where
    cardinal_sorters::Move: std::str::FromStr,
{
}

fn sorters_policy() {
    let _: fn(&cardinal_sorters::Policy) -> &[cardinal_core::ReadError] =
        cardinal_sorters::Policy::unread;
}

fn sorters_search_best() {
    let _: fn(
        cardinal_sorters::Space,
        &cardinal_sorters::Constraints,
        cardinal_sorters::search::Objective,
        Option<u32>,
    )
        -> Result<cardinal_sorters::search::Best, cardinal_sorters::search::SearchError> =
        cardinal_sorters::search::Best::constrained;
    let _: fn(
        &cardinal_sorters::search::Best,
        &mut cardinal_core::Runner,
    ) -> Result<
        Vec<cardinal_sorters::search::Optimum>,
        cardinal_sorters::search::SearchError,
    > = cardinal_sorters::search::Best::run_by_size;
}

fn sorters_search_count() {
    let _: fn(
        cardinal_sorters::Space,
        &cardinal_sorters::Constraints,
        bool,
    )
        -> Result<cardinal_sorters::search::Count, cardinal_sorters::search::SearchError> =
        cardinal_sorters::search::Count::constrained;
}

fn sorters_search_drawn()
where
    cardinal_sorters::search::Drawn: Clone + std::fmt::Debug,
{
    let _: fn(cardinal_sorters::search::Drawn) -> u128 = |value| value.population;
    let _: fn(cardinal_sorters::search::Drawn) -> Vec<cardinal_sorters::Table> =
        |value| value.tables;
}

fn sorters_search_survivors()
where
    cardinal_sorters::search::Survivors: Clone + std::fmt::Debug,
{
    let _: fn(
        cardinal_sorters::Space,
        &cardinal_sorters::Constraints,
    ) -> Result<
        cardinal_sorters::search::Survivors,
        cardinal_sorters::search::SearchError,
    > = cardinal_sorters::search::Survivors::new;
    let _: fn(&cardinal_sorters::search::Survivors) -> usize =
        cardinal_sorters::search::Survivors::units;
    let _: fn(&cardinal_sorters::search::Survivors) -> (u64, u64) =
        cardinal_sorters::search::Survivors::memory;
    let _: fn(
        &cardinal_sorters::search::Survivors,
        &cardinal_core::Stop,
    ) -> Result<cardinal_sorters::search::SurvivorTables, cardinal_core::Stopped> =
        cardinal_sorters::search::Survivors::prepare;
}

/// A generic function has no one type, so each is called here as a client would.
mod generic {
    use std::io::Write;
    use std::path::PathBuf;

    use cardinal_core::layered::{Census, FoldedGrid, FoldedTable};
    use cardinal_core::{Error, Runner, Session, Stop, Stopped, Unit};
    use cardinal_report::Bars;
    use cardinal_sorters::search::{Drawn, List, SearchError, Sorter, SurvivorTables, Survivors};
    use cardinal_sorters::{Constraints, Table};

    fn engine(runner: &mut Runner, grid: &FoldedGrid, session: &Session<u8>) {
        let copy = |_: Unit, bytes: &[u8], file: &mut dyn Write| file.write_all(bytes);
        let _: Result<Option<PathBuf>, Error> = runner.join_attachments("", copy);
        let _: Result<FoldedTable, Error> = grid.search(Some(0_usize), session, |_: &Census| {});
    }

    fn report() {
        let _: Bars = Bars::new("").bar("", 0);
    }

    fn list(list: &List, constraints: &Constraints, session: &Session) {
        let visit = |_: Sorter| true;
        let _: Result<(), SearchError> = list.each_within(constraints, session, visit);
        let _: Result<(), SearchError> =
            list.sample_within(constraints, 0_usize, 0_u64, session, visit);
    }

    fn survivors(survivors: &Survivors, tables: &SurvivorTables, stop: &Stop) {
        let _: Result<(), Stopped> =
            survivors.each_of_unit(0_usize, tables, stop, |_: Table| Ok(()));
        let _: Result<Drawn, Stopped> = survivors.sample(0_usize, 0_u64, tables, stop, |_: f64| {});
    }
}

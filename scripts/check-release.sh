#!/usr/bin/env bash
# Fails if the libraries break a program that was written against a release, or if one of the files
# that stand for a release was edited. It needs cargo-semver-checks, which .ci/run installs.
set -euo pipefail
cd "$(dirname "$0")/.."

# The oldest first.
readonly RELEASES=(302231784f78 3e207ca96784)
work=$PWD/target/semver

# A file that was ever a guard must be as it was first committed, or as the oldest release had it.
guards=(':(glob)crates/cli/tests/released_api*/**' crates/cli/tests/{fixtures,certificates})
for file in $(git log --no-renames --format= --name-only -- "${guards[@]}" | sort -u); do
    added=$(git log --no-renames --diff-filter=A --format=%H "${RELEASES[0]}.." -- "$file" | tail -1)
    git diff --exit-code --stat "${added:-${RELEASES[0]}}" -- "$file" || {
        echo "error: $file stands for a release, and must stay as it was" >&2
        exit 1
    }
done

# Reads a source tree as a tar file, and leaves rustdoc's description of each library in the folder
# $1. Left to itself, cargo semver-checks would build the dependencies anew for each crate and
# release. Here all share one build, and files with new dates make cargo look at each tree afresh.
describe() {
    rm -rf "$1" "$work/source" "$work/build/doc"
    mkdir -p "$work/source"
    tar -x --touch -C "$work/source"
    RUSTC_BOOTSTRAP=1 CARGO_PROFILE_DEV_OPT_LEVEL=0 \
        RUSTDOCFLAGS='-Z unstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow' \
        cargo doc --quiet --locked --workspace --lib --no-deps \
        --manifest-path "$work/source/Cargo.toml" --target-dir "$work/build"
    mv "$work/build/doc" "$1"
}

tar -c Cargo.toml Cargo.lock crates | describe "$work/current"
status=0
for release in "${RELEASES[@]}"; do
    git archive "$release" Cargo.toml Cargo.lock crates | describe "$work/$release"
    for baseline in "$work/$release"/*.json; do
        echo "$(basename "$baseline" .json), against $release"
        # A minor release may add but not break, whatever the version numbers say.
        cargo semver-checks --release-type minor --baseline-rustdoc "$baseline" \
            --current-rustdoc "$work/current/${baseline##*/}" || status=1
    done
done
exit "$status"

#!/usr/bin/env bash
# Builds the Python wheel from this repository, or from the URL that is given, and installs it in a new
# environment. There it runs the tests and the notebook, and holds the type stubs to the module.
set -euo pipefail
cd "$(dirname "$0")/.."
repository=$PWD
package=$repository/crates/python

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
PATH=$scratch/venv/bin:$PATH
export PIP_DISABLE_PIP_VERSION_CHECK=1

pip install -q -r "$package/requirements-test.txt"
CARGO_TARGET_DIR=$repository/target pip wheel -q --no-deps --wheel-dir "$scratch" "${1:-$repository}"
pip install -q "$scratch"/cardinal-*-abi3-*.whl

cd "$scratch"
pytest -q -p no:cacheprovider "$package/tests"
jupyter execute "$repository/examples/tour.ipynb"
mypy --strict "$package/python/cardinal"
python -m mypy.stubtest cardinal
python "$repository/scripts/python-stubs.py"
git -C "$repository" diff --exit-code -- "$package/python/cardinal/_functions.pyi"

"""The installed module, as a user meets it."""

import inspect
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

import cardinal
import pytest
from sympy.combinatorics import Permutation, PermutationGroup

REPOSITORY = Path(__file__).resolve().parents[3]
LONG = {"cards": range(3, 7), "sight": "low", "progress": "off", "threads": 1}


@pytest.fixture(autouse=True)
def in_an_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_counts_are_ints_and_tables_are_lists():
    counted = cardinal.sorters.count(cards=range(3, 6), sight="order", histogram=True)
    assert counted.sorters == 40598 == sum(counted.by_worst.values())
    assert [size.sorters for size in counted.by_cards] == [255492, 45012, 40598]
    assert min(counted.by_worst) == 27
    assert cardinal.cube.count("3x3x3", metric="ht", depth=3).at_distance == [1, 18, 243, 3240]
    assert pickle.loads(pickle.dumps(counted)) == counted


def test_names_that_are_digits_stay_text():
    solved = cardinal.cube.solve(generators={"7": [1, 0]}, metric="qt", position=[1, 0])
    assert (solved.solution, solved.length) == ("7", 1)


def test_generators_are_lists_in_any_guise():
    lists = [[1, 2, 3, 0], [1, 0, 2, 3]]
    permutations = [Permutation(0, 1, 2, 3), Permutation(0, 1)]
    for generators in [lists, permutations, PermutationGroup(permutations), "(1,2,3,4), (1,2)"]:
        counted = cardinal.cube.count(generators=generators, metric="qt")
        assert counted.at_distance == [1, 3, 5, 6, 5, 3, 1]
    assert cardinal.cube.count(generators=lists, metric="qt", solved=[0, 0, 1, 1]).within == 6
    both = cardinal.cube.count(generators=lists, metric="qt", solved=[[0, 0, 1, 1], [0, 1, 0, 1]])
    assert both.at_distance == [2, 3, 1]
    moved = cardinal.cube.solve(
        "lrx:4", metric="qt", position=[1, 2, 3, 4], target=[3, *[None] * 3]
    )
    assert moved.length == 2


def test_a_policy_is_the_same_from_every_source(tmp_path):
    shuttle = cardinal.Policy("shuttle")
    views = [view for view in itertools.product([None, 1, 2, 3], repeat=3) if is_by_order(view)]
    table = {view: shuttle.move(view) for view in views}
    (tmp_path / "mine.rules").write_text(shuttle.rules)
    for source in [shuttle.id, shuttle.rules, tmp_path / "mine.rules", table, shuttle.prove()]:
        assert cardinal.Policy(source, sight="order").id == shuttle.id


def is_by_order(view):
    tops = sorted(filter(None, view))
    return tops and tops == list(range(1, len(tops) + 1))


def test_a_policy_is_played_checked_proved_and_timed():
    infeld = cardinal.Policy("infeld")
    assert infeld.move("2 1 -") == ("middle", "left")
    assert infeld.play([[2, 1], [], []]).moves == 4
    assert [size.worst for size in infeld.check(cards=[3, 6]).by_cards] == [19, 94]
    proved = infeld.prove()
    assert proved.verdict == "proved" and cardinal.policy.verify(proved.certificate).valid
    assert cardinal.Policy("winkler", sight="low").prove().counterexample.cards == 4
    formula = cardinal.Policy("chiba", middle=1).time(start="reversed").formula
    assert formula.coefficients == [[0, Fraction(-7, 6), Fraction(1, 2), Fraction(2, 3)]]


def test_a_listing_of_billions_is_an_iterator():
    listing = cardinal.sorters.list()
    first = list(itertools.islice(listing, 3))
    assert [cardinal.Policy(one).check().by_cards[0].total for one in first] == [
        one.total for one in first
    ]
    listing.close()
    found = cardinal.sorters.find(REPOSITORY / "results/census-order-middle-1", verdict="open")
    assert sum(1 for _ in found) == 67


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cardinal.sorters.count(sight="dim"), "dim"),
        (lambda: cardinal.cube.count("nonesuch", metric="qt"), "there is no puzzle or file"),
        (lambda: cardinal.cube.count(generators=[[0, 0]], metric="qt"), "not a permutation"),
        (lambda: cardinal.cube.count(generators=[[0.5]], metric="qt"), "whole numbers"),
        (lambda: cardinal.cube.count("lrx:13", metric="qt", memory=2**20), "budget"),
        (lambda: cardinal.Policy("1 - - : right to left"), "empty"),
        (lambda: cardinal.Policy("infeld").move((1, 2)), "three tops"),
        (lambda: cardinal.sorters.list(cards=99), "99|cards"),
    ],
)
def test_bad_input_raises_with_the_programs_message(call, cause):
    with pytest.raises(cardinal.InputError, match=cause) as raised:
        next(iter(call()))
    assert isinstance(raised.value, ValueError)


def test_ctrl_c_saves_the_run_and_the_same_call_goes_on():
    def interrupt_once_saved():
        # This thread runs at all only because the search has let go of the GIL.
        while not Path("run/ledger").exists() or cardinal.status("run").run.units_done == 0:
            pass
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt_once_saved, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        cardinal.sorters.count(**LONG, out="run", checkpoint_every=0.01)
    saved = cardinal.status("run")
    resumed = cardinal.sorters.count(**LONG, out="run", time_limit=1)
    assert (saved.state, resumed.run.sittings) == ("stopped", 2)
    assert resumed.run.units_done >= saved.run.units_done > 0


def test_job_files_shards_and_pages():
    job = REPOSITORY / "configs/sorters-order-5.toml"
    for index in range(2):
        assert cardinal.run(job, shard=(index, 2), out=f"shard{index}").state == "shard_done"
    whole = cardinal.merge(["shard0", "shard1"], out="whole", report="page.html")
    assert whole.sorters == cardinal.resume("whole", audit=1).sorters == 40598
    assert "40,598" in Path("page.html").read_text() and "40,598" in whole._repr_html_()
    assert whole.bfile("sorters").endswith("5 40598\n")


def test_warnings_and_help_are_the_programs():
    with pytest.warns(UserWarning, match="never match"):
        cardinal.Policy("* - - : left to right\n1 - - : left to middle\n")
    assert "one_way" in inspect.signature(cardinal.cube.count).parameters
    assert "depth: The last distance to count" in cardinal.cube.count.__doc__


def test_the_wheel_holds_the_program():
    program = Path(sys.executable).with_name("cardinal")
    ran = subprocess.run([program, "policy", "prove", "winkler", "--sight", "low"], check=False)
    assert ran.returncode == 1

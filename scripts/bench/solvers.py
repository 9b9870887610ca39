"""Puts one of the sorter questions to a general solver, and prints the answer: solvers.py NAME"""

import sys
from collections import defaultdict
from itertools import combinations, count

from game import GOAL, Edge, edges

CHOOSE = "1 { choose(V,C) : edge(_,V,C,_) } 1 :- edge(_,V,_,_)."


def ganak_count() -> int:
    """Acyclicity by vertex elimination. Each new variable is defined, so nothing is projected."""
    from pyganak import Counter

    counter, fresh = Counter(), count(1)
    choices: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(lambda: next(fresh)))
    arcs: dict[tuple[int, int], int] = {}

    def either(a: int, b: int) -> int:
        result = next(fresh)
        counter.add_clauses([[-a, result], [-b, result], [a, b, -result]])
        return result

    def add_arc(arc: tuple[int, int], literal: int) -> None:
        arcs[arc] = either(arcs[arc], literal) if arc in arcs else literal

    for edge in edges([3], order_sight=False):
        literal = choices[edge.view][edge.choice]
        if edge.after != GOAL:
            add_arc((edge.state, edge.after), literal)
    for literals in choices.values():
        counter.add_clause(list(literals.values()))
        counter.add_clauses([[-a, -b] for a, b in combinations(literals.values(), 2)])
    while arcs:
        ends = [end for arc in arcs for end in arc]
        vertex = min(set(ends), key=ends.count)
        before = {a: arcs.pop((a, b)) for a, b in list(arcs) if b == vertex}
        after = {b: arcs.pop((a, b)) for a, b in list(arcs) if a == vertex}
        for a, entering in before.items():
            for b, leaving in after.items():
                if a == b:
                    counter.add_clause([-entering, -leaving])
                else:
                    add_arc((a, b), -either(-entering, -leaving))
    return int(counter.count())


def clingo_models(graph: list[Edge], rules: str, most: int) -> int:
    import clingo

    control = clingo.Control([f"--models={most}"])
    facts = "".join(f"edge({e.state},{e.view},{e.choice},{e.after})." for e in graph)
    control.add(facts + CHOOSE + rules)
    control.ground()
    control.solve()
    return int(control.statistics["summary"]["models"]["enumerated"])


def clingo_order_count() -> int:
    rules = """sorted(0). sorted(S) :- edge(S,V,C,T), choose(V,C), sorted(T).
               :- edge(S,_,_,_), not sorted(S)."""
    return clingo_models(edges([3, 4, 5], order_sight=True), rules, most=0)


def clingo_least_worst() -> int:
    """Raises the limit until some policy keeps to it."""
    graph = edges([4], order_sight=False)
    rules = """within(0,0..{0}). within(S,K+1) :- edge(S,V,C,T), choose(V,C), within(T,K), K < {0}.
               :- edge(S,_,_,_), not within(S,{0})."""
    return next(limit for limit in count(1) if clingo_models(graph, rules.format(limit), most=1))


def cp_sat_least_worst() -> int:
    from ortools.sat.python import cp_model

    model, graph = cp_model.CpModel(), edges([4], order_sight=False)
    worst = model.new_int_var(0, 40, "")
    moves = {edge.state: model.new_int_var(1, 40, "") for edge in graph}
    choices: dict[int, dict[int, cp_model.IntVar]] = defaultdict(
        lambda: defaultdict(lambda: model.new_bool_var(""))
    )
    for edge in graph:
        model.add(moves[edge.state] > moves.get(edge.after, 0)).only_enforce_if(
            choices[edge.view][edge.choice]
        )
    for literals in choices.values():
        model.add_exactly_one(literals.values())
    for distance in moves.values():
        model.add(distance <= worst)
    model.minimize(worst)
    solver = cp_model.CpSolver()
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit("CP-SAT found no optimum")
    return int(solver.value(worst))


if __name__ == "__main__":
    questions = [ganak_count, clingo_order_count, clingo_least_worst, cp_sat_least_worst]
    print({question.__name__: question for question in questions}[sys.argv[1]]())

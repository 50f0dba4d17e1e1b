"""Whether some strategies are an equilibrium, and who gains what by leaving them."""

from fractions import Fraction

from gamesolve.results.positions import why_no_regret
from gamesolve.results.solution import Solution
from gamesolve.views.terminal import one_line
from gamesolve.views.words import amount_text, bound_text, joined, seat_name


def regret_text(solution: Solution) -> str:
    """Empty unless every one of several seats is fixed, or an equilibrium was sought in floats."""
    if solution.players == 1 or solution.finished:
        return ""
    if reason := why_no_regret(solution):
        return one_line(f"Whether these policies are an equilibrium is not known. {reason}")
    if (regret := solution.regret) is None:
        return ""
    if not solution.fixed_policies:
        bounds = joined(
            f"{bound_text(float(each))} for {seat_name(solution, seat)}" for seat, each in enumerate(regret)
        )
        return one_line(f"The regret, which is what a best reply would gain, is at most {bounds}.")
    where = " from here on" * bool(solution.history and solution.information_sets is None)
    if not any(regret):
        within = "" if isinstance(regret[0], Fraction) else ", so far as floats can tell"
        return f"These policies are a Nash equilibrium{where}: no player gains by switching alone{within}."
    gains = joined(
        f"{seat_name(solution, seat)} gains {amount_text(each) if each else 'nothing'}"
        for seat, each in sorted(enumerate(regret), key=lambda pair: not pair[1])
    )
    return one_line(
        f"These policies are not an equilibrium{where}: by switching alone to a best reply, {gains}."
    )

"""The test of observed counts, as text."""

from gamesolve.analysis.goodness_of_fit import SIGNIFICANCE, Fit
from gamesolve.results.solution import Solution
from gamesolve.views.terminal import columns, one_line
from gamesolve.views.words import capitalised, counted, decimal_text, seat_name

_TESTS = {"exact": "exact multinomial test", "chi-square": "chi-square test", "simulation": "by simulation"}


def fit_text(solution: Solution, fit: Fit) -> str:
    name, total = capitalised(seat_name(solution, fit.seat)), sum(fit.counts.values())
    target = "the equilibrium" if solution.strategies else "the nearest equilibrium listed"
    if fit.seat in solution.fixed_policies:
        target = "the policy"
    fitting = ("fit" if fit.fits else "do not fit") if total > 1 else ("fits" if fit.fits else "does not fit")
    if never := [label for label, count in fit.counts.items() if count and not fit.expected[label]]:
        reason = f"it never plays {never[0]}"
    else:
        p_value = f"= {decimal_text(fit.p_value, 3)}" if fit.p_value > 1e-12 else "< 1e-12"
        reason = f"p {p_value}, {'not below' if fit.fits else 'below'} {SIGNIFICANCE} ({_TESTS[fit.method]})"
    verdict = f"{name}'s {counted(total, 'move')} {fitting} {target}: {reason}."
    if fit.fits is None:
        verdict += " They may still fit another equilibrium strategy."
    rows = [
        [label, f"{count:,}", decimal_text(fit.expected[label])]
        for label, count in fit.counts.items()
        if count or fit.expected[label]
    ]
    return f"{one_line(verdict)}\n{columns([['move', 'seen', 'expected'], *rows])}"

"""A solved tree as text: its equilibria, and strategies as tables that a person can play from."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Final, NamedTuple

from gamesolve.graph.trees.names import node_names
from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.results.records import Figure
from gamesolve.results.signalling import sender_types
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import number_text
from gamesolve.views.move_phrases import phrase_at
from gamesolve.views.regret import regret_text
from gamesolve.views.terminal import columns, one_line
from gamesolve.views.words import (
    amount_text,
    capitalised,
    counted,
    decimal_text,
    equilibria_text,
    figure_text,
    joined,
    seat_name,
    shares_text,
)

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode
    from gamesolve.solvers.trees.rationals import Rational

_MOST_ROWS: Final = 60
"""For each seat, and for the equilibria after the first together."""
_MOST_EQUILIBRIA: Final = 8
_MOST_PATHS, _LONGEST_PATH = 4, 24
_MOST_BELIEFS, _MOST_NODES_NAMED = 12, 8
_LONGEST_CHANCE = 9
_LEAST_SHOWN = 5e-5


class StrategyRows(NamedTuple):
    seat: int
    caption: str
    rows: Sequence[tuple[str, str]]
    """The name of an information set, and what is played there."""
    left_out: int


def equilibria_headline(solution: Solution, node: "TreeNode") -> str:
    """For a tree with no single value."""
    solved = node.solved
    if solved.tree.is_paid_alike and not solution.history:
        best = amount_text(node.figures([max(each.value[0] for each in solved.equilibria)])[0])
        found = " found" * (not solved.first_is_best)
        return f"All the players are paid alike, and the best equilibrium{found} pays {best}."
    if solved.complete:
        return "The game has Nash equilibria that pay differently, and so no single value."
    return f"The game has {equilibria_text(len(solved.equilibria), 'known')}; there may be others."


def tree_text(solution: Solution, node: "TreeNode") -> str:
    """The strategies for the whole game, wherever in it the solution stands."""
    solved = node.solved
    if solved.complete is None:
        kind = _signalling(node, 0)
        signals = one_line(f"Play is {kind}.") * bool(kind)
        parts = [*_strategies(solution, node, 0), *_beliefs(solution, node, 0), signals, _proof(solution)]
        return "\n\n".join(filter(None, parts))
    choices = sum(len(own.labels) > 1 for sets in solved.tree.sets for own in sets)
    shown = min(len(solved.equilibria), _MOST_EQUILIBRIA, 1 + _MOST_ROWS // max(choices, 1))
    paragraphs = [
        _concepts(solution, node),
        *(_equilibrium(solution, node, number) for number in range(shown)),
    ]
    if rest := len(solved.equilibria) - shown:
        paragraphs.append(f"There {'is' if rest == 1 else 'are'} {rest:,} more; --json lists them all.")
    return "\n\n".join(paragraphs)


def knowledge_text(solution: Solution, node: "TreeNode") -> str:
    """Whose view the figures give, after some moves that not everyone has seen."""
    if not node.follows_unseen_moves or solution.finished:
        return ""
    if not node.choosing:
        return "The values are those of an onlooker who has seen every move."
    if len(node.choosing) > 1:
        return "Each player's value is what that player expects, from what they have seen."
    ((seat, decision),) = node.choosing.items()
    return one_line(
        f"The values are what {seat_name(solution, seat)} expects, who sees only: {decision.name}."
    )


def local_mix_text(mix: Mapping[str, Figure]) -> str:
    """Such as "fold 2/3, call 1/3". What floats leave of a move that is dying out is not worth naming."""
    played = {label: p for label, p in mix.items() if isinstance(p, Fraction) or p >= _LEAST_SHOWN} or mix
    if len(played) == 1:
        return next(iter(played))
    if all(label[-1:].isalpha() for label in played):
        return ", ".join(f"{label} {short_chance(chance)}" for label, chance in played.items())
    return ", ".join(f"{label} ({short_chance(chance)})" for label, chance in played.items())


def short_chance(chance: Figure) -> str:
    """A fraction while that is short, and else four digits."""
    text = number_text(chance)
    return text if isinstance(chance, Fraction) and len(text) <= _LONGEST_CHANCE else decimal_text(chance, 4)


def kind_text(node: "TreeNode", number: int) -> str:
    """Such as "perfect Bayesian, pooling on L". A refinement that says nothing here is left out."""
    kinds = [f"{'not ' * (not met[number])}{name}" for name, _, met in _refinements(node)]
    return ", ".join(filter(None, [*kinds, _signalling(node, number)]))


def _refinements(node: "TreeNode") -> Iterator[tuple[str, str, list[bool]]]:
    """Each one's name, its meaning, and which equilibria meet it."""
    solved = node.solved
    if solved.has_proper_subgame:
        meaning = "that holds in every subgame, reached or not"
        yield "subgame-perfect", meaning, [each.subgame_perfect for each in solved.equilibria]
    if not solved.tree.hides_nothing:
        meaning = "play is best from every information set on, reached or not, given the beliefs there"
        yield "perfect Bayesian", meaning, [each.is_perfect_bayesian for each in solved.outlooks]


def _signalling(node: "TreeNode", number: int) -> str:
    mixes = [node.decision(own, number).mix for own in sender_types(node.tree)]
    if not mixes:
        return ""
    if all(mix == mixes[0] for mix in mixes):
        return f"pooling on {'a mix of ' * (len(mixes[0]) > 1)}{joined(mixes[0])}"
    is_revealing = sum(map(len, mixes)) == len({message for mix in mixes for message in mix})
    return "separating" if is_revealing else "partly separating"


def _concepts(solution: Solution, node: "TreeNode") -> str:
    solved = node.solved
    count, refinements = len(solved.equilibria), list(_refinements(node))
    stable = f"no {'free ' * bool(solution.fixed_policies)}player gains by changing strategy alone"
    if count == 1:
        kind = "".join(f"{name} " for name, _, (met,) in refinements[:1] if met and solved.has_proper_subgame)
        text = f"This is a {kind}Nash equilibrium: {stable}."
        lines = [text + (" It is the only one." if solved.complete else " There may be others.")]
        refinements = refinements[bool(kind) :]
    else:
        rest = "They include all the extreme ones." if solved.complete else "There may be others."
        lines = [f"In each of these {count:,} Nash equilibria, {stable}. {rest}"]
    for name, meaning, met in refinements:
        if count == 1:
            which = "It is" if all(met) else "It is not"
        else:
            few = {0: "None is", 1: "Only one is"}
            which = "All are" if all(met) else few.get(sum(met), f"{sum(met):,} of them are")
        lines.append(f"{which} {name}{':' if any(met) else ', which would mean that'} {meaning}.")
    return "\n".join(lines)


def _equilibrium(solution: Solution, node: "TreeNode", number: int) -> str:
    found, kind = node.solved.equilibria[number], kind_text(node, number)
    shares = shares_text(solution, node.figures(found.value))
    lines = [one_line(f"Equilibrium {number + 1}{f', {kind},' * bool(kind)} pays {shares}.")]
    lines += [*_paths(node, number), *_strategies(solution, node, number), *_beliefs(solution, node, number)]
    if any(found.regret):
        lines.append(f"The regrets are {joined(map(figure_text, node.figures(found.regret)))}.")
    return "\n".join(lines).replace("\n", "\n  ")


def _beliefs(solution: Solution, node: "TreeNode", number: int) -> Iterator[str]:
    """For each seat that has few sets: at those of several nodes, and at those where its play is not best."""
    solved = node.solved
    outlook = solved.outlooks[number]
    for seat, sets in enumerate(solved.tree.sets):
        if solved.tree.hides_nothing or seat in solved.held or len(sets) > _MOST_BELIEFS:
            continue
        rows = [
            [f"{name}:", belief_text(node, own, number)]
            for own, name in zip(sets, solved.names[seat], strict=True)
            if len(own.labels) > 1 and (len(own.members) > 1 or outlook.belief(own) is None)
        ]
        if rows:
            yield f"{one_line(capitalised(seat_name(solution, seat)))}'s beliefs:\n{columns(rows)}"


def node_phrases(tree: Tree, own: InformationSet) -> list[str]:
    """A name for each node of a set. Bare numbers are lost among chances, so `describe` replaces them."""
    names: Sequence[str] = node_names(tree, own)
    if all(map(str.isdecimal, names)):
        for steps in zip(*map(tree.steps_to, own.members), strict=False):
            if tuple(tree.forks[node].labels[place] for node, place in steps) == names:
                phrases = [phrase_at(tree, *step) for step in steps]
                names = phrases if len(set(phrases)) == len(phrases) else names
                break
    return [f"[{name}]" if "," in name else name for name in names]


def as_noun(phrase: str) -> str:
    """A node's name, set apart from the sentence around it if it has several words."""
    return f"[{phrase}]" if " " in phrase and "," not in phrase else phrase


def belief_text(node: "TreeNode", own: InformationSet, number: int) -> str:
    """Such as "t1 1/2, t2 1/2". Where Bayes' rule is silent, it says what else could be believed."""
    solved = node.solved
    outlook, beliefs = solved.outlooks[number], node.decision(own, number).beliefs
    if beliefs is None:
        return "play never comes here, and no belief makes the strategy best from here"
    names = node_phrases(solved.tree, own)
    believed = {name: chance for name, chance in zip(names, beliefs, strict=True) if chance}
    text = local_mix_text(believed) + " for sure" * (len(believed) == 1)
    if len(believed) > _MOST_NODES_NAMED:
        text = f"spread over {len(believed):,} nodes, which --json lists"
    if outlook.follows_bayes_rule(own):
        return text
    text += "; play never comes here"
    if len(names) != 2 or solved.error is not None or own in outlook.proved:
        return text
    least, most = outlook.belief_range(own)
    if least == most:
        return f"{text}, and no other belief would do"
    low, high = map(short_chance, node.figures([least, most]))
    first = as_noun(names[0])
    allowed = "any belief" if most - least == 1 else f"any chance of {first} from {low} to {high}"
    return f"{text}, and {allowed} would do"


def strategy_tables(solution: Solution, node: "TreeNode", number: int, most: int) -> Iterator[StrategyRows]:
    """One for each seat that has a choice in an equilibrium, of `most` rows at most."""
    solved = node.solved
    for seat, sets in enumerate(solved.tree.sets):
        places = [place for place, own in enumerate(sets) if len(own.labels) > 1]
        count = len(places)
        if count > most:
            places = _earliest_in_use(sets, solved.equilibria[number].behaviours[seat], most)
        rows = [
            (solved.names[seat][place], local_mix_text(node.decision(sets[place], number).mix))
            for place in places
        ]
        if rows:
            kind = "policy" if seat in solution.fixed_policies else "strategy"
            yield StrategyRows(
                seat, f"{capitalised(seat_name(solution, seat))}'s {kind}:", rows, count - len(rows)
            )


def _strategies(solution: Solution, node: "TreeNode", number: int) -> Iterator[str]:
    for _, caption, rows, rest in strategy_tables(solution, node, number, _MOST_ROWS):
        more = f"\n  and {counted(rest, 'more set')}; --write-strategy and --json give them all" * bool(rest)
        yield f"{one_line(caption)}\n{columns([f'{name}:', mix] for name, mix in rows)}{more}"


def _earliest_in_use(sets: Sequence[InformationSet], behaviour: Sequence[object], most: int) -> list[int]:
    """Of too many sets to list, the places of those that the strategy itself leads to soonest."""
    depths, found = {0: 0}, []
    for place, own in enumerate(sets):
        if own.parent in depths:
            played = [at for at, chance in enumerate(behaviour[own.span], own.first) if chance]
            depths |= dict.fromkeys(played, depths[own.parent] + 1)
            found += [(depths[own.parent], place)] * (len(own.labels) > 1)
    return sorted(place for _, place in sorted(found)[:most])


def _paths(node: "TreeNode", number: int) -> list[str]:
    """Nothing, if the lines that play can take are many or long."""
    tree, outlook = node.tree, node.solved.outlooks[number]
    finished: list[tuple[str, Rational]] = []
    waiting: list[tuple[int, list[tuple[int, int]], Rational]] = [(0, [], 1)]
    while waiting:
        here, steps, reach = waiting.pop()
        if not tree.children[here]:
            finished.append((", then ".join(tree.labels_along(steps)), reach))
            continue
        played = [(at, chance) for at, chance in enumerate(outlook.chances(here)) if chance][::-1]
        waiting += [(tree.children[here][at], [*steps, (here, at)], reach * chance) for at, chance in played]
        if len(finished) + len(waiting) > _MOST_PATHS or len(steps) == _LONGEST_PATH:
            return []
    if len(finished) == 1:
        return [one_line(f"The path of play: {finished[0][0]}.")] if finished[0][0] else []
    chances = map(short_chance, node.figures([reach for _, reach in finished]))
    rows = [[path, chance] for (path, _), chance in zip(finished, chances, strict=True)]
    return ["The paths of play, with their probabilities:", columns(rows)]


def _proof(solution: Solution) -> str:
    if len(solution.fixed_policies) == solution.players > 1:
        return regret_text(solution)
    regret, seats = solution.regret or (), range(solution.players)
    if not any(regret) and solution.players == 1:
        return "Checked: no strategy does better."
    if not any(regret):
        return "Checked: no player gains by changing strategy alone, so this is a Nash equilibrium."
    gains = joined(
        f"{amount_text(each) if solution.exact else decimal_text(each, 2)} for {seat_name(solution, seat)}"
        for seat, each in zip(seats, regret, strict=True)
    )
    return one_line(f"The regret, which is what a best reply would gain, is {gains}.")

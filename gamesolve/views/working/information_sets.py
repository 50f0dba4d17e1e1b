"""A tree that hides something: the equations behind its mixes, then Bayes' rule and each move's worth."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Final, NamedTuple

from gamesolve.graph.trees.tree import InformationSet, Tree
from gamesolve.results.decisions import Decision
from gamesolve.results.solution import Solution
from gamesolve.rules.numbers import Number
from gamesolve.solvers.evaluation import worth
from gamesolve.views.tree_text import as_noun, belief_text, kind_text, node_phrases
from gamesolve.views.words import capitalised, joined, player_name
from gamesolve.views.working.document import Block, Piece, Title, listed, paragraph, step
from gamesolve.views.working.indifference import Mix, Payoff, Played, indifference, letters, mixes_in, solved
from gamesolve.views.working.maths import Term, evaluated, is_equal, number, over, stated, times, total

if TYPE_CHECKING:
    from gamesolve.results.tree_node import TreeNode
    from gamesolve.solvers.trees.rationals import Rational

MOST_SETS: Final = 30
MOST_PLAYS: Final = 1000
_MOST_EQUILIBRIA, _LAST_SETS, _MOST_MEMBERS = 4, 5, 12


class _WholePlay(NamedTuple):
    choices: dict[InformationSet, int]
    """The place of the move that is made at each set on the way."""
    luck: Number
    """The chance of the other moves."""
    paid: Sequence[Number]


def set_steps(solution: Solution, root: "TreeNode") -> Iterator[Block]:
    found = root.solved
    tree, count = found.tree, len(found.equilibria)
    sets = [own for seat in tree.sets for own in seat if len(own.labels) > 1]
    depths = [0]
    for parent in tree.parents[1:]:
        depths.append(depths[parent] + 1)
    sets.sort(key=lambda own: -depths[own.members[0]])
    plays = list(islice(_plays(tree), MOST_PLAYS + 1)) if len(sets) <= MOST_SETS else []
    if not 0 < len(plays) <= MOST_PLAYS:
        yield paragraph(
            f"The whole working is given for up to {MOST_SETS} choices and {MOST_PLAYS:,} plays, and this "
            "tree has more. Here are a few of the last choices that play reaches."
        )
        reached = (own for own in sets if found.outlooks[0].reaches(own))
        yield from _Equilibrium(solution, root, 0).choices([*islice(reached, _LAST_SETS)])
        return
    for index in range(min(count, _MOST_EQUILIBRIA)):
        kind, worked = kind_text(root, index), _Equilibrium(solution, root, index)
        yield Title(f"Equilibrium {index + 1}{': ' * bool(kind)}{kind}" if count > 1 else "The strategies")
        yield from worked.mixes(sets[::-1], plays)
        yield paragraph(
            "Check each choice, from the last back. Payoffs are the chooser's, for the whole game."
        )
        yield from worked.choices(sets)
    if count > _MOST_EQUILIBRIA:
        yield paragraph(f"Only {_MOST_EQUILIBRIA} equilibria are worked. The others go the same way.")


class _Equilibrium:
    def __init__(self, solution: Solution, root: "TreeNode", index: int) -> None:
        self._solution, self._root, self._index, self._solved = solution, root, index, root.solved
        self._tree, self._outlook = self._solved.tree, self._solved.outlooks[index]

    def mixes(self, sets: Sequence[InformationSet], plays: Sequence[_WholePlay]) -> Iterator[Block]:
        supply, mixes = letters(), {}
        for own in sets:
            chances = self._root.decision(own, self._index).mix
            if len(chances) > 1 and own.seat not in self._solved.held:
                mixes[own] = Mix(f"{self._who(own)},", chances, next(supply))
        if not mixes:
            return
        yield paragraph(
            "A player mixes only among moves that pay the same. In these equations, each payoff is weighted "
            "by the chance that luck and the other players lead to it."
        )
        yield from (mix.introduction() for mix in mixes.values())
        unfixed = set(mixes.values())
        for own in sorted(sets, key=lambda own: own not in mixes):
            if own.seat in self._solved.held or not self._outlook.reaches(own):
                continue
            payoffs = self._best_payoffs(own, mixes, plays)
            involved = mixes_in(payoffs.values())
            # A mix that no other mixer's indifference fixes is at the edge of a range.
            if len(payoffs) > 1 and (own in mixes or involved & unfixed):
                is_mixing = own in mixes and len(payoffs) == len(mixes[own].chances)
                yield from indifference(f"{self._who(own)},", payoffs, is_mixing=is_mixing)
                unfixed -= involved
        yield solved(mixes.values())

    def choices(self, sets: Sequence[InformationSet]) -> Iterator[Block]:
        for own in (each for each in sets if each.seat not in self._solved.held):
            decision = self._root.decision(own, self._index)
            lead, played = f"{capitalised(self._who(own))}. ", joined(decision.mix, "or")
            if decision.beliefs is None:
                yield step(
                    lead,
                    *self._by_node(own),
                    f"No belief makes it best to play {joined(decision.mix)}, and go on as planned.",
                )
                continue
            worths: list[list[Piece]] = [
                [f"{label} gives ", self._worth(decision, at)] for at, label in enumerate(own.labels)
            ]
            most = max(decision.worths)
            is_best = all(
                is_equal(each, most) for each, p in zip(decision.worths, decision.chances, strict=True) if p
            )
            verdict = f"So no move does better than {played}." if is_best else f"The strategy plays {played}."
            yield step(lead, *self._belief(own), "Here ", *listed(worths), f". {verdict}")

    def _who(self, own: InformationSet) -> str:
        name = self._root.decision(own).name
        is_phrase = name.split()[:1] in (["at"], ["after"]) or name.partition(" ")[0].endswith("ing")
        if not is_phrase:
            name = f"at {name}" if name.startswith(("[", "(")) else f"at [{name}]"
        return f"{player_name(self._solution, own.seat)}, {name}"

    def _number(self, exact: "Rational") -> Term:
        return number(self._root.figures([exact])[0])

    def _belief(self, own: InformationSet) -> list[Piece]:
        if not 1 < len(own.members) <= _MOST_MEMBERS:
            return []
        if not self._outlook.reaches(own):
            return [f"The belief: {belief_text(self._root, own, self._index)}. "]
        reaches = [self._number(self._outlook.reach(node)) for node in own.members]
        if len(possible := [name for name, r in zip(self._names(own), reaches, strict=True) if r.value]) == 1:
            return [f"Play comes here only by way of {possible[0]}, so that is the belief. "]
        whole = evaluated(total(reaches))
        beliefs: Iterator[list[Piece]] = (
            [
                f"{name} has chance ",
                stated(reach if whole.value == 1 else over(reach, number(whole.value)), self._number(belief)),
            ]
            for name, reach, belief in zip(self._names(own), reaches, self._outlook.weights(own), strict=True)
        )
        return ["Play comes here with chance ", whole, ", so by Bayes' rule ", *listed(beliefs), ". "]

    def _names(self, own: InformationSet) -> list[str]:
        return list(map(as_noun, node_phrases(self._tree, own)))

    def _worth(self, decision: Decision, place: int) -> Term:
        own, found = decision.own, number(decision.worths[place])
        if len(own.members) > _MOST_MEMBERS:
            return found
        terms = (
            times(self._number(chance), self._number(self._outlook.total(node, place).means[own.seat]))
            for node, chance in zip(own.members, self._outlook.weights(own), strict=True)
            if chance
        )
        return stated(total(terms), found)

    def _by_node(self, own: InformationSet) -> Iterator[Piece]:
        yield "Play does not come here. "
        for node, name in zip(own.members[:_MOST_MEMBERS], self._names(own), strict=False):
            yield f"After {name}, "
            yield from listed(
                [f"{label} gives ", self._number(self._outlook.total(node, place).means[own.seat])]
                for place, label in enumerate(own.labels)
            )
            yield ". "

    def _best_payoffs(
        self, own: InformationSet, mixes: Mapping[InformationSet, Mix], plays: Sequence[_WholePlay]
    ) -> dict[str, Payoff]:
        """What each best move at a set pays, in terms of the other seats' mixes."""
        worths = self._root.decision(own, self._index).worths
        best = {
            place: label for place, label in enumerate(own.labels) if is_equal(worths[place], max(worths))
        }
        payoffs: dict[str, dict[Played, Number]] = {label: {} for label in best.values()}
        for choices, luck, paid in plays:
            if choices.get(own) not in best:
                continue
            weight, played = luck, []
            for other, place in choices.items():
                label, chance = other.labels[place], self._chances[other][place]
                if other.seat != own.seat and other in mixes and chance:
                    played.append((mixes[other], label))
                elif other.seat != own.seat or other.first > own.first:
                    weight = weight * chance
            payoff, amount = payoffs[best[choices[own]]], weight * paid[own.seat]
            payoff[tuple(played)] = payoff.get(tuple(played), 0) + amount
        return {
            label: {key: each for key, each in payoff.items() if each} for label, payoff in payoffs.items()
        }

    @cached_property
    def _chances(self) -> dict[InformationSet, Sequence[Number]]:
        return {
            own: self._root.decision(own, self._index).chances for sets in self._tree.sets for own in sets
        }


def _plays(tree: Tree) -> Iterator[_WholePlay]:
    """From left to right."""
    waiting: list[tuple[int, Number, _WholePlay]] = [(0, 1, _WholePlay({}, 1, tree.rules.nothing))]
    while waiting:
        node, weight, (choices, luck, scored) = waiting.pop()
        fork, own = tree.forks[node], tree.set_at[node]
        if not tree.children[node]:
            yield _WholePlay(choices, luck, worth(scored, weight, fork.payoffs))
        for place, child in reversed(list(enumerate(tree.children[node]))):
            now = worth(scored, weight, fork.rewards[place]) if fork.rewards else scored
            if own:
                play = _WholePlay(choices | {own: place}, luck, now)
            else:
                play = _WholePlay(choices, luck * fork.chances[place], now)
            waiting.append((child, weight * fork.discount_on(place), play))

from gamesolve.toolkit import Answers, Evaluation, Problem


class Negamax:
    """Zero-sum games for two, with choices only and no cycles."""

    name = "negamax"

    def refusal(self, problem: Problem) -> str | None:
        graph = problem.graph
        if graph.players != 2 or any(map(sum, graph.payoff_table)):
            return "it is not a zero-sum game for two"
        if graph.has_chance or graph.has_simultaneous:
            return "it has chance or simultaneous moves"
        if graph.has_rewards or graph.discount != 1:
            return "it has rewards or a discount"
        return "it has cycles" if graph.order is None else None

    def solve(self, problem: Problem) -> Answers:
        graph = problem.graph
        found: dict[int, Evaluation] = {}
        for node in graph.order or ():  # each node comes after all its successors
            choices = [found[successor] for successor in graph.successors(node)]
            if choices:
                best = max(choices, key=lambda choice: liking(choice, graph.movers[node]))
                found[node] = Evaluation.sure(best.value or (), (best.plies or 0) + 1)
            else:
                found[node] = Evaluation.sure(graph.payoffs(node), plies=0)
        return Answers.from_graph(problem, graph, found.__getitem__)


def liking(choice: Evaluation, seat: int) -> tuple[float, int]:
    """More is better. Among equals, a loser stalls and anyone else hurries."""
    assert choice.value is not None and choice.plies is not None
    payoff = choice.value[seat]
    return float(payoff), choice.plies if payoff < 0 else -choice.plies

"""Values of tiny rule sets to 50 digits, from the game's moves alone.

Strategies are improved in turn, and each pair is valued by Gaussian elimination in 200 digits.
Every throw ends the game as a draw with probability 1e-80, which gives endless play its value.
"""

from decimal import Decimal, localcontext
from fractions import Fraction

PATIENCE = Decimal("0." + "9" * 80)


def explore(start, agents):
    """For each state, its chooser if that plays its best, and its (successor, chance) pairs."""
    moves, queue = {}, [start]
    while queue:
        state = queue.pop()
        if state in moves or state.is_over:
            continue
        actions, chooser = state.legal_actions(), None
        if not state.pending:
            # Every chance is a fraction with a denominator of at most 65,536.
            outcomes = [Fraction(p).limit_denominator(65536) for _, p in state.chance_outcomes()]
            chances = [PATIENCE * it.numerator / it.denominator for it in outcomes]
        elif agents[state.side] is None:
            chooser, chances = state.side, [Decimal(1)] * len(actions)
        else:
            chances = [Decimal(1) / len(actions)] * len(actions)
        moves[state] = chooser, [(state.after(a), c) for a, c in zip(actions, chances, strict=True)]
        queue += [after for after, _ in moves[state][1]]
    return moves


def totals(rows, rewards):
    """Solves x = rewards + rows x."""
    rows, rewards = [dict(row) for row in rows], list(rewards)
    users = [set() for _ in rows]
    for at, row in enumerate(rows):
        for to in row:
            users[to].add(at)
    left, order = set(range(len(rows))), []
    while left:
        cost = {at: len(rows[at]) * len(users[at]) for at in left}
        for at in sorted(left, key=cost.get)[: 1 + len(left) // 8]:
            left.remove(at)
            order.append(at)
            scale = 1 / (1 - rows[at].pop(at, Decimal(0)))
            rows[at] = {to: chance * scale for to, chance in rows[at].items()}
            rewards[at] *= scale
            for to in rows[at]:
                users[to].discard(at)
            for user in users[at] - {at}:
                chance = rows[user].pop(at)
                rewards[user] += chance * rewards[at]
                for to, onward in rows[at].items():
                    rows[user][to] = rows[user].get(to, 0) + chance * onward
                    users[to].add(user)
    for at in reversed(order):
        rewards[at] += sum(chance * rewards[to] for to, chance in rows[at].items())
    return rewards


def worth(state):
    return Decimal(0) if state.winner is None else Decimal(1 - 2 * state.winner)


def evaluate(moves, picks, at_end, per_choice=0):
    numbers = {state: at for at, state in enumerate(moves)}
    rows, rewards = [], []
    for state, (chooser, edges) in moves.items():
        row, reward = {}, Decimal(per_choice if state.pending else 0)
        for after, chance in edges if chooser is None else [edges[picks[state]]]:
            if after.is_over:
                reward += chance * at_end(after)
            else:
                row[numbers[after]] = row.get(numbers[after], 0) + chance
        rows.append(row)
        rewards.append(reward)
    return dict(zip(moves, totals(rows, rewards), strict=True))


def values(game, agents=(None, None)):
    """Side 0's expected score in each reachable state. An agent is "random", or None for best."""
    with localcontext() as context:
        context.prec = 200
        moves = explore(game.initial_state(), agents)
        picks = dict.fromkeys(moves, 0)

        def improve(side, margins):
            changed = False
            for state, (chooser, edges) in moves.items():
                if chooser == side:
                    after = [margins[it] if it in margins else worth(it) for it, _ in edges]
                    after = [(1 - 2 * side) * margin for margin in after]
                    if max(after) - after[picks[state]] > Decimal("1e-100"):
                        picks[state], changed = after.index(max(after)), True
            return changed

        while True:
            margins = evaluate(moves, picks, worth)
            if not (improve(1, margins) or improve(0, margins)):
                return {state: float((1 + margin) / 2) for state, margin in margins.items()}


def odds(start):
    """Each side's chance of winning in random play, and the mean length: huge if it is infinite."""
    with localcontext() as context:
        context.prec = 200
        moves = explore(start, ("random", "random"))
        wins = [evaluate(moves, {}, lambda it, side=side: it.winner == side) for side in (0, 1)]
        lengths = evaluate(moves, {}, lambda _: 0, per_choice=1)
        return [float(it[start]) for it in (*wins, lengths)]

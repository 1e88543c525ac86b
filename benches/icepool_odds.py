"""The chance that a casting succeeds, by icepool, and how long that takes.

Usage: icepool_odds.py DC BONUS:SUCCESSES...
"""

import json
import statistics
import sys
import time

import icepool

WON, LOST = ((), False), ((), True)


def success(dc, skills):
    """A state is the bonuses of the checks left, lowest first, and whether the last check was missed."""
    # Each d20 is reduced to a pass or a miss beforehand, which is the quickest way to put it to icepool.
    passes = {bonus: (icepool.d20 + bonus >= dc).simplify() for bonus, _ in skills}

    def check(left, missed):
        if not left:
            return left, missed
        # The hardest check left, or the easiest after a miss.
        if missed:
            return passes[left[-1]].if_else((left[:-1], False), LOST)
        return passes[left[0]].if_else((left[1:], False), (left, True))

    checks = tuple(sorted(bonus for bonus, successes in skills for _ in range(successes)))
    end = icepool.Die([(checks, False)]).map(check, star=True, time_limit=2 * len(checks))
    return float(end.probability(WON))


def main():
    dc, skills = int(sys.argv[1]), [tuple(map(int, skill.split(":"))) for skill in sys.argv[2:]]
    times = []
    for _ in range(31):
        start = time.perf_counter()
        chance = success(dc, skills)
        times.append(time.perf_counter() - start)
    print(json.dumps({"version": icepool.__version__, "success": chance, "seconds": statistics.median(times)}))


if __name__ == "__main__":
    main()

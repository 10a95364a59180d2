"""What the benchmarks share: taking turns at being timed, and holding a ratio to its target."""

import subprocess
import time


def fastest(jobs, turns):
    """Each job's best time. They take turns, since a busy machine can only slow a run down."""
    times = {name: [] for name in jobs}
    for _ in range(turns):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: min(each) for name, each in times.items()}


def process(*command, env=None):
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=env)


def holds(what, ratio, least=0.0, most=float("inf")):
    met = least <= ratio <= most
    target = " and ".join([f"at least {least}"] * bool(least) + [f"at most {most}"] * (most < 1e9))
    print(f"{'ok    ' if met else 'MISSED'} {what}: {ratio:.2f} ({target})")
    return met

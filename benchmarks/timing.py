"""What the benchmarks share: taking turns at being timed, and holding a ratio to its target."""

import pickle
import subprocess
import sys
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


def in_new_processes(jobs, turns):
    """Each job's best time and its result. A job does its imports, and returns what to time.

    The script is run again for each, and then ends here.
    """
    if sys.argv[1:]:
        run = jobs[sys.argv[1]]()
        start = time.perf_counter()
        found = run()
        pickle.dump((time.perf_counter() - start, found), sys.stdout.buffer)
        sys.exit()
    runs = {name: [] for name in jobs}
    for _ in range(turns):
        for name in jobs:
            runs[name].append(
                pickle.loads(subprocess.check_output([sys.executable, sys.argv[0], name]))
            )
    times = {name: min(seconds for seconds, _ in each) for name, each in runs.items()}
    return times, {name: each[0][1] for name, each in runs.items()}


def process(*command, env=None):
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=env)


def holds(what, ratio, least=0.0, most=float("inf")):
    met = least <= ratio <= most
    target = " and ".join([f"at least {least}"] * bool(least) + [f"at most {most}"] * (most < 1e9))
    print(f"{'ok    ' if met else 'MISSED'} {what}: {ratio:.2f} ({target})")
    return met

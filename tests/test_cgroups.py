"""Limits are read from the process's own control group, and from every group above it."""

import pytest

from gamesolve import cgroups, cores
from gamesolve.graph import limits

V2 = "30 25 0:26 {root} {top}/all\\040in\\040one rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
V1 = (
    "37 36 0:33 {root} {top}/cpu rw,relatime - cgroup cgroup rw,cpu,cpuacct\n"
    "38 36 0:35 {root} {top}/cpuset rw,relatime - cgroup cgroup rw,cpuset\n"
    "40 36 0:36 {root} {top}/memory rw,relatime - cgroup cgroup rw,memory\n"
)
BATCH_JOB = {
    "all in one/jobs/memory.max": "max",
    "all in one/jobs/cpu.max": "50000 100000",
    "all in one/jobs/7/memory.max": "4000",
    "all in one/jobs/7/step/memory.max": "9000",
    "all in one/jobs/7/step/cpu.max": "max 100000",
    "all in one/jobs/8/memory.max": "1",
}


@pytest.fixture
def machine(tmp_path, monkeypatch):
    def describe(mounts, root, groups, files):
        listing = mounts.format(root=root, top=tmp_path)
        for name, text in (files | {"self/mountinfo": listing, "self/cgroup": groups}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    monkeypatch.setattr(cgroups, "_THIS_PROCESS", tmp_path / "self")
    return describe


@pytest.mark.parametrize(
    ("mounts", "root", "groups", "files", "expected"),
    [
        (V2, "/", "0::/jobs/7/step", BATCH_JOB, (4000, 1)),
        (V2, "/", "0::/", {"all in one/memory.max": 500, "all in one/cpu.max": "250000 100000"}, (500, 3)),
        (V2, "/", "0::/../outside", {"all in one/memory.high": 500, "outside/memory.max": 1}, (500, None)),
        (V2, "/", "0::/free", {"all in one/free/memory.max": "max"}, (None, None)),
        (
            V1,
            "/",
            "4:memory:/a/b\n3:cpuset:/\n1:cpu,cpuacct:/c",
            {
                "memory/a/memory.limit_in_bytes": 700,
                "memory/a/b/memory.limit_in_bytes": 2**63 - 4096,
                "cpu/cpu.cfs_quota_us": -1,
                "cpu/cpu.cfs_period_us": 100_000,
                "cpu/c/cpu.cfs_quota_us": 200_000,
                "cpu/c/cpu.cfs_period_us": 100_000,
            },
            (700, 2),
        ),
        (V1, "/docker/f00", "4:memory:/docker/f00/a", {"memory/a/memory.limit_in_bytes": 600}, (600, None)),
    ],
)
def test_the_tightest_limit_counts(machine, mounts, root, groups, files, expected):
    machine(mounts, root, groups, files)
    assert (cgroups.memory_limit(), cgroups.core_limit()) == expected


def test_a_system_without_them_has_no_limit(machine):
    assert (cgroups.memory_limit(), cgroups.core_limit()) == (None, None)


def test_memory_and_threads_follow_them(machine, monkeypatch):
    machine(V2, "/", "0::/jobs/7/step", BATCH_JOB)
    monkeypatch.setattr(cores, "_core_limit", cgroups.core_limit)
    assert (limits.machine_memory.__wrapped__(), cores.thread_count(None), cores.thread_count(3)) == (
        4000,
        1,
        3,
    )

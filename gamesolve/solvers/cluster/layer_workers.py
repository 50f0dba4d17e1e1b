"""A cluster as the workers of a layered solve."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.solvers.cluster.connection import Cluster, Result, connect, shareable


@frozen
class ClusterWorkers:
    """A cluster, and the job that each of its tasks is given."""

    cluster: Cluster
    job: object
    packed_job: bytes
    count: int

    def run(self, task: Callable[..., Result], calls: Sequence[tuple[object, ...]]) -> Iterable[Result]:
        """`task(job, *call)` for each call, in order. A lone call gains nothing by being sent."""
        if len(calls) > 1:
            return self.cluster.run(task, self.packed_job, calls)
        return (task(self.job, *call) for call in calls)


@contextmanager
def cluster_workers(
    job: object, address: str, processes: int | None, folder: str
) -> Iterator[ClusterWorkers]:
    """Workers for a job whose files are in a folder that they must all be able to write in."""
    shared = shareable(job)
    with connect(address, processes) as cluster:
        for worker, sees in cluster.client.run(os.access, folder, os.W_OK, on_error="ignore").items():
            if not sees:
                raise InputError(
                    f"The worker {worker} cannot write in {folder}. Name a folder that every worker sees "
                    "under the same path, with --scratch."
                )
        yield ClusterWorkers(cluster, job, shared, cluster.count)

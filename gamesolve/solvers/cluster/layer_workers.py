"""A cluster as the workers of a layered solve."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from attrs import frozen

from gamesolve.errors import InputError
from gamesolve.solvers.cluster.connection import Cluster, Result, connect, shareable


@frozen
class ClusterWorkers:
    """A cluster, and the packed job that each of its tasks is given."""

    cluster: Cluster
    job: bytes
    count: int

    def run(self, task: Callable[..., Result], calls: Sequence[tuple[object, ...]]) -> Iterable[Result]:
        """`task(job, *call)` for each call, in order."""
        return self.cluster.run(task, self.job, calls)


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
        yield ClusterWorkers(cluster, shared, cluster.count)

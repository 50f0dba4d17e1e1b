"""A Dask client for an address, or for worker processes started here."""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from importlib.metadata import version
from math import inf
from time import perf_counter
from typing import Final, TypeVar, cast

import cloudpickle
from attrs import field, frozen

from gamesolve.cores import thread_count
from gamesolve.crossovers import SECONDS_WORTH_A_DASK_TASK
from gamesolve.errors import InputError, LimitError, missing_extra
from gamesolve.rules.shipping import PYTHON, packed, unpacked
from gamesolve.termination import finally_or_on_terminate

try:
    import distributed
except ImportError as error:
    raise missing_extra("cluster", "--cluster") from error

Result = TypeVar("Result")

PATIENCE_SECONDS: Final = 60
_CONNECT_SECONDS = 10
_MOST_BUNDLES_PER_WORKER = 50
_LOCAL_WORKER_ENVIRONMENT = {
    # A worker keeps no array between calls, so glibc would give the heap back, only to fault it in again.
    "MALLOC_TRIM_THRESHOLD_": str(1 << 28),
    "MALLOC_MMAP_THRESHOLD_": str(1 << 25),
    # The workers fill the cores already.
    "OPENBLAS_NUM_THREADS": "1",
    # There is no dashboard to show it.
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
}


@frozen
class Cluster:
    """Workers that run functions of gamesolve's on a game that they are sent."""

    client: distributed.Client
    _seconds_per_call: dict[Callable[..., object], float] = field(factory=dict, init=False)

    @property
    def count(self) -> int:
        """How many tasks can run at once."""
        return max(1, sum(self.client.nthreads().values()))

    def run(
        self, task: Callable[..., Result], shared: bytes, calls: Sequence[tuple[object, ...]]
    ) -> Iterator[Result]:
        """`task(unpacked(shared), *call)` for each call. Dask runs again whatever a lost worker had."""
        count = self._bundle_count(task, len(calls))
        bundles = [calls[len(calls) * n // count : len(calls) * (n + 1) // count] for n in range(count)]
        # As bytes, since Dask would search the calls for keys of its own, and pickle them at every stop.
        messages = [cloudpickle.dumps((task, bundle)) for bundle in bundles]
        futures = self.client.map(_run_bundle, messages, [shared] * count, pure=False)
        try:
            for bundle, future in zip(bundles, futures, strict=True):
                seconds, results = self._result(future)
                self._seconds_per_call[task] = seconds / len(bundle)
                yield from cast("list[Result]", pickle.loads(results))
        finally:
            del futures

    def _bundle_count(self, task: Callable[..., object], calls: int) -> int:
        """One for each worker, or more if the calls are slow, so that little is waited for or lost."""
        workers, seconds = self.count, calls * self._seconds_per_call.get(task, inf) if calls else 0
        each = min(seconds / (workers * SECONDS_WORTH_A_DASK_TASK), _MOST_BUNDLES_PER_WORKER)
        return min(calls, workers * max(1, int(each)))

    def _result(self, future: "distributed.Future[Result]") -> Result:
        while True:
            try:
                return future.result(timeout=PATIENCE_SECONDS)
            except TimeoutError:
                if future.status == "error":  # the task's own
                    raise future.exception() from None
                self.await_workers(1)
            except distributed.KilledWorker as error:
                raise LimitError(
                    "One task outlasted several workers, which may be short of memory. See their logs."
                ) from error
            except distributed.client.FutureCancelledError as error:
                raise InputError("The Dask scheduler was lost. Run the command again.") from error

    def await_workers(self, count: int) -> None:
        """Wait until so many workers have joined, or raise a `LimitError`."""
        try:
            self.client.wait_for_workers(count, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            raise LimitError(
                f"The cluster had no worker for {PATIENCE_SECONDS} seconds. Start some with `dask worker`."
            ) from None


def _run_bundle(message: bytes, shared: bytes) -> tuple[float, bytes]:
    job, (task, calls) = _unpacked(shared), pickle.loads(message)
    began = perf_counter()
    results = [task(job, *call) for call in calls]
    return perf_counter() - began, cloudpickle.dumps(results)


_unpacked = lru_cache(maxsize=2)(unpacked)


def shareable(value: object) -> bytes:
    """A value as the `shared` of `Cluster.run`."""
    try:
        return packed(value)
    except Exception as error:
        raise InputError(
            f"The game cannot be sent to the workers, as it does not pickle: {error}."
        ) from error


@contextmanager
def connect(address: str, processes: int | None) -> Iterator[Cluster]:
    """`local` starts a scheduler on the loopback interface, and `processes` workers."""
    with ExitStack() as stack:
        stack.enter_context(_quiet_logs())
        count = thread_count(processes) if address == "local" else 1
        target = _start_local(stack, count) if address == "local" else address
        try:
            client = stack.enter_context(
                distributed.Client(target, timeout=_CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError) as error:
            raise InputError(
                f"No Dask scheduler answers at {address} ({error}). Give its address, such as "
                "tcp://HOST:8786, or `local`."
            ) from error
        cluster = Cluster(client)
        cluster.await_workers(count)
        _check_versions(client)
        yield cluster


def _start_local(stack: ExitStack, count: int) -> str:
    # Dask's own workers would import the user's script again, and so run it again.
    scheduler = distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    address = str(stack.enter_context(scheduler).scheduler_address)
    command = [sys.executable, "-P", "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
    command += [
        "--nthreads=1",
        "--no-nanny",
        "--no-dashboard",
        "--memory-limit=0",
        f"--death-timeout={PATIENCE_SECONDS}",
    ]
    for _ in range(count):
        worker = subprocess.Popen(
            command,
            env=_LOCAL_WORKER_ENVIRONMENT | os.environ,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        stack.callback(worker.wait)
        stack.enter_context(finally_or_on_terminate(worker.kill))
    return address


def _check_versions(client: distributed.Client) -> None:
    """Python is compared first, by Dask's own report, which sends no code."""
    reports = cast("distributed.client.VersionsDict", client.get_versions())
    machines = {f"worker {address}": report for address, report in reports["workers"].items()}
    for machine, report in {"scheduler": reports["scheduler"], **machines}.items():
        theirs = ".".join(report.get("host", {}).get("python", PYTHON).split(".")[:2])
        if theirs != PYTHON:
            raise InputError(
                f"The {machine} runs Python {theirs}, but this is Python {PYTHON}, and a game's code runs "
                "only on the version that it came from. Run the same version everywhere."
            )
    ours = version("gamesolve")
    for worker, installed in client.run(version, "gamesolve", on_error="return").items():
        if installed != ours and not isinstance(installed, OSError):
            raise InputError(
                f"The worker {worker} needs gamesolve {ours}, but reports: {installed}. Install it there."
            )
    # The scheduler reads every task, and so imports the modules that they name.
    try:
        installed = client.run_on_scheduler(version, "gamesolve")
    except ImportError as error:
        installed = error
    if installed != ours:
        raise InputError(f"The scheduler needs gamesolve {ours}, but reports: {installed}. Install it there.")


@contextmanager
def _quiet_logs() -> Iterator[None]:
    logger = logging.getLogger("distributed")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)

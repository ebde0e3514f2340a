"""The batch function on Ray Data: on a cluster, or on a local Ray that lives as long as the job."""

import logging
import os
import pickle
import secrets
import socket
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from numfacts.errors import NumfactsError, UsageError, needs_extra
from numfacts.runner.batches import Batch, read_items
from numfacts.runner.pool import Pool

if TYPE_CHECKING:
    from numfacts.runner.extractor import Extractor

# A dataset's input must exist before it runs, so a corpus goes through as a series of datasets.
_CHARACTERS_A_CPU = 4_000_000
_MOST_CPUS = 128  # For the size of a dataset, which this process holds in memory.
_BATCHES_A_TASK = 4
_QUIET = {"logging_level": logging.ERROR, "log_to_driver": False}
_NO_REPORTS = {"RAY_USAGE_STATS_ENABLED": "0"}
# Whatever its name says, it is this that makes Ray take 127.0.0.1 for its address, and not look for a route out.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def run_on_ray(
    load: Callable[[], "Extractor"], batches: Iterable[Batch], workers: int | None, address: str | None
) -> Generator[Batch, None, None]:
    """Yield each batch, done. `workers` limits the CPUs used. With no `address`, it is the size of the local Ray."""
    extractor = pickle.dumps(load())  # Loaded here first, so that a wrong name is refused before Ray starts.
    with _connected(address) if address else local_ray(workers) as ray:
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        remaining = map(read_items, batches) if address else iter(batches)  # A cluster may not see our files.
        cpus = min(workers or ray.cluster_resources().get("CPU", _MOST_CPUS), _MOST_CPUS)
        while window := _take(remaining, _CHARACTERS_A_CPU * cpus):
            yield from _run_window(ray, extractor, window, workers)


def _take(batches: Iterator[Batch], characters: float) -> list[Batch]:
    window = []
    for batch in batches:
        window.append(batch)
        if (characters := characters - batch.size) <= 0:
            break
    return window


def _run_window(ray: Any, extractor: bytes, window: list[Batch], workers: int | None) -> Iterator[Batch]:
    rows = [{"batch": pickle.dumps(batch)} for batch in window]
    dataset = ray.data.from_items(rows, override_num_blocks=-(-len(rows) // _BATCHES_A_TASK))
    # Tasks, not actors: Ray keeps their processes, and so the model, from one dataset to the next.
    dataset = dataset.map(partial(_work, extractor), compute=ray.data.TaskPoolStrategy(size=workers), num_cpus=1)
    try:
        for block in dataset.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
            for pickled in block["batch"].to_pylist():
                if isinstance(done := pickle.loads(pickled), NumfactsError):
                    raise done
                yield done
    except ray.exceptions.RayError as error:
        cause = str(error).strip().rpartition("\n")[2]
        raise NumfactsError(f"Ray failed ({type(error).__name__}: {cause})") from error


def _work(extractor: bytes, row: dict[str, bytes]) -> dict[str, bytes]:
    try:
        return {"batch": pickle.dumps(_pool_of_one(extractor).work(pickle.loads(row["batch"])))}
    except NumfactsError as error:
        return {"batch": pickle.dumps(error)}  # Ray would bury its message in a traceback.


@lru_cache(maxsize=1)
def _pool_of_one(extractor: bytes) -> Pool:
    """Ray tries again for ever when a task's process dies. A document that kills this child is named and skipped."""
    return Pool(partial(pickle.loads, extractor), 1)


@contextmanager
def local_ray(cpus: int | None) -> Iterator[Any]:
    """Start a Ray that listens on loopback only, admits no other user, and calls nobody."""
    token = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": os.environ.get("RAY_AUTH_TOKEN") or secrets.token_hex()}
    with _ray(_LOOPBACK | token | {"RAY_worker_niceness": "0"}) as ray:
        # Even with the dashboard and usage reports off, Ray starts the dashboard's process, which asks the clouds'
        # metadata addresses where it is running. No option stops that, and nothing here needs that process.
        with patch("ray._private.node.Node.start_api_server"), _starting("can't start Ray"):
            no_accelerators = {"num_gpus": 0, "resources": {"TPU": 0}}  # A TPU would send it to one of them too.
            ray.init("local", num_cpus=cpus, include_dashboard=False, **no_accelerators, **_QUIET)
        yield ray


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    host = None
    if address != "auto":
        host, _, port = address.rpartition(":")
        if "/" in host or not host or not port.isdigit():
            raise UsageError(f"--ray-address takes the head node's HOST:PORT, or auto, not {address!r}")
        with _starting(f"no Ray at {address}"):  # Ray itself would keep trying for many minutes.
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
    with _ray(_LOOPBACK if host in ("localhost", "127.0.0.1", "[::1]") else {}) as ray:
        with _starting(f"can't join the Ray at {address}"):
            ray.init(address, **_QUIET)
        yield ray


@contextmanager
def _starting(failure: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Ray raises Exception itself.
        raise UsageError(f"{failure}: {error}") from error


@contextmanager
def _ray(environment: dict[str, str]) -> Iterator[Any]:
    """Ray reads its environment as it is imported."""
    with patch.dict(os.environ, _NO_REPORTS | environment):
        with needs_extra("ray", "--ray"):
            import ray
            import ray.data

        try:
            yield ray
        finally:
            ray.shutdown()

"""Batches over the cores of one machine: in order, in bounded memory, and past a worker's death."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from queue import LifoQueue
from typing import TYPE_CHECKING

from numfacts.methods.protocol import Passage
from numfacts.records import Document, Fact
from numfacts.runner.batches import FAILED, Batch, name_of, work
from numfacts.runner.worker import TRIES, A, R, Worker, WorkerDied

if TYPE_CHECKING:
    from numfacts.runner.extractor import Extractor

LARGE = 500_000  # Characters, or bytes: with this much to read, workers pay for their start.
PATIENCE = 0.5  # Seconds of work after which a job of unknown size proves not to be small.
_BATCHES_AHEAD = 16  # For each worker, so that one long article at the head of the line idles no other worker.
_CHARACTERS_AHEAD = 2_000_000
_SENTENCES_A_SLICE = 200


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # A container sees all its host's cores, whatever its quota.
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, -(-quota // period))
    return cores


def run_locally(
    load: Callable[[], "Extractor"], batches: Iterable[Batch], workers: int, *, size: int = 0, isolate: bool = False
) -> Generator[Batch, None, None]:
    """Yield each batch, done. `size` is the job's, if known. With `isolate`, none is done in this process."""
    with closing(Pool(load, workers)) as pool:
        remaining = iter(batches)
        # A document that is much of the whole job is shared out by sentences.
        long = max(LARGE, size // (2 * workers)) if workers > 1 else float("inf")
        if isolate or (workers > 1 and size >= LARGE):
            pool.start(1 if size < LARGE else workers)[0].result()
        else:
            remaining = yield from pool.begin_alone(remaining, long)
        yield from pool.map(remaining, long)


class Pool:
    """Threads take calls from a queue, and each waits on a worker process."""

    def __init__(self, load: Callable[[], "Extractor"], size: int) -> None:
        self._load, self._size = load, size
        self._threads = ThreadPoolExecutor(size)
        self._workers = [Worker(load) for _ in range(size)]
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    @cached_property
    def _extractor(self) -> "Extractor":
        return self._load()

    def start(self, count: int) -> list[Future[Batch]]:
        return [self._threads.submit(self._insist, work, Batch()) for _ in range(count)]

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown()
        for worker in self._workers:
            worker.reap()

    def begin_alone(self, batches: Iterator[Batch], long: float) -> Generator[Batch, None, Iterator[Batch]]:
        """Work in this process until the job proves long enough for workers, and one is ready. Return the rest."""
        extractor, busy = self._extractor, 0.0
        starting: list[Future[Batch]] = []
        for number, batch in enumerate(batches):
            if _has_long_document(batch, long) or any(start.done() for start in starting):
                return chain([batch], batches)
            if busy >= PATIENCE and self._size > 1 and not starting:
                starting = self.start(self._size)
            started = time.perf_counter()
            done = work(extractor, batch)
            busy += (time.perf_counter() - started) * (number > 0)  # The first batch pays for what loads lazily.
            yield done
        return batches

    def map(self, batches: Iterator[Batch], long: float) -> Iterator[Batch]:
        ahead: deque[tuple[Future[Batch], int]] = deque()
        for batch in batches:
            if _has_long_document(batch, long) and _reads_by_sentence(self._extractor):
                while ahead:
                    yield ahead.popleft()[0].result()
                yield work(self._extractor.afresh(_SharedOut(self)), batch)
                continue
            ahead.append((self._threads.submit(self.work, batch), batch.size))
            while ahead and (batch.urgent or ahead[0][0].done() or self._is_full([size for _, size in ahead])):
                yield ahead.popleft()[0].result()
        while ahead:
            yield ahead.popleft()[0].result()

    def map_all(self, function: Callable[["Extractor", A], R], arguments: Iterable[A]) -> Iterator[R]:
        return self._threads.map(lambda argument: self._insist(function, argument), arguments)

    def _is_full(self, sizes: list[int]) -> bool:
        if len(sizes) >= _BATCHES_AHEAD * self._size:
            return True
        return len(sizes) >= 2 * self._size and sum(sizes) >= _CHARACTERS_AHEAD * self._size

    def work(self, batch: Batch) -> Batch:
        """After a death, items go one by one: only one that kills a worker again and again is to blame."""
        with suppress(WorkerDied):
            return self._call(work, batch)
        done = batch.emptied()
        for item in batch.items:
            try:
                done.absorb(self._insist(work, Batch(items=[item])))
            except WorkerDied as death:
                done.skip(FAILED, f"{name_of(item)}: {death}")
        return done

    def _insist(self, function: Callable[["Extractor", A], R], argument: A) -> R:
        for _ in range(TRIES):
            try:
                return self._call(function, argument)
            except WorkerDied as death:
                cause = str(death)
        raise WorkerDied(f"{TRIES} workers in a row died on it ({cause})")

    def _call(self, function: Callable[["Extractor", A], R], argument: A) -> R:
        worker = self._idle.get()
        try:
            return worker.call(function, argument)
        finally:
            self._idle.put(worker)


def _has_long_document(batch: Batch, long: float) -> bool:
    return any(isinstance(item, Document) and len(item.text) >= long for item in batch.items)


def _reads_by_sentence(extractor: "Extractor") -> bool:
    """Whether a sentence's facts owe nothing to its document until they are finished."""
    from numfacts.methods.default.method import DefaultMethod
    from numfacts.methods.quantities import QuantityMethod

    return isinstance(extractor.method, DefaultMethod | QuantityMethod)


class _SharedOut:
    """A method that has the workers read slices of each passage. The facts are finished together, by the caller."""

    min_confidence = 0.0

    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    def extract(self, passages: Sequence[Passage]) -> Iterator[list[Fact]]:
        for _, sentences in passages:
            starts = range(0, len(sentences), _SENTENCES_A_SLICE)
            slices = (Passage(Document(text=""), sentences[start : start + _SENTENCES_A_SLICE]) for start in starts)
            yield list(chain.from_iterable(self._pool.map_all(_extract, slices)))


def _extract(extractor: "Extractor", passage: Passage) -> list[Fact]:
    [facts] = extractor.method.extract([passage])
    return facts

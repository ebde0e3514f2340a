"""On a real Ray, which each test starts on loopback."""

import pickle
import socket
from contextlib import suppress
from importlib import import_module
from ipaddress import ip_address
from pathlib import Path

import psutil

from numfacts import Document
from numfacts.readers.run_folder import shards
from numfacts.runner import ray_data
from numfacts.runner.batches import Batch


def is_loopback(host):
    return ip_address(host.removeprefix("::ffff:")).is_loopback


def test_a_local_ray_gives_the_same_rows_stays_on_loopback_and_goes(run, start, corpus):
    Path("page.md").write_text("The *quay* is 80 m long.")
    inputs = ("quantities", corpus(300), "page.md")
    command, seen, hosts = start(*inputs, "--ray", "--workers", "2", "-o", "run/"), {}, set()
    while command.poll() is None:
        with suppress(psutil.Error):
            for process in (command, *command.children(recursive=True)):
                seen[process] = " ".join(process.cmdline())
                hosts |= {end.ip for link in process.net_connections() for end in (link.laddr, link.raddr) if end}
        with suppress(psutil.TimeoutExpired):
            command.wait(0.5)
    status, said = command.finish(seen)
    assert (status, said.splitlines()[-1]) == (0, "numfacts: 301 documents read, 601 facts written to run/")
    assert all(line.startswith("numfacts: ") for line in said.splitlines())
    assert "".join(shard.read_text() for shard in shards(Path("run"))) == run(*inputs)[1]
    assert any("raylet" in line for line in seen.values())
    assert not any("dashboard.py" in line for line in seen.values())
    assert hosts
    assert all(map(is_loopback, hosts)), hosts


def test_a_cluster_is_joined_and_left_running(run, start, corpus, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    Path("page.md").write_text("The *quay* is 80 m long.")
    inputs = ("extract", corpus(8), "page.md", "--min-confidence", "0")
    with ray_data.local_ray(1) as ray:
        address = ray.get_runtime_context().gcs_address
        assert start(*inputs, "--ray-address", address, "-o", "out.jsonl").finish()[0] == 0
        assert Path("out.jsonl").read_text() == run(*inputs)[1] != ""

        extractor = pickle.dumps(import_module("faulty").load())
        window = [Batch(items=[Document(text="ALWAYS", id="fatal"), Document(text="It is 5 km long.")])]
        [done] = ray_data._run_window(ray, extractor, window, 1)
        assert [row["value"] for row in done.records()] == [5]
        assert done.problems[0].startswith("fatal: ")


def test_an_address_with_no_ray_is_refused(run):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, and not listening.
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        status, _, err = run("quantities", "--text", "5 km", "--ray-address", address)
    assert status == 2
    assert f"no Ray at {address}" in err

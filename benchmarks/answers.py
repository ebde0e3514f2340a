"""`table`, `enrich` and `search`: their speed on a million facts, and their verdicts on real corpora.

python benchmarks/answers.py speed FOLDER [--facts N]
python benchmarks/answers.py wikipedia FOLDER DATA [--shards 03]
python benchmarks/answers.py imf FOLDER DATA [--reports N]

What is made or extracted is kept in FOLDER, and used again.
"""

import argparse
import json
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import duckdb
from costs import NUMFACTS, measure

import numfacts
from numfacts.grammar import find_quantities, matches, parse_unit
from numfacts.readers import read_rows
from numfacts.text import split_sentences

RELATIONS = ("population", "area", "elevation")

# Twenty facts for each town: four relations in four years, and a fifth of them said again, roundly or wrongly.
SYNTHETIC = """
WITH drawn AS (
    SELECT i, 'Town ' || i // 20 AS entity, i % 4 + 1 AS kind, 2000 + i % 20 // 4 % 4 AS year, i % 20 >= 16 AS again,
        1000 + hash(i // 20, i % 4, year) % 90000 AS truth,
        (CASE WHEN NOT again THEN truth WHEN i % 3 = 0 THEN truth * 2 ELSE round(truth, -2) END)::DOUBLE AS value,
        ['population', 'area', 'elevation', 'revenue'][kind] AS relation,
        [NULL, 'kilometer ** 2', 'foot', 'USD'][kind] AS unit,
        format('{:,}', value::BIGINT) || ['', ' km2', ' ft', ' dollars'][kind] AS quantity
    FROM range($n) AS numbers(i)
)
SELECT entity, relation AS attribute, value, unit, year::VARCHAR AS date, relation, truth,
    (500 + hash(i) % 500) / 1000 AS confidence, 'report-' || i // 7 AS document, quantity, i % 7 * 200 AS start,
    format('According to the survey {}, which was published in the spring, {} had a {} of {} in {}.',
        md5(i::VARCHAR), entity, relation, quantity, year) AS sentence
FROM drawn ORDER BY hash(i)
"""


def _make_up(n_facts: int, facts: Path, kb: Path) -> None:
    drawn = duckdb.sql(SYNTHETIC, params={"n": n_facts})
    drawn.write_parquet(str(facts))
    known = "DISTINCT entity AS subject, relation, truth AS value, unit, date AS year"
    duckdb.read_parquet(str(facts)).query("f", f"SELECT {known} FROM f WHERE date = '2000'").write_parquet(str(kb))


def speed(folder: Path, n_facts: int) -> None:
    facts, kb = folder / f"synthetic-{n_facts}.parquet", folder / f"synthetic-kb-{n_facts}.parquet"
    if not facts.exists():
        # In another process, since a command's peak memory starts from that of the process that runs it.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(_make_up, n_facts, facts, kb).result()
    commands = {
        "search, a comparison": ["search", facts, "area > 35000 square miles"],
        "search, words": ["search", facts, "Town 17 population"],
        "table": ["table", facts, "-o", folder / "table.parquet"],
        "enrich": ["enrich", facts, "--kb", kb, "-o", folder / "claims.parquet"],
    }
    for name, arguments in commands.items():
        cost = measure(*NUMFACTS, *arguments)
        print(f"{name}: {cost.seconds:.1f} s, {cost.cpu_seconds:.1f} CPU s, {cost.megabytes:.0f} MB", flush=True)


def wikipedia(folder: Path, data: Path, shards: list[str]) -> None:
    """A value is stated if any quantity of the article equals it, or nearly does, whatever that quantity is about."""
    corpus = data / "corpora/wikipedia_paired"
    documents = {d["title"]: d for shard in shards for d in _records(corpus / f"documents-{shard}.jsonl.gz")}
    infobox = [row for row in _records(corpus / "kb_quantities.jsonl.gz") if row["relation"] in RELATIONS]
    infobox = [row for row in infobox if row["subject"] in documents]
    documents = {row["subject"]: documents[row["subject"]] for row in infobox}
    quantities = {
        title: [quantity for sentence in split_sentences(d["text"]) for quantity in find_quantities(sentence.text)]
        for title, d in documents.items()
    }
    stated = {
        name: {
            (row["subject"], row["relation"], row["value"])
            for row in infobox
            for unit in [parse_unit(row["unit"] or "")]
            if any(matches(q.value, q.unit, row["value"], unit, within=within) for q in quantities[row["subject"]])
        }
        for name, within in (("exactly", 0), ("within 0.1%", 0.001))
    }
    stating = [documents[title] for title in sorted({title for title, _, _ in stated["within 0.1%"]})]
    facts = _extract(stating, "places", folder / f"wikipedia-{'-'.join(shards)}.parquet")
    for factor in 1, 3:
        kb = folder / f"infobox-times-{factor}.jsonl"
        kb.write_text("".join(json.dumps(row | {"value": row["value"] * factor}) + "\n" for row in infobox))
        claims = [claim for claim in numfacts.enrich(facts, kb) if claim["verdict"] == "confirmed"]
        confirmed = {(claim["subject"], claim["relation"], claim["kb_value"]) for claim in claims}
        print(f"KB × {factor}: {len(confirmed)} values confirmed in all")
        for how, values in stated.items():
            found = Counter(name for subject, name, value in values if (subject, name, value * factor) in confirmed)
            totals = Counter(name for _, name, _ in values)
            parts = ", ".join(f"{name} {found[name]}/{totals[name]}" for name in RELATIONS)
            print(f"  stated {how}: {found.total()}/{len(values)} = {found.total() / len(values):.1%} ({parts})")
        if factor == 1:
            (folder / "unconfirmed.json").write_text(json.dumps(sorted(stated["exactly"] - confirmed)))


def imf(folder: Path, data: Path, n_reports: int) -> None:
    reports = _records(data / "corpora/imf_article_iv/documents.jsonl.gz")
    sample = random.Random(0).sample(reports, min(n_reports, len(reports)))
    documents = [report | {"subject": report["country"], "date": str(report["year"])} for report in sample]
    facts = _extract(documents, "countries", folder / f"imf-{len(sample)}.parquet")
    table = numfacts.table(facts, relations=["inflation", "gdp_growth"])
    table.save(folder / "imf-table.html")
    verdicts = numfacts.enrich(facts, data / "corpora/worldbank/kb_quantities.jsonl.gz")
    verdicts.save(folder / "imf-verdicts.html")
    verdicts.save(folder / "imf-verdicts.jsonl")
    print(f"{len(table)} rows of country and period", *table.notes, *verdicts.summary[:3], sep="\n")


def _records(path: Path) -> list[dict[str, Any]]:
    return [row.values for row in read_rows(path)]


def _extract(documents: list[dict[str, Any]], schema: str, path: Path) -> Path:
    if not path.exists():
        numfacts.Facts(fact for facts in numfacts.load(schema=schema).pipe(documents) for fact in facts).save(path)
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["speed", "wikipedia", "imf"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--facts", type=int, default=1_000_000)
    parser.add_argument("--shards", nargs="+", default=["03"])
    parser.add_argument("--reports", type=int, default=1495)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.part == "speed":
        speed(options.folder, options.facts)
    elif options.data is None:
        parser.error("this part needs DATA")
    elif options.part == "wikipedia":
        wikipedia(options.folder, options.data, options.shards)
    else:
        imf(options.folder, options.data, options.reports)

"""RDF in Turtle: a value as schema.org's QuantitativeValue, and a count as an OWL cardinality restriction."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import IO, Any
from urllib.parse import quote

from rdflib import OWL, RDF, RDFS, SDO, XSD, BNode, Graph, Literal, Namespace, URIRef

from numfacts.answers.exports.notation import ITEM, plain_decimal, web_address
from numfacts.answers.measures import Catalogue

SUBJECTS = Namespace("urn:numfacts:subject:")
RELATIONS = Namespace("urn:numfacts:relation:")
TERMS = Namespace("urn:numfacts:term:")
WIKIDATA = Namespace("http://www.wikidata.org/entity/")

_BATCH = 500  # Claims in memory at once. Turtle documents may follow one another.


def write(rows: Sequence[Mapping[str, Any]], catalogue: Catalogue, stream: IO[str]) -> Counter[str]:
    held_back: Counter[str] = Counter()
    # Two cardinalities of one subject can't both hold, so only the latest count is written.
    counts = sorted(
        (row for row in rows if row["is_count"]), key=lambda row: (row["period"] or "now", not row["bound"])
    )
    latest = {(row["subject"], row["subject_id"], row["relation"]): row for row in counts}
    for start in range(0, len(rows), _BATCH):
        graph = Graph()
        for prefix, namespace in ("relation", RELATIONS), ("nf", TERMS), ("wd", WIKIDATA):
            graph.bind(prefix, namespace)
        for row in rows[start : start + _BATCH]:
            subject, relation = _subject(row), RELATIONS[_local_name(row["relation"])]
            if not row["is_count"]:
                node = _value(graph, subject, relation, row)
            elif row["bound"] == "about" or row is not latest[row["subject"], row["subject_id"], row["relation"]]:
                held_back["a count that is vague, or not the latest"] += 1
                continue
            else:
                node = _restriction(graph, subject, relation, row)
            graph.add((subject, RDFS.label, Literal(row["subject"])))
            graph.add((relation, RDF.type, OWL.ObjectProperty))
            graph.add((relation, RDFS.label, Literal(row["relation"])))
            _add_evidence(graph, node, row)
        stream.write(graph.serialize(format="turtle"))
    return held_back


def _subject(row: Mapping[str, Any]) -> URIRef:
    id = row["subject_id"]
    return WIKIDATA[id] if ITEM.fullmatch(id or "") else SUBJECTS[_local_name(id or row["subject"])]


def _local_name(name: str) -> str:
    return quote(re.sub(r"\s", "_", name), safe="", errors="replace")


def _value(graph: Graph, subject: URIRef, relation: URIRef, row: Mapping[str, Any]) -> BNode:
    node = BNode()
    graph.add((subject, relation, node))
    graph.add((node, RDF.type, SDO.QuantitativeValue))
    low, high = _ends(row)
    numbers = {SDO.value: low} if low == high else {SDO.minValue: low, SDO.maxValue: high}
    for name, number in (numbers | {TERMS.tolerance: row["tolerance"]}).items():
        if number is not None:
            graph.add((node, name, Literal(plain_decimal(number), datatype=XSD.decimal)))
    for name, text in (SDO.unitText, row["unit"]), (TERMS.bound, row["bound"]):
        if text:
            graph.add((node, name, Literal(text)))
    return node


def _restriction(graph: Graph, subject: URIRef, relation: URIRef, row: Mapping[str, Any]) -> BNode:
    low, high = _ends(row)
    if row["bound"] == "more than":
        low = math.floor(row["value"]) + 1
    elif row["bound"] == "less than":
        high = max(math.ceil(high or 0) - 1, 0)
    limits = {OWL.cardinality: low} if low == high else {OWL.minCardinality: low, OWL.maxCardinality: high}
    for name, limit in limits.items():
        if limit is not None:  # A restriction has one cardinality, so a range takes two.
            node = BNode()
            graph.add((subject, RDF.type, node))
            graph.add((node, RDF.type, OWL.Restriction))
            graph.add((node, OWL.onProperty, relation))
            graph.add((node, name, Literal(int(limit), datatype=XSD.nonNegativeInteger)))
    return node


def _ends(row: Mapping[str, Any]) -> tuple[float | None, float | None]:
    high = row["value"] if row["value_high"] is None else row["value_high"]
    return (
        None if row["bound"] in ("at most", "less than") else row["value"],
        None if row["bound"] in ("at least", "more than") else high,
    )


def _add_evidence(graph: Graph, node: BNode, row: Mapping[str, Any]) -> None:
    for name, text in (SDO.temporalCoverage, row["period"]), (TERMS.sentence, row["sentence"]):
        if text:
            graph.add((node, name, Literal(text)))
    if (url := web_address(row["url"])) or row["document"]:
        graph.add((node, TERMS.source, URIRef(url) if url else Literal(row["document"])))
    if row["confidence"] is not None:
        graph.add((node, TERMS.confidence, Literal(plain_decimal(row["confidence"]), datatype=XSD.decimal)))

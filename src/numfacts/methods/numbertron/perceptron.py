"""The averaged perceptron over each entity's graph, and the three join potentials."""

import random
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from numfacts.methods.numberrule.pairs import Pair
from numfacts.methods.numbertron.supervision import Node
from numfacts.schemas import Relation

Join = Literal["or", "atleast", "agreeing"]
Flags = NDArray[np.bool_]

AT_LEAST = 0.5


class Graph:
    """An entity's nodes as arrays. Each z node has a run of `weights`: its features under its relation."""

    def __init__(self, nodes: Sequence[Node], weights_of: Callable[[Relation, Pair], list[int]]) -> None:
        z_nodes = [(index, node, pair) for index, node in enumerate(nodes) for pair in node.pairs]
        runs = [weights_of(node.relation, pair) for _, node, pair in z_nodes]
        self.weights = np.concatenate(runs)
        self.z_of_weight = np.repeat(np.arange(len(runs)), [len(run) for run in runs])
        self.n_of_z = np.array([index for index, _, _ in z_nodes])
        self.pair_of_z = np.unique([id(pair) for _, _, pair in z_nodes], return_inverse=True)[1]
        self.labels = np.array([node.label for node in nodes])
        self.values = np.array([node.value for node in nodes], dtype=float)
        self.relations = np.array([node.relation.name for node in nodes])

    def scores(self, theta: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.bincount(self.z_of_weight, theta[self.weights]).astype(np.float64)

    def infer_z(self, theta: NDArray[np.float64]) -> Flags:
        """Each pair expresses its best relation, if that scores above zero."""
        scores = self.scores(theta)
        best = np.zeros(self.pair_of_z.max() + 1)
        np.maximum.at(best, self.pair_of_z, scores)
        return (scores > 0) & (scores >= best[self.pair_of_z])

    def true_z(self, theta: NDArray[np.float64]) -> Flags:
        """Each z takes its number's label. In MultiR, by contrast, the weights choose among a number's sentences."""
        z: Flags = self.labels[self.n_of_z]
        return z

    def infer_n(self, z: Flags, join: Join, delta: float) -> Flags:
        support = np.bincount(self.n_of_z, z) / np.bincount(self.n_of_z)
        n = support > 0 if join == "or" else support >= AT_LEAST
        if join == "agreeing":
            for relation in np.unique(self.relations[n]):
                own = self.relations == relation
                n[own] = agree(self.values[own], n[own], delta)
        return n


def agree(values: NDArray[np.float64], n: Flags, delta: float) -> Flags:
    """The numbers within `delta` of the true number that has the most true ones so near."""
    true = np.sort(values[n])
    margins = delta * np.abs(true)
    n_near = np.searchsorted(true, true + margins, "right") - np.searchsorted(true, true - margins, "left")
    centre = n_near.argmax()
    near: Flags = np.abs(values - true[centre]) <= margins[centre]
    return near


def fit(graphs: Sequence[Graph], n_weights: int, *, join: Join, delta: float, epochs: int) -> NDArray[np.float64]:
    theta, weighted = np.zeros(n_weights), np.zeros(n_weights)
    order, shuffler, step = list(graphs), random.Random(0), 0
    for _ in range(epochs):
        shuffler.shuffle(order)
        for graph in order:
            z = graph.infer_z(theta)
            # One graph holds thousands of numbers, so only those that came out wrong move the weights.
            wrong = (graph.infer_n(z, join, delta) != graph.labels)[graph.n_of_z]
            update = (wrong * (graph.true_z(theta).astype(float) - z))[graph.z_of_weight]
            moved = np.flatnonzero(update)
            np.add.at(theta, graph.weights[moved], update[moved])
            np.add.at(weighted, graph.weights[moved], step * update[moved])
            step += 1
    return theta - weighted / step

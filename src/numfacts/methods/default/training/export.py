"""From PyTorch to a fused int8 ONNX graph."""

import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from numfacts.files import replacing
from numfacts.methods.default.inputs import Inputs
from numfacts.methods.default.method import NETWORK
from numfacts.methods.default.training.network import Network, SingleWindow


def export_onnx(network: Network, folder: Path) -> None:
    with TemporaryDirectory() as scratch, replacing(folder / NETWORK) as partial, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The exporters warn of their own internals, which users can't act on.
        logging.disable(logging.WARNING)
        try:
            _trace(network, Path(scratch, NETWORK))
            _quantise(Path(scratch, NETWORK), partial)
        finally:
            logging.disable(logging.NOTSET)


def _trace(network: Network, path: Path) -> None:
    tokens, words, candidates = ({0: torch.export.Dim.DYNAMIC} for _ in range(3))
    example = (torch.arange(9), torch.arange(9), torch.arange(7), torch.tensor([[1, 1], [2, 3], [5, 6]]))
    program = torch.onnx.export(
        SingleWindow(network).eval(),
        example,
        input_names=Inputs._fields,
        output_names=["pointers", "classes"],
        dynamic_shapes=(tokens, tokens, words, candidates),
        opset_version=23,  # The first with attention as one node.
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    # Each node is annotated with a stack trace, which holds paths of the training machine.
    graph = model.graph
    parts: list[Any] = [model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer]
    for part in parts:
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    onnx.save(model, path)


def _quantise(source: Path, target: Path) -> None:
    quantize_dynamic(
        source,
        target,
        op_types_to_quantize=["MatMul", "Gather"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # Seven-bit weights: with eight, CPUs without VNNI saturate their sums.
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )

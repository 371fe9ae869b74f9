"""Checks `quiddity gpu-server` with NVIDIA's client, and a repository's settings with Triton's own schema.

Usage: GPU_TOKEN=... triton_client.py REPOSITORY HOST:PORT
"""

import os
import sys
from pathlib import Path

import numpy
import onnxruntime
from google.protobuf import text_format
from tritonclient import http
from tritonclient.grpc import model_config_pb2
from tritonclient.utils import InferenceServerException, triton_to_np_dtype

repository, client = Path(sys.argv[1]), http.InferenceServerClient(sys.argv[2])
headers = {"Authorization": f"Bearer {os.environ['GPU_TOKEN']}"}
random = numpy.random.default_rng(0)

# What the models leave open, for a question of four tokens.
SHAPES = {
    "encoder": {"pieces": [2, 5], "cases": [2, 5], "hints": [2, 5], "owners": [2, 5]},
    "properties": {"fragments": [2, 3], "overlapping": [2], "features": [2, 6], "tokens": [2, 4]},
    "tagger": {"fragments": [2, 3]},
}


def sample(role: str, port: dict) -> numpy.ndarray:
    usual = [(5 if port["name"] == "states" else 2) if length < 0 else length for length in port["shape"]]
    shape = SHAPES.get(role, {}).get(port["name"], usual)
    values = numpy.ones(shape) if port["datatype"] == "INT32" else random.normal(size=shape)
    return values.astype(triton_to_np_dtype(port["datatype"]))


def check_config(folder: Path, session: onnxruntime.InferenceSession) -> None:
    """As Triton's ONNX backend does on loading: the batch axis and `dims` must make up the model's shape."""
    config = text_format.Parse((folder / "config.pbtxt").read_text(), model_config_pb2.ModelConfig())
    assert config.name == folder.name
    batch = [-1] if config.max_batch_size else []
    ports = zip([*config.input, *config.output], session.get_inputs() + session.get_outputs(), strict=True)
    for declared, actual in ports:
        shape = [length if isinstance(length, int) else -1 for length in actual.shape]
        assert (declared.name, [*batch, *declared.dims]) == (actual.name, shape), (declared, actual)


def check_inference(name: str, session: onnxruntime.InferenceSession, is_binary: bool) -> None:
    ports = client.get_model_metadata(name, headers=headers)["inputs"]
    feeds = {port["name"]: sample(name.split("-")[1], port) for port in ports}
    inputs = [http.InferInput(each["name"], feeds[each["name"]].shape, each["datatype"]) for each in ports]
    for each in inputs:
        each.set_data_from_numpy(feeds[each.name()], binary_data=is_binary)
    # The client adds to the headers that it is given.
    result = client.infer(name, inputs, model_version="1", headers=dict(headers))
    for port, expected in zip(session.get_outputs(), session.run(None, feeds), strict=True):
        if expected.dtype == numpy.float32:
            numpy.testing.assert_allclose(result.as_numpy(port.name), expected, atol=1e-3, rtol=1e-4)
        else:
            numpy.testing.assert_array_equal(result.as_numpy(port.name), expected)


def refusal(name: str, headers: dict) -> str | None:
    try:
        client.get_model_metadata(name, headers=headers)
    except InferenceServerException as error:
        return error.status()
    return None


assert client.is_server_live() and client.is_server_ready()
assert (refusal("quiddity-bundle", {}), refusal("other", headers)) == ("401", "404")
print(client.get_server_metadata(headers=headers))
for folder in sorted(repository.iterdir()):
    session = onnxruntime.InferenceSession(folder / "1/model.onnx")
    assert client.is_model_ready(folder.name, headers=headers)
    check_config(folder, session)
    for is_binary in (True, False):
        check_inference(folder.name, session, is_binary)
    print(f"{folder.name}: the settings fit, and binary and JSON requests give onnxruntime's results")

"""Serves a Triton model repository through KServe, on loopback. Usage: kserve_server.py REPOSITORY PORT"""

import sys
from pathlib import Path

import kserve
import onnxruntime
import uvicorn
from kserve.model_server import app
from kserve.protocol.rest.server import RESTServer
from kserve.utils.numpy_codec import from_np_dtype


class OnnxModel(kserve.Model):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder.name)
        self.session = onnxruntime.InferenceSession(folder / "1/model.onnx")
        self.ready = True

    def predict(self, payload: kserve.InferRequest, headers: dict | None = None) -> kserve.InferResponse:
        results = self.session.run(None, {each.name: each.as_numpy() for each in payload.inputs})
        outputs = [
            kserve.InferOutput(
                port.name, list(value.shape), from_np_dtype(value.dtype), value.flatten().tolist()
            )
            for port, value in zip(self.session.get_outputs(), results, strict=True)
        ]
        return kserve.InferResponse(payload.id or "", self.name, outputs)


repository, port = Path(sys.argv[1]), int(sys.argv[2])
server = kserve.ModelServer()
for folder in repository.iterdir():
    server.register_model(OnnxModel(folder))
# ModelServer.start() would listen on every interface.
RESTServer(
    "kserve.model_server:app", server.dataplane, server.model_repository_extension, port
).create_application()
uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning")

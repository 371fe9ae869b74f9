"""Learns Quiddity's models from examples that `quiddity train` prepared, and writes them as ONNX."""

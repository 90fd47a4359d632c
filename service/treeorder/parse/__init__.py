"""Text to trees. Only `parser` loads ONNX Runtime."""

"""The cut reader: which kind of sleeve and hem a cut-out has. It is exported inside garment.onnx."""

"""What the exported graphs do to the network's layers before the app gets them. None of it has weights."""

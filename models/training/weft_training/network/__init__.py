"""The single-stage try-on network."""

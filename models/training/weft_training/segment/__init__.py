"""The two segmenters: the person parser and the garment reader."""

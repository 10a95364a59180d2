"""How values are written, wherever they stand."""

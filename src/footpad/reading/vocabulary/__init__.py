"""The words and labels that Footpad knows, wherever they stand."""

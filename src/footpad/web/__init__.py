"""The local web page, and the JSON routes behind it."""

"""The saved cast, and spreadsheets in and out."""

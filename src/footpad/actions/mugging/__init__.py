"""The knock-out blow."""

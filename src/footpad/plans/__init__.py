"""A whole job: several actions in order."""

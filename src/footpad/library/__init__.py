"""The public calls, and the other jobs that the front ends share."""

# These register the actions, and how their results are worded.
from footpad.actions import catalog  # noqa: F401
from footpad.reports import creatures, player_card, rulings, rulings_json  # noqa: F401

"""The night at the table.

    a command --> `commands.Night` checks it --> an event --> `replay.Replay` applies it

Only the events are stored. A correction to an earlier ruling is an event too, and everything after
that ruling is then replayed. Rulings, sleepers, stages and rolls are all found by their ids.
"""

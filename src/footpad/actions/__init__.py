"""What a creature can attempt. Each action builds steps; none prints, reads or rolls."""

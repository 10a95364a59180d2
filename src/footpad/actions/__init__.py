"""The things that a creature can attempt. An action builds steps, and never prints or rolls."""

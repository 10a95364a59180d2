"""From what a user types, pastes or imports to the facts of a creature."""

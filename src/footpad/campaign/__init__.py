"""What the user has saved: the cast, house rules and plans, and backups of them."""

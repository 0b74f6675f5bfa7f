"""Maps of the rules and points that come from a user's program, not from a scenario."""

"""What follows from a scenario: its rules, and their errors."""

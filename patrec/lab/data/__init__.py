"""The samples: simulated, or read from files."""

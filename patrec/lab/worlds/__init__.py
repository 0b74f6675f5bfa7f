"""Where points come from: a simulated problem, or the user's tables."""

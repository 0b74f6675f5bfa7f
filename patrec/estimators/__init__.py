"""The shell that all methods share: options, the registry, steps, checks and scikit-learn."""

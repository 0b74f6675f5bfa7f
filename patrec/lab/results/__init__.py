"""Fitted methods and their errors, computed on demand."""

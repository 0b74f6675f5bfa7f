"""Clustering methods, one in each file."""

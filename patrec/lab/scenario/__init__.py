"""The stored state, its checks and its migrations."""

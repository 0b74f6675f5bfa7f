"""The blocks beside the plot, with the edits that they make."""

"""The scenario: the lab's whole state, as values that check themselves."""

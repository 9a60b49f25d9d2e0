"""What single cells say: numbers, truth values, and the markers of a missing value."""

"""What an event is, which rows are the same, and which of them wins."""

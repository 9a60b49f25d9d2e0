"""Dead letters, alerts, and what a person can launch."""

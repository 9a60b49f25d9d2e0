"""What the data means. No I/O happens here."""

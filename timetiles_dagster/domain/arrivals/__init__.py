"""What comes with a file: deadlines, deliveries and their stamps."""

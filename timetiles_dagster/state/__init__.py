"""Where each file and sheet stands. Nothing outside this package changes that."""

"""The webhook server. It needs only the disk, so it goes on while all else is down."""

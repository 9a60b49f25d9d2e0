"""What people take out: exports, reports and previews."""

"""The assets, checks, jobs, sensors and schedules, by feature."""

"""Assets, checks, jobs, sensors and schedules."""

"""The home folder and timetiles.yaml."""

"""What `timetiles up` serves beside the Dagster UI. Pages link here, and the server routes here."""

REPORT = "/timetiles/datasets/{dataset}/report.html"
REJECTED_ROWS = "/timetiles/files/{key}/rejected-rows.xlsx"
WEEKLY_REVIEW = "/timetiles/reviews/{name}"
HEALTH = "/health"
METRICS = "/metrics"

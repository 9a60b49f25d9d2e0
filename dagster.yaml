# The Dagster instance. `timetiles` writes it to the home folder on each start, with the number of
# concurrent runs from timetiles.yaml, and with SQLite or TIMETILES_DATABASE_URL as its storage.

telemetry:
  enabled: false
nux:
  enabled: false

# Retries and backfills have lanes of their own, so that they take no new file's slot.
# A dataset's files run one by one, and wait in the queue until then.
concurrency:
  runs:
    max_concurrent_runs: -1
    tag_concurrency_limits:
      - { key: timetiles/lane, value: new, limit: 2 }
      - { key: timetiles/lane, value: retry, limit: 1 }
      - { key: timetiles/dataset, value: { applyLimitPerUniqueValue: true }, limit: 1 }
      - { key: dagster/backfill, limit: 1 }
      - { key: timetiles/source, value: { applyLimitPerUniqueValue: true }, limit: 1 }

run_coordinator:
  module: dagster.core.run_coordinator
  class: QueuedRunCoordinator
  config:
    dequeue_interval_seconds: 1

run_launcher:
  module: timetiles_dagster.orchestration.forking
  class: ForkingLauncher

# Attempts are counted in TimeTiles' own tables, and the `pending_files` sensor launches them.
run_retries:
  enabled: false

run_monitoring:
  enabled: true
  poll_interval_seconds: 30

sensors:
  use_threads: true
  num_workers: 4

retention:
  sensor:
    purge_after_days: { skipped: 1, failure: 30, success: 90 }

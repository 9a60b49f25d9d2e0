## The settings of TimeTiles. Every key is optional, and as written this file changes nothing.
## To use an example, remove the "# " before its lines. Then check with: timetiles doctor
##
## ${NAME} reads an environment variable, which is the place for secrets. Lengths of time are
## written as 30s, 15m, 2h or 1d. Relative paths start at this folder.

## Datasets. Without a section here, a file's name decides its dataset, and all else is found.
## To try a setting first: timetiles preview FILE --set date_order=dmy
# datasets:
#   payments:
#     match: ["payments*.csv"]     # the file names that belong here
#     id: [receipt_id]             # by default all values; keep-all keeps identical rows
#     on_existing: update          # what a changed row does: update, skip, version or merge
#     snapshot: all                # remove the events that a file lacks; or only upcoming ones
#     schema: additive             # which changes need no review: flexible, additive, locked, strict
#     timezone: Europe/Berlin      # of times that name none, or from-location
#     date_order: dmy              # 03/04/2024 is 3 April
#     roles: {occurred_at: Datum, title: name, place: [city, country]}
#     transforms:
#       - {type: rename, columns: {Betreff: name}}
#       - {type: filter, column: status, equals: test, action: drop}
#     about: {publisher: City of Example, licence: CC BY 4.0}
#   calendar:
#     combine: [listings, tickets] # one event for each real one; the most trusted first

## Dataset settings for every dataset that does not say otherwise.
# defaults:
#   default_country: Germany
#   pins: {"Town Hall": [52.518, 13.408]}

## Sources, beside the folder uploads/. To fetch one now: timetiles pull NAME
# sources:
#   vendor:
#     type: sftp
#     dataset: payments
#     host: sftp.example.com
#     username: drop
#     key_file: /etc/timetiles/id_ed25519     # or password: ${SFTP_PASSWORD}
#     known_hosts: /etc/timetiles/known_hosts
#     path: /outgoing
#     expect: {cron: "0 2 * * *", grace: 2h}  # an alert if nothing has come by 04:00
#   permits:
#     type: url
#     url: https://api.example.com/permits
#     schedule: "0 * * * *"
#     auth: {type: bearer, token: "${PERMITS_TOKEN}"}
#     params: {since: "{{ watermark - 5m }}"} # or a date, such as "{{ today - 7d }}"
#     watermark: {column: updated_at}         # the greatest value that has landed
#     records: data.items
#     paging: {type: cursor, param: after, path: meta.next}
#   council:
#     type: command                           # its standard output is the file
#     command: [python3, scrapers/council.py]
#   shop:
#     type: webhook                           # POST /hooks/shop
#     dataset: orders
#     secret: ${SHOP_WEBHOOK_SECRET}

## Where alerts go, as Apprise URLs: mail, Slack, Teams, a webhook and more.
## To try them: timetiles doctor --send-test-alert
# alerts:
#   urls: ["${ALERT_URL}"]

## Towns are found offline. Street addresses are sent to the providers that you name here.
# geocoding:
#   providers:
#     - {type: opencage, api_key: "${OPENCAGE_KEY}"}

## The address of a proxy in front of the UI, which otherwise answers to loopback names alone.
# ui:
#   url: https://timetiles.example.org

## These are the defaults.
# timezone: UTC                    # of schedules and deadlines
# nightly: "0 2 * * *"             # when the sources with no schedule are fetched
# concurrent_runs: 2               # new files that are worked on at once
# collector: {host: 127.0.0.1, port: 8787}
# housekeeping: {keep_files: 50000, keep_runs: 90d}

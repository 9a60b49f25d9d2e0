# The three suppliers and their events are made up.
defaults:
  timezone: Europe/Berlin
datasets:
  listings:
    id: id
    snapshot: all
    about: {publisher: Example City Listings, licence: CC0 1.0}
  hall:
    about: {publisher: The Old Boiler House}
  tickets:
    id: id
  calendar:
    combine: [listings, hall, tickets]
    about: {description: What is on in May.}
sources:
  tickets:
    type: url
    url: http://127.0.0.1:${PORT}/shows

"""A made-up ticket shop's API, with two shows on each page. It listens on loopback, at $PORT."""

import json
import os
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

FIELDS = "id", "name", "starts_at", "venue", "city", "country", "price"
SHOWS = [
    (71, "Nordlicht Trio: Spring Tour", "2031-05-02T18:00:00Z", "Old Boiler House", "Berlin", 24),
    (72, "Paper Whale", "2031-05-03T13:00:00Z", "Old Boiler House", "Berlin", 9),
    (73, "Paper Whale", "2031-05-03T17:00:00Z", "Old Boiler House", "Berlin", 14),
    (74, "Glass Harbour", "2031-05-09T17:00:00Z", "Cellar Nine", "Berlin", 18),
    (75, "Nordlicht Trio", "2031-05-16T18:00:00Z", "Pier Stage", "Hamburg", 22),
]
PER_PAGE = 2


class Shop(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        first = int(parse_qs(urlsplit(self.path).query).get("from", ["0"])[0])
        page = SHOWS[first : first + PER_PAGE]
        shows = [dict(zip(FIELDS, (*show, "DE", price), strict=True)) for *show, price in page]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        if first + PER_PAGE < len(SHOWS):
            self.send_header("Link", f'</shows?from={first + PER_PAGE}>; rel="next"')
        self.end_headers()
        self.wfile.write(json.dumps({"shows": shows}).encode())


if __name__ == "__main__":
    HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Shop).serve_forever()

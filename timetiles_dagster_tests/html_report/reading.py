"""A report as its reader meets it."""

import base64
import html
import json
import random
import re
import zlib
from datetime import datetime, timedelta
from itertools import accumulate

from timetiles_dagster.outputs.html_report.page import report_page

HEADER = "title,date,lat,lon\n"


def table(rows):
    return HEADER + "".join(",".join(map(str, row)) + "\n" for row in rows)


def scattered(count):
    """Events in Europe over three years. Some dates are coarse, and some cells are empty."""
    luck = random.Random(8)
    for number in range(count):
        time = datetime(2021, 1, 1) + timedelta(seconds=luck.randrange(3 * 365 * 86400))
        date = time.isoformat()[: luck.choice([19, 19, 19, 19, 10, 7, 4, 0])]
        point = round(luck.uniform(40, 55), luck.choice([0, 3])), round(luck.uniform(-5, 25), 3)
        yield f"Event {number}", date, *(point if number % 10 else ("", ""))


def page_of(home):
    with home.project() as project:
        return report_page(project, "things")


def text_of(page, start, end="</section>"):
    """The words from the element with the id `start` on."""
    markup = page.partition(f'id="{start}"')[2].partition(">")[2].partition(end)[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def inflated(text):
    return zlib.decompress(base64.b64decode(text))


def unpacked(column):
    planes, length = inflated(column["bytes"]), column["length"]
    steps = (int.from_bytes(planes[at::length], "little") for at in range(length))
    return list(accumulate(-(step + 1) // 2 if step % 2 else step // 2 for step in steps))


def embedded(page, name):
    return json.loads(re.search(f'id="{name}" type="application/json">(.*?)</script>', page)[1])


def rows_in(page):
    """The text of the rows that the page holds, if it does."""
    rows = embedded(page, "rows")
    return rows and b"".join(map(inflated, rows["batches"])).decode()


def latitudes_in(page):
    grid = embedded(page, "data")["grid"]
    return [row * grid["placeStep"] / 2e6 for row in unpacked(grid["rows"])]


class Reader:
    def __init__(self, page):
        self.page = page
        self.faults, self.requests = [], []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, home):
        self.address = home.write(page_of(home), "things.html").as_uri()
        self.visit()

    def visit(self, fragment=""):
        """Afresh, as from a link."""
        self.page.goto("about:blank")
        self.page.goto(self.address + fragment)
        assert self.requests.pop() == self.address
        self.text("#matches")

    def reload(self):
        self.page.reload()
        assert self.requests.pop() == self.address

    def text(self, selector):
        self.page.wait_for_selector("#explorer[aria-busy=false]")
        return " ".join(self.page.text_content(selector).split())

    @property
    def matches(self):
        return int(self.text("#matches").replace(",", ""))

    @property
    def titles(self):
        self.text("#list")
        return self.page.locator("#list .title").all_text_contents()

    @property
    def cells(self):
        """Of the rows that are open."""
        names, values = (self.page.locator(f"#list {tag}:visible") for tag in ("dt", "dd"))
        return dict(zip(names.all_text_contents(), values.all_text_contents(), strict=True))

    def search(self, words):
        self.page.fill("#search", words)
        return self.titles

    def point(self, selector, x, y):
        """In the window, for shares of the element's width and height."""
        box = self.page.locator(selector).bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def picture(self, selector):
        self.text(selector)
        return self.page.eval_on_selector(selector, "canvas => canvas.toDataURL()")

    def drag(self, selector, start, end):
        """Between two points, each given as shares of the width and the height."""
        mouse, points = self.page.mouse, [self.point(selector, *at) for at in (start, end)]
        for point, then in zip(points, (mouse.down, mouse.up), strict=True):
            mouse.move(*point)
            then()

    def type_period(self, first, last):
        for field, text in (("#from", first), ("#to", last)):
            self.page.fill(field, text)
            self.page.press(field, "Enter")

    def press(self, selector, *keys):
        for key in keys:
            self.page.press(selector, key)
            self.text(selector)

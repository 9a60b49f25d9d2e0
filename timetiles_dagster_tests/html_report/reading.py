"""A report as its reader meets it."""

import html
import random
import re
from datetime import datetime, timedelta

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


class Reader:
    def __init__(self, page):
        self.page = page
        self.faults, self.requests = [], []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, home):
        path = home.write(page_of(home), "things.html")
        self.page.goto(path.as_uri())
        assert self.requests.pop() == path.as_uri()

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

    def picture(self, selector):
        self.text(selector)
        return self.page.eval_on_selector(selector, "canvas => canvas.toDataURL()")

    def drag(self, selector, start, end):
        """Between two points, each given as shares of the width and the height."""
        box, mouse = self.page.locator(selector).bounding_box(), self.page.mouse
        for (x, y), then in ((start, mouse.down), (end, mouse.up)):
            mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
            then()

    def type_period(self, first, last):
        for field, text in (("#from", first), ("#to", last)):
            self.page.fill(field, text)
            self.page.press(field, "Enter")

    def press(self, selector, *keys):
        for key in keys:
            self.page.press(selector, key)
            self.text(selector)

"""The Dagster UI in a browser, as a person uses it."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from timetiles_dagster_tests.support.servers import wait_until

expect.set_options(timeout=90_000)


class Ui:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, path):
        self.page.goto(self.address + path)

    def open_with_link(self, path, name):
        """Again until it has the link, as an open page does not always follow its asset."""

        def has_it():
            self.open(path)
            with suppress(PlaywrightTimeoutError):
                self.link(name).wait_for(timeout=10_000)
            return self.link(name).count()

        wait_until(has_it)

    def open_partition(self, key):
        self.open(f"/assets/sheet_events?view=partitions&partition={key}")
        expect(self.page.get_by_text("verdict", exact=True)).to_be_visible()

    def entry(self, name):
        return self.page.locator("tr", has=self.page.get_by_text(name, exact=True)).last

    def link(self, name):
        return self.page.get_by_role("link", name=name).first

    def launch(self, link, logged):
        self.link(link).click()
        self.launch_form(logged)

    def launch_form(self, logged):
        """The one in the Launchpad. Then wait for a line of the run's log."""
        expect(self.page.get_by_text("No errors")).to_be_visible()
        self.page.get_by_role("button", name="Launch Run").click()
        self.page.wait_for_url("**/runs/**")
        expect(self.page.get_by_text(logged).first).to_be_visible()

    def download(self, link):
        with self.page.expect_download() as started:
            self.link(link).click()
        path = started.value.path()
        return path.rename(path.with_name(started.value.suggested_filename))

    def wait_for_status(self, asset, icon):
        """The icon in the asset's row of the catalog, which looks again only every minute."""

        def shows_it():
            self.open("/assets")
            row = self.page.locator(
                "[class*=rowGrid]", has=self.page.locator(f"a[href='/assets/{asset}']")
            )
            status = row.locator("[aria-label^=check_], :text('Materializing...')").first
            return status.get_attribute("aria-label") == icon

        wait_until(shows_it)

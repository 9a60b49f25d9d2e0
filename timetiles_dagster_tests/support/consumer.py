"""A program that keeps a copy of a dataset by its change feed."""


class Consumer:
    def __init__(self, home, dataset="things"):
        self.home, self.dataset = home, dataset
        self.copy, self.cursor = {}, None

    def follow(self, most=None):
        """Applies the first `most` changes, and gives what they were."""
        changes = self.home.changes(self.cursor, self.dataset)[:most]
        for change in changes:
            if change["change"] == "upsert":
                self.copy[change["id"]] = change["event"]
            else:
                self.copy.pop(change["id"], None)
            self.cursor = change["cursor"]
        return [(change["change"], change["id"]) for change in changes]

    def is_up_to_date(self):
        return self.copy == {event["id"]: event for event in self.home.events(self.dataset)}

import numpy as np
import pytest


class Files:
    """Writes small tables, all of the same made-up counts unless told otherwise."""

    def __init__(self, folder):
        self.folder = folder

    @staticmethod
    def days(first="2022-01-01", length=39):
        return (np.datetime64(first) + np.arange(length).astype("timedelta64[D]")).tolist()

    @staticmethod
    def counts(length=39):
        return [900 + 137 * (i % 7) + 11 * i for i in range(length)]

    def rows(self, first="2022-01-01", length=39):
        return list(zip(self.days(first, length), self.counts(length), strict=True))

    def lines(self, line="{0},{1}", **options):
        return [line.format(*row) for row in self.rows(**options)]

    def write(self, lines, name="Totals.csv", encoding="utf-8", newline="\n"):
        path = self.folder / name
        path.write_bytes((newline.join(lines) + newline).encode(encoding))
        return path

    def series(self, counts, without=()):
        days = self.days(length=len(counts))
        kept = [i for i in range(len(counts)) if i not in without]
        return self.write(["Date,Views", *(f"{days[i]},{counts[i]}" for i in kept)])


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path)

"""Lesson 00: arrays, shapes, broadcasting and `@`."""

from descentlab_reference.shapes import Matrix, Vector


def in_thousands(counts: Vector) -> Vector:
    """The same counts, in thousands. counts is (days,). Returns (days,)."""
    ### BEGIN SOLUTION
    return counts / 1000
    ### END SOLUTION


def daily_change(series: Vector) -> Vector:
    """How much each day rose from the day before. series is (days,). Returns (days - 1,)."""
    ### BEGIN SOLUTION
    return series[1:] - series[:-1]
    ### END SOLUTION


def typical_week(series: Vector) -> Vector:
    """The mean of each day of the week. series is (weeks * 7,). Returns (7,)."""
    ### BEGIN SOLUTION
    return series.reshape(-1, 7).mean(axis=0)
    ### END SOLUTION


def share_of_week(table: Matrix) -> Matrix:
    """Each day's share of its own week's total. table is (weeks, days), and so is the result."""
    ### BEGIN SOLUTION
    return table / table.sum(axis=1)[:, None]
    ### END SOLUTION


def weighted_totals(table: Matrix, weights: Vector) -> Vector:
    """Each row's weighted sum. table is (weeks, days), weights is (days,). Returns (weeks,)."""
    ### BEGIN SOLUTION
    return table @ weights
    ### END SOLUTION

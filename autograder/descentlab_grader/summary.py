"""What the instructor reads when grading ends: who needs attention, and where to look next."""

from collections import Counter
from collections.abc import Iterator

from descentlab_grader.batch import Summary
from descentlab_grader.classroom import Classroom

MOST_LISTED = 40
_HEADINGS = {
    "failed": "Failed, through no fault of theirs (no score; grade again)",
    "unreadable": "Unreadable (no score)",
    "missing": "Missing",
    "repaired": "Repaired, and graded",
}


def _listed(heading: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield f"\n{heading}:"
        # Names and notes come from students, and must not steer the terminal.
        for line in lines[:MOST_LISTED]:
            yield "  " + "".join(c if c.isprintable() else " " for c in line)
    if len(lines) > MOST_LISTED:
        yield f"  and {len(lines) - MOST_LISTED} more: see the class report"


def describe(summary: Summary, classroom: Classroom) -> str:
    standings = summary.standings
    counts = Counter(each.status for each in standings)
    told = ", ".join(f"{counts[s]} {s}" for s in ("graded", *reversed(_HEADINGS)) if counts[s])  # type: ignore[index]
    lines = [f"{summary.lesson}: {told}."]
    if unchanged := len(standings) - counts["missing"] - len(summary.graded):
        lines += [f"{len(summary.graded)} graded now; {unchanged} unchanged."] * (unchanged > 0)
    for status, heading in _HEADINGS.items():
        chosen = [each for each in standings if each.status == status]
        lines += _listed(heading, [f"{e.student}  {' '.join(e.notes)}".rstrip() for e in chosen])
    moves = [
        f"{student}  {before:g} -> {'no score' if after is None else f'{after:g}'}"
        for student, (before, after) in summary.moved.items()
    ]
    lines += _listed("Scores that changed", moves)
    lines.append("")
    if waiting := sum(each.waiting for each in standings):
        lines.append(
            f"Answers waiting for your mark: {waiting}. Run `jupyter lab` in {classroom.root}"
            " and open Nbgrader > Formgrader."
        )
    lines.append(f"Feedback: {classroom.folder('feedback', '<student>', summary.lesson)}")
    lines.append(f"Class report: {summary.report}")
    return "\n".join(lines)

"""One assignment's rows in nbgrader's gradebook, read and written many at a time.

Statuses and diagnoses are in a table of our own in the same database, so that one transaction
saves them with the scores: whenever grading is killed, the two agree.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sql
from nbgrader import api

Status = Literal["graded", "repaired", "unreadable", "failed", "missing"]
SCORED = ("graded", "repaired")
Key = tuple[str, str]  # a notebook's name and a cell's

RESULTS = sql.Table(
    "descentlab_result",
    sql.MetaData(),
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("student", sql.String(128), primary_key=True),
    sql.Column("status", sql.String(16), nullable=False),
    sql.Column("fingerprint", sql.String(64), nullable=False),
    sql.Column("notes", sql.Text, nullable=False),
    sql.Column("pages", sql.Text, nullable=False),
    sql.Column("earlier_score", sql.Float),
)
_SUBMISSION, _NOTEBOOK = api.SubmittedAssignment.__table__, api.SubmittedNotebook.__table__
_GRADE, _COMMENT = api.Grade.__table__, api.Comment.__table__


@dataclass
class Outcome:
    student: str
    status: Status
    notes: list[str] = field(default_factory=list)
    #: Of all that the result depends on. Empty where the next run should try again.
    fingerprint: str = ""
    timestamp: datetime | None = None
    #: None waits for the instructor.
    scores: dict[Key, float | None] = field(default_factory=dict)
    unanswered: set[Key] = field(default_factory=set)
    #: For each notebook, the answers and diagnoses that its feedback page shows.
    pages: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    earlier_score: float | None = None


def points(grade: Any) -> float:
    """As nbgrader adds them up."""
    given = grade.auto_score if grade.manual_score is None else grade.manual_score
    return 0.0 if given is None else float(given + (grade.extra_credit or 0))


class Ledger:
    def __init__(self, gradebook: Any, lesson: str) -> None:
        self._db, self.lesson = gradebook.db, lesson
        RESULTS.create(gradebook.engine, checkfirst=True)
        assignment = self._db.query(api.Assignment).filter_by(name=lesson).one_or_none()
        self._id = assignment.id if assignment else ""
        notebooks = assignment.notebooks if assignment else []
        self._notebooks = {each.name: each.id for each in notebooks}
        graded = [(n.name, c) for n in notebooks for c in (*n.grade_cells, *n.task_cells)]
        commented = [(n.name, c) for n in notebooks for c in (*n.solution_cells, *n.task_cells)]
        self.max_scores: dict[Key, float] = {(n, c.name): c.max_score for n, c in graded}
        self._cells = {
            _GRADE: {c.id: (n, c.name) for n, c in graded},
            _COMMENT: {c.id: (n, c.name) for n, c in commented},
        }

    def students(self) -> list[str]:
        return list(self._db.scalars(sql.select(api.Student.id)))

    def results(self) -> dict[str, Any]:
        columns = [column for column in RESULTS.c if column.name != "pages"]
        query = sql.select(*columns).where(RESULTS.c.assignment == self.lesson)
        return {row.student: row for row in self._db.execute(query)}

    def pages(self, students: Iterable[str]) -> Iterator[tuple[str, dict[str, list[Any]]]]:
        """One student at a time: a large class's answers need not fit in memory."""
        mine = RESULTS.c.assignment == self.lesson, RESULTS.c.student == sql.bindparam("who")
        query = sql.select(RESULTS.c.pages).where(*mine)
        for student in students:
            if pages := self._db.scalar(query, {"who": student}):
                yield student, json.loads(pages)

    def _mine(self, query: Any, students: Sequence[str] | None) -> Any:
        query = query.where(_SUBMISSION.c.assignment_id == self._id)
        if students is not None:
            query = query.where(_SUBMISSION.c.student_id.in_(students))
        return self._db.execute(query).all()

    def submissions(self, students: Sequence[str] | None = None) -> dict[str, Any]:
        return {row.student_id: row for row in self._mine(sql.select(_SUBMISSION), students)}

    def _rows(self, table: Any) -> dict[str, dict[Key, Any]]:
        query = sql.select(_SUBMISSION.c.student_id, table).select_from(
            table.join(_NOTEBOOK).join(_SUBMISSION)
        )
        found: dict[str, dict[Key, Any]] = defaultdict(dict)
        for row in self._mine(query.where(table.c.cell_id.in_(self._cells[table])), None):
            found[row.student_id][self._cells[table][row.cell_id]] = row
        return found

    def grades(self) -> dict[str, dict[Key, Any]]:
        return self._rows(_GRADE)

    def comments(self) -> dict[str, dict[Key, Any]]:
        return self._rows(_COMMENT)

    def save(self, outcomes: Sequence[Outcome]) -> None:
        """All or nothing. Manual marks, comments, extensions and penalties are left alone."""
        students = [outcome.student for outcome in outcomes]
        mine = RESULTS.c.assignment == self.lesson, RESULTS.c.student.in_(students)
        self._db.execute(RESULTS.delete().where(*mine))
        known = set(
            self._db.scalars(sql.select(api.Student.id).where(api.Student.id.in_(students)))
        )
        self._many(api.Student.__table__.insert(), [{"id": s} for s in students if s not in known])
        rows = [
            {
                key: getattr(each, key)
                for key in ("student", "status", "fingerprint", "earlier_score")
            }
            | {"assignment": self.lesson}
            | {"notes": json.dumps(each.notes), "pages": json.dumps(each.pages)}
            for each in outcomes
        ]
        self._many(RESULTS.insert(), rows)
        submitted = {s: row.id for s, row in self.submissions(students).items()}
        # Work that can no longer be read must not keep the points of an earlier attempt.
        scored = [
            each
            for each in outcomes
            if each.status in SCORED or (each.status == "unreadable" and each.student in submitted)
        ]
        self._save_scores(scored, submitted)
        self._db.commit()

    def _many(self, statement: Any, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._db.execute(statement, rows)

    def _save_scores(self, outcomes: Sequence[Outcome], submitted: dict[str, str]) -> None:
        new = {each.student: api.new_uuid() for each in outcomes if each.student not in submitted}
        submitted = submitted | new
        rows = [{"id": id_, "student_id": s, "assignment_id": self._id} for s, id_ in new.items()]
        self._many(_SUBMISSION.insert(), rows)
        times = [{"at": submitted[o.student], "timestamp": o.timestamp} for o in outcomes]
        self._many(_SUBMISSION.update().where(_SUBMISSION.c.id == sql.bindparam("at")), times)

        query = sql.select(_NOTEBOOK).where(
            _NOTEBOOK.c.notebook_id.in_(self._notebooks.values()),
            _NOTEBOOK.c.assignment_id.in_(submitted.values()),
        )
        held = {(row.assignment_id, row.notebook_id): row.id for row in self._db.execute(query)}
        inserts: dict[Any, list[dict[str, Any]]] = {_NOTEBOOK: [], _GRADE: [], _COMMENT: []}
        updates: dict[Any, list[dict[str, Any]]] = {_GRADE: [], _COMMENT: []}
        for outcome in outcomes:
            for name, notebook in self._notebooks.items():
                owner = submitted[outcome.student]
                is_new = (owner, notebook) not in held
                copy = held.get((owner, notebook)) or api.new_uuid()
                if is_new:
                    row = {"id": copy, "assignment_id": owner, "notebook_id": notebook}
                    inserts[_NOTEBOOK].append(row)
                for table, cells in self._cells.items():
                    for cell in (cell for cell, key in cells.items() if key[0] == name):
                        values = _values(table, outcome, cells[cell])
                        if is_new:
                            inserts[table].append({"cell_id": cell, "notebook_id": copy} | values)
                        else:
                            values.pop("needs_manual_grade", None)
                            updates[table].append({"cell": cell, "copy": copy} | values)
        for table, fresh in inserts.items():
            self._many(table.insert(), fresh)
        for table, changed in updates.items():
            update = table.update().where(
                table.c.cell_id == sql.bindparam("cell"),
                table.c.notebook_id == sql.bindparam("copy"),
            )
            if table is _GRADE:
                # As in nbgrader, a mark given before a regrade is kept, and flagged for a look.
                score = sql.bindparam("score", type_=sql.Float)
                waits = sql.or_(score.is_(None), table.c.manual_score.is_not(None))
                update = update.values(auto_score=score, needs_manual_grade=waits)
                changed = [{"score": row.pop("auto_score")} | row for row in changed]
            self._many(update, changed)


def _values(table: Any, outcome: Outcome, key: Key) -> dict[str, Any]:
    if table is _COMMENT:
        return {"auto_comment": "No response." if key in outcome.unanswered else None}
    score = outcome.scores.get(key)
    return {"auto_score": score, "needs_manual_grade": score is None}

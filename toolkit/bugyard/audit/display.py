"""An audit's results as tables."""

from collections.abc import Sequence

from bugyard.audit.report import TaskReport
from bugyard.tables import Rows, print_table
from bugyard_shared.text import printable


def summary_table(reports: Sequence[TaskReport]) -> Rows:
    return [
        {
            "Task": report.task.task_id,
            "Problems": report.problems,
            "Reference solved": report.references_solved,
            "Rewrites solved": f"{report.rewrites_solved:,} of {report.rewrites:,}",
            "Non-answers": len(report.non_answers),
            "Highest mean": max(tally.mean for tally in report.non_answers.values()),
            "Worst": max(tally.worst for tally in report.non_answers.values()),
            "Repeatable": report.repeatable,
            "Result": "pass" if report.passed else "FAIL",
        }
        for report in reports
    ]


def print_reports(reports: Sequence[TaskReport]) -> None:
    for report in reports:
        rows = [
            {
                "Non-answer": name,
                "Tried": t.tried,
                "Solved": t.solved,
                "Mean": t.mean,
                "Worst": t.worst,
            }
            for name, t in sorted(report.non_answers.items())
        ]
        print_table(rows, f"{report.task.task_id}, version {report.task.version}")
    print_table(summary_table(reports), "Summary")
    for report in reports:
        for offence in report.offences:
            label = "warning" if offence.warning else "FAIL"
            subject = offence.problem_id or report.task.task_id
            print(printable(f"{label}: rule {offence.rule}: {subject}: {offence.message}"))

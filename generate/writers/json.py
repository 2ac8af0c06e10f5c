"""A game and its position as JSON."""

import json

from ..records.data import describe
from ..rules import format_address
from .registry import Job


def write(job: Job) -> str:
    game = job.line.game.continued(job.solution.moves if job.solution else ())
    fields = describe(job.line._replace(game=game), job.saved_study())
    if job.solution:
        fields["solutions"] = list(map(format_address, job.solution.first_moves))
    return json.dumps(fields, indent=2) + "\n"

"""A game and its position as JSON."""

import json

from ..records.data import describe
from .registry import Job


def write(job: Job) -> str:
    return json.dumps(describe(job.game), indent=2) + "\n"

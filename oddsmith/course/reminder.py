"""When to ask for a saved copy. Safari erases a site's storage after a week without a visit."""

from collections.abc import Iterable
from datetime import datetime, timedelta

LONGEST_UNSAVED = timedelta(days=2)
MOST_UNSAVED = 30


def is_copy_due(changed: Iterable[str], last_saved: str, now: datetime) -> bool:
    """The times are in ISO form and in UTC, so they compare as text."""
    unsaved = [time for time in changed if time > last_saved]
    is_old = min(unsaved, default="9") < (now - LONGEST_UNSAVED).isoformat()
    return is_old or len(unsaved) >= MOST_UNSAVED

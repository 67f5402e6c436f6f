"""What a figure says when a student's function gives it nothing to draw."""

import numpy as np

from ..models import Array


def alert_for(values: Array, limits: tuple[float, float] = (-np.inf, np.inf)) -> str:
    low, high = limits
    if not np.isfinite(values).any():
        return "No numbers to draw"
    if not ((low <= values) & (values <= high)).any():
        return "Every value is off the plot"
    return ""

from django import template

register = template.Library()


@register.filter
def clock(milliseconds: int | None) -> str:
    """A result's time, to the tenth of a second: 1:07.4, or 1:02:07.4."""
    if milliseconds is None:
        return "–"
    seconds, tenths = divmod(milliseconds // 100, 10)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    head = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{head}:{seconds:02}.{tenths}"

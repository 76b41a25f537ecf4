"""Days and hours of play, in this computer's time zone."""

from datetime import date, datetime

from tracker.text.language import Language


def day_text(lang: Language, day: date) -> str:
    """For the middle of a sentence: French gives a weekday no capital."""
    from babel.dates import format_date

    first_of_month = lang.code == "fr" and day.day == 1
    return format_date(day, "EEEE d'er' MMMM y" if first_of_month else "EEEE d MMMM y", locale=lang.code)


def days_text(lang: Language, first: date, last: date) -> str:
    """To stand alone, as a heading does."""
    if first != last:
        return lang.tr("From {first} to {last}", first=day_text(lang, first), last=day_text(lang, last))
    text = day_text(lang, first)
    return text[0].upper() + text[1:]


def hours_text(lang: Language, start: int, end: int) -> str:
    pattern = "{0.hour}\u00a0h\u00a0{0.minute:02}" if lang.code == "fr" else "{0:%H:%M}"
    return "–".join(dict.fromkeys(pattern.format(datetime.fromtimestamp(each)) for each in (start, end)))

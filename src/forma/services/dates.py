"""The dates that Forma stores. A restore refuses any other, so none may get in."""

from datetime import date

from forma.errors import FormaError

YEARS = range(1970, 3000)


def check_date(day: date) -> None:
    if day.year not in YEARS:
        raise FormaError("invalid", f"{day} is not between {YEARS[0]} and {YEARS[-1]}.")

"""One form: first the question, then the session. It carries both, so what is shown is saved."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from forma.coach.design import DesignedSession
from forma.coach.readiness import Feeling
from forma.errors import FormaError
from forma.services.coaching import design_session
from forma.services.exercises import library_for
from forma.services.garmin.days import sync_state
from forma.services.garmin.sending import schedule_wod
from forma.services.scores import unscored
from forma.services.wods import posted_wod, save_wod
from forma.training.parts import part_of
from forma.web.garmin.outcomes import announce, explaining_garmin
from forma.web.http import Request, go_to, posted_date, shows_or_acts, toast, whole_number
from forma.web.screen import Screen
from forma.wods import Wod

_IDEAS = ("20 min EMOM", "Upper body, 45 minutes", "Dumbbells only", "Fran")


@shows_or_acts
@explaining_garmin
def coach(request: Request) -> HttpResponse:
    screen = CoachScreen(request)
    if request.method == "POST":
        return screen.respond()
    return render(request, "coach/coach.html", screen.question())


class CoachScreen(Screen):
    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.user, post = request.user, request.POST
        self.words = post.get("words", "")
        self.feeling = next((each for each in Feeling if each == post.get("feeling")), None)
        self.run_tomorrow = "run_tomorrow" in post

    def question(self) -> dict[str, Any]:
        watch = {"sync": sync_state(self.user), "unscored": unscored(self.user)}
        return self._answers() | watch | {"feelings": list(Feeling), "ideas": _IDEAS}

    def do_show(self, error: FormaError | None = None) -> HttpResponse:
        return render(self.request, "coach/question.html", self.question() | {"error": error})

    def do_idea(self) -> HttpResponse:
        self.words = self.subject
        return self.do_ask()

    def do_ask(self) -> HttpResponse:
        return self._suggest(0)

    def do_another(self) -> HttpResponse:
        return self._suggest(whole_number(self.subject, "A suggestion’s number"))

    def do_save(self) -> HttpResponse:
        wod_id = self._save()
        toast(self.request, "Session saved")
        return go_to(self.request, "wod", wod_id)

    def do_start(self) -> HttpResponse:
        return go_to(self.request, f"{reverse('train')}?wod={self._save()}")

    def do_send(self) -> HttpResponse:
        announce(
            self.request, schedule_wod(self.user, self._wod, posted_date(self.request, "date"))
        )
        return go_to(self.request, "wod", self._save())

    @property
    def _wod(self) -> Wod:
        return posted_wod(self.request.POST.get("wod", ""))

    def _answers(self) -> dict[str, Any]:
        return {"words": self.words, "feeling": self.feeling, "run_tomorrow": self.run_tomorrow}

    def _save(self) -> str:
        return save_wod(self.user, self._wod, posted_date(self.request, "date")).id

    def _suggest(self, variant: int) -> HttpResponse:
        try:
            session = design_session(
                self.user,
                self.words,
                feeling=self.feeling,
                run_tomorrow=self.run_tomorrow,
                variant=variant,
                sync=not variant,  # if Garmin is down, once is enough to wait for it
            )
        except FormaError as error:
            return self.do_show(error)
        context = self._answers() | self._shown(session) | {"next_variant": variant + 1}
        return render(self.request, "coach/session.html", context)

    def _shown(self, session: DesignedSession) -> dict[str, Any]:
        library, unit = library_for(self.user), session.unit
        parts = (part_of(block, unit) for block in session.wod.blocks)
        return {
            "session": session,
            "date": session.date,
            "today": self.user.today(),
            "unscored": unscored(self.user),  # which the sync may just have brought
            "unit": unit,
            "parts": [
                (x, [(row, library.get(row.exercise_id)) for row in x.exercises]) for x in parts
            ],
            "decided": [each for each in session.movements if each.because],
        }

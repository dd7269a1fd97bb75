"""A draft's day in the routine editor."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from forma.library.custom import CustomExercise
from forma.library.exercise import Exercise
from forma.plans import review
from forma.services.exercises import library_for
from forma.services.imports import open_draft
from forma.web.editor.screen import Editor
from forma.web.http import Request, shows_or_acts


class DayEditor(Editor):
    def __init__(self, request: Request, routine_id: str) -> None:
        self.draft = open_draft(request.POST.get("draft", ""))
        super().__init__(request, self.draft.routine(routine_id))
        self.library = library_for(request.user, self.draft.new_exercises)

    def context(self) -> dict[str, Any]:
        return super().context() | {"draft": self.draft}

    def keep(self, exercise: CustomExercise) -> Exercise:
        self.draft, held = review.add_new_exercise(self.draft, exercise)
        self.library = library_for(self.request.user, self.draft.new_exercises)
        return held

    def save(self) -> HttpResponse:
        draft = review.save_routine(self.draft, self.routine)
        then = f"{reverse('review')}#day-{self.routine.id}"
        return render(self.request, "importing/draft_field.html", {"draft": draft, "then": then})


@shows_or_acts
def edit_day(request: Request, routine_id: str) -> HttpResponse:
    if request.method == "POST":
        return DayEditor(request, routine_id).respond()
    return render(request, "importing/day.html", {"routine_id": routine_id})

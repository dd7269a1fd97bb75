"""Signing in, up and out."""

from collections.abc import Callable

from django.contrib import auth
from django.forms import Form
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from forma.errors import FormaError
from forma.services import accounts
from forma.services import sign_in as door
from forma.services.users import User
from forma.web.accounts.forms import SignInForm, SignUpForm
from forma.web.errors import as_refusal
from forma.web.http import Request, shows_or_acts


@shows_or_acts
def sign_in(request: Request) -> HttpResponse:
    form = SignInForm(request.POST or None)
    if door.supabase_project():
        form.fields["username"].label = "Email or username"
    return _let_in(request, form, door.sign_in, "accounts/sign_in.html")


@shows_or_acts
def sign_up(request: Request) -> HttpResponse:
    if not (request.user.is_authenticated or accounts.sign_up_is_open()):
        raise door.sign_up_closed()
    return _let_in(request, SignUpForm(request.POST or None), door.sign_up, "accounts/sign_up.html")


@require_POST
def sign_out(request: Request) -> HttpResponse:
    auth.logout(request)
    return redirect("sign_in")


def visitor_address(request: Request) -> str:
    """Behind a trusted proxy, uvicorn has already put the visitor's own here."""
    return str(request.META.get("REMOTE_ADDR", ""))


def _let_in(
    request: Request, form: Form, find_user: Callable[[str, str, str], User], template: str
) -> HttpResponse:
    if request.user.is_authenticated and not (form.is_bound and accounts.accounts_are_on()):
        return _onwards(request)
    refusal = None
    if form.is_valid():
        name, password = form.cleaned_data["username"], form.cleaned_data["password"]
        try:
            user = find_user(name, password, visitor_address(request))
        except FormaError as error:
            form.add_error(None, error.message)
            refusal = error
        else:
            auth.login(request, user)
            request.session.clear_expired()
            return _onwards(request)
    context = {
        "form": form,
        "sign_up_is_open": accounts.sign_up_is_open(),
        "has_no_accounts": not accounts.has_had_an_account(),
    }
    response = render(request, template, context)
    return as_refusal(response, refusal) if refusal else response


def _onwards(request: Request) -> HttpResponse:
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return HttpResponseRedirect(wanted if is_ours else resolve_url("today"))

from allauth.account.views import LoginView, SignupView
from django.urls import include, path

from accounts import pages as page_views
from accounts.api import friends, me
from accounts.forms import SignInForm, SignUpForm
from accounts.preferences import preferences

pages = [
    path("accounts/", page_views.account, name="account"),
    path("accounts/logout/everywhere/", page_views.sign_out_everywhere, name="account-sign-out"),
    path("accounts/data/", page_views.download, name="account-data"),
    path("accounts/delete/", page_views.delete, name="account-delete"),
    path("accounts/login/", LoginView.as_view(form_class=SignInForm), name="account_login"),
    path("accounts/signup/", SignupView.as_view(form_class=SignUpForm), name="account_signup"),
    path("accounts/", include("allauth.urls")),
    path("friends/", page_views.friends, name="friends"),
]

api = [
    path("me/", me.me),
    path("me/preferences/", preferences),
    path("players/", friends.search),
    path("friends/", friends.acquaintances),
    path("friends/<str:name>/", friends.friend),
    path("blocks/<str:name>/", friends.block),
]

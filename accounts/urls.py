from allauth.account.views import (
    LoginView,
    PasswordResetView,
    RequestReauthenticationCodeView,
    SignupView,
    request_login_code,
)
from allauth.mfa.webauthn.views import login_webauthn
from allauth.socialaccount.views import signup as provider_sign_up
from django.urls import include, path
from django.views.generic import RedirectView

from accounts import language
from accounts import pages as page_views
from accounts.api import friends, me, tokens
from accounts.forms import ReauthenticationCodeForm, SignInForm, SignUpForm
from accounts.preferences import preferences
from accounts.providers import leave_for_provider, return_from_provider
from accounts.signing_in import CODE_MAILS, RESET_MAILS, SIGN_INS, SIGN_UPS, limited_by_address

sign_in = limited_by_address(LoginView.as_view(form_class=SignInForm), SIGN_INS)
sign_up = limited_by_address(SignupView.as_view(form_class=SignUpForm), SIGN_UPS)
reset_password = limited_by_address(PasswordResetView.as_view(), RESET_MAILS)

pages = [
    path("accounts/", page_views.account, name="account"),
    path("accounts/logout/", page_views.sign_out, name="account_logout"),
    path("accounts/logout/everywhere/", page_views.sign_out_everywhere, name="account-sign-out"),
    path("accounts/devices/", page_views.device_list, name="account-devices"),
    path(
        "accounts/devices/<int:device_id>/sign-out/",
        page_views.sign_out_device,
        name="account-device-sign-out",
    ),
    path("accounts/tokens/", page_views.token_list, name="account-tokens"),
    path(
        "accounts/tokens/<int:token_id>/revoke/",
        page_views.revoke_token,
        name="account-token-revoke",
    ),
    path("accounts/data/", page_views.download, name="account-data"),
    path("accounts/delete/", page_views.delete, name="account-delete"),
    path("accounts/login/", sign_in, name="account_login"),
    path("accounts/signup/", sign_up, name="account_signup"),
    path("accounts/password/reset/", reset_password, name="account_reset_password"),
    path("accounts/login/code/", limited_by_address(request_login_code, CODE_MAILS)),
    path(
        "accounts/reauthenticate/code/",
        RequestReauthenticationCodeView.as_view(form_class=ReauthenticationCodeForm),
    ),
    path("accounts/", include("allauth.account.urls")),
    path("accounts/2fa/webauthn/login/", limited_by_address(login_webauthn, SIGN_INS)),
    path("accounts/2fa/webauthn/", RedirectView.as_view(pattern_name="mfa_index")),
    path("accounts/2fa/", include("allauth.mfa.urls")),
    path("accounts/connections/signup/", limited_by_address(provider_sign_up, SIGN_UPS)),
    path("accounts/connections/", include("allauth.socialaccount.urls")),
    path(
        "accounts/oidc/<token:provider_id>/login/",
        limited_by_address(leave_for_provider, SIGN_INS),
        name="openid_connect_login",
    ),
    path(
        "accounts/oidc/<token:provider_id>/login/callback/",
        return_from_provider,
        name="openid_connect_callback",
    ),
    path("friends/", page_views.friends, name="friends"),
    path("language/", language.choose, name="language"),
]

api = [
    path("me/", me.me),
    path("me/guest/", me.guest),
    path("me/preferences/", preferences),
    path("tokens/", tokens.tokens),
    path("tokens/<int:token_id>/", tokens.token),
    path("players/", friends.search),
    path("friends/", friends.acquaintances),
    path("friends/<str:name>/", friends.friend),
    path("blocks/<str:name>/", friends.block),
]

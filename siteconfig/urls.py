from django.urls import path

from siteconfig.models import Page
from siteconfig.pages import logo, written

pages = [
    path("terms/", written, {"slug": Page.Slug.TERMS}, name="terms"),
    path("imprint/", written, {"slug": Page.Slug.IMPRINT}, name="imprint"),
    path("logo.png", logo, name="logo"),
]

from django.urls import path

from freecell_site.links import views

pages = [
    path("previews/site.png", views.picture, name="picture"),
    path("previews/<path:page>.png", views.picture, name="picture"),
    path("apple-touch-icon.png", views.icon, {"size": 180}, name="touch-icon"),
    path("favicon.ico", views.icon, {"size": 48}),
    path("robots.txt", views.robots),
    path("sitemap.xml", views.sitemap, name="sitemap"),
]

from django.apps import AppConfig


class OperatorConfig(AppConfig):
    name = "siteconfig"
    verbose_name = "Your site"

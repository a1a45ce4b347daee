from django.db import models
from django.utils import timezone


class Schedule(models.Model):
    """When a periodic task is next due."""

    task = models.CharField(max_length=100, primary_key=True)
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.task

from django.db import models

from accounts.models import User
from games.races.models.races import Race

MAX_CHAT_LENGTH = 300


class ChatMessage(models.Model):
    room = models.CharField(max_length=12, db_index=True, help_text="Chat follows a rematch.")
    race = models.ForeignKey(Race, models.CASCADE, related_name="messages")
    author = models.ForeignKey(User, models.PROTECT, related_name="chat_messages")
    text = models.CharField(max_length=MAX_CHAT_LENGTH)
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.author}: {self.text}"


class Invitation(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    answered = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "recipient"], name="one_invitation_a_race")
        ]

    def __str__(self) -> str:
        return f"{self.sender} invites {self.recipient}"

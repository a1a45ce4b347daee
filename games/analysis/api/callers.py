from rest_framework.request import Request

from accounts.api.access import caller
from accounts.limits import address_of
from common.api import validated
from games.analysis.api.serializers import PasteSerializer
from games.analysis.askers import Asker
from games.analysis.pastes import Paste, read_paste


def asker_of(request: Request) -> Asker:
    return Asker(caller(request), request.session, address_of(request))


def paste_in(request: Request) -> Paste:
    return read_paste(asker=asker_of(request), **validated(PasteSerializer, request.data))

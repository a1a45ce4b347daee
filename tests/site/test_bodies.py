"""Daphne itself refuses a large body, with no proxy in front."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

import pytest

from tests.support.races import Remote

LIMIT = 512 * 1024


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 50000000\r\n\r\n",
        b"Content-Length: 50000000\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n2faf080\r\n" + b" " * (LIMIT + 1),
    ],
    ids=["declared", "asking first", "chunked"],
)
def test_the_answer_comes_before_the_body_has_been_sent(server, start):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
        line.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n" + start)
        answer = HTTPResponse(line)
        answer.begin()
        assert (answer.status, json.load(answer)["code"]) == (400, "too_large")


def test_a_client_that_sends_it_all_first_still_hears_why(server):
    http = Remote(server).http
    headers = {"X-CSRFToken": http.cookies["csrftoken"], "Content-Type": "application/json"}
    for size, status in ((8_000_000, 400), (LIMIT + 1, 400), (LIMIT, 201)):
        answer = http.post("/api/v1/games/", content=b'{"deal": 1}'.ljust(size), headers=headers)
        assert answer.status_code == status


@pytest.mark.server
@pytest.mark.parametrize("header", ["Accept-Language", "Cookie"])
def test_a_header_that_names_no_language_leaves_the_refusal_in_english(server, header):
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=10)) as connection:
        headers = {header: "django_language=\xff;q=", "Content-Length": str(10**9)}
        connection.request("POST", "/api/v1/games/", headers=headers)
        assert b"A request holds at most" in connection.getresponse().read()

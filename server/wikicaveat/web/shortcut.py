"""Serves settled scores ahead of Flask, whose set-up for a request costs more than the look-up.

Every page view asks for one. All else, errors included, goes on to Flask.
"""

from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec

from wikicaveat.runtime import Runtime
from wikicaveat.web.api.controversy import ControversyQuestion, settled_answer
from wikicaveat.web.endpoint import read_query

_REQUEST = ("GET", "/api/v1/controversy")
_HEADERS = [("Content-Type", "application/json"), ("Access-Control-Allow-Origin", "*")]


def with_shortcut(flask: WSGIApplication, runtime: Runtime) -> WSGIApplication:
    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asks_for_score = (environ["REQUEST_METHOD"], environ["PATH_INFO"]) == _REQUEST
        if asks_for_score and (body := _settled_body(runtime, environ)):
            start_response("200 OK", [*_HEADERS, ("Content-Length", str(len(body)))])
            return [body]
        return flask(environ, start_response)

    return respond


def _settled_body(runtime: Runtime, environ: WSGIEnvironment) -> bytes | None:
    # Flask meets any failure again, and reports it.
    with suppress(Exception):
        if answer := settled_answer(runtime, read_query(environ, ControversyQuestion)):
            return msgspec.json.encode(answer)
    return None

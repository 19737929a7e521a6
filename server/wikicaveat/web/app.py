"""The Flask application."""

import importlib
import pkgutil
import threading
from contextlib import nullcontext

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from wikicaveat.errors import CaveatError
from wikicaveat.monitoring import log_failure
from wikicaveat.runtime import Runtime
from wikicaveat.web import api, pages
from wikicaveat.web.endpoint import Problem
from wikicaveat.web.json_answers import compress, json_response
from wikicaveat.web.shortcut import with_shortcut

MAX_BODY_BYTES = 8 * 2**20
_LARGE_BODY_BYTES = 2**18
_RETRY_AFTER_S = {202: "1", 503: "20"}

_PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Max-Age": "86400",
}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _App(Flask):
    _large_request = threading.Lock()

    def dispatch_request(self) -> ResponseReturnValue:
        """Side by side, large requests would end no sooner, and their memory would add up."""
        size = request.content_length
        is_large = request.method == "POST" and (size is None or size > _LARGE_BODY_BYTES)
        with self._large_request if is_large else nullcontext():
            return super().dispatch_request()


def create_app(runtime: Runtime) -> Flask:
    app = _App("wikicaveat.web")
    app.extensions["wikicaveat"] = runtime
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY_BYTES, MAX_FORM_MEMORY_SIZE=MAX_BODY_BYTES)
    for package, prefix in ((api, "/api/v1"), (pages, None)):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            blueprint = importlib.import_module(module.name).blueprint
            app.register_blueprint(blueprint, url_prefix=prefix)
    app.register_error_handler(CaveatError, _caveat_error)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Exception, _unexpected_error)
    app.after_request(_add_headers)
    app.wsgi_app = with_shortcut(app.wsgi_app, runtime)  # type: ignore[assignment, method-assign]
    return app


def _error(status: int, code: str, message: str) -> Response:
    response = json_response(Problem(code, message), status)
    if status in _RETRY_AFTER_S:
        response.headers["Retry-After"] = _RETRY_AFTER_S[status]
        response.headers["Access-Control-Expose-Headers"] = "Retry-After"
    return response


def _caveat_error(error: CaveatError) -> Response:
    return _error(error.status, error.code, error.message)


def _http_error(error: HTTPException) -> Response:
    if error.code == 413:
        return _error(413, "too-large", f"A request is at most {MAX_BODY_BYTES // 2**20} MiB.")
    code = error.name.lower().replace(" ", "-")
    response = _error(error.code or 500, code, error.description or "")
    response.allow.update(getattr(error, "valid_methods", ()))
    return response


def _unexpected_error(error: Exception) -> Response:
    log_failure(f"The endpoint {request.endpoint}", error)
    return _error(500, "internal-error", "The scorer failed on this request.")


def _add_headers(response: Response) -> Response:
    # The API is public and takes no cookie, so any page may call it.
    response.headers.add("Access-Control-Allow-Origin", "*")
    if response.content_type == "application/json":
        compress(response)
    else:
        response.headers.extend(
            _PREFLIGHT_HEADERS if request.method == "OPTIONS" else _PAGE_HEADERS
        )
    return response

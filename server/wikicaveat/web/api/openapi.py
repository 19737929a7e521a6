"""The API's OpenAPI description, made from the endpoints' own annotations."""

import inspect
from typing import Any, get_type_hints

import msgspec
from flask import Blueprint, Response, current_app

from wikicaveat import __version__
from wikicaveat.web.endpoint import Problem
from wikicaveat.web.json_answers import json_response

blueprint = Blueprint("openapi", __name__)

_PROBLEMS = {
    "202": "The answer is pending. Ask again after Retry-After.",
    "4XX": "The request is malformed, too large, or names what does not exist.",
    "5XX": "The scorer is busy, or the wiki could not be read.",
}
_OF_GUNICORN = {"414": {"description": "The address is too long.", "content": {"text/html": {}}}}


@blueprint.get("/openapi.json")
def description() -> Response:
    endpoints = [
        (rule, view)
        for rule in current_app.url_map.iter_rules()
        if (view := getattr(current_app.view_functions[rule.endpoint], "__wrapped__", None))
    ]
    types = [Problem, *(kind for _, view in endpoints for kind in get_type_hints(view).values())]
    schemas, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    problem = schemas[0]
    paths: dict[str, dict[str, Any]] = {}
    for (rule, view), question, answer in zip(endpoints, schemas[1::2], schemas[2::2], strict=True):
        operation: dict[str, Any] = {
            "operationId": view.__name__,
            "description": inspect.getdoc(view) or "",
            "responses": {"200": _body(answer, "The answer.")}
            | {status: _body(problem, meaning) for status, meaning in _PROBLEMS.items()}
            | _OF_GUNICORN,
        }
        if "POST" in (rule.methods or ()):
            operation["requestBody"] = _body(question, "The question.") | {"required": True}
            paths.setdefault(rule.rule, {})["post"] = operation
        else:
            operation["parameters"] = _parameters(components[question["$ref"].rpartition("/")[2]])
            paths.setdefault(rule.rule, {})["get"] = operation
    return json_response(
        {
            "openapi": "3.1.0",
            "info": {"title": "WikiCaveat", "version": __version__},
            "paths": paths,
            "components": {"schemas": components},
        }
    )


def _body(schema: dict[str, Any], meaning: str) -> dict[str, Any]:
    return {"description": meaning, "content": {"application/json": {"schema": schema}}}


def _parameters(question: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"name": name, "in": "query", "required": name in question["required"], "schema": schema}
        for name, schema in question["properties"].items()
    ]

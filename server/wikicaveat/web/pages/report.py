"""The reviewers' report on an article's sources, or on pasted ones."""

from flask import Blueprint, Response, render_template, request

from wikicaveat.errors import BadInput, CaveatError
from wikicaveat.sources.judge import check_count
from wikicaveat.sources.pasted import read_pasted
from wikicaveat.sources.report import Report
from wikicaveat.user_files import title_from, wiki_from
from wikicaveat.web.citations import article_citations
from wikicaveat.web.context import current_judge, current_runtime
from wikicaveat.web.queued import Pending

blueprint = Blueprint("report", __name__)


@blueprint.route("/report", methods=["GET", "POST"])
def report() -> Response:
    runtime = current_runtime()
    title, text = request.values.get("title", "").strip(), request.form.get("text")
    wiki = wiki_from(title) or request.values.get("wiki", "").strip() or runtime.settings.wiki
    shown: dict[str, object] = {"wiki": wiki, "title": title, "text": text}
    status, as_csv = 200, request.values.get("format") == "csv"
    try:
        if title or text is not None:
            shown["report"] = found = _report(wiki, title, text, as_csv)
            if as_csv:
                return _download(found)
    except Pending:
        shown["pending"], status = True, Pending.status
    except CaveatError as error:
        shown["error"], status = error.message, error.status
    return Response(render_template("report.html", **shown), status)


def _report(wiki: str, title: str, text: str | None, as_csv: bool) -> Report:
    site = current_runtime().site(wiki)
    subject = None
    if text is None:
        article = article_citations(site, title_from(title), as_last_shown=as_csv)
        cited, subject = article.cited, article.title
    elif text.strip():
        cited = read_pasted(text)
    else:
        raise BadInput("empty-report", "Paste some addresses or wikitext first.")
    check_count(len(cited))
    return Report(current_judge(site.host).verdicts(cited, subject))


def _download(found: Report) -> Response:
    # Without the byte order mark, Excel reads the file as Latin-1.
    return Response(
        found.as_csv().encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="sources.csv"'},
    )

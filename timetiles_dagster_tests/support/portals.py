"""Servers that answer as open-data portals do. Each holds `rows`, numbered by `n`."""

import json
import random
from urllib.parse import urlencode

from timetiles_dagster_tests.support.web import Reply


def rows_of(count):
    return [{"date": "2024-03-01", "n": n} for n in range(count)]


def _features(rows):
    point = {"type": "Point", "coordinates": [13.4, 52.5]}
    return [{"type": "Feature", "geometry": point, "properties": row} for row in rows]


def _onward(request, **query):
    return f"http://{request.headers['host']}{request.path}?{urlencode(request.query | query)}"


def _csv(rows):
    return ("date,n,text\r\n" + "\r\n".join(f'{r["date"]},{r["n"]},"a\nb"' for r in rows)).encode()


def link_header(rows, request, written=list):
    start = 30 * (int(request.query.get("page", 1)) - 1)
    relation = "next last" if start + 60 >= len(rows) else "next"
    links = f'<{request.path}?a=b,c;d>; title="next, <please>"; rel=first'
    if start + 30 < len(rows):
        links += f', <?page={start // 30 + 2}>; rel="{relation}"'
    return Reply(written(rows[start : start + 30]), headers={"Link": links})


def csv_pages(rows, request):
    return link_header(rows, request, _csv)


def json_lines_pages(rows, request):
    return link_header(rows, request, lambda some: "\n".join(map(json.dumps, some)).encode())


def odata(rows, request):
    start = int(request.query.get("$skiptoken", 0))
    more = {"@odata.nextLink": _onward(request, **{"$skiptoken": start + 200})}
    page = {"@odata.context": "$metadata#Events", "value": rows[start : start + 200]}
    return Reply(page | (more if start + 200 < len(rows) else {}))


def ckan(rows, request):
    start = int(request.query.get("offset", 0))
    size = min(int(request.query.get("limit", 100)), 700)
    result = {
        "resource_id": "abc",
        "fields": [{"id": "date", "type": "timestamp"}],
        "records": rows[start : start + size],
        "_links": {"start": request.path, "next": f"{request.path}?offset={start + size}"},
    }
    result |= {} if "include_total" in request.query else {"total": len(rows)}
    return Reply({"help": "https://example.org/help", "success": True, "result": result})


def arcgis(rows, request, size=1000):
    """A row that is None is one that the server filters out after it has cut the page."""
    start = int(request.query.get("resultOffset", 0))
    page = list(filter(None, rows[start : start + size]))
    flag = {"exceededTransferLimit": True} if start + size < len(rows) else {}
    if request.query.get("f") == "geojson":
        return Reply({"type": "FeatureCollection", "properties": flag, "features": _features(page)})
    features = [{"attributes": row, "geometry": {"x": 13.4, "y": 52.5}} for row in page]
    return Reply({"objectIdFieldName": "n", "fields": [{"name": "n"}], "features": features} | flag)


def _collection(rows, start, size):
    page = _features(rows[start : start + size])
    counts = {"numberMatched": len(rows), "numberReturned": len(page)}
    return {
        "type": "FeatureCollection",
        "timeStamp": "2024-03-01T00:00Z",
        "features": page,
    } | counts


def ogc_api(rows, request):
    start = int(request.query.get("offset", 0))
    links = [{"rel": "self", "href": _onward(request)}]
    if start + 100 < len(rows):
        links.append({"rel": "next", "href": _onward(request, offset=start + 100)})
    return Reply(_collection(rows, start, 100) | {"links": links})


def wfs(rows, request):
    return Reply(_collection(rows, int(request.query.get("STARTINDEX", 0)), 1000))


def socrata(rows, request):
    start, size = int(request.query.get("$offset", 0)), int(request.query.get("$limit", 1000))
    if ":id" not in request.query.get("$order", ""):
        rows = random.Random(start).sample(rows, len(rows))
    page = rows[start : start + min(size, 2000)]
    return Reply(_csv(page) if request.path.endswith(".csv") else page)

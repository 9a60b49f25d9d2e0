"""Names that stand among other words, and addresses with no commas."""

import pytest

from timetiles_dagster.domain.place import Place, Unresolved
from timetiles_dagster_tests.geocoders.test_gazetteer import BERLIN, LONDON, town_at


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("Narsingdi town", (23.92, 90.72)),
        ("Sheffield, S3", (53.38, -1.47)),
        ("London W1", LONDON),
        ("Praha 5", (50.08, 14.42)),
        ("University of Oxford", (51.75, -1.26)),
        ("University College London", LONDON),
        ("Universität Wien", (48.21, 16.37)),
        ("near Salem, Oregon", (44.94, -123.04)),
        ("Berlin Hauptstr. 5", BERLIN),
        ("Springfield IL Public Library", (39.80, -89.64)),
        ("Mallow, Co. Cork", (52.13, -8.63)),
        ("Россия, Московская область, г. Химки, ул. Ленина, д. 5", (55.90, 37.43)),
        ("ตำบลป่าตอง อำเภอกะทู้ จังหวัดภูเก็ต", (7.90, 98.30)),
        ("القاهرة، مصر", (30.06, 31.25)),
    ],
)
def test_the_words_beside_a_name_show_that_it_is_the_town(gazetteer, text, point):
    assert gazetteer.locate(Place(text)) == town_at(point)


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("東京都新宿区西新宿2-8-1", (35.69, 139.71)),
        ("〒530-0001 大阪府大阪市北区梅田3丁目1-1", (34.69, 135.50)),
        ("大阪市中央区", (34.69, 135.50)),
        ("広島県府中市", (34.57, 133.24)),
        ("東京都府中市", (35.67, 139.48)),
        ("千葉県市川市", (35.73, 139.91)),
        ("石川県白山市", (36.52, 136.57)),
        ("幕張メッセ（千葉県千葉市美浜区中瀬2-1）", (35.60, 140.12)),
        ("横浜アリーナ", (35.44, 139.64)),
        ("서울 강남구 테헤란로 152", (37.57, 126.98)),
        ("광주광역시", (35.15, 126.92)),
        ("경기도 광주시", (37.41, 127.26)),
        ("上海市黄浦区南京东路300号", (31.22, 121.46)),
        ("山西省晋中市平遥县康宁路", (37.20, 112.18)),
        ("屏東縣恆春鎮", (22.00, 120.74)),
    ],
)
def test_an_address_from_large_to_small_gets_its_smallest_known_town(gazetteer, text, point):
    assert gazetteer.locate(Place(text)) == town_at(point)


@pytest.mark.parametrize(
    "place",
    [
        Place("Hotel Berlin", country="Germany"),
        Place("Paris Hilton"),
        Place("George Washington University"),
        Place("Rice University, TX"),
        Place("80 km N of Anchorage, Alaska"),
        Place("中央公民館"),
        Place("南京路"),
        Place("府中市"),
        Place("北区梅田3-1-1"),
        Place("朝阳区建国路88号"),
        Place("伊春市汤旺县汤逊公路"),
    ],
)
def test_a_name_that_is_only_borrowed_or_far_off_is_no_dot(gazetteer, place):
    assert isinstance(gazetteer.locate(place), Unresolved)

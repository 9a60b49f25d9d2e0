"""Words that stand in a place column and are not the name of a town."""

from timetiles_dagster.geocoders.gazetteer.spelling import key


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _keys(text: str) -> frozenset[str]:
    return frozenset(key(word.replace("-", " ")) for word in text.split())


# Say that the place is not known, or that there is none.
PLACEHOLDERS = _keys("""
    unknown unspecified undisclosed none null nil nan missing other others various multiple tba tbc
    tbd not-applicable not-available not-known not-specified
    online virtual remote hybrid anywhere everywhere
    nowhere global worldwide international national nationwide statewide all total test
    unbekannt inconnu desconocido desconhecido sconosciuto onbekend
""")

# Somewhere a town or region has such a name, but only a region beside it shows that it is meant.
EVERYDAY_WORDS = _keys("""
    north south east west northeast northwest southeast southwest north-east north-west south-east
    south-west northern southern eastern western central center centre middle midwest upper lower
    nord sud est ouest ost norte sur sul este leste oeste centro mitte zentrum centrum noord zuid
    home office work house school college university campus church chapel temple hospital library
    museum market station airport harbor harbour port marina beach coast bay lake lakes river rivers
    island islands mountain valley plateau forest park garden gardens field farm plaza mall arena
    stadium hall castle bridge downtown uptown midtown old-town city city-center city-centre town
    village capital county district region state street road highway main broadway
    open closed active pending new old yes no true false normal high low mobile web zoom teams
    police bank post media hub pool spring springs falls landing crossing ridge canyon gulf trail
    terrace alley cave reserve retreat wilderness monument fountain cathedral chamber casino salon
    booth dining kitchen lobby studio gym lab clinic warehouse depot factory plant store shop
    restaurant bar hotel theater theatre cinema academy council congress branch ward section area
    auditorium exhibition receiving waterfront north-shore
    metro rail border frontier maritime pacific atlantic highlands republic commonwealth union
    europe africa asia america americas oceania earth world google
    time free much most more made best price paper success officer opportunity battle economy
    wedding holiday friendly champion engineer legacy celebration enterprise hazard mentor anthem
    first basic liberal manage colony beaches liberation progress energy march may august
    casa hogar oficina pueblo universidad nacional centrale maison bureau haus ende midlands
    中央 本町 市民 北区 南区 東区 西区 中区 中央区 港区 緑区 旭区 중구 동구 서구 남구 북구
""")

# Follow a street's name in English, so that what comes next may be the town.
STREET_ENDINGS = _words("""
    street st road rd avenue ave boulevard blvd drive dr lane ln way highway hwy parkway pkwy
    terrace crescent
""")

# Come before a street's name.
STREET_OPENINGS = _keys("""
    rue avenue boulevard chemin quai allee impasse place route via viale corso piazza calle avenida
    av avda carrera carrer paseo plaza rua praca placa travessa rodovia ul ulica aleja jalan
    ул улица проспект просп пр переулок пер шоссе бульвар вул вулиця οδος λεωφορος شارع ถนน
""")

# End a street's name, as a word or joined to it.
STREET_SUFFIXES = (
    "strasse", "str", "gasse", "platz", "allee", "weg", "damm", "straat", "laan", "gracht", "plein",
    "gatan", "vagen", "gade", "vej", "veien", "katu", "utca",
)  # fmt: skip

# Make a name that of a building or a ground.
VENUES = _words("""
    hall hotel museum museo musee library theatre theater teatro stadium stadion estadio arena
    center centre university universitat universidad school hospital station airport office
    tower college universite universita universidade building square church cathedral gallery
    club cafe restaurant park garden campus room suite
""")

# Say what the name beside them is.
MUNICIPALITY_KINDS = _keys("""
    municipality municipio municipiul kommune kommun amphoe shi si gun gu ku
""")
TOWN_KINDS = MUNICIPALITY_KINDS | _keys("""
    town city village hamlet township commune comune comuna ciudad cidade ville stadt gemeinde
    gmina upazila thana sadar sub subdistrict cho machi mura kota desa город г гор село с
    поселок пос пгт деревня станица місто м смт град гр مدينة بلدة قرية อำเภอ อ เขต ตำบล ต แขวง
""")
AREA_KINDS = _keys("""
    county co parish borough sheng raion rayon distrito regierungsbezirk district province prov
    prefecture region division state territory governorate oblast department departement
    departamento provincia regione estado kreis landkreis kanton ken regency kabupaten kab
    область обл край район республика респ محافظة ولاية จังหวัด จ
""")

# The same in Chinese, Japanese and Korean, and what ends the name of a street there.
TOWN_ENDINGS = "市 区 區 町 村 县 旗 镇 鎮 乡 鄉 특별시 광역시 특별자치시 시 군 구 읍 면"
AREA_ENDINGS = "県 縣 府 都 道 郡 省 州 自治区 自治州 도 특별자치도"
WARD_ENDINGS = ("区", "區")
RURAL_ENDINGS = ("县", "旗", "郡", "군", "市")
STREET_SIGNS = "路 街 道 通 巷 線 线 川 로 길"

# Have the name of the town in which they are, as a rule.
NAMED_AFTER_TOWN = _keys("""
    university universities universitat universitaet universiteit universitet universite universidad
    universidade universita uniwersytet college airport aeroport aeroporto aeropuerto flughafen
    station bahnhof hbf hauptbahnhof cathedral infirmary messe rathaus mairie harbor harbour
    port hafen bay beach pier downtown centre center zentrum centrum centro near outskirts
""")
LINKS = _keys("of the at in de del della di da do du zu van i")

# Leave a name what it is: "Greater London", "Lyon centre".
_MODIFIERS = _keys("""
    north south east west northern southern eastern western central greater area metropolitan
    international
""")
BESIDE_NAMES = TOWN_KINDS | AREA_KINDS | NAMED_AFTER_TOWN | LINKS | _MODIFIERS

# Here, a number before a name is a house's, not a postal code: "1600 Madison" is a street.
HOUSE_NUMBER_FIRST = _words("US CA GB IE AU NZ")

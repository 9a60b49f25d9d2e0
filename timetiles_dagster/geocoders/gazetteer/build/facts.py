"""What the sources do not say about countries and regions."""

# Addresses in these territories often end in the state's name: "San Juan, PR, USA".
STATE_OF_TERRITORY = {
    **dict.fromkeys(["AS", "GU", "MP", "PR", "VI"], "US"),
    **dict.fromkeys(["GF", "GP", "MQ", "RE", "YT"], "FR"),
    **dict.fromkeys(["HK", "MO"], "CN"),
    "AX": "FI",
    "SJ": "NO",
}

# The numbers of France's overseas départements.
DEPARTEMENTS = {"GP": "971", "MQ": "972", "GF": "973", "RE": "974", "YT": "976"}

# Every country is known by its name in these languages, and in its own.
LANGUAGES = "ar cs da de es fi fr id it ja ko nb nl pl pt ru sv tr uk zh"

COUNTRY_NAMES = {
    "AE": ["UAE"],
    "CD": ["Congo", "Zaire"],
    "CG": ["Congo"],
    "CZ": ["Czech Republic"],
    "GB": ["UK", "Great Britain"],
    "KR": ["Korea"],
    "MM": ["Burma"],
    "NL": ["Holland"],
    "SJ": ["Svalbard"],
    "SZ": ["Swaziland"],
    "TL": ["East Timor"],
    "TR": ["Turkey"],
    "US": ["US", "USA"],
    "VA": ["Vatican"],
    "VG": ["Virgin Islands"],
    "VI": ["Virgin Islands"],
}

# Customary abbreviations, by ISO 3166-2 code.
REGION_ABBREVIATIONS = {
    "CA-AB": "Alta", "CA-NL": "Nfld NF", "CA-ON": "Ont", "CA-PE": "PEI", "CA-QC": "Que PQ",
    "CA-SK": "Sask", "CA-NT": "NWT",
    "DE-NW": "NRW", "DE-RP": "RLP", "DE-NI": "Nds",
    "IN-CG": "CT", "IN-OD": "OR", "IN-TS": "TG", "IN-UK": "UT",
    "MX-AGU": "Ags", "MX-BCN": "BC", "MX-CAM": "Camp", "MX-CHH": "Chih", "MX-CHP": "Chis",
    "MX-CMX": "CDMX DF", "MX-COA": "Coah", "MX-DUR": "Dgo", "MX-GUA": "Gto", "MX-HID": "Hgo",
    "MX-MEX": "Edomex", "MX-MIC": "Mich", "MX-NLE": "NL", "MX-QUE": "Qro", "MX-ROO": "QRoo",
    "MX-TAM": "Tamps", "MX-TLA": "Tlax",
    "AR-C": "CABA",
    "US-AL": "Ala", "US-AR": "Ark", "US-AZ": "Ariz", "US-CA": "Calif Cal", "US-CO": "Colo",
    "US-CT": "Conn", "US-DE": "Del", "US-FL": "Fla", "US-IL": "Ill", "US-IN": "Ind",
    "US-KS": "Kan Kans", "US-MA": "Mass", "US-MI": "Mich", "US-MN": "Minn", "US-MS": "Miss",
    "US-MT": "Mont", "US-ND": "NDak", "US-NE": "Neb Nebr", "US-NM": "NMex", "US-NV": "Nev",
    "US-OK": "Okla", "US-OR": "Ore Oreg", "US-PA": "Penn Penna", "US-SD": "SDak", "US-TN": "Tenn",
    "US-TX": "Tex", "US-WA": "Wash", "US-WI": "Wis Wisc", "US-WV": "WVa", "US-WY": "Wyo",
}  # fmt: skip

# Counties that English addresses name, though no council has their name, by those of ISO 3166-2.
ENGLISH_COUNTIES = {
    "Bedfordshire": "BDF CBF LUT",
    "Berkshire": "BRC RDG SLG WBK WNM WOK",
    "Cheshire": "CHE CHW HAL WRT",
    "East Yorkshire": "ERY KHL",
    "Greater Manchester": "BOL BUR MAN OLD RCH SKP SLF TAM TRF WGN",
    "Merseyside": "KWL LIV SFT SHN WRL",
    "Middlesex": "GLA",  # GeoNames' code, as ISO has none for Greater London.
    "Northamptonshire": "NNH WNH",
    "South Yorkshire": "BNS DNC ROT SHF",
    "Sussex": "BNH ESX WSX",
    "Tyne and Wear": "GAT NET NTY SND STY",
    "West Midlands": "BIR COV DUD SAW SOL WLL WLV",
    "West Yorkshire": "BRD CLD KIR LDS WKF",
    "Yorkshire": "BNS BRD CLD DNC ERY KHL KIR LDS MDB NYK RCC ROT SHF WKF YOR",
}

# What a town's name is also written without: "Halle (Saale)", "Neustadt an der Weinstraße".
TOWN_QUALIFIER = r" \(.*\)$|[ -](?:an|am|bei|im|in|ob|vor|upon|on|sur|nad|aan)[ -].+"

# How postal codes begin, where google-i18n-address does not say. They cross borders in places.
POSTAL_PREFIXES = {
    "DE-BB": "0[134]|1[2-79]", "DE-BE": "1[0-4]", "DE-BW": "6[3489]|7|8[89]|97",
    "DE-BY": "63|74|8|9[0-7]", "DE-HB": "2[78]", "DE-HE": "3[4-7]|5[59]|6", "DE-HH": "2[0-27]",
    "DE-MV": "1[6-9]|23", "DE-NI": "19|2[1-9]|3[0-478]|4[89]", "DE-NW": "3[2-47]|4[0-8]|49[45]|5",
    "DE-RP": "5[1-7]|6[5-7]|76", "DE-SH": "2[1-57]", "DE-SL": "66", "DE-SN": "0[1-47-9]",
    "DE-ST": "0[46]|14|29|3[89]", "DE-TH": "0[4-7]|3[67]|9[689]",
    "FR-2A": "20", "FR-2B": "20", "FR-75C": "75[01]",
    **{f"FR-{number:02}": f"{number:02}" for number in range(1, 96) if number != 75},
}  # fmt: skip

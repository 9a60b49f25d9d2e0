"""The words of column names, in English, German, French, Spanish, Italian, Dutch and Portuguese.

All are in lower case and without accents. A word can have several meanings.
"""

from enum import StrEnum, auto


class Meaning(StrEnum):
    FILLER = auto()
    DATE = auto()
    TIME = auto()
    STAMP = auto()
    YEAR = auto()
    MONTH = auto()
    DAY = auto()
    HOUR = auto()
    MINUTE = auto()
    SECOND = auto()
    ZONE = auto()
    EVENT = auto()
    OCCASION = auto()
    START = auto()
    END = auto()
    CREATED = auto()
    BOOKKEEPING = auto()
    LATITUDE = auto()
    LONGITUDE = auto()
    NORTHING = auto()
    EASTING = auto()
    DEGREES = auto()
    HEMISPHERE = auto()
    POINT = auto()
    NOT_A_POINT = auto()
    TITLE = auto()
    NAME = auto()
    DESCRIPTION = auto()
    LOCATION = auto()
    VENUE = auto()
    STREET = auto()
    CITY = auto()
    REGION = auto()
    DIVISION = auto()
    COUNTRY = auto()
    CODE = auto()
    ATTRIBUTE = auto()
    ELSEWHERE = auto()
    PHONE = auto()
    PERSON = auto()
    NAMESAKE = auto()


DAY_PARTS = (Meaning.YEAR, Meaning.MONTH, Meaning.DAY)
CLOCK_PARTS = (Meaning.HOUR, Meaning.MINUTE, Meaning.SECOND)
TEMPORAL = (Meaning.DATE, Meaning.TIME, Meaning.STAMP, *DAY_PARTS, *CLOCK_PARTS)
DATED = (Meaning.START, Meaning.END, Meaning.CREATED, Meaning.BOOKKEEPING, Meaning.EVENT)
"""What happens at a time, and so may name a column of dates."""
PLACES = (
    Meaning.COUNTRY,
    Meaning.REGION,
    Meaning.CITY,
    Meaning.STREET,
    Meaning.VENUE,
    Meaning.LOCATION,
)

WORDS = {
    Meaning.FILLER: """
        of the de del della dell di du des da do der van la le l d el en in i a
        utc gmt iso local lokal string str text txt iso8601 yyyy yy mm dd hh ss ms
        utm geo gps wgs wgs84 84 decimal dezimal dec geografische geographische geographic
    """,
    Meaning.DATE: "date dates datum fecha data dt when wann quand cuando quando wanneer termin",
    Meaning.TIME: "time tm zeit uhrzeit heure hora horario ora orario tijd hrmn hhmm",
    Meaning.STAMP: """
        timestamp datetime ts epoch unix stamp at on am zeitpunkt zeitstempel horodatage
        horodateur tijdstip tijdstempel
    """,
    Meaning.YEAR: "year yr jahr annee an ano anio anno jaar",
    Meaning.MONTH: "month mo mon monat mois mes mese maand",
    Meaning.DAY: "day dy tag jour dia giorno dag",
    Meaning.HOUR: "hour hr stunde heure hora ora uur",
    Meaning.MINUTE: "minute minutes min mn mi minuten minuto minutos minuti minuut",
    Meaning.SECOND: "second seconds sec sekunde seconde segundo segundos secondo secondi",
    Meaning.ZONE: """
        timezone tz tzid tzname tzinfo tzoffset utcoffset zeitzone fuseau huso tijdzone
    """,
    Meaning.EVENT: """
        event incident occurred occurrence occ happened accident crash observed observation
        veranstaltung veranstaltungs ereignis unfall evenement manifestation evento incidente
        suceso hecho ocorrencia acidente gebeurtenis
    """,
    # Not race, match, show, course or session, which as often head something else.
    Meaning.OCCASION: """
        festival concert exhibition conference congress workshop seminar webinar lecture meeting
        meetup gig tournament parade ceremony
        konzert ausstellung konferenz kongress tagung vortrag turnier auffuhrung
        exposition spectacle congres colloque seminaire tournoi
        concierto exposicion conferencia congreso seminario espectaculo torneo
        concerto mostra conferenza convegno spettacolo
        tentoonstelling conferentie lezing voorstelling toernooi
        exposicao congresso espetaculo palestra torneio
    """,
    Meaning.START: """
        start starts started starting begin begins beginning from onset opened kickoff
        beginn anfang anfangs von ab debut inicio ini inicial desde comienzo inizio dal
        aanvang vanaf fr pickup
    """,
    Meaning.END: """
        end ends ended ending to until till finish finished stop closed resolved completed
        ende bis fin final hasta termino fine al eind einde tot fim ate dropoff
    """,
    Meaning.CREATED: """
        created creation create reported report rptd submitted published posted recorded
        registered erstellt gemeldet meldedatum cree publication creado creacion registro
        publicacion creato creazione pubblicazione aangemaakt gemeld criado criacao publicacao
        rpt angelegt erfasst
    """,
    Meaning.BOOKKEEPING: """
        updated update modified changed edited last imported import loaded load exported export
        extracted retrieved scraped fetched synced ingested inserted added entered received
        processed deleted expires expiry due birth born dob
        aktualisiert aktualisierung geandert anderung anderungs stand geburts geburt
        maj modifie modification naissance actualizado actualizacion modificado
        modificacion nacimiento aggiornato aggiornamento modifica ricezione nascita
        bijgewerkt gewijzigd wijziging geboorte atualizado atualizacao modificacao nascimento
        expiration expire expired deadline available identified ablauf fallig falligkeit
        falligkeits wertstellung valuta echeance caducidad vencimiento scadenza verval vencimento
        validade
    """,
    Meaning.LATITUDE: "latitude lat lattitude breitengrad latitud latitudine breedtegraad",
    Meaning.LONGITUDE: """
        longitude lon lng long longtitude langengrad laengengrad longitud longitudine lengtegraad
    """,
    Meaning.NORTHING: "y northing breite breedte hochwert nordwert",
    Meaning.EASTING: "x easting lange laenge lengte rechtswert ostwert",
    Meaning.DEGREES: "deg degree degrees grad degres grados gradi graden graus",
    Meaning.HEMISPHERE: "hemisphere hem dir direction ref ns ew",
    Meaning.POINT: """
        coordinates coordinate coords coord point position geometry geom wkt geopoint geolocation
        gps geo centroid koordinaten koordinate coordonnees coordenadas coordinaten posicion
        coordonnee coordenada coordinata coordinaat
        posizione positie posicao geometrie geometria
    """,
    Meaning.NOT_A_POINT: """
        error err uncertainty accuracy precision delta diff offset max bbox bounds pixel px
        acc accel gyro velocity scale size
    """,
    Meaning.TITLE: "title headline titel titre intitule titulo titolo",
    Meaning.NAME: "name label bezeichnung nom libelle nombre nome denominazione naam",
    Meaning.DESCRIPTION: """
        subject summary description betreff beschreibung objet sujet asunto descripcion oggetto
        descrizione onderwerp omschrijving beschrijving assunto descricao
    """,
    Meaning.LOCATION: """
        location place locality where standort lieu localisation endroit lugar ubicacion luogo
        localita locatie local localizacao tatort fundort einsatzort
    """,
    Meaning.VENUE: "venue",
    Meaning.STREET: """
        address addr street adresse anschrift strasse rue direccion calle indirizzo adres straat
        endereco morada rua
    """,
    Meaning.CITY: """
        city town village municipality stadt ort ortschaft gemeinde ville commune localite ciudad
        municipio localidad citta comune stad plaats gemeente cidade concelho localidade
        poblacion woonplaats
    """,
    Meaning.REGION: """
        region province prefecture bundesland kanton canton provincia regione provincie regio
        regiao uf admin1
    """,
    Meaning.DIVISION: """
        state states county district department territory land staat etat departement estado
        departamento comunidad stato distrito
    """,
    Meaning.COUNTRY: "country nation pays pais paese nazione iso2 iso3",
    Meaning.CODE: "code cd abbr abbreviation kurzel codigo codice sigla iso2 iso3",
    Meaning.ATTRIBUTE: """
        id uuid key type kind category class status count number no nr num size population source
        url link ip mac email mail web file user first last note notes comment description desc
        precision accuracy level zip postal dataset typ art tipo numero
    """,
    Meaning.ELSEWHERE: """
        birth born home residence billing mailing issuing citizenship nationality manufacturer
        geburts wohn naissance nacimiento nascita geboorte nascimento card
    """,
    Meaning.PERSON: """
        user author owner creator actor account profile sender reporter organizer organiser
        assignee benutzer autor auteur utilisateur usuario autore utente gebruiker
    """,
    Meaning.NAMESAKE: """
        surname lastname firstname person customer client employee player officer contact driver
        author owner artist band speaker team club opponent winner host guest away product model
        item article brand font collection style colour color room ship vessel project stage phase
        step language cuisine origin wine variety by make company vendor supplier hersteller firma
        nachname vorname kunde spieler mannschaft verein heim gast produkt modell artikel marke raum
        prenom joueur equipe produit modele marque salle apellido apellidos cliente jugador equipo
        producto modelo marca sala cognome giocatore squadra prodotto modello achternaam voornaam
        klant speler ploeg merk zaal sobrenome apelido jogador equipa produto
    """,
    Meaning.PHONE: "phone telephone tel fax mobile telefon telefono telefoon telefone celular",
}

PHRASES = {
    "time zone|zona horaria|huso horario|fuso h?orario|fuseau horaire": "timezone",
    "(?:utc|gmt) ?offset|offset (?:from |to )?(?:utc|gmt)": "utcoffset",
    "mise a jour": "maj",
    "time stamp": "timestamp",
    "date time": "datetime",
}
"""Patterns for words that mean something else together than apart."""

ENVELOPES = frozenset({"properties", "attributes", "fields", "data", "payload", "record", "result"})
"""Keys of nested JSON that only wrap a record, as in properties.time."""

COMPOUND_ENDS = ("datum", "uhrzeit", "zeitpunkt", "latitude", "longitude", "date", "name")
"""What a compound is about even when its first part is unknown, as in Lieferdatum."""

NOT_COMPOUNDS = frozenset({"candidate", "mandate", "validate", "surname", "filename", "username"})

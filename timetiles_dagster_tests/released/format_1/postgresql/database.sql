SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.alerts (
    id integer NOT NULL,
    key text NOT NULL,
    title text NOT NULL,
    body text NOT NULL,
    attachment text,
    raised_at timestamp with time zone NOT NULL,
    delivered_to json NOT NULL,
    attempts bigint NOT NULL,
    due_at timestamp with time zone,
    error text
);


CREATE SEQUENCE public.alerts_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.alerts_id_seq OWNED BY public.alerts.id;


CREATE TABLE public.arrivals (
    id integer NOT NULL,
    source text NOT NULL,
    name text NOT NULL,
    file_id integer,
    arrived_at timestamp with time zone NOT NULL
);


CREATE SEQUENCE public.arrivals_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.arrivals_id_seq OWNED BY public.arrivals.id;


CREATE TABLE public.dataset_schemas (
    id integer NOT NULL,
    dataset_id integer NOT NULL,
    version integer NOT NULL,
    definition json NOT NULL,
    statistics json NOT NULL,
    job_id integer,
    approved_by text,
    rolled_back_after_file_id integer,
    created_at timestamp with time zone NOT NULL
);


CREATE SEQUENCE public.dataset_schemas_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.dataset_schemas_id_seq OWNED BY public.dataset_schemas.id;


CREATE TABLE public.datasets (
    id integer NOT NULL,
    name text NOT NULL,
    settings json NOT NULL,
    answers json NOT NULL,
    identity text,
    revision bigint NOT NULL,
    rework_pending boolean NOT NULL,
    created_at timestamp with time zone NOT NULL
);


CREATE SEQUENCE public.datasets_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.datasets_id_seq OWNED BY public.datasets.id;


CREATE TABLE public.dead_letters (
    id integer NOT NULL,
    kind text NOT NULL,
    status text NOT NULL,
    file_id integer NOT NULL,
    job_id integer,
    dataset_id integer,
    row_number bigint,
    column_name text,
    reason text NOT NULL,
    message text NOT NULL,
    attempts integer NOT NULL,
    event_id text COLLATE pg_catalog."C",
    row_hash text,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    closed_by text,
    closed_by_job_id integer
);


CREATE SEQUENCE public.dead_letters_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.dead_letters_id_seq OWNED BY public.dead_letters.id;


CREATE TABLE public.decisions (
    id integer NOT NULL,
    action text NOT NULL,
    file_id integer NOT NULL,
    job_id integer,
    reason text,
    question text,
    answers json NOT NULL,
    decided_by text NOT NULL,
    decided_at timestamp with time zone NOT NULL
);


CREATE SEQUENCE public.decisions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.decisions_id_seq OWNED BY public.decisions.id;


CREATE TABLE public.deliveries (
    source text NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    received_at timestamp with time zone NOT NULL
);


CREATE TABLE public.event_versions (
    dataset_id integer NOT NULL,
    job_id integer NOT NULL,
    file_id integer NOT NULL,
    schema_id integer NOT NULL,
    row_number bigint NOT NULL,
    content_hash bigint NOT NULL,
    outcome_hash bigint NOT NULL,
    version_rank double precision,
    occurred_at timestamp without time zone,
    ended_at timestamp without time zone,
    latitude double precision,
    longitude double precision,
    occurred_utc boolean,
    ended_utc boolean,
    occurred_precision text,
    ended_precision text,
    location_source text,
    location_precision text,
    id text NOT NULL COLLATE pg_catalog."C",
    title text,
    data json NOT NULL
);


CREATE TABLE public.events (
    dataset_id integer NOT NULL,
    job_id integer NOT NULL,
    file_id integer NOT NULL,
    schema_id integer NOT NULL,
    row_number bigint NOT NULL,
    content_hash bigint NOT NULL,
    outcome_hash bigint NOT NULL,
    version_rank double precision,
    occurred_at timestamp without time zone,
    ended_at timestamp without time zone,
    latitude double precision,
    longitude double precision,
    occurred_utc boolean,
    ended_utc boolean,
    occurred_precision text,
    ended_precision text,
    location_source text,
    location_precision text,
    id text NOT NULL COLLATE pg_catalog."C",
    title text,
    data json NOT NULL
);


CREATE TABLE public.geocoder_usage (
    provider text NOT NULL,
    day date NOT NULL,
    requests bigint NOT NULL,
    next_request_at timestamp with time zone NOT NULL
);


CREATE TABLE public.geocodes (
    provider text NOT NULL,
    query text NOT NULL COLLATE pg_catalog."C",
    points json NOT NULL,
    asked_at timestamp with time zone NOT NULL
);


CREATE TABLE public.ingest_files (
    id integer NOT NULL,
    key text NOT NULL,
    name text NOT NULL,
    sha256 text NOT NULL,
    size bigint NOT NULL,
    source text NOT NULL,
    dataset text NOT NULL,
    received_at timestamp with time zone NOT NULL,
    status text NOT NULL,
    reason text,
    message text,
    notes json NOT NULL,
    listed boolean NOT NULL,
    announced boolean NOT NULL,
    attempts bigint NOT NULL,
    outages bigint NOT NULL,
    due_at timestamp with time zone,
    run_id text,
    working_job_id integer,
    restored_at timestamp with time zone,
    pages_are_stale boolean NOT NULL
);


CREATE SEQUENCE public.ingest_files_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.ingest_files_id_seq OWNED BY public.ingest_files.id;


CREATE TABLE public.ingest_jobs (
    id integer NOT NULL,
    file_id integer NOT NULL,
    "position" integer NOT NULL,
    sheet text,
    dataset_id integer,
    schema_id integer,
    status text NOT NULL,
    reason text,
    message text,
    question json,
    accepted json NOT NULL,
    answers json NOT NULL,
    settings json,
    columns json NOT NULL,
    roles json NOT NULL,
    notes json NOT NULL,
    rows_read bigint NOT NULL,
    rows_created bigint NOT NULL,
    rows_updated bigint NOT NULL,
    rows_unchanged bigint NOT NULL,
    rows_duplicate bigint NOT NULL,
    rows_filtered bigint NOT NULL,
    rows_rejected bigint NOT NULL,
    rerun_counts json,
    figures json NOT NULL,
    unresolved_places json NOT NULL,
    landed boolean NOT NULL,
    outcome_digest text,
    resume_after_row bigint,
    stage text,
    stage_rows_done bigint NOT NULL,
    stage_history json NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    seconds double precision,
    rows_per_second double precision,
    peak_memory_mb integer,
    attempts bigint NOT NULL,
    crashes bigint NOT NULL,
    benched_in_run text
);


CREATE SEQUENCE public.ingest_jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.ingest_jobs_id_seq OWNED BY public.ingest_jobs.id;


CREATE TABLE public.seen_files (
    source text NOT NULL,
    path text NOT NULL,
    stamp text NOT NULL,
    stamped_at timestamp with time zone NOT NULL,
    taken_stamp text,
    sha256 text
);


CREATE TABLE public.source_states (
    name text NOT NULL,
    state json NOT NULL
);


CREATE TABLE public.timetiles_version (
    version_num character varying(32) NOT NULL
);


ALTER TABLE ONLY public.alerts ALTER COLUMN id SET DEFAULT nextval('public.alerts_id_seq'::regclass);


ALTER TABLE ONLY public.arrivals ALTER COLUMN id SET DEFAULT nextval('public.arrivals_id_seq'::regclass);


ALTER TABLE ONLY public.dataset_schemas ALTER COLUMN id SET DEFAULT nextval('public.dataset_schemas_id_seq'::regclass);


ALTER TABLE ONLY public.datasets ALTER COLUMN id SET DEFAULT nextval('public.datasets_id_seq'::regclass);


ALTER TABLE ONLY public.dead_letters ALTER COLUMN id SET DEFAULT nextval('public.dead_letters_id_seq'::regclass);


ALTER TABLE ONLY public.decisions ALTER COLUMN id SET DEFAULT nextval('public.decisions_id_seq'::regclass);


ALTER TABLE ONLY public.ingest_files ALTER COLUMN id SET DEFAULT nextval('public.ingest_files_id_seq'::regclass);


ALTER TABLE ONLY public.ingest_jobs ALTER COLUMN id SET DEFAULT nextval('public.ingest_jobs_id_seq'::regclass);


INSERT INTO public.alerts VALUES (1, 'file permits_2024-03-01-5cd10c85 86561aa8ea080410', 'permits_2024-03-01.csv failed a check', 'Rows rejected as unreadable_date: 1, such as row 4: "2024-02-30" in column "date" cannot be read as a date.
List them with: timetiles dead-letters list --file permits_2024-03-01-5cd10c85

File key: permits_2024-03-01-5cd10c85', NULL, '2026-12-31 07:32:35.322937+00', '[]', 1, NULL, NULL);
INSERT INTO public.alerts VALUES (2, 'file markets-44f44978 7b99ec922e1b6dee', 'markets.csv waits for review', 'markets.csv: column "Datum": 03/04/2024 can be 3 April or 4 March, and no value in the column settles it.
Answer once with: timetiles review approve 5 --set date_order=dmy
or: timetiles review approve 5 --set date_order=mdy
Leave it out with: timetiles review reject 5

File key: markets-44f44978', NULL, '2026-12-31 07:32:35.35791+00', '[]', 1, NULL, NULL);
INSERT INTO public.alerts VALUES (3, 'file login-5d7be5c7 7aa55ca180cddadd', 'login.csv was set aside', 'login.csv: The file is a web page, such as a sign-in or error page. Download the data again, or, if the page holds the table, open it in a spreadsheet and save it as CSV or xlsx.

File key: login-5d7be5c7', NULL, '2026-12-31 07:32:35.363852+00', '[]', 1, NULL, NULL);


INSERT INTO public.arrivals VALUES (1, 'cli', 'permits_2024-03-01.csv', 1, '2026-12-31 07:32:24.979181+00');
INSERT INTO public.arrivals VALUES (2, 'cli', 'permits_2024-03-02.csv', 2, '2026-12-31 07:32:24.988117+00');
INSERT INTO public.arrivals VALUES (3, 'cli', 'releases.csv', 3, '2026-12-31 07:32:24.992442+00');
INSERT INTO public.arrivals VALUES (4, 'cli', 'talks.jsonl', 4, '2026-12-31 07:32:24.996494+00');
INSERT INTO public.arrivals VALUES (5, 'cli', 'markets.csv', 5, '2026-12-31 07:32:25.000524+00');
INSERT INTO public.arrivals VALUES (6, 'cli', 'login.csv', 6, '2026-12-31 07:32:25.004471+00');
INSERT INTO public.arrivals VALUES (7, 'uploads', 'today.csv', 7, '2026-12-31 07:32:36.471054+00');
INSERT INTO public.arrivals VALUES (8, 'shop', 'shop_2026-12-31_0732', 8, '2026-12-31 07:32:45.390935+00');
INSERT INTO public.arrivals VALUES (9, 'cli', 'readings.csv', 9, '2026-12-31 07:32:54.38499+00');


INSERT INTO public.dataset_schemas VALUES (1, 1, 1, '{"columns":[{"name":"ref","type":"text","other_names":[]},{"name":"date","type":"date","other_names":[]},{"name":"city","type":"text","other_names":[]},{"name":"status","type":"text","other_names":[]}],"roles":{"occurred_at":["date"],"place":["city"]}}', '{"ref":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"a":1,"b":1}},"date":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-02","categories":null},"city":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"Lisbon":1,"Oslo":1}},"status":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"open":2}}}', 1, NULL, NULL, '2026-12-31 07:32:27.398525+00');
INSERT INTO public.dataset_schemas VALUES (2, 2, 1, '{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"version","type":"text","other_names":[]},{"name":"size","type":"number","other_names":[]}],"roles":{"occurred_at":["date"]}}', '{"date":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-01","categories":null},"version":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"1.1":1,"1.10":1}},"size":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":2.5,"maximum":2.5,"categories":null}}', 3, NULL, NULL, '2026-12-31 07:32:30.816931+00');
INSERT INTO public.dataset_schemas VALUES (3, 3, 1, '{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"title","type":"text","other_names":[]},{"name":"at","type":"json","other_names":[]}],"roles":{"occurred_at":["date"],"title":["title"]}}', '{"date":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":"2024-03-01T17:00:00Z","maximum":"2024-03-02","categories":null},"title":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"Café":1,"Final":1}},"at":{"nulls":1,"distinct":1,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"{\"room\": 4}":1}}}', 4, NULL, NULL, '2026-12-31 07:32:32.456635+00');
INSERT INTO public.dataset_schemas VALUES (4, 5, 1, '{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"title","type":"text","other_names":[]}],"roles":{"occurred_at":["date"],"title":["title"]}}', '{"date":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-01","categories":null},"title":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"Flood":1}}}', 6, NULL, NULL, '2026-12-31 07:32:38.678628+00');
INSERT INTO public.dataset_schemas VALUES (5, 6, 1, '{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"order","type":"integer","other_names":[]},{"name":"_receipt_id","type":"text","other_names":[]},{"name":"_received_at","type":"date","other_names":[]}],"roles":{"occurred_at":["date"]}}', '{"date":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-01","categories":null},"order":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":1,"maximum":1,"categories":null},"_receipt_id":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"order-1":1}},"_received_at":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2026-12-31T07:32:44.669796Z","maximum":"2026-12-31T07:32:44.669796Z","categories":null}}', 7, NULL, NULL, '2026-12-31 07:32:47.578831+00');
INSERT INTO public.dataset_schemas VALUES (6, 7, 1, '{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"n","type":"integer","other_names":[]}],"roles":{"occurred_at":["date"]}}', '{"date":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-01","categories":null},"n":{"nulls":0,"distinct":60,"distinct_is_estimate":false,"minimum":0,"maximum":59,"categories":null}}', 8, NULL, NULL, '2026-12-31 07:32:57.019585+00');


INSERT INTO public.datasets VALUES (1, 'permits', '{"id":["ref"],"on_existing":"version"}', '{}', '{"id": ["ref"]}', 4, false, '2026-12-31 07:32:26.866723+00');
INSERT INTO public.datasets VALUES (2, 'releases', '{"columns":{"version":{"type":"text"}}}', '{}', '{}', 2, false, '2026-12-31 07:32:30.356218+00');
INSERT INTO public.datasets VALUES (3, 'talks', '{}', '{}', '{}', 2, false, '2026-12-31 07:32:31.953416+00');
INSERT INTO public.datasets VALUES (4, 'markets', '{}', '{}', NULL, 0, false, '2026-12-31 07:32:33.568945+00');
INSERT INTO public.datasets VALUES (5, 'floods', '{}', '{}', '{}', 1, false, '2026-12-31 07:32:38.204494+00');
INSERT INTO public.datasets VALUES (6, 'orders', '{"payload_schemas":{},"id":["_receipt_id"],"on_existing":"skip","review":{"rejected_share":1.0}}', '{}', '{"id": ["_receipt_id"]}', 1, false, '2026-12-31 07:32:47.087164+00');
INSERT INTO public.datasets VALUES (7, 'readings', '{}', '{}', '{}', 5, false, '2026-12-31 07:32:56.35539+00');


INSERT INTO public.dead_letters VALUES (1, 'row', 'open', 1, 1, 1, 4, 'date', 'unreadable_date', '"2024-02-30" in column "date" cannot be read as a date.', 1, 'c', '001f1f7a36e2363ee9648da9f7096478', '2026-12-31 07:32:27.812421+00', NULL, NULL, NULL);
INSERT INTO public.dead_letters VALUES (2, 'file', 'open', 6, NULL, NULL, NULL, NULL, 'web_page', 'login.csv: The file is a web page, such as a sign-in or error page. Download the data again, or, if the page holds the table, open it in a spreadsheet and save it as CSV or xlsx.', 1, NULL, NULL, '2026-12-31 07:32:35.075538+00', NULL, NULL, NULL);


INSERT INTO public.deliveries VALUES ('shop', '0115ee2d699d68313cfac39f32a0b6ce', '2026-12-31 07:32:45.382642+00');


INSERT INTO public.event_versions VALUES (1, 1, 1, 1, 2, 1068953486452343472, 6908574501137181594, NULL, '2024-03-01 00:00:00', NULL, 59.91273, 10.74609, false, false, 'day', NULL, 'geonames', 'city', 'a', NULL, '{"ref":"a","date":"2024-03-01","city":"Oslo","status":"open"}');


INSERT INTO public.events VALUES (1, 1, 1, 1, 3, 939429940517093767, -5088570462447741773, NULL, '2024-03-02 00:00:00', NULL, 38.72509, -9.1498, false, false, 'day', NULL, 'geonames', 'city', 'b', NULL, '{"ref":"b","date":"2024-03-02","city":"Lisbon","status":"open"}');
INSERT INTO public.events VALUES (1, 2, 2, 1, 2, 477183049049728718, 1330244042056442707, NULL, '2024-03-01 00:00:00', NULL, 59.91273, 10.74609, false, false, 'day', NULL, 'geonames', 'city', 'a', NULL, '{"ref":"a","date":"2024-03-01","city":"Oslo","status":"closed"}');
INSERT INTO public.events VALUES (1, 2, 2, 1, 3, 731154765272524049, -478896776533252083, NULL, '2024-03-04 00:00:00', NULL, 48.20849, 16.37208, false, false, 'day', NULL, 'geonames', 'city', 'd', NULL, '{"ref":"d","date":"2024-03-04","city":"Vienna","status":"open"}');
INSERT INTO public.events VALUES (2, 3, 3, 2, 2, 683552484902223695, -5435051826499385791, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, '97c775d07eebf4f6cbd2ca0bc217c91c', NULL, '{"date":"2024-03-01","version":"1.10","size":2.50}');
INSERT INTO public.events VALUES (2, 3, 3, 2, 3, 808056112510125691, -6591039177437789608, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, 'b36cac0c8bfc67bae34c05a14bd25a96', NULL, '{"date":"2024-03-01","version":"1.1","size":2.50}');
INSERT INTO public.events VALUES (3, 4, 4, 3, 1, 651118480276387498, -5933000144503383635, NULL, '2024-03-01 17:00:00', NULL, NULL, NULL, true, false, 'second', NULL, NULL, NULL, '9093ccedb90f6aae6bda8c7d6979fecf', 'Café', '{"date":"2024-03-01T18:00:00+01:00","title":"Café","at":{"room": 4}}');
INSERT INTO public.events VALUES (3, 4, 4, 3, 2, 486635587067657823, -6609548917499793213, NULL, '2024-03-02 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, '6c0e07cf63b3e5f6fcc08e1704dfc890', 'Final', '{"date":"2024-03-02","title":"Final","at":null}');
INSERT INTO public.events VALUES (5, 6, 7, 4, 2, 631558958961136883, -1509191487250127892, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, '8c3bf86eb9814f33c66d7aa38340d333', 'Flood', '{"date":"2024-03-01","title":"Flood"}');
INSERT INTO public.events VALUES (6, 7, 8, 5, 1, 306714743696871119, -2712667584357308350, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, 'order-1', NULL, '{"date":"2024-03-01","order":1,"_receipt_id":"order-1","_received_at":"2026-12-31T07:32:44.669796Z"}');
INSERT INTO public.events VALUES (7, 8, 9, 6, 2, 1089559360587069923, -1445983060796922634, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, 'f1ee477397e79e327449b550010c3a0f', NULL, '{"date":"2024-03-01","n":0}');
INSERT INTO public.events VALUES (7, 8, 9, 6, 3, 744131865067820060, 5181988828420792293, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, 'a53affd1b6a941c1b418d7c6cc33aa85', NULL, '{"date":"2024-03-01","n":1}');
INSERT INTO public.events VALUES (7, 8, 9, 6, 4, 491780716332209240, -2667341121134478030, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, '6d327f4b85e5458954e7695e924d6616', NULL, '{"date":"2024-03-01","n":2}');
INSERT INTO public.events VALUES (7, 8, 9, 6, 5, 188381400287316468, -4337370943309059200, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, '29d43e2ae6a89f4801f633972406b7f1', NULL, '{"date":"2024-03-01","n":3}');
INSERT INTO public.events VALUES (7, 8, 9, 6, 6, 312829950436776207, 6232343223777003889, NULL, '2024-03-01 00:00:00', NULL, NULL, NULL, false, false, 'day', NULL, NULL, NULL, '457652eb6e3190f94a3135a03b7a9f01', NULL, '{"date":"2024-03-01","n":4}');


INSERT INTO public.ingest_files VALUES (7, 'today-f701990e', 'today.csv', 'f701990efef96af2e95311ab887962f2d83515433fdd4f7eeef1225dba6c707c', 28, 'uploads', 'floods', '2026-12-31 07:32:36.468282+00', 'completed', NULL, NULL, '[]', true, true, 0, 0, NULL, NULL, NULL, NULL, false);
INSERT INTO public.ingest_files VALUES (1, 'permits_2024-03-01-5cd10c85', 'permits_2024-03-01.csv', '5cd10c85a7c1abed0268531fe92cf5af09a85ac1fb777dc65687b667ae45fe43', 92, 'cli', 'permits', '2026-12-31 07:32:24.975088+00', 'completed', NULL, NULL, '[]', true, true, 0, 0, NULL, NULL, NULL, NULL, false);
INSERT INTO public.ingest_files VALUES (2, 'permits_2024-03-02-543b97a0', 'permits_2024-03-02.csv', '543b97a0c2d4aef57cf0378016ba9e58788530a1b50c5cb905ccd0128d9acbbf', 71, 'cli', 'permits', '2026-12-31 07:32:24.98715+00', 'completed', NULL, NULL, '[]', true, true, 0, 0, NULL, NULL, NULL, NULL, false);
INSERT INTO public.ingest_files VALUES (3, 'releases-37ef8bee', 'releases.csv', '37ef8bee3439a976a5314feb885e712d3a6d033ed49b8d5bbef549ba94b9ca51', 59, 'cli', 'releases', '2026-12-31 07:32:24.991548+00', 'completed', NULL, NULL, '[]', true, true, 0, 0, NULL, NULL, NULL, NULL, false);
INSERT INTO public.ingest_files VALUES (4, 'talks-546219a2', 'talks.jsonl', '546219a2a8305a476c11f2b973f316862131ca05a9628cd383d6d09fcb9cd37a', 134, 'cli', 'talks', '2026-12-31 07:32:24.995603+00', 'completed', NULL, NULL, '[]', true, true, 0, 0, NULL, NULL, NULL, NULL, false);
INSERT INTO public.ingest_files VALUES (5, 'markets-44f44978', 'markets.csv', '44f44978a01fbb84266dbf87c0c1dbe1b32add24a226a4505cb441cabddca41d', 43, 'cli', 'markets', '2026-12-31 07:32:24.999639+00', 'needs_review', 'ambiguous_date_order', 'markets.csv: column "Datum": 03/04/2024 can be 3 April or 4 March, and no value in the column settles it.
Answer once with: timetiles review approve 5 --set date_order=dmy
or: timetiles review approve 5 --set date_order=mdy
Leave it out with: timetiles review reject 5', '[]', true, true, 0, 0, NULL, NULL, NULL, NULL, false);
INSERT INTO public.ingest_files VALUES (6, 'login-5d7be5c7', 'login.csv', '5d7be5c7ed306152b3c21df96201090adc09cd67f607dbc5d9b01b717b1d8f51', 49, 'cli', 'login', '2026-12-31 07:32:25.003613+00', 'dead_lettered', 'web_page', 'login.csv: The file is a web page, such as a sign-in or error page. Download the data again, or, if the page holds the table, open it in a spreadsheet and save it as CSV or xlsx.', '[]', false, true, 0, 0, NULL, NULL, NULL, NULL, false);
INSERT INTO public.ingest_files VALUES (8, 'shop_2026-12-31_0732-dac845cf', 'shop_2026-12-31_0732', 'dac845cfea6131ac2f0f4cea14f556d61a4626f2b6d24a258289bcc17036631f', 162, 'shop', 'orders', '2026-12-31 07:32:45.388084+00', 'completed', NULL, NULL, '[]', true, true, 0, 0, NULL, NULL, NULL, NULL, false);
INSERT INTO public.ingest_files VALUES (9, 'readings-4d8470e1', 'readings.csv', '4d8470e135b2d03df2a5ff7cc262667614c291d5ad28765c2cfe4bc4f6274799', 837, 'cli', 'readings', '2026-12-31 07:32:54.377312+00', 'pending', NULL, NULL, '[]', true, false, 0, 0, '2026-12-31 07:33:24.376172+00', '31a6d527-2107-4aa0-bfc6-3057a7416211', 8, NULL, false);


INSERT INTO public.ingest_jobs VALUES (1, 1, 0, NULL, 1, 1, 'completed', NULL, NULL, NULL, '[]', '{}', '{"id":["ref"],"on_existing":"version"}', '[{"name":"ref","type":"text"},{"name":"date","type":"date"},{"name":"city","type":"text"},{"name":"status","type":"text"}]', '{"occurred_at":["date"],"place":["city"]}', '[]', 3, 2, 0, 0, 0, 0, 1, NULL, '{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":2,"unresolved":0,"bad_coordinates":0,"distinct_places":2}', '[]', true, 'ac560435a36df14aca8a9bdf36cf5d60', NULL, 'sheet_events', 3, '[{"stage":"ingest_file","run_id":"0f3d1cb8-5794-419d-9d2f-b406582e25f8","outcome":"done","started_at":"2026-12-31T07:32:26.851778Z","seconds":0.081,"rows_per_second":37.0,"peak_memory_mb":197},{"stage":"sheet_duplicates","run_id":"0f3d1cb8-5794-419d-9d2f-b406582e25f8","outcome":"done","started_at":"2026-12-31T07:32:27.112366Z","seconds":0.059,"rows_per_second":51.0,"peak_memory_mb":202},{"stage":"sheet_schema","run_id":"0f3d1cb8-5794-419d-9d2f-b406582e25f8","outcome":"done","started_at":"2026-12-31T07:32:27.386441Z","seconds":0.016,"rows_per_second":192.0,"peak_memory_mb":204},{"stage":"sheet_geocoding","run_id":"0f3d1cb8-5794-419d-9d2f-b406582e25f8","outcome":"done","started_at":"2026-12-31T07:32:27.575714Z","seconds":0.012,"rows_per_second":253.0,"peak_memory_mb":204},{"stage":"sheet_events","run_id":"0f3d1cb8-5794-419d-9d2f-b406582e25f8","outcome":"done","started_at":"2026-12-31T07:32:27.760116Z","seconds":0.068,"rows_per_second":44.0,"peak_memory_mb":204}]', '2026-12-31 07:32:26.838669+00', '2026-12-31 07:32:27.82339+00', 0.236, 13, 204, 0, 0, NULL);
INSERT INTO public.ingest_jobs VALUES (3, 3, 0, NULL, 2, 2, 'completed', NULL, NULL, NULL, '[]', '{}', '{"columns":{"version":{"type":"text"}}}', '[{"name":"date","type":"date"},{"name":"version","type":"text"},{"name":"size","type":"number"}]', '{"occurred_at":["date"]}', '[]', 2, 2, 0, 0, 0, 0, 0, NULL, '{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":0,"unresolved":0,"bad_coordinates":0,"distinct_places":0}', '[]', true, '193fe44480c3a8169c4ec0b19aaeb083', NULL, 'sheet_events', 2, '[{"stage":"ingest_file","run_id":"b82958a0-8dd9-41eb-8bd1-803604ff6f98","outcome":"done","started_at":"2026-12-31T07:32:30.349281Z","seconds":0.036,"rows_per_second":55.0,"peak_memory_mb":232},{"stage":"sheet_duplicates","run_id":"b82958a0-8dd9-41eb-8bd1-803604ff6f98","outcome":"done","started_at":"2026-12-31T07:32:30.558666Z","seconds":0.024,"rows_per_second":83.0,"peak_memory_mb":232},{"stage":"sheet_schema","run_id":"b82958a0-8dd9-41eb-8bd1-803604ff6f98","outcome":"done","started_at":"2026-12-31T07:32:30.804866Z","seconds":0.015,"rows_per_second":131.0,"peak_memory_mb":232},{"stage":"sheet_geocoding","run_id":"b82958a0-8dd9-41eb-8bd1-803604ff6f98","outcome":"done","started_at":"2026-12-31T07:32:30.994445Z","seconds":0.004,"rows_per_second":445.0,"peak_memory_mb":232},{"stage":"sheet_events","run_id":"b82958a0-8dd9-41eb-8bd1-803604ff6f98","outcome":"done","started_at":"2026-12-31T07:32:31.179212Z","seconds":0.049,"rows_per_second":41.0,"peak_memory_mb":232}]', '2026-12-31 07:32:30.337722+00', '2026-12-31 07:32:31.223485+00', 0.128, 16, 232, 0, 0, NULL);
INSERT INTO public.ingest_jobs VALUES (6, 7, 0, NULL, 5, 4, 'completed', NULL, NULL, NULL, '[]', '{}', '{}', '[{"name":"date","type":"date"},{"name":"title","type":"text"}]', '{"occurred_at":["date"],"title":["title"]}', '[]', 1, 1, 0, 0, 0, 0, 0, NULL, '{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":0,"unresolved":0,"bad_coordinates":0,"distinct_places":0}', '[]', true, '79ae6d4c7f7942dc429fe5294b33561a', NULL, 'sheet_events', 1, '[{"stage":"ingest_file","run_id":"110c78bd-408d-4d8f-a997-1efde49aed31","outcome":"done","started_at":"2026-12-31T07:32:38.190993Z","seconds":0.053,"rows_per_second":19.0,"peak_memory_mb":186},{"stage":"sheet_duplicates","run_id":"110c78bd-408d-4d8f-a997-1efde49aed31","outcome":"done","started_at":"2026-12-31T07:32:38.428458Z","seconds":0.022,"rows_per_second":46.0,"peak_memory_mb":189},{"stage":"sheet_schema","run_id":"110c78bd-408d-4d8f-a997-1efde49aed31","outcome":"done","started_at":"2026-12-31T07:32:38.667115Z","seconds":0.015,"rows_per_second":66.0,"peak_memory_mb":191},{"stage":"sheet_geocoding","run_id":"110c78bd-408d-4d8f-a997-1efde49aed31","outcome":"done","started_at":"2026-12-31T07:32:38.860678Z","seconds":0.005,"rows_per_second":214.0,"peak_memory_mb":191},{"stage":"sheet_events","run_id":"110c78bd-408d-4d8f-a997-1efde49aed31","outcome":"done","started_at":"2026-12-31T07:32:39.040590Z","seconds":0.031,"rows_per_second":33.0,"peak_memory_mb":191}]', '2026-12-31 07:32:38.1782+00', '2026-12-31 07:32:39.06618+00', 0.126, 8, 191, 0, 0, NULL);
INSERT INTO public.ingest_jobs VALUES (8, 9, 0, NULL, 7, NULL, 'pending', NULL, NULL, NULL, '[]', '{}', '{}', '[{"name":"date","type":"date"},{"name":"n","type":"integer"}]', '{"occurred_at":["date"]}', '[]', 60, 5, 0, 0, 0, 0, 0, NULL, '{}', '[]', false, 'e0c6aa36c5dbb5c44b3f92fb4ab34641', 6, 'sheet_events', 0, '[{"stage":"ingest_file","run_id":"31a6d527-2107-4aa0-bfc6-3057a7416211","outcome":"done","started_at":"2026-12-31T07:32:56.339933Z","seconds":0.062,"rows_per_second":966.0,"peak_memory_mb":186},{"stage":"sheet_duplicates","run_id":"31a6d527-2107-4aa0-bfc6-3057a7416211","outcome":"done","started_at":"2026-12-31T07:32:56.657516Z","seconds":0.024,"rows_per_second":2451.0,"peak_memory_mb":188},{"stage":"sheet_schema","run_id":"31a6d527-2107-4aa0-bfc6-3057a7416211","outcome":"done","started_at":"2026-12-31T07:32:57.006426Z","seconds":0.018,"rows_per_second":3385.0,"peak_memory_mb":190},{"stage":"sheet_geocoding","run_id":"31a6d527-2107-4aa0-bfc6-3057a7416211","outcome":"done","started_at":"2026-12-31T07:32:57.274045Z","seconds":0.006,"rows_per_second":9475.0,"peak_memory_mb":190}]', '2026-12-31 07:32:56.32362+00', NULL, 0.11, 545, 190, 0, 0, NULL);
INSERT INTO public.ingest_jobs VALUES (2, 2, 0, NULL, 1, 1, 'completed', NULL, NULL, NULL, '[]', '{}', '{"id":["ref"],"on_existing":"version"}', '[{"name":"ref","type":"text"},{"name":"date","type":"date"},{"name":"city","type":"text"},{"name":"status","type":"text"}]', '{"occurred_at":["date"],"place":["city"]}', '[]', 2, 1, 1, 0, 0, 0, 0, NULL, '{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":2,"unresolved":0,"bad_coordinates":0,"distinct_places":2}', '[]', true, 'bda82fc79f096167b67a318e3219c862', NULL, 'sheet_events', 2, '[{"stage":"ingest_file","run_id":"ed74f162-c0ab-4c14-9eb1-fa6b4afbc668","outcome":"done","started_at":"2026-12-31T07:32:28.684087Z","seconds":0.043,"rows_per_second":46.0,"peak_memory_mb":231},{"stage":"sheet_duplicates","run_id":"ed74f162-c0ab-4c14-9eb1-fa6b4afbc668","outcome":"done","started_at":"2026-12-31T07:32:28.900791Z","seconds":0.032,"rows_per_second":63.0,"peak_memory_mb":231},{"stage":"sheet_schema","run_id":"ed74f162-c0ab-4c14-9eb1-fa6b4afbc668","outcome":"done","started_at":"2026-12-31T07:32:29.155648Z","seconds":0.009,"rows_per_second":222.0,"peak_memory_mb":231},{"stage":"sheet_geocoding","run_id":"ed74f162-c0ab-4c14-9eb1-fa6b4afbc668","outcome":"done","started_at":"2026-12-31T07:32:29.343008Z","seconds":0.009,"rows_per_second":233.0,"peak_memory_mb":231},{"stage":"sheet_events","run_id":"ed74f162-c0ab-4c14-9eb1-fa6b4afbc668","outcome":"done","started_at":"2026-12-31T07:32:29.532333Z","seconds":0.06,"rows_per_second":33.0,"peak_memory_mb":231}]', '2026-12-31 07:32:28.670529+00', '2026-12-31 07:32:29.586997+00', 0.153, 13, 231, 0, 0, NULL);
INSERT INTO public.ingest_jobs VALUES (4, 4, 0, NULL, 3, 3, 'completed', NULL, NULL, NULL, '[]', '{}', '{}', '[{"name":"date","type":"date"},{"name":"title","type":"text"},{"name":"at","type":"json"}]', '{"occurred_at":["date"],"title":["title"]}', '[]', 2, 2, 0, 0, 0, 0, 0, NULL, '{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":0,"unresolved":0,"bad_coordinates":0,"distinct_places":0}', '[]', true, '20f84da6e19ce0c386560bf1331f7aca', NULL, 'sheet_events', 2, '[{"stage":"ingest_file","run_id":"76fe487c-2143-421d-8a3d-5527ddb885e6","outcome":"done","started_at":"2026-12-31T07:32:31.949603Z","seconds":0.063,"rows_per_second":32.0,"peak_memory_mb":239},{"stage":"sheet_duplicates","run_id":"76fe487c-2143-421d-8a3d-5527ddb885e6","outcome":"done","started_at":"2026-12-31T07:32:32.187315Z","seconds":0.042,"rows_per_second":48.0,"peak_memory_mb":240},{"stage":"sheet_schema","run_id":"76fe487c-2143-421d-8a3d-5527ddb885e6","outcome":"done","started_at":"2026-12-31T07:32:32.446279Z","seconds":0.013,"rows_per_second":149.0,"peak_memory_mb":240},{"stage":"sheet_geocoding","run_id":"76fe487c-2143-421d-8a3d-5527ddb885e6","outcome":"done","started_at":"2026-12-31T07:32:32.637604Z","seconds":0.004,"rows_per_second":448.0,"peak_memory_mb":240},{"stage":"sheet_events","run_id":"76fe487c-2143-421d-8a3d-5527ddb885e6","outcome":"done","started_at":"2026-12-31T07:32:32.815969Z","seconds":0.056,"rows_per_second":35.0,"peak_memory_mb":240}]', '2026-12-31 07:32:31.937947+00', '2026-12-31 07:32:32.865909+00', 0.178, 11, 240, 0, 0, NULL);
INSERT INTO public.ingest_jobs VALUES (5, 5, 0, NULL, 4, NULL, 'needs_review', 'ambiguous_date_order', 'markets.csv: column "Datum": 03/04/2024 can be 3 April or 4 March, and no value in the column settles it.
Answer once with: timetiles review approve 5 --set date_order=dmy
or: timetiles review approve 5 --set date_order=mdy
Leave it out with: timetiles review reject 5', '{"reason":"ambiguous_date_order","text":"column \"Datum\": 03/04/2024 can be 3 April or 4 March, and no value in the column settles it.","answers":["date_order=dmy","date_order=mdy"],"can_accept":false}', '[]', '{}', '{}', '[{"name":"Datum","type":"date"},{"name":"title","type":"text"}]', '{"occurred_at":["Datum"],"title":["title"]}', '[]', 2, 0, 0, 0, 0, 0, 0, NULL, '{}', '[]', false, NULL, NULL, 'ingest_file', 0, '[{"stage":"ingest_file","run_id":"e379cc98-5bc7-45a0-891f-dde25a4f55f5","outcome":"needs_review","started_at":"2026-12-31T07:32:33.562172Z","seconds":0.073,"rows_per_second":27.0,"peak_memory_mb":242}]', '2026-12-31 07:32:33.550529+00', '2026-12-31 07:32:33.631559+00', 0.073, 27, 242, 0, 0, NULL);
INSERT INTO public.ingest_jobs VALUES (7, 8, 0, NULL, 6, 5, 'completed', NULL, NULL, NULL, '[]', '{}', '{"payload_schemas":{},"id":["_receipt_id"],"on_existing":"skip","review":{"rejected_share":1.0}}', '[{"name":"date","type":"date"},{"name":"order","type":"integer"},{"name":"_receipt_id","type":"text"},{"name":"_received_at","type":"date"}]', '{"occurred_at":["date"]}', '[]', 1, 1, 0, 0, 0, 0, 0, NULL, '{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":0,"unresolved":0,"bad_coordinates":0,"distinct_places":0}', '[]', true, 'f056d55bd055561d7b9b6f7ac418e9d9', NULL, 'sheet_events', 1, '[{"stage":"ingest_file","run_id":"77bba988-6c31-46c8-acd2-511cdccfcae8","outcome":"done","started_at":"2026-12-31T07:32:47.079721Z","seconds":0.056,"rows_per_second":18.0,"peak_memory_mb":183},{"stage":"sheet_duplicates","run_id":"77bba988-6c31-46c8-acd2-511cdccfcae8","outcome":"done","started_at":"2026-12-31T07:32:47.314858Z","seconds":0.029,"rows_per_second":35.0,"peak_memory_mb":188},{"stage":"sheet_schema","run_id":"77bba988-6c31-46c8-acd2-511cdccfcae8","outcome":"done","started_at":"2026-12-31T07:32:47.565788Z","seconds":0.017,"rows_per_second":59.0,"peak_memory_mb":189},{"stage":"sheet_geocoding","run_id":"77bba988-6c31-46c8-acd2-511cdccfcae8","outcome":"done","started_at":"2026-12-31T07:32:47.757369Z","seconds":0.005,"rows_per_second":204.0,"peak_memory_mb":189},{"stage":"sheet_events","run_id":"77bba988-6c31-46c8-acd2-511cdccfcae8","outcome":"done","started_at":"2026-12-31T07:32:47.935442Z","seconds":0.033,"rows_per_second":31.0,"peak_memory_mb":190}]', '2026-12-31 07:32:47.067029+00', '2026-12-31 07:32:47.962972+00', 0.14, 7, 190, 0, 0, NULL);


INSERT INTO public.seen_files VALUES ('uploads', 'floods/today.csv', '28:1700000000000000000:1798702344336437249', '2026-12-31 07:32:36.458509+00', '28:1700000000000000000:1798702344336437249', 'f701990efef96af2e95311ab887962f2d83515433fdd4f7eeef1225dba6c707c');


INSERT INTO public.source_states VALUES ('uploads', '{"pulled_at":"2026-12-31T07:32:36.473284Z","failing_since":null,"error":null,"request_digest":null,"validators":{},"last_segment":null,"checked_deadline":null,"is_overdue":false,"late_for":null,"late_until":null}');
INSERT INTO public.source_states VALUES ('shop', '{"pulled_at":"2026-12-31T07:32:45.393028Z","failing_since":null,"error":null,"request_digest":null,"validators":{},"last_segment":"01798702365373404799.sealed","checked_deadline":null,"is_overdue":false,"late_for":null,"late_until":null}');


INSERT INTO public.timetiles_version VALUES ('0001');


SELECT pg_catalog.setval('public.alerts_id_seq', 3, true);


SELECT pg_catalog.setval('public.arrivals_id_seq', 9, true);


SELECT pg_catalog.setval('public.dataset_schemas_id_seq', 6, true);


SELECT pg_catalog.setval('public.datasets_id_seq', 7, true);


SELECT pg_catalog.setval('public.dead_letters_id_seq', 2, true);


SELECT pg_catalog.setval('public.decisions_id_seq', 1, false);


SELECT pg_catalog.setval('public.ingest_files_id_seq', 9, true);


SELECT pg_catalog.setval('public.ingest_jobs_id_seq', 8, true);


ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT pk_alerts PRIMARY KEY (id);


ALTER TABLE ONLY public.arrivals
    ADD CONSTRAINT pk_arrivals PRIMARY KEY (id);


ALTER TABLE ONLY public.dataset_schemas
    ADD CONSTRAINT pk_dataset_schemas PRIMARY KEY (id);


ALTER TABLE ONLY public.datasets
    ADD CONSTRAINT pk_datasets PRIMARY KEY (id);


ALTER TABLE ONLY public.dead_letters
    ADD CONSTRAINT pk_dead_letters PRIMARY KEY (id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT pk_decisions PRIMARY KEY (id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (source, digest);


ALTER TABLE ONLY public.event_versions
    ADD CONSTRAINT pk_event_versions PRIMARY KEY (dataset_id, id, job_id);


ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (dataset_id, id);


ALTER TABLE ONLY public.geocoder_usage
    ADD CONSTRAINT pk_geocoder_usage PRIMARY KEY (provider, day);


ALTER TABLE ONLY public.geocodes
    ADD CONSTRAINT pk_geocodes PRIMARY KEY (provider, query);


ALTER TABLE ONLY public.ingest_files
    ADD CONSTRAINT pk_ingest_files PRIMARY KEY (id);


ALTER TABLE ONLY public.ingest_jobs
    ADD CONSTRAINT pk_ingest_jobs PRIMARY KEY (id);


ALTER TABLE ONLY public.seen_files
    ADD CONSTRAINT pk_seen_files PRIMARY KEY (source, path);


ALTER TABLE ONLY public.source_states
    ADD CONSTRAINT pk_source_states PRIMARY KEY (name);


ALTER TABLE ONLY public.timetiles_version
    ADD CONSTRAINT timetiles_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT uq_alerts_key UNIQUE (key);


ALTER TABLE ONLY public.dataset_schemas
    ADD CONSTRAINT uq_dataset_schemas_dataset_id_version UNIQUE (dataset_id, version);


ALTER TABLE ONLY public.datasets
    ADD CONSTRAINT uq_datasets_name UNIQUE (name);


ALTER TABLE ONLY public.ingest_files
    ADD CONSTRAINT uq_ingest_files_key UNIQUE (key);


ALTER TABLE ONLY public.ingest_jobs
    ADD CONSTRAINT uq_ingest_jobs_file_id_position UNIQUE (file_id, "position");


CREATE INDEX ix_alerts_due_at ON public.alerts USING btree (due_at);


CREATE INDEX ix_arrivals_source_arrived_at ON public.arrivals USING btree (source, arrived_at);


CREATE INDEX ix_dead_letters_dataset_id_row_hash ON public.dead_letters USING btree (dataset_id, row_hash);


CREATE INDEX ix_dead_letters_file_id ON public.dead_letters USING btree (file_id);


CREATE INDEX ix_dead_letters_status_dataset_id ON public.dead_letters USING btree (status, dataset_id);


CREATE INDEX ix_decisions_job_id ON public.decisions USING btree (job_id);


CREATE INDEX ix_events_dataset_id_occurred_at ON public.events USING btree (dataset_id, occurred_at);


CREATE INDEX ix_ingest_files_announced ON public.ingest_files USING btree (announced);


CREATE INDEX ix_ingest_files_dataset_id ON public.ingest_files USING btree (dataset, id);


CREATE INDEX ix_ingest_files_pages_are_stale ON public.ingest_files USING btree (pages_are_stale);


CREATE INDEX ix_ingest_files_run_id ON public.ingest_files USING btree (run_id);


CREATE INDEX ix_ingest_files_status ON public.ingest_files USING btree (status);


CREATE INDEX ix_ingest_jobs_dataset_id ON public.ingest_jobs USING btree (dataset_id);


CREATE INDEX ix_ingest_jobs_finished_at ON public.ingest_jobs USING btree (finished_at);


CREATE INDEX ix_ingest_jobs_status ON public.ingest_jobs USING btree (status);


ALTER TABLE ONLY public.arrivals
    ADD CONSTRAINT fk_arrivals_file_id FOREIGN KEY (file_id) REFERENCES public.ingest_files(id);


ALTER TABLE ONLY public.dataset_schemas
    ADD CONSTRAINT fk_dataset_schemas_dataset_id FOREIGN KEY (dataset_id) REFERENCES public.datasets(id);


ALTER TABLE ONLY public.dead_letters
    ADD CONSTRAINT fk_dead_letters_file_id FOREIGN KEY (file_id) REFERENCES public.ingest_files(id);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT fk_decisions_file_id FOREIGN KEY (file_id) REFERENCES public.ingest_files(id);


ALTER TABLE ONLY public.ingest_jobs
    ADD CONSTRAINT fk_ingest_jobs_dataset_id FOREIGN KEY (dataset_id) REFERENCES public.datasets(id);


ALTER TABLE ONLY public.ingest_jobs
    ADD CONSTRAINT fk_ingest_jobs_file_id FOREIGN KEY (file_id) REFERENCES public.ingest_files(id);


ALTER TABLE ONLY public.ingest_jobs
    ADD CONSTRAINT fk_ingest_jobs_schema_id FOREIGN KEY (schema_id) REFERENCES public.dataset_schemas(id);



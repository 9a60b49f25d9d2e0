BEGIN TRANSACTION;
CREATE TABLE alerts (
	id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	title TEXT NOT NULL, 
	body TEXT NOT NULL, 
	attachment TEXT, 
	raised_at DATETIME NOT NULL, 
	delivered_to JSON NOT NULL, 
	attempts BIGINT NOT NULL, 
	due_at DATETIME, 
	error TEXT, 
	CONSTRAINT pk_alerts PRIMARY KEY (id), 
	CONSTRAINT uq_alerts_key UNIQUE ("key")
);
INSERT INTO "alerts" VALUES(1,'file permits_2024-03-01-5cd10c85 86561aa8ea080410','permits_2024-03-01.csv failed a check','Rows rejected as unreadable_date: 1, such as row 4: "2024-02-30" in column "date" cannot be read as a date.
List them with: timetiles dead-letters list --file permits_2024-03-01-5cd10c85

File key: permits_2024-03-01-5cd10c85',NULL,'2026-12-31 07:31:58.469129','[]',1,NULL,NULL);
INSERT INTO "alerts" VALUES(2,'file markets-44f44978 7b99ec922e1b6dee','markets.csv waits for review','markets.csv: column "Datum": 03/04/2024 can be 3 April or 4 March, and no value in the column settles it.
Answer once with: timetiles review approve 5 --set date_order=dmy
or: timetiles review approve 5 --set date_order=mdy
Leave it out with: timetiles review reject 5

File key: markets-44f44978',NULL,'2026-12-31 07:31:58.495732','[]',1,NULL,NULL);
INSERT INTO "alerts" VALUES(3,'file login-5d7be5c7 7aa55ca180cddadd','login.csv was set aside','login.csv: The file is a web page, such as a sign-in or error page. Download the data again, or, if the page holds the table, open it in a spreadsheet and save it as CSV or xlsx.

File key: login-5d7be5c7',NULL,'2026-12-31 07:31:58.499969','[]',1,NULL,NULL);
CREATE TABLE arrivals (
	id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	name TEXT NOT NULL, 
	file_id INTEGER, 
	arrived_at DATETIME NOT NULL, 
	CONSTRAINT pk_arrivals PRIMARY KEY (id), 
	CONSTRAINT fk_arrivals_file_id FOREIGN KEY(file_id) REFERENCES ingest_files (id)
);
INSERT INTO "arrivals" VALUES(1,'cli','permits_2024-03-01.csv',1,'2026-12-31 07:31:51.691954');
INSERT INTO "arrivals" VALUES(2,'cli','permits_2024-03-02.csv',2,'2026-12-31 07:31:51.699242');
INSERT INTO "arrivals" VALUES(3,'cli','releases.csv',3,'2026-12-31 07:31:51.702919');
INSERT INTO "arrivals" VALUES(4,'cli','talks.jsonl',4,'2026-12-31 07:31:51.706089');
INSERT INTO "arrivals" VALUES(5,'cli','markets.csv',5,'2026-12-31 07:31:51.709493');
INSERT INTO "arrivals" VALUES(6,'cli','login.csv',6,'2026-12-31 07:31:51.712918');
INSERT INTO "arrivals" VALUES(7,'uploads','today.csv',7,'2026-12-31 07:31:59.417691');
INSERT INTO "arrivals" VALUES(8,'shop','shop_2026-12-31_0732',8,'2026-12-31 07:32:07.461990');
INSERT INTO "arrivals" VALUES(9,'cli','readings.csv',9,'2026-12-31 07:32:15.623096');
CREATE TABLE dataset_schemas (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	dataset_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	definition JSON NOT NULL, 
	statistics JSON NOT NULL, 
	job_id INTEGER, 
	approved_by TEXT, 
	rolled_back_after_file_id INTEGER, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_dataset_schemas_dataset_id FOREIGN KEY(dataset_id) REFERENCES datasets (id), 
	CONSTRAINT uq_dataset_schemas_dataset_id_version UNIQUE (dataset_id, version)
);
INSERT INTO "dataset_schemas" VALUES(1,1,1,'{"columns":[{"name":"ref","type":"text","other_names":[]},{"name":"date","type":"date","other_names":[]},{"name":"city","type":"text","other_names":[]},{"name":"status","type":"text","other_names":[]}],"roles":{"occurred_at":["date"],"place":["city"]}}','{"ref":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"a":1,"b":1}},"date":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-02","categories":null},"city":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"Lisbon":1,"Oslo":1}},"status":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"open":2}}}',1,NULL,NULL,'2026-12-31 07:31:53.746600');
INSERT INTO "dataset_schemas" VALUES(2,2,1,'{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"version","type":"text","other_names":[]},{"name":"size","type":"number","other_names":[]}],"roles":{"occurred_at":["date"]}}','{"date":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-01","categories":null},"version":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"1.1":1,"1.10":1}},"size":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":2.5,"maximum":2.5,"categories":null}}',3,NULL,NULL,'2026-12-31 07:31:55.804639');
INSERT INTO "dataset_schemas" VALUES(3,3,1,'{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"title","type":"text","other_names":[]},{"name":"at","type":"json","other_names":[]}],"roles":{"occurred_at":["date"],"title":["title"]}}','{"date":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":"2024-03-01T17:00:00Z","maximum":"2024-03-02","categories":null},"title":{"nulls":0,"distinct":2,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"Café":1,"Final":1}},"at":{"nulls":1,"distinct":1,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"{\"room\": 4}":1}}}',4,NULL,NULL,'2026-12-31 07:31:56.812250');
INSERT INTO "dataset_schemas" VALUES(4,5,1,'{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"title","type":"text","other_names":[]}],"roles":{"occurred_at":["date"],"title":["title"]}}','{"date":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-01","categories":null},"title":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"Flood":1}}}',6,NULL,NULL,'2026-12-31 07:32:01.226398');
INSERT INTO "dataset_schemas" VALUES(5,6,1,'{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"order","type":"integer","other_names":[]},{"name":"_receipt_id","type":"text","other_names":[]},{"name":"_received_at","type":"date","other_names":[]}],"roles":{"occurred_at":["date"]}}','{"date":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-01","categories":null},"order":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":1,"maximum":1,"categories":null},"_receipt_id":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":null,"maximum":null,"categories":{"order-1":1}},"_received_at":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2026-12-31T07:32:06.787490Z","maximum":"2026-12-31T07:32:06.787490Z","categories":null}}',7,NULL,NULL,'2026-12-31 07:32:09.337771');
INSERT INTO "dataset_schemas" VALUES(6,7,1,'{"columns":[{"name":"date","type":"date","other_names":[]},{"name":"n","type":"integer","other_names":[]}],"roles":{"occurred_at":["date"]}}','{"date":{"nulls":0,"distinct":1,"distinct_is_estimate":false,"minimum":"2024-03-01","maximum":"2024-03-01","categories":null},"n":{"nulls":0,"distinct":60,"distinct_is_estimate":false,"minimum":0,"maximum":59,"categories":null}}',8,NULL,NULL,'2026-12-31 07:32:17.388951');
CREATE TABLE datasets (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	settings JSON NOT NULL, 
	answers JSON NOT NULL, 
	identity TEXT, 
	revision BIGINT NOT NULL, 
	rework_pending BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT uq_datasets_name UNIQUE (name)
);
INSERT INTO "datasets" VALUES(1,'permits','{"id":["ref"],"on_existing":"version"}','{}','{"id": ["ref"]}',4,0,'2026-12-31 07:31:53.387670');
INSERT INTO "datasets" VALUES(2,'releases','{"columns":{"version":{"type":"text"}}}','{}','{}',2,0,'2026-12-31 07:31:55.544062');
INSERT INTO "datasets" VALUES(3,'talks','{}','{}','{}',2,0,'2026-12-31 07:31:56.466347');
INSERT INTO "datasets" VALUES(4,'markets','{}','{}',NULL,0,0,'2026-12-31 07:31:57.475373');
INSERT INTO "datasets" VALUES(5,'floods','{}','{}','{}',1,0,'2026-12-31 07:32:00.977568');
INSERT INTO "datasets" VALUES(6,'orders','{"payload_schemas":{},"id":["_receipt_id"],"on_existing":"skip","review":{"rejected_share":1.0}}','{}','{"id": ["_receipt_id"]}',1,0,'2026-12-31 07:32:09.059278');
INSERT INTO "datasets" VALUES(7,'readings','{}','{}','{}',5,0,'2026-12-31 07:32:17.130065');
CREATE TABLE dead_letters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind TEXT NOT NULL, 
	status TEXT NOT NULL, 
	file_id INTEGER NOT NULL, 
	job_id INTEGER, 
	dataset_id INTEGER, 
	row_number BIGINT, 
	column_name TEXT, 
	reason TEXT NOT NULL, 
	message TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	event_id TEXT, 
	row_hash TEXT, 
	opened_at DATETIME NOT NULL, 
	closed_at DATETIME, 
	closed_by TEXT, 
	closed_by_job_id INTEGER, 
	CONSTRAINT fk_dead_letters_file_id FOREIGN KEY(file_id) REFERENCES ingest_files (id)
);
INSERT INTO "dead_letters" VALUES(1,'row','open',1,1,1,4,'date','unreadable_date','"2024-02-30" in column "date" cannot be read as a date.',1,'c','001f1f7a36e2363ee9648da9f7096478','2026-12-31 07:31:53.960451',NULL,NULL,NULL);
INSERT INTO "dead_letters" VALUES(2,'file','open',6,NULL,NULL,NULL,NULL,'web_page','login.csv: The file is a web page, such as a sign-in or error page. Download the data again, or, if the page holds the table, open it in a spreadsheet and save it as CSV or xlsx.',1,NULL,NULL,'2026-12-31 07:31:58.308442',NULL,NULL,NULL);
CREATE TABLE decisions (
	id INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	file_id INTEGER NOT NULL, 
	job_id INTEGER, 
	reason TEXT, 
	question TEXT, 
	answers JSON NOT NULL, 
	decided_by TEXT NOT NULL, 
	decided_at DATETIME NOT NULL, 
	CONSTRAINT pk_decisions PRIMARY KEY (id), 
	CONSTRAINT fk_decisions_file_id FOREIGN KEY(file_id) REFERENCES ingest_files (id)
);
CREATE TABLE deliveries (
	source TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	received_at DATETIME NOT NULL, 
	CONSTRAINT pk_deliveries PRIMARY KEY (source, digest)
);
INSERT INTO "deliveries" VALUES('shop','0115ee2d699d68313cfac39f32a0b6ce','2026-12-31 07:32:07.455356');
CREATE TABLE event_versions (
	dataset_id INTEGER NOT NULL, 
	job_id INTEGER NOT NULL, 
	file_id INTEGER NOT NULL, 
	schema_id INTEGER NOT NULL, 
	row_number BIGINT NOT NULL, 
	content_hash BIGINT NOT NULL, 
	outcome_hash BIGINT NOT NULL, 
	version_rank DOUBLE, 
	occurred_at DATETIME, 
	ended_at DATETIME, 
	latitude DOUBLE, 
	longitude DOUBLE, 
	occurred_utc BOOLEAN, 
	ended_utc BOOLEAN, 
	occurred_precision TEXT, 
	ended_precision TEXT, 
	location_source TEXT, 
	location_precision TEXT, 
	id TEXT NOT NULL, 
	title TEXT, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_event_versions PRIMARY KEY (dataset_id, id, job_id)
);
INSERT INTO "event_versions" VALUES(1,1,1,1,2,1068953486452343472,6908574501137181594,NULL,'2024-03-01 00:00:00',NULL,59.91273,10.74609,0,0,'day',NULL,'geonames','city','a',NULL,'{"ref":"a","date":"2024-03-01","city":"Oslo","status":"open"}');
CREATE TABLE events (
	dataset_id INTEGER NOT NULL, 
	job_id INTEGER NOT NULL, 
	file_id INTEGER NOT NULL, 
	schema_id INTEGER NOT NULL, 
	row_number BIGINT NOT NULL, 
	content_hash BIGINT NOT NULL, 
	outcome_hash BIGINT NOT NULL, 
	version_rank DOUBLE, 
	occurred_at DATETIME, 
	ended_at DATETIME, 
	latitude DOUBLE, 
	longitude DOUBLE, 
	occurred_utc BOOLEAN, 
	ended_utc BOOLEAN, 
	occurred_precision TEXT, 
	ended_precision TEXT, 
	location_source TEXT, 
	location_precision TEXT, 
	id TEXT NOT NULL, 
	title TEXT, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (dataset_id, id)
);
INSERT INTO "events" VALUES(1,1,1,1,3,939429940517093767,-5088570462447741773,NULL,'2024-03-02 00:00:00',NULL,38.72509,-9.1498,0,0,'day',NULL,'geonames','city','b',NULL,'{"ref":"b","date":"2024-03-02","city":"Lisbon","status":"open"}');
INSERT INTO "events" VALUES(1,2,2,1,2,477183049049728718,1330244042056442707,NULL,'2024-03-01 00:00:00',NULL,59.91273,10.74609,0,0,'day',NULL,'geonames','city','a',NULL,'{"ref":"a","date":"2024-03-01","city":"Oslo","status":"closed"}');
INSERT INTO "events" VALUES(1,2,2,1,3,731154765272524049,-478896776533252083,NULL,'2024-03-04 00:00:00',NULL,48.20849,16.37208,0,0,'day',NULL,'geonames','city','d',NULL,'{"ref":"d","date":"2024-03-04","city":"Vienna","status":"open"}');
INSERT INTO "events" VALUES(2,3,3,2,2,683552484902223695,-5435051826499385791,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'97c775d07eebf4f6cbd2ca0bc217c91c',NULL,'{"date":"2024-03-01","version":"1.10","size":2.50}');
INSERT INTO "events" VALUES(2,3,3,2,3,808056112510125691,-6591039177437789608,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'b36cac0c8bfc67bae34c05a14bd25a96',NULL,'{"date":"2024-03-01","version":"1.1","size":2.50}');
INSERT INTO "events" VALUES(3,4,4,3,1,651118480276387498,-5933000144503383635,NULL,'2024-03-01 17:00:00',NULL,NULL,NULL,1,0,'second',NULL,NULL,NULL,'9093ccedb90f6aae6bda8c7d6979fecf','Café','{"date":"2024-03-01T18:00:00+01:00","title":"Café","at":{"room": 4}}');
INSERT INTO "events" VALUES(3,4,4,3,2,486635587067657823,-6609548917499793213,NULL,'2024-03-02 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'6c0e07cf63b3e5f6fcc08e1704dfc890','Final','{"date":"2024-03-02","title":"Final","at":null}');
INSERT INTO "events" VALUES(5,6,7,4,2,631558958961136883,-1509191487250127892,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'8c3bf86eb9814f33c66d7aa38340d333','Flood','{"date":"2024-03-01","title":"Flood"}');
INSERT INTO "events" VALUES(6,7,8,5,1,816108475624297108,7540635501911237476,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'order-1',NULL,'{"date":"2024-03-01","order":1,"_receipt_id":"order-1","_received_at":"2026-12-31T07:32:06.787490Z"}');
INSERT INTO "events" VALUES(7,8,9,6,2,1089559360587069923,-1445983060796922634,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'f1ee477397e79e327449b550010c3a0f',NULL,'{"date":"2024-03-01","n":0}');
INSERT INTO "events" VALUES(7,8,9,6,3,744131865067820060,5181988828420792293,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'a53affd1b6a941c1b418d7c6cc33aa85',NULL,'{"date":"2024-03-01","n":1}');
INSERT INTO "events" VALUES(7,8,9,6,4,491780716332209240,-2667341121134478030,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'6d327f4b85e5458954e7695e924d6616',NULL,'{"date":"2024-03-01","n":2}');
INSERT INTO "events" VALUES(7,8,9,6,5,188381400287316468,-4337370943309059200,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'29d43e2ae6a89f4801f633972406b7f1',NULL,'{"date":"2024-03-01","n":3}');
INSERT INTO "events" VALUES(7,8,9,6,6,312829950436776207,6232343223777003889,NULL,'2024-03-01 00:00:00',NULL,NULL,NULL,0,0,'day',NULL,NULL,NULL,'457652eb6e3190f94a3135a03b7a9f01',NULL,'{"date":"2024-03-01","n":4}');
CREATE TABLE geocoder_usage (
	provider TEXT NOT NULL, 
	day DATE NOT NULL, 
	requests BIGINT NOT NULL, 
	next_request_at DATETIME NOT NULL, 
	CONSTRAINT pk_geocoder_usage PRIMARY KEY (provider, day)
);
CREATE TABLE geocodes (
	provider TEXT NOT NULL, 
	"query" TEXT NOT NULL, 
	points JSON NOT NULL, 
	asked_at DATETIME NOT NULL, 
	CONSTRAINT pk_geocodes PRIMARY KEY (provider, "query")
);
CREATE TABLE ingest_files (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	sha256 TEXT NOT NULL, 
	size BIGINT NOT NULL, 
	source TEXT NOT NULL, 
	dataset TEXT NOT NULL, 
	received_at DATETIME NOT NULL, 
	status TEXT NOT NULL, 
	reason TEXT, 
	message TEXT, 
	notes JSON NOT NULL, 
	listed BOOLEAN NOT NULL, 
	announced BOOLEAN NOT NULL, 
	attempts BIGINT NOT NULL, 
	outages BIGINT NOT NULL, 
	due_at DATETIME, 
	run_id TEXT, 
	working_job_id INTEGER, 
	restored_at DATETIME, 
	pages_are_stale BOOLEAN NOT NULL, 
	CONSTRAINT uq_ingest_files_key UNIQUE ("key")
);
INSERT INTO "ingest_files" VALUES(1,'permits_2024-03-01-5cd10c85','permits_2024-03-01.csv','5cd10c85a7c1abed0268531fe92cf5af09a85ac1fb777dc65687b667ae45fe43',92,'cli','permits','2026-12-31 07:31:51.689368','completed',NULL,NULL,'[]',1,1,0,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "ingest_files" VALUES(2,'permits_2024-03-02-543b97a0','permits_2024-03-02.csv','543b97a0c2d4aef57cf0378016ba9e58788530a1b50c5cb905ccd0128d9acbbf',71,'cli','permits','2026-12-31 07:31:51.698384','completed',NULL,NULL,'[]',1,1,0,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "ingest_files" VALUES(3,'releases-37ef8bee','releases.csv','37ef8bee3439a976a5314feb885e712d3a6d033ed49b8d5bbef549ba94b9ca51',59,'cli','releases','2026-12-31 07:31:51.702125','completed',NULL,NULL,'[]',1,1,0,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "ingest_files" VALUES(4,'talks-546219a2','talks.jsonl','546219a2a8305a476c11f2b973f316862131ca05a9628cd383d6d09fcb9cd37a',134,'cli','talks','2026-12-31 07:31:51.705415','completed',NULL,NULL,'[]',1,1,0,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "ingest_files" VALUES(5,'markets-44f44978','markets.csv','44f44978a01fbb84266dbf87c0c1dbe1b32add24a226a4505cb441cabddca41d',43,'cli','markets','2026-12-31 07:31:51.708794','needs_review','ambiguous_date_order','markets.csv: column "Datum": 03/04/2024 can be 3 April or 4 March, and no value in the column settles it.
Answer once with: timetiles review approve 5 --set date_order=dmy
or: timetiles review approve 5 --set date_order=mdy
Leave it out with: timetiles review reject 5','[]',1,1,0,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "ingest_files" VALUES(6,'login-5d7be5c7','login.csv','5d7be5c7ed306152b3c21df96201090adc09cd67f607dbc5d9b01b717b1d8f51',49,'cli','login','2026-12-31 07:31:51.712209','dead_lettered','web_page','login.csv: The file is a web page, such as a sign-in or error page. Download the data again, or, if the page holds the table, open it in a spreadsheet and save it as CSV or xlsx.','[]',0,1,0,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "ingest_files" VALUES(7,'today-f701990e','today.csv','f701990efef96af2e95311ab887962f2d83515433fdd4f7eeef1225dba6c707c',28,'uploads','floods','2026-12-31 07:31:59.415251','completed',NULL,NULL,'[]',1,1,0,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "ingest_files" VALUES(8,'shop_2026-12-31_0732-f47d7e09','shop_2026-12-31_0732','f47d7e09dac0b65708851eee4f99ab7abd2e7a5afab032288aaa282f775f5709',162,'shop','orders','2026-12-31 07:32:07.459459','completed',NULL,NULL,'[]',1,1,0,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "ingest_files" VALUES(9,'readings-4d8470e1','readings.csv','4d8470e135b2d03df2a5ff7cc262667614c291d5ad28765c2cfe4bc4f6274799',837,'cli','readings','2026-12-31 07:32:15.616438','pending',NULL,NULL,'[]',1,0,0,0,'2026-12-31 07:32:45.615618','617ffce4-2221-4125-95c5-fe8aa4cab7ec',8,NULL,0);
CREATE TABLE ingest_jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	file_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	sheet TEXT, 
	dataset_id INTEGER, 
	schema_id INTEGER, 
	status TEXT NOT NULL, 
	reason TEXT, 
	message TEXT, 
	question JSON, 
	accepted JSON NOT NULL, 
	answers JSON NOT NULL, 
	settings JSON, 
	columns JSON NOT NULL, 
	roles JSON NOT NULL, 
	notes JSON NOT NULL, 
	rows_read BIGINT NOT NULL, 
	rows_created BIGINT NOT NULL, 
	rows_updated BIGINT NOT NULL, 
	rows_unchanged BIGINT NOT NULL, 
	rows_duplicate BIGINT NOT NULL, 
	rows_filtered BIGINT NOT NULL, 
	rows_rejected BIGINT NOT NULL, 
	rerun_counts JSON, 
	figures JSON NOT NULL, 
	unresolved_places JSON NOT NULL, 
	landed BOOLEAN NOT NULL, 
	outcome_digest TEXT, 
	resume_after_row BIGINT, 
	stage TEXT, 
	stage_rows_done BIGINT NOT NULL, 
	stage_history JSON NOT NULL, 
	started_at DATETIME, 
	finished_at DATETIME, 
	seconds DOUBLE, 
	rows_per_second DOUBLE, 
	peak_memory_mb INTEGER, 
	attempts BIGINT NOT NULL, 
	crashes BIGINT NOT NULL, 
	benched_in_run TEXT, 
	CONSTRAINT fk_ingest_jobs_dataset_id FOREIGN KEY(dataset_id) REFERENCES datasets (id), 
	CONSTRAINT fk_ingest_jobs_file_id FOREIGN KEY(file_id) REFERENCES ingest_files (id), 
	CONSTRAINT fk_ingest_jobs_schema_id FOREIGN KEY(schema_id) REFERENCES dataset_schemas (id), 
	CONSTRAINT uq_ingest_jobs_file_id_position UNIQUE (file_id, position)
);
INSERT INTO "ingest_jobs" VALUES(1,1,0,NULL,1,1,'completed',NULL,NULL,NULL,'[]','{}','{"id":["ref"],"on_existing":"version"}','[{"name":"ref","type":"text"},{"name":"date","type":"date"},{"name":"city","type":"text"},{"name":"status","type":"text"}]','{"occurred_at":["date"],"place":["city"]}','[]',3,2,0,0,0,0,1,NULL,'{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":2,"unresolved":0,"bad_coordinates":0,"distinct_places":2}','[]',1,'ac560435a36df14aca8a9bdf36cf5d60',NULL,'sheet_events',3,'[{"stage":"ingest_file","run_id":"959eb1eb-6978-4488-aac3-bd527be266a3","outcome":"done","started_at":"2026-12-31T07:31:53.370977Z","seconds":0.084,"rows_per_second":36.0,"peak_memory_mb":191},{"stage":"sheet_duplicates","run_id":"959eb1eb-6978-4488-aac3-bd527be266a3","outcome":"done","started_at":"2026-12-31T07:31:53.563475Z","seconds":0.059,"rows_per_second":51.0,"peak_memory_mb":196},{"stage":"sheet_schema","run_id":"959eb1eb-6978-4488-aac3-bd527be266a3","outcome":"done","started_at":"2026-12-31T07:31:53.734856Z","seconds":0.015,"rows_per_second":196.0,"peak_memory_mb":199},{"stage":"sheet_geocoding","run_id":"959eb1eb-6978-4488-aac3-bd527be266a3","outcome":"done","started_at":"2026-12-31T07:31:53.834469Z","seconds":0.012,"rows_per_second":248.0,"peak_memory_mb":200},{"stage":"sheet_events","run_id":"959eb1eb-6978-4488-aac3-bd527be266a3","outcome":"done","started_at":"2026-12-31T07:31:53.932299Z","seconds":0.04,"rows_per_second":75.0,"peak_memory_mb":200}]','2026-12-31 07:31:53.360543','2026-12-31 07:31:53.967767',0.21,14.0,200,0,0,NULL);
INSERT INTO "ingest_jobs" VALUES(2,2,0,NULL,1,1,'completed',NULL,NULL,NULL,'[]','{}','{"id":["ref"],"on_existing":"version"}','[{"name":"ref","type":"text"},{"name":"date","type":"date"},{"name":"city","type":"text"},{"name":"status","type":"text"}]','{"occurred_at":["date"],"place":["city"]}','[]',2,1,1,0,0,0,0,NULL,'{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":2,"unresolved":0,"bad_coordinates":0,"distinct_places":2}','[]',1,'bda82fc79f096167b67a318e3219c862',NULL,'sheet_events',2,'[{"stage":"ingest_file","run_id":"ef24de33-3cda-4a24-abb3-12c104ba11c8","outcome":"done","started_at":"2026-12-31T07:31:54.535431Z","seconds":0.038,"rows_per_second":53.0,"peak_memory_mb":228},{"stage":"sheet_duplicates","run_id":"ef24de33-3cda-4a24-abb3-12c104ba11c8","outcome":"done","started_at":"2026-12-31T07:31:54.661221Z","seconds":0.029,"rows_per_second":68.0,"peak_memory_mb":228},{"stage":"sheet_schema","run_id":"ef24de33-3cda-4a24-abb3-12c104ba11c8","outcome":"done","started_at":"2026-12-31T07:31:54.801618Z","seconds":0.01,"rows_per_second":206.0,"peak_memory_mb":228},{"stage":"sheet_geocoding","run_id":"ef24de33-3cda-4a24-abb3-12c104ba11c8","outcome":"done","started_at":"2026-12-31T07:31:54.896531Z","seconds":0.009,"rows_per_second":229.0,"peak_memory_mb":228},{"stage":"sheet_events","run_id":"ef24de33-3cda-4a24-abb3-12c104ba11c8","outcome":"done","started_at":"2026-12-31T07:31:55.018931Z","seconds":0.035,"rows_per_second":57.0,"peak_memory_mb":228}]','2026-12-31 07:31:54.525222','2026-12-31 07:31:55.049973',0.121,17.0,228,0,0,NULL);
INSERT INTO "ingest_jobs" VALUES(3,3,0,NULL,2,2,'completed',NULL,NULL,NULL,'[]','{}','{"columns":{"version":{"type":"text"}}}','[{"name":"date","type":"date"},{"name":"version","type":"text"},{"name":"size","type":"number"}]','{"occurred_at":["date"]}','[]',2,2,0,0,0,0,0,NULL,'{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":0,"unresolved":0,"bad_coordinates":0,"distinct_places":0}','[]',1,'193fe44480c3a8169c4ec0b19aaeb083',NULL,'sheet_events',2,'[{"stage":"ingest_file","run_id":"93ba8104-48b2-4d9a-9783-c9fa3ca97950","outcome":"done","started_at":"2026-12-31T07:31:55.536060Z","seconds":0.041,"rows_per_second":49.0,"peak_memory_mb":231},{"stage":"sheet_duplicates","run_id":"93ba8104-48b2-4d9a-9783-c9fa3ca97950","outcome":"done","started_at":"2026-12-31T07:31:55.663302Z","seconds":0.022,"rows_per_second":91.0,"peak_memory_mb":231},{"stage":"sheet_schema","run_id":"93ba8104-48b2-4d9a-9783-c9fa3ca97950","outcome":"done","started_at":"2026-12-31T07:31:55.795277Z","seconds":0.012,"rows_per_second":162.0,"peak_memory_mb":231},{"stage":"sheet_geocoding","run_id":"93ba8104-48b2-4d9a-9783-c9fa3ca97950","outcome":"done","started_at":"2026-12-31T07:31:55.891509Z","seconds":0.004,"rows_per_second":506.0,"peak_memory_mb":231},{"stage":"sheet_events","run_id":"93ba8104-48b2-4d9a-9783-c9fa3ca97950","outcome":"done","started_at":"2026-12-31T07:31:55.978591Z","seconds":0.034,"rows_per_second":59.0,"peak_memory_mb":231}]','2026-12-31 07:31:55.526507','2026-12-31 07:31:56.008421',0.113,18.0,231,0,0,NULL);
INSERT INTO "ingest_jobs" VALUES(4,4,0,NULL,3,3,'completed',NULL,NULL,NULL,'[]','{}','{}','[{"name":"date","type":"date"},{"name":"title","type":"text"},{"name":"at","type":"json"}]','{"occurred_at":["date"],"title":["title"]}','[]',2,2,0,0,0,0,0,NULL,'{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":0,"unresolved":0,"bad_coordinates":0,"distinct_places":0}','[]',1,'20f84da6e19ce0c386560bf1331f7aca',NULL,'sheet_events',2,'[{"stage":"ingest_file","run_id":"ff279794-9677-454e-97b4-6ad94ff9d087","outcome":"done","started_at":"2026-12-31T07:31:56.461097Z","seconds":0.061,"rows_per_second":33.0,"peak_memory_mb":233},{"stage":"sheet_duplicates","run_id":"ff279794-9677-454e-97b4-6ad94ff9d087","outcome":"done","started_at":"2026-12-31T07:31:56.610586Z","seconds":0.041,"rows_per_second":48.0,"peak_memory_mb":234},{"stage":"sheet_schema","run_id":"ff279794-9677-454e-97b4-6ad94ff9d087","outcome":"done","started_at":"2026-12-31T07:31:56.801895Z","seconds":0.013,"rows_per_second":152.0,"peak_memory_mb":235},{"stage":"sheet_geocoding","run_id":"ff279794-9677-454e-97b4-6ad94ff9d087","outcome":"done","started_at":"2026-12-31T07:31:56.901339Z","seconds":0.004,"rows_per_second":474.0,"peak_memory_mb":235},{"stage":"sheet_events","run_id":"ff279794-9677-454e-97b4-6ad94ff9d087","outcome":"done","started_at":"2026-12-31T07:31:56.990702Z","seconds":0.032,"rows_per_second":63.0,"peak_memory_mb":235}]','2026-12-31 07:31:56.451579','2026-12-31 07:31:57.018063',0.151,13.0,235,0,0,NULL);
INSERT INTO "ingest_jobs" VALUES(5,5,0,NULL,4,NULL,'needs_review','ambiguous_date_order','markets.csv: column "Datum": 03/04/2024 can be 3 April or 4 March, and no value in the column settles it.
Answer once with: timetiles review approve 5 --set date_order=dmy
or: timetiles review approve 5 --set date_order=mdy
Leave it out with: timetiles review reject 5','{"reason":"ambiguous_date_order","text":"column \"Datum\": 03/04/2024 can be 3 April or 4 March, and no value in the column settles it.","answers":["date_order=dmy","date_order=mdy"],"can_accept":false}','[]','{}','{}','[{"name":"Datum","type":"date"},{"name":"title","type":"text"}]','{"occurred_at":["Datum"],"title":["title"]}','[]',2,0,0,0,0,0,0,NULL,'{}','[]',0,NULL,NULL,'ingest_file',0,'[{"stage":"ingest_file","run_id":"08d4b88d-9cf4-4c08-b316-76660579dfe7","outcome":"needs_review","started_at":"2026-12-31T07:31:57.468905Z","seconds":0.069,"rows_per_second":29.0,"peak_memory_mb":237}]','2026-12-31 07:31:57.458084','2026-12-31 07:31:57.533499',0.069,29.0,237,0,0,NULL);
INSERT INTO "ingest_jobs" VALUES(6,7,0,NULL,5,4,'completed',NULL,NULL,NULL,'[]','{}','{}','[{"name":"date","type":"date"},{"name":"title","type":"text"}]','{"occurred_at":["date"],"title":["title"]}','[]',1,1,0,0,0,0,0,NULL,'{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":0,"unresolved":0,"bad_coordinates":0,"distinct_places":0}','[]',1,'79ae6d4c7f7942dc429fe5294b33561a',NULL,'sheet_events',1,'[{"stage":"ingest_file","run_id":"c1fa1f98-40e7-482e-bd9f-ddda332f06d9","outcome":"done","started_at":"2026-12-31T07:32:00.963911Z","seconds":0.05,"rows_per_second":20.0,"peak_memory_mb":181},{"stage":"sheet_duplicates","run_id":"c1fa1f98-40e7-482e-bd9f-ddda332f06d9","outcome":"done","started_at":"2026-12-31T07:32:01.096778Z","seconds":0.02,"rows_per_second":49.0,"peak_memory_mb":184},{"stage":"sheet_schema","run_id":"c1fa1f98-40e7-482e-bd9f-ddda332f06d9","outcome":"done","started_at":"2026-12-31T07:32:01.216302Z","seconds":0.013,"rows_per_second":76.0,"peak_memory_mb":186},{"stage":"sheet_geocoding","run_id":"c1fa1f98-40e7-482e-bd9f-ddda332f06d9","outcome":"done","started_at":"2026-12-31T07:32:01.321204Z","seconds":0.004,"rows_per_second":253.0,"peak_memory_mb":187},{"stage":"sheet_events","run_id":"c1fa1f98-40e7-482e-bd9f-ddda332f06d9","outcome":"done","started_at":"2026-12-31T07:32:01.403134Z","seconds":0.025,"rows_per_second":40.0,"peak_memory_mb":187}]','2026-12-31 07:32:00.953772','2026-12-31 07:32:01.424744',0.112,9.0,187,0,0,NULL);
INSERT INTO "ingest_jobs" VALUES(7,8,0,NULL,6,5,'completed',NULL,NULL,NULL,'[]','{}','{"payload_schemas":{},"id":["_receipt_id"],"on_existing":"skip","review":{"rejected_share":1.0}}','[{"name":"date","type":"date"},{"name":"order","type":"integer"},{"name":"_receipt_id","type":"text"},{"name":"_received_at","type":"date"}]','{"occurred_at":["date"]}','[]',1,1,0,0,0,0,0,NULL,'{"undated":0,"clock_change":0,"located_by_file":0,"geocoded":0,"unresolved":0,"bad_coordinates":0,"distinct_places":0}','[]',1,'a422e30e15ef54f20906619c3a649f31',NULL,'sheet_events',1,'[{"stage":"ingest_file","run_id":"55d8630e-f3d7-4c07-8797-e6cf53912913","outcome":"done","started_at":"2026-12-31T07:32:09.051010Z","seconds":0.056,"rows_per_second":18.0,"peak_memory_mb":178},{"stage":"sheet_duplicates","run_id":"55d8630e-f3d7-4c07-8797-e6cf53912913","outcome":"done","started_at":"2026-12-31T07:32:09.195343Z","seconds":0.028,"rows_per_second":36.0,"peak_memory_mb":183},{"stage":"sheet_schema","run_id":"55d8630e-f3d7-4c07-8797-e6cf53912913","outcome":"done","started_at":"2026-12-31T07:32:09.325792Z","seconds":0.015,"rows_per_second":65.0,"peak_memory_mb":185},{"stage":"sheet_geocoding","run_id":"55d8630e-f3d7-4c07-8797-e6cf53912913","outcome":"done","started_at":"2026-12-31T07:32:09.439633Z","seconds":0.004,"rows_per_second":234.0,"peak_memory_mb":185},{"stage":"sheet_events","run_id":"55d8630e-f3d7-4c07-8797-e6cf53912913","outcome":"done","started_at":"2026-12-31T07:32:09.520553Z","seconds":0.025,"rows_per_second":40.0,"peak_memory_mb":186}]','2026-12-31 07:32:09.041144','2026-12-31 07:32:09.541652',0.128,8.0,186,0,0,NULL);
INSERT INTO "ingest_jobs" VALUES(8,9,0,NULL,7,NULL,'pending',NULL,NULL,NULL,'[]','{}','{}','[{"name":"date","type":"date"},{"name":"n","type":"integer"}]','{"occurred_at":["date"]}','[]',60,5,0,0,0,0,0,NULL,'{}','[]',0,'e0c6aa36c5dbb5c44b3f92fb4ab34641',6,'sheet_events',0,'[{"stage":"ingest_file","run_id":"617ffce4-2221-4125-95c5-fe8aa4cab7ec","outcome":"done","started_at":"2026-12-31T07:32:17.112605Z","seconds":0.058,"rows_per_second":1042.0,"peak_memory_mb":181},{"stage":"sheet_duplicates","run_id":"617ffce4-2221-4125-95c5-fe8aa4cab7ec","outcome":"done","started_at":"2026-12-31T07:32:17.248390Z","seconds":0.029,"rows_per_second":2040.0,"peak_memory_mb":184},{"stage":"sheet_schema","run_id":"617ffce4-2221-4125-95c5-fe8aa4cab7ec","outcome":"done","started_at":"2026-12-31T07:32:17.372508Z","seconds":0.024,"rows_per_second":2544.0,"peak_memory_mb":186},{"stage":"sheet_geocoding","run_id":"617ffce4-2221-4125-95c5-fe8aa4cab7ec","outcome":"done","started_at":"2026-12-31T07:32:17.483498Z","seconds":0.004,"rows_per_second":16602.0,"peak_memory_mb":186}]','2026-12-31 07:32:17.102508',NULL,0.115,522.0,186,0,0,NULL);
CREATE TABLE seen_files (
	source TEXT NOT NULL, 
	path TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	stamped_at DATETIME NOT NULL, 
	taken_stamp TEXT, 
	sha256 TEXT, 
	CONSTRAINT pk_seen_files PRIMARY KEY (source, path)
);
INSERT INTO "seen_files" VALUES('uploads','floods/today.csv','28:1700000000000000000:1798702311093525559','2026-12-31 07:31:59.405014','28:1700000000000000000:1798702311093525559','f701990efef96af2e95311ab887962f2d83515433fdd4f7eeef1225dba6c707c');
CREATE TABLE source_states (
	name TEXT NOT NULL, 
	state JSON NOT NULL, 
	CONSTRAINT pk_source_states PRIMARY KEY (name)
);
INSERT INTO "source_states" VALUES('uploads','{"pulled_at":"2026-12-31T07:31:59.419052Z","failing_since":null,"error":null,"request_digest":null,"validators":{},"last_segment":null,"checked_deadline":null,"is_overdue":false,"late_for":null,"late_until":null}');
INSERT INTO "source_states" VALUES('shop','{"pulled_at":"2026-12-31T07:32:07.463834Z","failing_since":null,"error":null,"request_digest":null,"validators":{},"last_segment":"01798702327449339409.sealed","checked_deadline":null,"is_overdue":false,"late_for":null,"late_until":null}');
CREATE TABLE timetiles_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT timetiles_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "timetiles_version" VALUES('0001');
CREATE INDEX ix_alerts_due_at ON alerts (due_at);
CREATE INDEX ix_events_dataset_id_occurred_at ON events (dataset_id, occurred_at);
CREATE INDEX ix_ingest_files_announced ON ingest_files (announced);
CREATE INDEX ix_ingest_files_pages_are_stale ON ingest_files (pages_are_stale);
CREATE INDEX ix_ingest_files_dataset_id ON ingest_files (dataset, id);
CREATE INDEX ix_ingest_files_run_id ON ingest_files (run_id);
CREATE INDEX ix_ingest_files_status ON ingest_files (status);
CREATE INDEX ix_arrivals_source_arrived_at ON arrivals (source, arrived_at);
CREATE INDEX ix_dead_letters_dataset_id_row_hash ON dead_letters (dataset_id, row_hash);
CREATE INDEX ix_dead_letters_file_id ON dead_letters (file_id);
CREATE INDEX ix_dead_letters_status_dataset_id ON dead_letters (status, dataset_id);
CREATE INDEX ix_decisions_job_id ON decisions (job_id);
CREATE INDEX ix_ingest_jobs_dataset_id ON ingest_jobs (dataset_id);
CREATE INDEX ix_ingest_jobs_finished_at ON ingest_jobs (finished_at);
CREATE INDEX ix_ingest_jobs_status ON ingest_jobs (status);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ingest_files',9);
INSERT INTO "sqlite_sequence" VALUES('ingest_jobs',8);
INSERT INTO "sqlite_sequence" VALUES('datasets',7);
INSERT INTO "sqlite_sequence" VALUES('dataset_schemas',6);
INSERT INTO "sqlite_sequence" VALUES('dead_letters',2);
COMMIT;

"""The script that people write. Arguments: FILE DATABASE_URL."""

import sys

import pandas as pd
import sqlalchemy as sa

path, url = sys.argv[1:]
read = pd.read_excel if path.endswith(".xlsx") else pd.read_csv
events = read(path, dtype={"postal_code": str}).drop_duplicates("event_id")
engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
events.to_sql("events", engine, index=False, chunksize=50_000)

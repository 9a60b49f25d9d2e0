from timetiles_dagster.cli import main

main()

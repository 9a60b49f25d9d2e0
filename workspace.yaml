load_from:
  - python_module:
      module_name: timetiles_dagster.definitions
      location_name: timetiles

"""The five stages of a sheet, as plain code. Each has a result of its own, which is stored."""

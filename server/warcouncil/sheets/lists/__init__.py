"""Army lists: spreadsheets with one unit a row, laid out from any rule set's sheet record."""

"""Character sheets and spreadsheets, read into Characters and unit sheets."""

"""Maps, images, spreadsheets and geometry."""

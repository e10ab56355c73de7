"""Reading a roster from CSV, TSV or XLSX."""

"""One module per file format, its reader beside its writer."""

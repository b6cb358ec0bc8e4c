from bilex.ui import archives, desk, exporting, importing, sheets
from bilex.ui.session import current_folder, reviewer
from bilex.ui.views import title_with_views

PANELS = {
    "Entries": lambda folder: desk.show("dictionary", folder, reviewer()),
    "Import": importing.import_panel,
    "Export": exporting.export_panel,
    "Review sheet": sheets.sheet_panel,
    "Archive": archives.archive_panel,
}

PANELS[title_with_views("Dictionary", list(PANELS))](current_folder())

from bilex.ui import desk, exchange
from bilex.ui.session import current_folder, reviewer
from bilex.ui.views import title_with_views

PANELS = {
    "Entries": lambda folder: desk.show("dictionary", folder, reviewer()),
    "Import": exchange.import_panel,
    "Export": exchange.export_panel,
    "Review sheet": exchange.sheet_panel,
    "Archive": exchange.archive_panel,
}

PANELS[title_with_views("Dictionary", list(PANELS))](current_folder())

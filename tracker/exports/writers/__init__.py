"""The formats that people read. Each is one `match` over the outline; that of PDF needs Qt, and is with the widgets."""

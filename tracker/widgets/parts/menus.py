"""Every action of the window, with its menu and its usual key. The palette and the key sheet read this too."""

from typing import NamedTuple

from tracker.text.language import phrase


class Item(NamedTuple):
    name: str
    label: str
    key: str = ""
    checkable: bool = False


class Menu(NamedTuple):
    name: str
    label: str
    items: tuple["Item | Menu | None", ...] = ()
    """None is a separator."""


MENUS = (
    Menu("file", phrase("&File"), (
        Item("new_campaign", phrase("New campaign…")),
        Item("open_campaign", phrase("Open a campaign…"), "Ctrl+O"),
        Menu("recent", phrase("Recent campaigns")),
        Item("reload", phrase("Read the campaign again")),
        Item("save_copy", phrase("Save a copy and carry on there…"), "Ctrl+Shift+S"),
        Item("restore", phrase("Restore a backup…")),
        None,
        Item("import", phrase("Import characters or an encounter…"), "Ctrl+I"),
        Item("paste_cells", phrase("Paste cells from a spreadsheet"), "Ctrl+Shift+V"),
        Item("template", phrase("Save a blank roster to fill in…")),
        None,
        Item("export", phrase("Export the log or the chronicle…"), "Ctrl+E"),
        Item("print", phrase("Print…"), "Ctrl+P"),
        None,
        Item("quit", phrase("Quit"), "Ctrl+Q"),
    )),
    Menu("edit", phrase("&Edit"), (
        Item("undo", phrase("Undo"), "Ctrl+Z"),
        Item("redo", phrase("Redo"), "Ctrl+Shift+Z"),
        Item("undo_round", phrase("Undo the played round"), "Ctrl+Alt+Z"),
        Item("redo_round", phrase("Redo the played round"), "Ctrl+Alt+Shift+Z"),
        Item("bring_back", phrase("Bring back steps set aside…")),
        None,
        Item("correct", phrase("Correct the exchange"), "Ctrl+R"),
        Item("strike", phrase("Strike out, or reinstate"), "Ctrl+Shift+R"),
        Item("note", phrase("Add a note"), "Ctrl+J"),
        Item("more_damage", phrase("One more point of damage"), "Ctrl+Up"),
        Item("less_damage", phrase("One point of damage less"), "Ctrl+Down"),
        None,
        Item("library", phrase("Library…"), "Ctrl+L"),
        Item("house_rules", phrase("House rules…")),
        Item("undo_library", phrase("Undo in the library or house rules")),
        Item("redo_library", phrase("Redo in the library or house rules")),
    )),
    Menu("encounter", phrase("E&ncounter"), (
        Item("new_encounter", phrase("New encounter"), "Ctrl+N"),
        Item("switch_encounter", phrase("Go to an encounter"), "Ctrl+Shift+O"),
        Item("encounters", phrase("All encounters…")),
        Item("rename_encounter", phrase("Rename the encounter")),
        Item("duplicate_encounter", phrase("Duplicate the encounter")),
        Item("delete_encounter", phrase("Delete the encounter")),
        Item("demo", phrase("Add the demo encounter")),
        None,
        Item("resume", phrase("Start or resume here")),
        Item("show", phrase("Show it to the players")),
        Item("end", phrase("End the encounter")),
        Item("outcome", phrase("Change the outcome")),
        Item("rest", phrase("Rest: heal every player character")),
        None,
        Item("duel_forecast", phrase("Duel forecast…"), "F8"),
        Item("encounter_forecast", phrase("Encounter forecast…"), "F9"),
        Item("statistics", phrase("Statistics…")),
    )),
    Menu("roster", phrase("&Roster"), (
        Item("add", phrase("Add combatants"), "Ctrl+G"),
        Item("new_character", phrase("New character…"), "Ctrl+Shift+N"),
        Item("edit_sheet", phrase("Edit the sheet…"), "F4"),
        Menu("faces", phrase("Portrait and colour"), (
            Item("portrait", phrase("Choose a portrait…")),
            Item("paste_portrait", phrase("Paste a portrait")),
            Item("remove_portrait", phrase("Remove the portrait")),
            Item("side_colour", phrase("Colour of the side")),
        )),
        Item("duplicate", phrase("Duplicate"), "Ctrl+D"),
        Item("to_library", phrase("Keep in the library")),
        Item("remove", phrase("Remove"), "Ctrl+Del"),
        None,
        Item("wound", phrase("Inflict a wound"), "Ctrl+B"),
        Item("heal", phrase("Heal"), "Ctrl+U"),
        Item("condition", phrase("Give a condition"), "Ctrl+T"),
        Item("end_condition", phrase("End a condition"), "Ctrl+Shift+T"),
        Item("hide", phrase("Hide from the players"), "Shift+V"),
        Item("reveal", phrase("Reveal"), "V"),
        Item("surrender", phrase("Surrender")),
        Item("flee", phrase("Flee")),
        Item("come_back", phrase("Back in the fight")),
        Item("gauge", phrase("Spend or regain points"), "G"),
        Menu("transfert", phrase("Transfert"), (
            Item("transfer", phrase("Transfer into a host"), "H"),
            Item("try_transfer", phrase("Try a Transfert, with a test")),
            Item("leave_host", phrase("Leave the host"), "Shift+H"),
            Item("secrecy", phrase("Show the Transfert to the players, or hide it")),
        )),
        None,
        Item("make_active", phrase("Make active"), "Shift+F2"),
        Item("make_reactive", phrase("Make reactive"), "Shift+F3"),
        Item("pair", phrase("Set the opponent"), "Ctrl+Shift+P"),
        Item("move_up", phrase("Play earlier"), "Alt+Up"),
        Item("move_down", phrase("Play later"), "Alt+Down"),
        Item("reset_order", phrase("Back to the usual order")),
    )),
    Menu("play", phrase("&Play"), (
        Item("pick_active", phrase("Choose the active"), "F2"),
        Item("pick_reactive", phrase("Choose the reactive or a difficulty"), "F3"),
        Item("swap", phrase("Swap active and reactive"), "X"),
        Item("simultaneous", phrase("Simultaneous opposition"), "S", checkable=True),
        Item("wounding", phrase("Causes wounds"), checkable=True),
        None,
        Item("attack", phrase("Attack")),
        Item("test", phrase("Test of a skill"), "T"),
        Item("extended", phrase("Extended test"), "E", checkable=True),
        Item("first_aid", phrase("First aid"), "Ctrl+Shift+U"),
        Item("help_ally", phrase("Help an ally"), "Ctrl+Shift+H"),
        Item("area", phrase("Area attack"), "Ctrl+Shift+A"),
        Item("label", phrase("Label the exchange"), "Ctrl+Shift+L"),
        Item("cost", phrase("Make the test cost a gauge")),
        Item("again", phrase("The same exchange again"), "A"),
        Item("go_on", phrase("Go on with an extended test")),
        Item("drop_test", phrase("Give up an extended test")),
        None,
        Item("resolve", phrase("Resolve the typed dice")),
        Item("roll", phrase("Roll the dice"), "R"),
        Item("skip", phrase("Skip the turn"), "Ctrl+Right"),
        Item("play_round", phrase("Play the round"), "P", checkable=True),
        Item("next_round", phrase("Next round"), "N"),
    )),
    Menu("view", phrase("&View"), (
        Item("palette", phrase("Find a command"), "Ctrl+K"),
        Item("players", phrase("Players’ screen"), "Ctrl+Shift+J", checkable=True),
        Item("phones", phrase("Players’ phones…"), "Ctrl+Shift+M"),
        Item("phones_off", phrase("Turn off the phones’ page")),
        None,
        Item("to_dice", phrase("Go to the dice"), "F5"),
        Item("to_roster", phrase("Go to the roster"), "F6"),
        Item("to_log", phrase("Go to the log"), "F7"),
        Item("search_log", phrase("Search the log"), "Ctrl+F"),
        Item("filter_log", phrase("Filter the log"), "Ctrl+Shift+F"),
        Item("sort", phrase("Sort the roster")),
        None,
        Item("zoom_in", phrase("Larger text"), "Ctrl++"),
        Item("zoom_out", phrase("Smaller text"), "Ctrl+-"),
        Item("zoom_reset", phrase("Normal text"), "Ctrl+0"),
        Menu("theme", phrase("Theme"), (
            Item("theme_", phrase("As the system"), checkable=True),
            Item("theme_dark", phrase("Dark"), checkable=True),
            Item("theme_light", phrase("Light"), checkable=True),
        )),
        Menu("language", phrase("Language"), (
            Item("language_", phrase("As the system"), checkable=True),
            Item("language_fr", "Français", checkable=True),
            Item("language_en", "English", checkable=True),
        )),
    )),
    Menu("help", phrase("&Help"), (
        Item("manual", phrase("Manual"), "F1"),
        Item("keys", phrase("Keys…"), "Shift+F1"),
        Item("about", phrase("About")),
    )),
)  # fmt: skip

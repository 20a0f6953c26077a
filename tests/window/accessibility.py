"""AT-SPI over plain D-Bus calls. Unlike libatspi, this keeps no cache and cannot deadlock."""

from gi.repository import Gio, GLib
from places import PATIENCE

STATES = {"checked": 4, "focused": 12, "sensitive": 24, "visible": 30}
RELATIONS = {"labelled by": 2}
ACCESSIBLE = "org.a11y.atspi.Accessible"
PROPERTIES = "org.freedesktop.DBus.Properties"


def connect(address):
    flags = (
        Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
        | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    )
    return Gio.DBusConnection.new_for_address_sync(address, flags, None, None)


class Remote:
    def __init__(self, bus, owner, path):
        self.bus = bus
        self.owner = owner
        self.path = path

    def call(self, interface, method, signature="()", *arguments):
        message = GLib.Variant(signature, arguments)
        reply = self.bus.call_sync(
            self.owner, self.path, interface, method, message, None, 0, PATIENCE * 1000, None
        )
        return next(iter(reply.unpack()), None)


def call_all(calls):
    """Sends (widget, interface, method, arguments) calls at once, and returns their answers. On a
    loaded machine each round trip waits its turn for a core, and a page has hundreds of widgets."""
    results = {}
    for i, (remote, *question) in enumerate(calls):
        where = (remote.owner, remote.path, *question, None, 0, PATIENCE * 1000, None)
        remote.bus.call(*where, lambda bus, result, i: results.update({i: result}), i)
    while len(results) < len(calls):
        GLib.MainContext.default().iteration(True)
    return [call[0].bus.call_finish(results[i]).unpack()[0] for i, call in enumerate(calls)]


def visible_trees(widgets):
    """For each widget, it and its descendants in reading order; none if it is hidden."""
    if not widgets:
        return []
    questions = [
        (ACCESSIBLE, "GetState", None),
        (ACCESSIBLE, "GetChildren", None),
        (PROPERTIES, "Get", GLib.Variant("(ss)", (ACCESSIBLE, "Name"))),
    ]
    answers = call_all([(widget, *question) for widget in widgets for question in questions])
    families = []
    for widget, state, children, name in zip(widgets, *(answers[i::3] for i in range(3))):
        widget.name = name
        is_visible = state[0] >> STATES["visible"] & 1
        families.append((widget, widget.adopt(children)) if is_visible else None)
    below = iter(visible_trees([child for family in families if family for child in family[1]]))
    return [
        [family[0], *(widget for _ in family[1] for widget in next(below))] if family else []
        for family in families
    ]


class Widget(Remote):
    name = None  # as visible_trees() found it

    def ask(self, method):
        return self.call(ACCESSIBLE, method)

    def get(self, name):
        return self.call(PROPERTIES, "Get", "(ss)", ACCESSIBLE, name)

    description = property(lambda self: self.get("Description"))
    role = property(lambda self: self.ask("GetRoleName"))

    def adopt(self, children):
        return [Widget(self.bus, *child) for child in children if not child[1].endswith("/null")]

    def children(self):
        return self.adopt(self.ask("GetChildren"))

    def has_state(self, state):
        return bool(self.ask("GetState")[0] >> STATES[state] & 1)

    def has_relation(self, relation):
        return any(kind == RELATIONS[relation] for kind, _ in self.ask("GetRelationSet"))

    def press(self):
        self.call("org.a11y.atspi.Action", "DoAction", "(i)", 0)

    def set_text(self, text):
        self.call("org.a11y.atspi.EditableText", "SetTextContents", "(s)", text)

    @property
    def number(self):
        return self.call(PROPERTIES, "Get", "(ss)", "org.a11y.atspi.Value", "CurrentValue")

    def set_number(self, number):
        self.call(
            PROPERTIES,
            "Set",
            "(ssv)",
            "org.a11y.atspi.Value",
            "CurrentValue",
            GLib.Variant("d", number),
        )

    def process(self):
        bus = Remote(self.bus, "org.freedesktop.DBus", "/org/freedesktop/DBus")
        return bus.call(bus.owner, "GetConnectionUnixProcessID", "(s)", self.owner)


def desktop_of(session_address):
    address = Remote(connect(session_address), "org.a11y.Bus", "/org/a11y/bus").call(
        "org.a11y.Bus", "GetAddress"
    )
    return Widget(connect(address), "org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")

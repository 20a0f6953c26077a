"""AT-SPI over plain D-Bus calls. Unlike libatspi, this keeps no cache and cannot deadlock."""

from gi.repository import Gio, GLib
from places import PATIENCE

STATES = {"checked": 4, "focused": 12, "sensitive": 24, "visible": 30}
RELATIONS = {"labelled by": 2}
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


class Widget(Remote):
    def ask(self, method):
        return self.call("org.a11y.atspi.Accessible", method)

    def get(self, name):
        return self.call(PROPERTIES, "Get", "(ss)", "org.a11y.atspi.Accessible", name)

    name = property(lambda self: self.get("Name"))
    description = property(lambda self: self.get("Description"))
    role = property(lambda self: self.ask("GetRoleName"))

    def children(self):
        return [
            Widget(self.bus, *child)
            for child in self.ask("GetChildren")
            if not child[1].endswith("/null")
        ]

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

"""The laptop's networks, as Qt finds them."""

from tracker.base.refusal import Refusal
from tracker.phones.networks import Kind, Network, classified, ranked


def networks() -> list[Network]:
    """Those that are up, the likeliest first."""
    try:
        from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface
    except ImportError as error:
        raise Refusal("no_qt", reason=str(error)) from None

    flag, types = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
    kinds: dict[object, Kind] = {
        types.Wifi: "wifi",
        types.Ethernet: "cable",
        types.Virtual: "virtual",
        types.Ppp: "virtual",
    }
    return ranked(
        classified(
            each.humanReadableName(),
            entry.ip().toString(),
            "virtual" if flag.IsPointToPoint in each.flags() else kinds.get(each.type(), "other"),
        )
        for each in QNetworkInterface.allInterfaces()
        if flag.IsUp | flag.IsRunning in each.flags()
        for entry in each.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    )

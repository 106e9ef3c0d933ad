"""The `serve` command, which starts the web server and prints its links."""

import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from ...errors import FortyFivesError
from ...terms import DEFAULT_NAME
from .. import output, qr_code
from ..completion import ruleset_names
from ..options import Set, load_rules, overrides

if TYPE_CHECKING:
    from ...web.server.site import ServerSite

_USUAL_PORT = 4545
_NEEDED = ("starlette", "uvicorn", "segno", "ifaddr")


def serve(
    ruleset: Annotated[
        str | None,
        typer.Option(
            "--ruleset",
            "-r",
            metavar="RULESET",
            help="The game to offer first: a ruleset's name, the path of a rules file, or a link. "
            f"The default is the game that you saved last, or else {DEFAULT_NAME}.",
            autocompletion=ruleset_names,
        ),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let in phones on this network that have the link.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The https address of your own proxy or tunnel to this."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any that is free.")
    ] = _USUAL_PORT,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the link, and do not open it.")
    ] = False,
    settings: Set = None,
) -> None:
    """Play, write rules and keep score in a browser, or on everyone's phones."""
    if not all(map(find_spec, _NEEDED)):
        raise FortyFivesError(
            'serve needs the web extra: in the fortyfives folder, run pip install ".[web]" '
            f"(or just: pip install {' '.join(_NEEDED)})"
        )
    import webbrowser
    from threading import Thread

    from ...web.catalog import RulesetCatalog
    from ...web.server.addresses import Addresses, public_address
    from ...web.server.listening import Server, listening_socket, warm_up
    from ...web.server.site import ServerSite

    load_rules(ruleset, changes := overrides(settings))
    public = "" if public_url is None else public_address(public_url)
    with listening_socket(port, lan=lan) as socket:
        addresses = Addresses(socket.getsockname()[1], lan, public)
        site = ServerSite(addresses, RulesetCatalog(ruleset, changes))
        server = Server(site)
        _announce(site)
        Thread(target=warm_up, daemon=True).start()
        if not no_browser:
            # Some systems wait until the browser is closed.
            Thread(target=webbrowser.open, args=[site.host_link()], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([socket])
    output.say("\nStopped. Serve again, and everyone comes back to their seat.")


def _announce(site: "ServerSite") -> None:
    output.say(f"Your own link, as the host:\n  {site.host_link()}")
    first, *others = site.guest_links()
    public, local = site.addresses.public, site.addresses.local
    if not (site.addresses.lan or public):
        output.say("Only this computer can reach it. To play on phones, add --lan.")
    elif not public and first.startswith(local):
        output.say("This computer is on no network. Join one, then choose Invite in the browser.")
    else:
        output.say(f"For everyone else{'' if public else ', on the same network'}:\n  {first}")
        for link in others:
            output.say(f"  or {link}")
        if qr_code.can_draw():
            qr_code.draw(qr_code.lines_of(first))
    if public:
        output.say(f"Your proxy or tunnel must pass {public} on to {local}")
    output.say("Every move is saved. Press Ctrl-C to stop.")
    sys.stdout.flush()

"""What the phone app's worker calls to start the Python side."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fortyfives_rules.web.device.app import DeviceApp


def start(address: str) -> "DeviceApp":
    gc.disable()  # Importing makes much that lasts, and little to collect.
    from jinja2 import ModuleLoader

    from fortyfives_rules.templating import environment
    from fortyfives_rules.web.device.app import DeviceApp

    environment.loader = ModuleLoader(Path(__file__).with_name("compiled_templates"))
    app = DeviceApp(address)
    gc.freeze()
    gc.enable()
    return app

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=16)
def qr_code(link: str) -> Markup:
    drawn = segno.make_qr(link, error="m").svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None
    )
    return Markup(drawn.replace("<svg", '<svg role="img" aria-label="QR code of the link"', 1))

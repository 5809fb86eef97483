"""Every explorer, built on the reference functions. Tests and the benchmark run all of them.

Each module here has a dict, GALLERY, from a name to a function that builds the explorer.
"""

import importlib
import pkgutil

GALLERY = {
    name: build
    for module in pkgutil.iter_modules(__path__)
    for name, build in importlib.import_module(f"{__name__}.{module.name}").GALLERY.items()
}

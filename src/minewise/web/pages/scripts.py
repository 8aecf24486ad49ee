"""The page's modules: what each imports, and serving those that are always wanted together as one file.

Forty small files take seven round trips over HTTP/1.1, and compress a third worse. This reads only the forms
that Biome leaves: named imports, and `export` before a declaration.
"""

import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r'\bimport\b[^;()]*?"(\.[^"]+)";')
_EXPORT = re.compile(r"\bexport ((?:async )?(?:function\*?|class|const) ?(\w+))")
_ADDRESS = re.compile(r'(?<=from"|ort\(")\.[^"]+')
_NAMES = re.compile(r"\w+(?=[,}])")


def find_needed(modules: Mapping[str, str], *names: str) -> list[str]:
    """These modules and all that they import, each after those that it imports."""
    found: dict[str, None] = {}
    for name in names:
        imported = [_resolve(name, address) for address in _IMPORT.findall(modules[name])]
        found |= dict.fromkeys([*find_needed(modules, *imported), name])
    return list(found)


def join_modules(modules: Mapping[str, str], joined: Mapping[str, list[str]]) -> dict[str, str]:
    """The modules, with the parts of each of `joined` replaced by it. No two parts may export one name."""
    homes = {part: name for name, parts in joined.items() for part in parts}

    def readdress(name: str) -> str:
        def move(address: re.Match[str]) -> str:
            target = _resolve(name, address[0])
            return "./" + posixpath.relpath(
                homes.get(target, target), posixpath.dirname(homes.get(name, name))
            )

        return _ADDRESS.sub(move, modules[name])

    served = {name: readdress(name) for name in modules if name not in homes}
    return served | {name: _join(name, list(map(readdress, parts))) for name, parts in joined.items()}


def _join(name: str, parts: list[str]) -> str:
    imports = {
        f'import{{{imported}}}from"{statement[1]}";'
        for statement in _IMPORT.finditer("".join(parts))
        if _resolve(name, statement[1]) != name
        for imported in _NAMES.findall(statement[0])
    }
    text = "".join(sorted(imports))
    for part in parts:
        # A function keeps the part's other names to itself.
        exports = ",".join(export[2] for export in _EXPORT.finditer(part))
        body = _EXPORT.sub(r"\1", _IMPORT.sub("", part))
        text += f"export const{{{exports}}}=(()=>{{{body}\nreturn{{{exports}}}}})();"
    return text


def _resolve(name: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), address))

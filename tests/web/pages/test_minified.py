import json
import re
import subprocess
from pathlib import Path

from minewise.web.pages import assets
from minewise.web.pages.assets import minify
from minewise.web.pages.scripts import join_modules
from tests.support.programs import need

STATIC = Path(assets.__file__).parents[1] / "static"
# A whole tree, since a lost line break can change the meaning of the same tokens.
_TREES = """
const { parse } = require("acorn");
const trees = JSON.parse(require("fs").readFileSync(0, "utf8")).map((text) => JSON.stringify(
    parse(text, { ecmaVersion: "latest", sourceType: "module" }),
    (key, value) => /^(start|end)$/.test(key) ? undefined : typeof value === "bigint" ? `${value}` : value,
));
console.log(JSON.stringify(trees));
"""


def changed_by_minifying(scripts):
    texts = [text for source in scripts.values() for text in (source, minify(source, ".js"))]
    need("node_modules")
    output = subprocess.check_output(
        [need("node"), "-e", _TREES], input=json.dumps(texts), text=True, cwd=Path(__file__).parent
    )
    trees = json.loads(output)
    return [name for name, old, new in zip(scripts, trees[::2], trees[1::2], strict=True) if old != new]


def test_every_script_means_the_same_when_minified():
    scripts = {str(path): path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js")}
    assert len(scripts) > 40
    assert changed_by_minifying(scripts) == []


def test_strings_that_look_like_comments_survive_and_a_misread_template_is_noticed():
    scripts = {
        "comments": 'f("image/*"); /* gone */ f("*/", "http://a", `/* ${b} */`);',
        "nested": "f(`a ${b ? `c  d` : e}`);",
    }
    assert changed_by_minifying(scripts) == ["nested"]
    assert '"image/*"' in minify(scripts["comments"], ".js")


def run_in_node(folder, modules, script):
    for name, text in (modules | {"package.json": '{"type": "module"}', "run.js": script}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return subprocess.check_output([need("node"), folder / "run.js"], text=True).strip()


def test_joined_modules_keep_their_own_names_and_find_the_others(tmp_path):
    modules = {
        "a/one.js": 'import { far } from "../far.js";\nconst own = 1;\nexport const one = () => own + far;',
        "a/b/two.js": 'import { one } from "../one.js";\nimport { far } from "../../far.js";\n'
        "const own = 20;\n"
        'export async function two() { return one() + own + far + (await import("./late.js")).late; }',
        "a/b/late.js": 'import { one } from "../one.js";\nexport const late = one() * 1000;',
        "far.js": "export const far = 300;",
    }
    minified = {name: minify(text, ".js") for name, text in modules.items()}
    joined = join_modules(minified, {"c/both.js": ["a/one.js", "a/b/two.js"]})
    script = 'import { two } from "./c/both.js"; console.log(`${await two()}`)'
    assert run_in_node(tmp_path, joined, script) == "301621"


def test_every_script_that_is_served_finds_what_it_imports(tmp_path):
    served = assets._modules_in(assets._assets())
    names = json.dumps(sorted(served.keys() - {"js/main.js"}))
    script = f"console.log(`${{(await Promise.all({names}.map((name) => import(`./${{name}}`)))).length}}`)"
    assert int(run_in_node(tmp_path, served, script)) > 40


def test_an_empty_custom_property_keeps_the_space_that_older_browsers_need():
    base = minify((STATIC / "css/base.css").read_text(encoding="utf-8"), ".css")
    assert set(re.findall(r"--(?:light|dark):([^;}]*)", base)) == {"initial", " "}

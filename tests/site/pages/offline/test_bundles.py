import json
import shutil
import subprocess

import pytest
from pygments.lexers.javascript import JavascriptLexer

from acesup_site.web.bundles import CannotBundle, _without_comments, bundle_script, bundle_styles
from tests.support.processes import ROOT

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")


def run_module(source, given=""):
    command = ["node", "--input-type=module", "--eval", source]
    done = subprocess.run(command, input=given, cwd=ROOT, text=True, capture_output=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@needs_node
def test_each_module_runs_once_in_order_and_keeps_its_names_to_itself():
    files = {
        "log.js": 'const name = "log";\nexport const log = [name]; // Shared.\n',
        "first.js": 'import { log } from "./log.js";\nconst name = "first";\nlog.push(name);\n',
        "second.js": (
            'import * as all from "./log.js";\n'
            'export async function add() {\n  all.log.push(`a  ${`// b\n  c`}`, "/* d */");\n}\n'
        ),
        "page.js": (
            'import "./first.js";\nimport {\n  add as more,\n} from "./second.js";\n'
            'import { log } from "./log.js";\nawait more();\nconsole.log(JSON.stringify(log));\n'
        ),
    }
    bundle = bundle_script("page.js", files.get)
    assert run_module(bundle) == ["log", "first", "a  // b\n  c", "/* d */"]
    assert "Shared" not in bundle


@pytest.mark.parametrize(
    "source",
    [
        'import "./page.js";',
        'import thing from "./other.js";',
        'import { thing } from "other.js";',
        "export let count = 0;",
        "const a = 1;\nexport { a };",
    ],
)
def test_what_would_not_work_in_a_bundle_is_refused_by_name(source):
    with pytest.raises(CannotBundle, match=r"part\.js"):
        bundle_script("page.js", {"page.js": 'import "./part.js";', "part.js": source}.get)


def test_styles_are_joined_in_order():
    files = {"all.css": '@import "./a.css";\n/* Why. */\nb  i {\n  top: 0;\n}', "a.css": "a {}\n"}
    assert bundle_styles("all.css", files.get) == "a {}\nb i {\ntop: 0;\n}"
    with pytest.raises(CannotBundle):
        bundle_styles("all.css", {"all.css": "@import url(a.css);"}.get)


@needs_node
@pytest.mark.slow
def test_a_parser_reads_the_same_tokens_in_every_script_without_its_comments():
    """Pygments only highlights code, so ESLint's parser checks that it never misreads ours."""
    apps = ("acesup_site", "common", "games", "leaderboards")
    sources = [file.read_text() for app in apps for file in (ROOT / app).rglob("*.js")]
    shrunk = [_without_comments(source, JavascriptLexer) for source in sources]
    tokenise = """
        import { readFileSync } from "node:fs";
        import { tokenize } from "espree";
        const read = (text) => tokenize(text, { ecmaVersion: "latest" }).map(({ value }) => value);
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(read)));
    """
    assert run_module(tokenise, json.dumps(shrunk)) == run_module(tokenise, json.dumps(sources))
    assert len("".join(shrunk)) < 0.8 * len("".join(sources))

"""The files that ship beside the programs, each checked by its validator."""

import os
import re
import subprocess

import pytest
from places import BUILD, ROOT, run

APP = "org.gcudaz.GCudaZ"
LANGUAGES = (ROOT / "po/LINGUAS").read_text().split()


def test_desktop_file():
    assert run("desktop-file-validate", BUILD / f"data/{APP}.desktop").stdout == ""


def test_metainfo():
    command = ["appstreamcli", "validate", "--no-net", BUILD / f"data/{APP}.metainfo.xml"]
    result = subprocess.run(
        command, capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"}
    )
    # Newer validators ask for a home page, and the project has none to name.
    complaints = re.findall(r"^[EW]: .*?: (\S+)", result.stdout, re.M)
    assert result.returncode == 0 or complaints == ["url-homepage-missing"], result.stdout


@pytest.mark.parametrize("icon", [APP, f"{APP}-symbolic"])
def test_icons(icon, tmp_path):
    assert run("rsvg-convert", f"data/icons/{icon}.svg", "-o", tmp_path / "icon.png").stderr == ""


@pytest.mark.parametrize(
    ("program", "files"),
    [
        ("gcudaz", ["data/gcudaz.1", "data/completions/gcudaz.bash"]),
        (
            "gcudaz-cli",
            [
                "data/gcudaz-cli.1",
                "docs/command-line.md",
                "data/completions/gcudaz-cli.bash",
                "data/completions/_gcudaz-cli",
                "data/completions/gcudaz-cli.fish",
            ],
        ),
    ],
)
def test_every_option_is_documented_and_completed(machine, program, files):
    options = set(re.findall(r"--[a-z-]+", machine.run("--help", program=program).stdout))
    assert len(options) >= 5
    for name in files:
        text = (ROOT / name).read_text().replace("\\-", "-").replace("-l ", "--")
        assert options <= set(re.findall(r"--[a-z-]+", text)), name


@pytest.mark.parametrize("page", ["gcudaz.1", "gcudaz-cli.1"])
def test_man_pages(page):
    assert (
        run("man", "--warnings=w", "-E", "UTF-8", "-l", "-Tutf8", "-Z", f"data/{page}").stderr == ""
    )


def test_completions():
    bash = (
        "source data/completions/gcudaz-cli.bash; COMP_CWORD=1; _gcudaz_cli x do x; echo $COMPREPLY"
    )
    assert run("bash", "-c", bash).stdout == "doctor\n"
    fish = "source data/completions/gcudaz-cli.fish; complete -C 'gcudaz-cli --format m'"
    assert run("fish", "-c", fish).stdout.startswith("markdown")
    run("zsh", "-n", "data/completions/_gcudaz-cli")


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    path = tmp_path_factory.mktemp("po") / "gcudaz.pot"
    sources = [*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("ui/*.ui"), *ROOT.glob(f"data/{APP}.*.in")]
    run("xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-kC_:1c,2", "-o", path, *sources)
    return path


def test_potfiles_lists_every_file_with_text(template):
    used = set(re.findall(rf"{re.escape(str(ROOT))}/([^:\s]+):\d", template.read_text()))
    assert used <= set((ROOT / "po/POTFILES").read_text().split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_translation_is_complete_and_marked(template, language):
    run("msgcmp", f"po/{language}.po", template)
    run("msgfmt", "--check", "-o", "/dev/null", f"po/{language}.po")
    assert "Model-made" in (ROOT / f"po/{language}.po").read_text().splitlines()[0]


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_command_line_links_neither_gtk_nor_cuda():
    assert not re.search(
        "gtk|cairo|cuda|nvidia",
        run("objdump", "-p", BUILD / "gcudaz-cli").stdout.split("Dynamic Section")[1],
    )

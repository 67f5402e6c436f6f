"""The `pizarra` command. Each command imports what it needs, so that the others start quickly."""

import gc
import sys
import time
from contextlib import suppress
from pathlib import Path

import click

from ..problems import BuildError, as_warnings, spelled

deck_argument = click.argument("deck", default=".", type=click.Path(exists=True, path_type=Path))


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pizarra")
def pizarra() -> None:
    """Lecture slides whose figures are live Python."""


@pizarra.command()
@deck_argument
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the site goes.  [default: DECK/site]",
)
def build(deck: Path, out: Path | None) -> None:
    """Build the deck in the folder DECK into a static site. DECK may also be one notebook."""
    from ..deck import read_deck
    from ..site import render_site
    from ..site.output import check_destination, write_site
    from .weights import describe_weights

    started = time.perf_counter()
    out = out or _folder_of(deck) / "site"
    check_destination(_folder_of(deck), out)
    read = read_deck(deck.resolve())
    files = render_site(read)
    write_site(files, out)
    click.echo(read.guesses, nl=False)
    click.echo(as_warnings(read.warnings), nl=False, err=True)
    click.echo(read.advice_on_packages, nl=False)
    click.echo("\n".join(describe_weights(read, files)))
    if read.published_files:
        click.echo("Anyone can download these data and linked files:")
    for path in read.published_files:
        is_own = path.is_relative_to(read.folder)
        name = path.relative_to(read.folder).as_posix() if is_own else f"{path.name} (the course's)"
        click.echo(f"  {name}")
    if read.disclosed_cells:
        click.echo("Anyone can read what the live cells need of these hidden cells' code:")
    for path, line in read.disclosed_cells:
        click.echo(f"  {spelled(path.relative_to(read.folder).as_posix(), line)}")
    if withheld := [each.name for each in read.secrets.withheld.values()]:
        click.echo(f"These solutions are withheld: {', '.join(withheld)}.")
    for lecture in read.awaited:
        name = lecture.path.relative_to(read.folder).as_posix()
        click.echo(f"{name} is left out until {lecture.awaits}.")
    if read.settings.public_notes:
        click.echo("Speaker notes are published, as slides/deck.yaml asks.")
    click.echo(f"Built {out} in {time.perf_counter() - started:.1f} s.")


@pizarra.command()
@deck_argument
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--relay", is_flag=True, help="Also serve an audience on the local network.")
@click.option("--address", help="This machine's on that network, if it is guessed wrong.")
def serve(deck: Path, port: int, relay: bool, address: str | None) -> None:
    """Preview the deck on this machine, and rebuild it on every save."""
    from .hall import EVERY_ADDRESS
    from .serve import serve_deck

    if address and not relay:
        raise click.UsageError("--address goes with --relay.")
    with suppress(KeyboardInterrupt):
        serve_deck(deck.resolve(), port, address or EVERY_ADDRESS * relay)


@pizarra.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--course", is_flag=True, help="Start from a copy of the neural networks course.")
def new(folder: Path, course: bool) -> None:
    """Start a deck in the folder DIR."""
    from .new import WORKFLOW, create_deck, install_source

    create_deck(folder, course=course)
    argument = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Made a deck in {folder}. To see it as you edit:\n")
    click.secho(f"  pizarra serve {argument}", bold=True)
    if not install_source():
        click.echo(f"\nBefore publishing, fill in the line marked SET THIS in {folder / WORKFLOW}.")


@pizarra.command()
@deck_argument
def check(deck: Path) -> None:
    """Try every slide and control of the deck in a real browser, and list what is wrong."""
    from .check import check_deck

    if findings := check_deck(deck):
        raise BuildError(findings)
    click.echo("Nothing wrong was found.")


@pizarra.command()
@deck_argument
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the files go.  [default: DECK/handouts, or DECK/handouts/slides]",
)
@click.option("--slides", is_flag=True, help="One landscape page a slide.")
def pdf(deck: Path, out: Path | None, slides: bool) -> None:
    """Write a handout of each lecture of the deck, or its slides."""
    from .pdf import write_handouts

    out = out or _folder_of(deck) / ("handouts/slides" if slides else "handouts")
    for path in write_handouts(deck.resolve(), out, slides=slides):
        click.echo(f"Wrote {path}")


@pizarra.command()
@click.argument("deck", type=click.Path(exists=True, path_type=Path))
@click.argument("work", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="marks.csv",
    show_default=True,
    help="The feedback goes in a folder beside it.",
)
def grade(deck: Path, work: Path, out: Path) -> None:
    """Mark the files that students have handed in. WORK is a folder or a zip.

    DECK may be one lecture's file, and then only its exercises are marked.
    """
    from .grade import grade_work

    grade_work(deck.resolve(), work, out)


def _folder_of(deck: Path) -> Path:
    from ..deck.lectures import Source

    return Source.of(deck).folder if deck.is_file() else deck


def main(default_command: str | None = None) -> None:
    gc.set_threshold(100_000)  # a build keeps most of what it makes
    args = sys.argv[1:]
    if default_command and not (args and args[0] in {*pizarra.commands, "-h", "--help"}):
        args.insert(0, default_command)
    try:
        pizarra.main(args, prog_name="pizarra")
    except BuildError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))

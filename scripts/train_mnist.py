"""Train the two saved digit models, with the same network code as the widgets."""

from math import cos, pi
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from rich.progress import track

from widgets.models.distortions import augment
from widgets.models.initialisers import he
from widgets.models.metrics import evaluate
from widgets.models.mulberry import seeds
from widgets.models.network import Network, initialise
from widgets.models.optimisers import Momentum
from widgets.models.storage import as_examples, load_network, network_to_npz
from widgets.models.training import Examples, steps_per_epoch, train

from . import idx
from .options import FOLDER, out_option
from .upstrokes import with_upstrokes


class Settings(NamedTuple):
    hidden: tuple[int, ...]
    eta: float
    epochs: int
    upstrokes: bool = False


# Distorted digits are harder and never repeat, so they repay another layer and more epochs.
SETTINGS = {
    "plain": Settings((256,), 0.1, 15),
    "augmented": Settings((256, 128), 0.05, 80, upstrokes=True),
}
BATCH = 64
SEED = 9


def augmented(data: Examples, seed: int) -> Examples:
    """A fresh distortion of every digit, made in pieces small enough for the processor's cache."""
    pieces = np.array_split(data.x, steps_per_epoch(data, 128))
    distorted = map(augment, pieces, seeds(seed, len(pieces)))
    return Examples(np.concatenate(list(distorted)), data.y)


def fit(model: str, data: Examples, settings: Settings) -> Network:
    hidden, eta, epochs, upstrokes = settings
    network = initialise([784, *hidden, 10], "relu", he, SEED)
    optimiser = Momentum(eta)
    steps = steps_per_epoch(data, BATCH)
    for epoch, seed in enumerate(track(seeds(SEED + 1, epochs), f"Training the {model} model")):
        # Long steps first and short ones last, along half a cosine.
        optimiser.eta = eta * (1 + cos(pi * epoch / epochs)) / 2
        seen = with_upstrokes(data, seed + 2) if upstrokes else data
        seen = augmented(seen, seed + 1) if model == "augmented" else seen
        *_, last = train(network, seen, optimiser, batch=BATCH, steps=steps, every=steps, seed=seed)
        network = last.network
    return network


@click.command()
@click.argument("model", type=click.Choice(list(SETTINGS)))
@click.argument("folder", type=FOLDER)
@click.option(
    "--hidden", type=click.IntRange(1, 4096), multiple=True, help="Units; once for each layer."
)
@click.option("--eta", type=click.FloatRange(0, min_open=True), help="The first learning rate.")
@click.option("--epochs", type=click.IntRange(1), help="Passes over the training digits.")
@click.option("--upstrokes/--no-upstrokes", default=None, help="Give some of the ones an upstroke.")
@click.option("--validate", is_flag=True, help="Score on the last sixth of the training digits.")
@out_option
def main(model: str, folder: Path, validate: bool, out: Path, **changes: Any) -> None:
    """Train a model on the MNIST files in FOLDER, save it, and score the saved file.

    Choose settings with --validate, which saves nothing and never opens the test digits.
    """
    data = as_examples(*idx.read(folder, idx.MNIST, "train"))
    if validate:
        cut = len(data.y) * 5 // 6
        data, held_out = data.take(slice(cut)), data.take(slice(cut, None))
    else:
        held_out = as_examples(*idx.read(folder, idx.MNIST, "t10k"))

    given = {name: new for name, new in changes.items() if new not in (None, ())}
    settings = SETTINGS[model]._replace(**given)
    network = fit(model, data, settings)
    if not np.all(np.abs(network.theta) <= np.finfo(np.float16).max):
        raise click.ClickException("Training diverged and nothing was saved. Try a smaller --eta.")
    if not validate:
        path = out / f"mnist-{model}.npz"
        half_the_download = network.with_theta(network.theta.astype(np.float16))
        path.write_bytes(network_to_npz(half_the_download))
        network = load_network(path)
        click.echo(f"Saved {path}")

    digits = f"{len(held_out.y):,} {'validation' if validate else 'test'} digits"
    click.echo(f"{evaluate(network, held_out).accuracy:.2%} on {digits}")
    click.echo(f"{evaluate(network, augmented(held_out, SEED)).accuracy:.2%} on them distorted")


if __name__ == "__main__":
    main()

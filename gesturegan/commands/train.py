from dataclasses import fields
from pathlib import Path
from typing import Any

from gesturegan.errors import InputError
from gesturegan.files import refuse_to_overwrite
from gesturegan.networks.checkpoint import PaperShape
from gesturegan.training.cache import load_data
from gesturegan.training.run import train
from gesturegan.training.settings import Recipe, Settings


def run(pack: Path | None, preset: str, **options: Any) -> None:
    given = {name: value for name, value in options.items() if value is not None}
    shape, recipe = (
        {each.name: given.pop(each.name) for each in fields(kind) if each.name in given}
        for kind in (PaperShape, Recipe)
    )
    if preset != "paper" and (stray := shape | recipe):
        raise InputError(f"--{next(iter(stray)).replace('_', '-')} belongs to --preset paper.")
    settings = Settings(**given, paper=Recipe(PaperShape(**shape), **recipe) if preset == "paper" else None)
    if pack:
        refuse_to_overwrite([pack], [settings.data])
        data = load_data(settings)
        packed = data.packed()
        packed.save(pack)
        print(f"Wrote {pack}: {len(packed.crops)} of {len(data.crops)} photos, {pack.stat().st_size / 1e6:.1f} MB.")
        return
    try:
        train(settings)
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to resume.")
        raise
    print(f"Training has ended. Try the model with: gesturegan app --checkpoint {settings.checkpoint}")

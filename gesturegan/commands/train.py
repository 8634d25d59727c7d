from pathlib import Path
from typing import Any

from gesturegan.files import refuse_to_overwrite
from gesturegan.training.run import Settings, load_data, train


def run(pack: Path | None, **options: Any) -> None:
    settings = Settings(**{name: value for name, value in options.items() if value is not None})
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
    print(f"The budget is spent. Try the model with: gesturegan app --checkpoint {settings.checkpoint}")

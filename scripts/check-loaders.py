"""Takes pairs of folders: an export to load, and the JSON Lines export whose values it must have."""

import json
import sys
from pathlib import Path

import datasets
import duckdb


def rows_in(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def rows_by_duckdb(pattern: Path) -> list[dict]:
    """DuckDB gives a value of the type JSON as its text, unless the whole row is asked for as JSON."""
    texts = duckdb.sql("SELECT to_json(rows) FROM read_parquet(?) rows", params=[str(pattern)]).fetchall()
    return [json.loads(text) for (text,) in texts]


def check(folder: Path, expected: Path) -> bool:
    wanted = {path.stem: rows_in(path) for path in (expected / "data").glob("*.jsonl")}
    loaded = {"datasets": {name: list(split) for name, split in datasets.load_dataset(str(folder)).items()}}
    if folder != expected:
        loaded["DuckDB"] = {name: rows_by_duckdb(folder / "data" / f"{name}-*.parquet") for name in wanted}
    sizes = ", ".join(f"{len(rows)} {name}" for name, rows in sorted(wanted.items()))
    results = {reader: len(wanted) == 2 and splits == wanted for reader, splits in loaded.items()}
    for reader, is_same in results.items():
        print(f"{folder.name}, by {reader}: {'the same' if is_same else 'DIFFERENT'} ({sizes})")
    return all(results.values())


print(f"datasets {datasets.__version__}, DuckDB {duckdb.__version__}")
paths = [Path(argument) for argument in sys.argv[1:]]
sys.exit(0 if all([check(*pair) for pair in zip(paths[::2], paths[1::2])]) else 1)

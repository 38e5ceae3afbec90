"""Writes the two files beside it, which the tests read without Python. It needs PyArrow."""
import datetime
import decimal

import pyarrow as pa
import pyarrow.parquet as pq

PICTURE = bytes.fromhex("89504e470d0a1a0a") + b"\0red"

pq.write_table(
    pa.table({
        "prompt": ["Which colour?"],
        "response": ["Red."],
        "image": [{"bytes": PICTURE, "path": None}],
        "id": [2**53 + 1],
        "unsigned": pa.array([2**64 - 1], pa.uint64()),
        "single": pa.array([0.1], pa.float32()),
        "nan": [float("nan")],
        "price": [decimal.Decimal("-12345678901234567890.0120")],
        "day": [datetime.date(2026, 1, 2)],
        "local": pa.array([1700000000123456789], pa.timestamp("ns")),
        "utc": pa.array([-1500], pa.timestamp("ms", "UTC")),
        "time": [datetime.time(1, 2, 3)],
        "map": pa.array([[("k", [1, None])]], pa.map_(pa.string(), pa.list_(pa.int8()))),
    }),
    "types.parquet",
    store_schema=False,
    write_statistics=False,
)

pq.write_table(
    pa.Table.from_pylist([
        {
            "id": row,
            "messages": [
                {"role": ["user", "assistant"][turn % 2], "content": f"Row {row}, turn {turn}"}
                for turn in range(2 + 2 * (row % 5))
            ],
        }
        for row in range(40)
    ]),
    "small-pages.parquet",
    compression={
        "id": "snappy",
        "messages.list.element.role": "gzip",
        "messages.list.element.content": "zstd",
    },
    row_group_size=10,
    data_page_size=100,
    write_batch_size=4,
    dictionary_pagesize_limit=100,
    write_page_checksum=True,
    store_schema=False,
    write_statistics=False,
)

# Part of the warm-up: what every job goes through, with next to no rows.
steps:
  - rows: {columns: [id, name, day], values: [[1, ana, 2024-01-31], [2, null, 2024-02-01]]}
  - write: small.csv
  - write: small.parquet
  - {phase: 1, id: text, read: {path: small.csv, types: {id: int64, day: date}}}
  - filter: id > 0
  - id: tidy
    formula: {name: Uppercase(name)}
  - {phase: 1, id: columns, read: small.parquet}
  - select: {types: {id: int64}}
  - id: counts
    summarize: {group-by: [id], values: {n: Count()}}
  - {from: [tidy, counts], join: [id]}
  - sort: [name]
  - write: small-result.csv

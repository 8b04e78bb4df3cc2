# Part of the warm-up: the inputs of large.yaml.
steps:
  - {from: [], generate: {column: id, start: 1, while: id <= 600000, next: id + 1, type: int64}}
  - formula:
      shop: RandInt(50)
      buyer: RandInt(100000)
      kind: "'kind ' + ToString(RandInt(20))"
      code: "'code-' + ToString(RandInt(30000))"
      day: DateTimeAdd(ToDate('2024-01-01'), RandInt(400), 'days')
      amount: RandInt(100000) * 0.01
      weight: IF Mod(id, 40) = 0 THEN Null() ELSE Rand() ENDIF
  - id: typed
    select: {types: {shop: int32, amount: "decimal(12,2)"}}
  - write: rows.parquet
  - write: rows.csv
  - {from: typed, filter: id <= 80000}
  - select: {keep: [id, kind], rename: {id: buyer, kind: segment}}
  - write: buyers.parquet

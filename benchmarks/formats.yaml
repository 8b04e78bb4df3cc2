# Partitioned outputs and arrays. They are named formats-NAME, and README.md describes the keys.
sources:
  sales: {in: sales.parquet 10000000}
  baskets: {in: baskets.parquet 10000000}

cases:
  # DuckDB keeps no order within a partition.
  few-partitions:
    source: sales
    steps: []
    sql: FROM source
    partition-by: status
    out: parquet
    any-order: true
  few-partitions-csv:
    source: sales
    steps: []
    sql: FROM source
    partition-by: status
    any-order: true
  partitions-in-runs:
    source: sales
    steps: [formula: {month: 100 * DateTimeYear(day) + DateTimeMonth(day)}]
    sql: SELECT *, 100 * year(day) + month(day) AS month FROM source
    partition-by: month
    out: parquet
    any-order: true
  many-partitions:
    source: sales
    steps: [formula: {shop: "Mod(order_id, 200)"}]
    sql: SELECT *, order_id % 200 AS shop FROM source
    partition-by: shop
    out: parquet
    any-order: true
  explode:
    source: baskets
    steps: [explode: {column: lines, keys: [sku, quantity]}]
    sql: &explode >-
      SELECT order_id, line.sku AS "lines.sku", line.quantity AS "lines.quantity"
      FROM (SELECT order_id, unnest(from_json(lines, '[{"sku": "VARCHAR", "quantity": "VARCHAR"}]')) AS line FROM source)
    out: parquet
  # Sluice finds the keys itself, while DuckDB is told them.
  explode-unknown-keys:
    source: baskets
    steps: [explode: lines]
    sql: *explode
    out: parquet

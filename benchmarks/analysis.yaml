# Windows, as-of lookups and comparisons, on Parquet. They are named analysis-NAME, and README.md
# describes the keys.
sources:
  sales: {in: sales.parquet 10000000}
  restated: {in: restated.parquet 10000000}
  prices: {in: prices.parquet 500000}

cases:
  # A window keeps the input's order, so DuckDB is asked for that order too.
  rank:
    source: sales
    steps:
      - select: [order_id, customer_id, amount]
      - window: {group-by: [customer_id], order-by: [amount: desc], values: {place: Rank()}}
    sql: >-
      SELECT order_id, customer_id, amount, rank() OVER (PARTITION BY customer_id ORDER BY amount DESC) AS place
      FROM source ORDER BY order_id
    out: parquet
  share:
    source: sales
    steps:
      - select: [order_id, sku, amount]
      - window: {group-by: [sku], values: {total: Sum(amount)}}
    sql: SELECT order_id, sku, amount, sum(amount) OVER (PARTITION BY sku) AS total FROM source ORDER BY order_id
    out: parquet
  running:
    source: sales
    steps:
      - select: [order_id, sku, amount]
      - window: {group-by: [sku], rows: running, values: {total: Sum(amount), before: "Lag(amount, 1)"}}
    sql: >-
      SELECT order_id, sku, amount, sum(amount) OVER w AS total, lag(amount) OVER w AS before FROM source
      WINDOW w AS (PARTITION BY sku ORDER BY order_id ROWS UNBOUNDED PRECEDING) ORDER BY order_id
    out: parquet
  moving-in-one-group:
    source: sales
    steps:
      - select: [order_id, quantity, amount]
      - window: {order-by: [order_id], rows: 7, values: {most: Max(amount), items: Sum(quantity)}}
    sql: >-
      SELECT order_id, quantity, amount, max(amount) OVER w AS most, (sum(quantity) OVER w)::BIGINT AS items FROM source
      WINDOW w AS (ORDER BY order_id ROWS 6 PRECEDING) ORDER BY order_id
    out: parquet
  as-of:
    source: sales
    second: prices
    steps:
      - {id: sold, select: [order_id, sku, day]}
      - {from: [sold, other], lookup: {keys: [sku], as-of: {day: since}, add: [price]}}
    sql: >-
      SELECT order_id, source.sku, "day", price
      FROM source ASOF LEFT JOIN other ON source.sku = other.sku AND "day" >= since ORDER BY order_id
    out: parquet
  diff:
    source: sales
    second: restated
    steps: [{from: [source, other], diff: [order_id]}]
    before: >-
      CREATE VIEW pairs AS SELECT o.order_id IS NULL AS added, n.order_id IS NULL AS removed, if(n.order_id IS NULL, o, n) AS r,
      concat_ws(',', if(o.customer_id IS DISTINCT FROM n.customer_id, 'customer_id', NULL), if(o."day" IS DISTINCT FROM n."day", 'day', NULL),
      if(o.sku IS DISTINCT FROM n.sku, 'sku', NULL), if(o.quantity IS DISTINCT FROM n.quantity, 'quantity', NULL),
      if(o.amount IS DISTINCT FROM n.amount, 'amount', NULL), if(o.status IS DISTINCT FROM n.status, 'status', NULL)) AS names
      FROM source o FULL JOIN other n ON o.order_id = n.order_id
      WHERE o.order_id IS DISTINCT FROM n.order_id OR o.customer_id IS DISTINCT FROM n.customer_id OR o."day" IS DISTINCT FROM n."day"
      OR o.sku IS DISTINCT FROM n.sku OR o.quantity IS DISTINCT FROM n.quantity OR o.amount IS DISTINCT FROM n.amount
      OR o.status IS DISTINCT FROM n.status
    sql: >-
      SELECT CASE WHEN added THEN 'added' WHEN removed THEN 'removed' ELSE 'changed' END AS change, r.*,
      if(added OR removed, NULL, names) AS changed_columns FROM pairs ORDER BY r.order_id

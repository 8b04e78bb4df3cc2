-- The sales again, with one in 100 left out, one in 50 changed, and one in 200 added.
COPY (
  SELECT
    range + 1 AS order_id,
    CASE WHEN (hash(i, 1) % 50)::BIGINT > 0 THEN 1 + (hash(i, 22) % greatest(1, ${rows} * 11 // 300))::BIGINT END AS customer_id,
    DATE '2020-01-01' + (range * 1500 // ${rows})::INTEGER AS "day",
    'SKU-' || (hash(i, 333) % 5000)::BIGINT AS sku,
    (1 + (hash(i, 4444) % 10)::BIGINT + (hash(i, 77) % 50 = 0)::BIGINT)::INTEGER AS quantity,
    ((hash(i, 55555) % 100000)::BIGINT / 100)::DECIMAL(12,2) AS amount,
    ['shipped', 'shipped', 'shipped', 'open', 'returned', 'cancelled'][1 + (hash(i, 6) % 6)::BIGINT] AS status
  FROM (SELECT range, hash(range) AS i FROM range(${rows} * 201 // 200))
  WHERE hash(i, 888) % 100 > 0
) TO '${out}' (FORMAT parquet);

-- What each product of the sales cost from some day on.
COPY (
  SELECT
    'SKU-' || range % 5000 AS sku,
    DATE '2020-01-01' + (range // 5000 * 15 + (hash(range) % 15)::BIGINT)::INTEGER AS since,
    ((hash(range, 22) % 9000)::BIGINT / 100)::DECIMAL(8,2) AS price
  FROM range(${rows})
) TO '${out}' (FORMAT parquet);

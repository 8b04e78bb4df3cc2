-- Orders with a JSON array of one to three lines.
COPY (
  SELECT
    range + 1 AS order_id,
    to_json([
      {sku: 'SKU-' || hash(range, line) % 5000, quantity: 1 + hash(line, range) % 10}
      FOR line IN range((1 + hash(range) % 3)::BIGINT)])::VARCHAR AS lines
  FROM range(${rows})
) TO '${out}' (FORMAT parquet);

# Part of the warm-up: the kernels that queries add to those of large.yaml.
steps:
  - {id: sales, read: rows.parquet}
  - {id: buyers, read: buyers.parquet}
  - from: [sales, buyers]
    sql: |-
      SELECT segment, SUM(amount * (1 - amount)) AS total, AVG(amount) AS mean
      FROM sales s, buyers b
      WHERE s.buyer = b.buyer AND segment LIKE '%1%' AND kind IN ('kind 1', 'kind 2')
        AND shop < s.buyer AND EXISTS (SELECT * FROM buyers other WHERE other.buyer = s.id)
      GROUP BY segment ORDER BY total DESC LIMIT 5
  - write: answer.csv

# Part of the warm-up: the query planner, and joins and sums of decimals.
steps:
  - {id: sales, read: rows.parquet}
  - {id: buyers, read: buyers.parquet}
  - from: [sales, buyers]
    sql: |-
      SELECT segment, SUM(amount * (1 - amount)) AS total, AVG(amount) AS mean, COUNT(*) AS n
      FROM sales s, buyers b
      WHERE s.buyer = b.buyer AND segment LIKE '%1%' AND kind IN ('kind 1', 'kind 2')
        AND day >= DATE '2024-01-01' + INTERVAL '1' MONTH AND shop BETWEEN 2 AND 40
        AND EXISTS (SELECT * FROM buyers other WHERE other.buyer = s.id)
        AND amount > (SELECT MIN(amount) FROM sales own WHERE own.shop = s.shop)
      GROUP BY segment ORDER BY total DESC LIMIT 5
  - write: answer.csv

# Part of the warm-up: the planner of queries.
steps:
  - id: t
    rows:
      columns: [id, kind, day, amount]
      values: [[1, a, 2024-01-01, 1.50], [2, b, 2024-03-01, 2.00]]
      types: {id: int64, day: date, amount: "decimal(12,2)"}
  - sql: |-
      SELECT a.kind, SUM(CASE WHEN b.kind LIKE 'b%' THEN a.amount * (1 - b.amount) ELSE 0 END) AS total, COUNT(*) AS n
      FROM t a, t b, (SELECT id, EXTRACT(YEAR FROM day) AS y FROM t) c
      WHERE a.id = b.id AND b.id = c.id AND a.kind IN ('a', 'b') AND y BETWEEN 2000 AND 2030
        AND a.day >= DATE '2024-01-01' + INTERVAL '1' MONTH
        AND EXISTS (SELECT * FROM t d WHERE d.id = a.id)
        AND a.amount >= (SELECT MIN(amount) FROM t e WHERE e.kind = a.kind)
      GROUP BY a.kind ORDER BY total DESC LIMIT 5
  - write: small-answer.csv
